package sightline;

import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** A kind of agent. A weight that is left out is 1, and a limit of its body is that of the bake. */
public final class Profile {
    public double radius;
    public Map<String, Double> weights = new TreeMap<>();
    public Map<String, Double> access = new TreeMap<>();
    public OptionalDouble height = OptionalDouble.empty();
    public OptionalDouble maxClimb = OptionalDouble.empty();
    public OptionalDouble maxSlope = OptionalDouble.empty();

    public Profile(double radius) { this.radius = radius; }

    Profile(Packet packet) {
        radius = packet.number();
        weights = packet.values();
        access = packet.values();
        height = packet.limit();
        maxClimb = packet.limit();
        maxSlope = packet.limit();
    }

    Packet writeTo(Packet packet) {
        return packet.put(radius).put(weights).put(access).put(height).put(maxClimb).put(maxSlope);
    }
}
