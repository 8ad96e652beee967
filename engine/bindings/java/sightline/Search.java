package sightline;

import java.util.List;

/** One agent's search for one goal. It repairs itself when an end moves or the world is edited. */
public final class Search implements AutoCloseable {
    /** In the order of the C API's numbers. */
    public enum Status { PENDING, FOUND, NO_PATH, START_BLOCKED, GOAL_BLOCKED }

    /** Work done since the search began. */
    public static final class Effort {
        public final long expanded;
        public final long startEdgesPriced;

        Effort(Packet packet) {
            expanded = (long)packet.number();
            startEdgesPriced = (long)packet.number();
        }
    }

    /** Nodes have the numbers that the editor shows. */
    public static final class Event {
        public enum Kind { SETTLED, RETRACTED, PRICED, RULED_OUT, RHS_CHANGED, START_CHANGED }

        public static final int NO_NODE = -1;
        public static final int GOAL = -2;

        public final Kind kind;
        public final int node;
        public final int via;
        public final double before;
        public final double after;

        Event(Packet packet) {
            kind = Kind.values()[packet.integer()];
            node = packet.integer();
            via = packet.integer();
            before = packet.number();
            after = packet.number();
        }
    }

    private long search;

    Search(long search) { this.search = search; }

    public Search copy() { return new Search(Native.copySearch(handle())); }

    /** Starts afresh, and reuses the memory. If it fails, the old search stands. */
    public void restart(Query query) { Native.restart(handle(), query.writeTo(new Packet()).bytes()); }

    public void moveStart(Point position) { Native.moveStart(handle(), position.x, position.y, position.z); }

    /** Keeps the work that still leads to the new goal. */
    public void moveGoal(Point position) { Native.moveGoal(handle(), position.x, position.y, position.z); }

    /** What a live link and a recording call it. */
    public void setName(String name) { Native.setName(handle(), Packet.of(name)); }

    public Status advance() { return advance(Long.MAX_VALUE); }

    /** Catches up with the world's edits, then takes at most this many steps. */
    public Status advance(long steps) { return Status.values()[Native.advance(handle(), Math.max(steps, 0))]; }

    /** After a failure, works towards the reachable place nearest to the goal. Once true, the route leads there. */
    public boolean advancePartial(long steps) { return Native.advancePartial(handle(), Math.max(steps, 0)) == 1; }

    /** The route that the last advance found. */
    public Route route() { return new Route(new Packet(Native.route(handle()))); }

    /** The points of that route. Empty if it found none. */
    public List<Point> points() { return route().points; }

    public double cost() { return Native.cost(handle()); }

    /** The id of the link that leads from this point to the next, or null if that leg is walked. */
    public String linkAt(int point) { return Packet.ifAny(Native.linkAt(handle(), point), Packet::text).orElse(null); }

    /** Why the last advance failed. It can take as long as many searches. */
    public String reason() { return new Packet(Native.reason(handle())).text(); }

    /** The same as data, and as slow. */
    public List<NoRouteCause> causes() { return new Packet(Native.causes(handle())).list(NoRouteCause::new); }

    /** What may be a surprise about where the ends were placed. */
    public List<String> warnings() { return new Packet(Native.searchWarnings(handle())).list(Packet::text); }

    public Effort effort() { return new Effort(new Packet(Native.effort(handle()))); }

    public void keepEvents(boolean keeps) { Native.keepEvents(handle(), keeps); }

    /** Those of the last advance, if they are being kept. */
    public List<Event> events() { return new Packet(Native.events(handle())).list(Event::new); }

    @Override
    public void close() {
        Native.destroySearch(search);
        search = 0;
    }

    private long handle() { return Native.open(search); }
}
