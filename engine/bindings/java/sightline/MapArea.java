package sightline;

/** An outline, on the floor that comes within {@code reach} of {@code y}. */
public abstract class MapArea {
    public String id;
    /** X and z for each corner. */
    public double[] outline;
    public double y;
    public double reach = 1;
    /** It leaves out the faces that lie wholly outside this range of heights. */
    public double low = Double.NEGATIVE_INFINITY;
    public double high = Double.POSITIVE_INFINITY;

    MapArea(String id, double[] outline, double y) {
        this.id = id;
        this.outline = outline;
        this.y = y;
    }

    MapArea(Packet packet) {
        this(packet.text(), packet.numbers(2), packet.number());
        reach = packet.number();
        low = packet.number();
        high = packet.number();
    }

    /** Its list, by the numbers in {@link Native}. */
    abstract int list();

    abstract Packet writeTo(Packet packet);

    Packet writeTo(Packet packet, String region, boolean enabled, boolean isHole) {
        if (outline.length % 2 != 0) {
            throw new SightlineException("an outline's numbers must come in pairs");
        }
        return packet.put(id).put(outline, 2).put(y).put(reach).put(low).put(high).put(region).put(enabled).put(isHole);
    }
}
