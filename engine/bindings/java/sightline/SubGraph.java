package sightline;

/** A part of the map whose nodes connect only to each other, and to the nodes on its border. */
public final class SubGraph extends MapArea {
    public SubGraph(String id, double[] outline, double y) { super(id, outline, y); }

    SubGraph(Packet packet) { super(packet); }

    @Override
    int list() { return Native.SUB_GRAPHS; }

    @Override
    Packet writeTo(Packet packet) { return writeTo(packet, "", true, false); }
}
