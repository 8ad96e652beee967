package sightline;

import java.util.List;
import java.util.Optional;

/** Agents that walk their routes and avoid each other. Each is named by the id that {@link #add} returns. */
public final class Crowd implements AutoCloseable {
    public enum Progress { TRAVELLING, ARRIVED, FAILED, STOPPED, DRIVEN }

    public static final class Agent {
        public final Point position;
        /** As seen from above, so its y is 0. */
        public final Point velocity;
        public final double distanceLeft;
        public final double secondsHeldUp;
        public final Progress progress;
        public final boolean isWaiting;
        public final boolean isOnLink;
        public final boolean hasLeftLink;
        public final boolean isRoutePartial;

        Agent(Packet packet) {
            position = packet.point();
            velocity = packet.direction();
            distanceLeft = packet.number();
            secondsHeldUp = packet.number();
            progress = Progress.values()[packet.integer()];
            isWaiting = packet.flag();
            isOnLink = packet.flag();
            hasLeftLink = packet.flag();
            isRoutePartial = packet.flag();
        }
    }

    /** What one update spent on planning. */
    public static final class Frame {
        public final long work;
        public final double seconds;
        public final int waiting;

        Frame(Packet packet) {
            work = (long)packet.number();
            seconds = packet.number();
            waiting = packet.integer();
        }
    }

    public static final class LinkRide {
        public final String id;
        public final Point from;
        public final Point to;

        LinkRide(Packet packet) {
            id = packet.text();
            from = packet.point();
            to = packet.point();
        }
    }

    private long crowd;

    public Crowd(World world) { crowd = Native.createCrowd(world.handle()); }

    public int add(Query query, Motion motion) {
        return Native.addAgent(handle(), motion.writeTo(query.writeTo(new Packet())).bytes());
    }

    public void remove(int id) { Native.removeAgent(handle(), id); }

    /** It may be called in every frame. */
    public void send(int id, Point goal) { Native.send(handle(), id, goal.x, goal.y, goal.z); }

    /** How a live link or a recording shows the agent. The colour is 0xRRGGBB, or negative for none. */
    public void setLabel(int id, String name, int colour) { Native.setLabel(handle(), id, Packet.of(name), colour); }

    /** A copy, to change and then set. */
    public Motion motion(int id) { return new Motion(new Packet(Native.getMotion(handle(), id))); }

    public void setMotion(int id, Motion motion) {
        Native.setMotion(handle(), id, motion.writeTo(new Packet()).bytes());
    }

    public void stop(int id) { Native.stop(handle(), id); }

    public void resume(int id) { Native.resume(handle(), id); }

    public void warp(int id, Point position) { Native.warp(handle(), id, position.x, position.y, position.z); }

    /** For an agent that the game moves, and that the others avoid. */
    public void drive(int id, Point position, Point velocity) {
        Native.drive(handle(), id, position.x, position.y, position.z, velocity.x, velocity.z);
    }

    public void finishLink(int id) { Native.finishLink(handle(), id); }

    /** Finds every route that is wanted, and then moves everyone on by this many seconds. */
    public Frame update(double seconds) { return update(seconds, Long.MAX_VALUE, Double.POSITIVE_INFINITY); }

    /** The same, but it plans only until either budget runs out. */
    public Frame update(double seconds, long budgetSteps, double budgetSeconds) {
        return new Frame(new Packet(Native.update(handle(), seconds, Math.max(budgetSteps, 0), budgetSeconds)));
    }

    public Agent agent(int id) { return new Agent(new Packet(Native.agent(handle(), id))); }

    /** X, y and z for each id. That is quicker than asking for each. */
    public double[] positions(int... ids) {
        return new Packet(Native.positions(handle(), new Packet().put(ids).bytes())).numbers(3);
    }

    public List<Point> routeLeft(int id) { return new Packet(Native.routeLeft(handle(), id)).list(Packet::point); }

    /** The link that the agent is on, or else the last one that it crossed. */
    public Optional<LinkRide> link(int id) { return Packet.ifAny(Native.link(handle(), id), LinkRide::new); }

    public String reason(int id) { return new Packet(Native.agentReason(handle(), id)).text(); }

    public List<NoRouteCause> causes(int id) {
        return new Packet(Native.agentCauses(handle(), id)).list(NoRouteCause::new);
    }

    @Override
    public void close() {
        Native.destroyCrowd(crowd);
        crowd = 0;
    }

    private long handle() { return Native.open(crowd); }
}
