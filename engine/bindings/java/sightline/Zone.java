package sightline;

/** Lays a region over the floor. */
public final class Zone extends MapArea {
    public String region;

    public Zone(String id, String region, double[] outline, double y) {
        super(id, outline, y);
        this.region = region;
    }

    Zone(Packet packet) {
        super(packet);
        region = packet.text();
    }

    @Override
    int list() { return Native.ZONES; }

    @Override
    Packet writeTo(Packet packet) { return writeTo(packet, region, true, false); }
}
