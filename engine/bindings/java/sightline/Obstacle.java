package sightline;

/** A door is one that is switched off to open it. A hole takes the floor away. */
public final class Obstacle extends MapArea {
    public boolean enabled = true;
    public boolean isHole;

    public Obstacle(String id, double[] outline, double y) { super(id, outline, y); }

    Obstacle(Packet packet) {
        super(packet);
        // It has no region.
        packet.text();
        enabled = packet.flag();
        isHole = packet.flag();
    }

    @Override
    int list() { return Native.OBSTACLES; }

    @Override
    Packet writeTo(Packet packet) { return writeTo(packet, "", enabled, isHole); }
}
