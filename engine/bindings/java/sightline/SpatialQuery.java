package sightline;

import java.util.List;
import java.util.Optional;

/**
 * Answers questions about the ground, for one kind of agent and one thread at a time. A query that has a {@code from}
 * gives nothing if the agent cannot stand there.
 */
public final class SpatialQuery implements AutoCloseable {
    /** Something that an agent meets. */
    public static final class Contact {
        public enum Kind { WALL, OBSTACLE, LOCKED_GROUND }

        public final Kind kind;
        public final Point point;
        /** It is level, and points back towards the agent. */
        public final Point normal;
        public final double distance;
        /** Of the obstacle, the hole or the locked zone, or else empty. */
        public final String id;

        Contact(Packet packet) {
            kind = Kind.values()[packet.integer()];
            point = packet.point();
            normal = packet.direction();
            distance = packet.number();
            id = packet.text();
        }
    }

    public static final class Raycast {
        public final Point end;
        public final Optional<Contact> contact;

        Raycast(Packet packet) {
            end = packet.point();
            contact = packet.flag() ? Optional.of(new Contact(packet)) : Optional.empty();
        }
    }

    public static final class Ground {
        public final Point point;
        public final String region;
        public final String zone;
        /** What a unit of length costs the agent. Infinite where it may not go. */
        public final double rate;

        Ground(Packet packet) {
            point = packet.point();
            region = packet.text();
            zone = packet.text();
            rate = packet.number();
        }
    }

    public static final class BestGoal {
        public final int index;
        public final double cost;

        BestGoal(Packet packet) {
            index = packet.integer();
            cost = packet.number();
        }
    }

    public static final class Graph {
        public final List<Point> nodes;
        /** Two indices into the nodes for each edge. */
        public final int[] edges;

        Graph(Packet packet) {
            nodes = packet.list(Packet::point);
            edges = packet.indices();
        }
    }

    private long spatial;

    public SpatialQuery(World world, Profile agent) {
        spatial = Native.createSpatial(world.handle(), agent.writeTo(new Packet()).bytes());
    }

    public Optional<Ground> groundAt(Point point) {
        return Packet.ifAny(Native.groundAt(handle(), point.x, point.y, point.z), Ground::new);
    }

    public Optional<Point> nearestPoint(Point point, double within) {
        return Packet.ifAny(Native.nearestPoint(handle(), point.x, point.y, point.z, within), Packet::point);
    }

    public Optional<Contact> nearestWall(Point point, double within) {
        return Packet.ifAny(Native.nearestWall(handle(), point.x, point.y, point.z, within), Contact::new);
    }

    /** Moves the agent's disc in a straight line over its own floor, until it meets something. */
    public Optional<Raycast> raycast(Point from, Point to) {
        return Packet.ifAny(Native.raycast(handle(), from.x, from.y, from.z, to.x, to.z), Raycast::new);
    }

    /** The same, but it slides along what it meets. */
    public Optional<Point> moveAlongSurface(Point from, Point to) {
        return Packet.ifAny(Native.moveAlongSurface(handle(), from.x, from.y, from.z, to.x, to.z), Packet::point);
    }

    public boolean connects(Point from, Point to, double snap) {
        return Native.connects(handle(), from.x, from.y, from.z, to.x, to.y, to.z, snap) == 1;
    }

    public Optional<BestGoal> bestGoal(Point from, List<Point> goals, double snap) {
        byte[] request = new Packet().put(from).put(goals, Packet::put).bytes();
        return Packet.ifAny(Native.bestGoal(handle(), request, snap), BestGoal::new);
    }

    /** A place that the agent can get to. The same seed gives the same place. The distance may be infinite. */
    public Optional<Point> randomPoint(Point from, long seed, double within) {
        return Packet.ifAny(Native.randomPoint(handle(), from.x, from.y, from.z, seed, within), Packet::point);
    }

    /** The part of the visibility graph that the agent can use. */
    public Graph graph() { return new Graph(new Packet(Native.graph(handle()))); }

    @Override
    public void close() {
        Native.destroySpatial(spatial);
        spatial = 0;
    }

    private long handle() { return Native.open(spatial); }
}
