package sightline;

import java.util.Map;
import java.util.TreeMap;

/** A lift, ladder, jump or teleporter. It costs {@code costs} once. */
public final class Link {
    public String id;
    public Point from;
    public Point to;
    public Map<String, Double> costs;
    public Map<String, Double> requirements = new TreeMap<>();
    public double maxRadius = Double.POSITIVE_INFINITY;
    public boolean oneWay;
    public boolean enabled = true;

    public Link(String id, Point from, Point to, Map<String, Double> costs) {
        this.id = id;
        this.from = from;
        this.to = to;
        this.costs = costs;
    }

    Link(Packet packet) {
        this(packet.text(), packet.point(), packet.point(), packet.values());
        requirements = packet.values();
        maxRadius = packet.number();
        oneWay = packet.flag();
        enabled = packet.flag();
    }

    Packet writeTo(Packet packet) {
        return packet.put(id).put(from).put(to).put(costs).put(requirements).put(maxRadius).put(oneWay).put(enabled);
    }
}
