package sightline;

/** How an agent of a crowd moves. */
public final class Motion {
    public enum LinkCrossing { STRAIGHT, INSTANT, ANIMATED }

    public double speed;
    public double acceleration = Double.POSITIVE_INFINITY;
    public double stoppingDistance;
    /** Agents of a lower priority get out of its way, and cannot push it. */
    public int priority;
    public LinkCrossing linkCrossing = LinkCrossing.STRAIGHT;
    /** Whether it walks as near as it can to a goal that it cannot reach. */
    public boolean takesPartialRoutes;

    public Motion(double speed) { this.speed = speed; }

    Motion(Packet packet) {
        speed = packet.number();
        acceleration = packet.number();
        stoppingDistance = packet.number();
        priority = packet.integer();
        linkCrossing = LinkCrossing.values()[packet.integer()];
        takesPartialRoutes = packet.flag();
    }

    Packet writeTo(Packet packet) {
        packet.put(speed).put(acceleration).put(stoppingDistance);
        return packet.put(priority).put(linkCrossing.ordinal()).put(takesPartialRoutes);
    }
}
