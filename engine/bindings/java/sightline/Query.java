package sightline;

/** A trip. An end where the agent cannot stand moves by up to {@code snap} to where it can. */
public final class Query {
    /** In the order of the C API's numbers. */
    public enum Replanner { SCRATCH_ALL, SCRATCH_LAZY, INCREMENTAL_ALL, INCREMENTAL }

    public Point from;
    public Point to;
    public Profile agent;
    public double snap;
    public Replanner replanner = Replanner.INCREMENTAL;
    public boolean refine = true;

    public Query(Point from, Point to, Profile agent, double snap) {
        this.from = from;
        this.to = to;
        this.agent = agent;
        this.snap = snap;
    }

    Packet writeTo(Packet packet) {
        return agent.writeTo(packet.put(from).put(to)).put(snap).put(replanner.ordinal()).put(refine);
    }
}
