package sightline;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** One thing that keeps a trip from having a route. */
public final class NoRouteCause {
    /** In the order of the C API's numbers. */
    public enum Kind {
        NONE, OFF_SURFACE, IN_OBSTACLE, CRAMPED, FORBIDDEN_GROUND, NARROW_GAP, NARROW_LINK, MISSING_ACCESS,
        ONE_WAY_LINK, UNUSABLE_LINK, SEALED_BY_OBSTACLE, SEPARATE_FLOORS, BARRIER, UNKNOWN
    }

    public final Kind kind;
    public final Optional<Point> place;
    /** For a narrow place, the radius of the widest agent that fits. */
    public final OptionalDouble radiusLimit;
    /** Mending all the causes that have the same number opens a way. */
    public final int way;
    /** The obstacle, zone, link or region that is to blame. */
    public final List<String> ids;

    NoRouteCause(Packet packet) {
        kind = Kind.values()[packet.integer()];
        boolean hasPlace = packet.flag();
        place = Optional.of(packet.point()).filter(unused -> hasPlace);
        radiusLimit = packet.limit();
        way = packet.integer();
        ids = packet.list(Packet::text);
    }
}
