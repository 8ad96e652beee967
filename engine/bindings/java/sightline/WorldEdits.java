package sightline;

import java.util.ArrayList;
import java.util.List;

/** Edits to be made together. The removals, which are by id, come first. The rest add or replace. */
public final class WorldEdits {
    private final List<Obstacle> obstacles = new ArrayList<>();
    private final List<Zone> zones = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final List<String> removedObstacles = new ArrayList<>();
    private final List<String> removedZones = new ArrayList<>();
    private final List<String> removedLinks = new ArrayList<>();

    public WorldEdits set(Obstacle obstacle) { return with(obstacles, obstacle); }

    public WorldEdits set(Zone zone) { return with(zones, zone); }

    public WorldEdits set(Link link) { return with(links, link); }

    public WorldEdits removeObstacle(String id) { return with(removedObstacles, id); }

    public WorldEdits removeZone(String id) { return with(removedZones, id); }

    public WorldEdits removeLink(String id) { return with(removedLinks, id); }

    byte[] bytes() {
        return new Packet()
            .put(obstacles, (packet, obstacle) -> obstacle.writeTo(packet))
            .put(zones, (packet, zone) -> zone.writeTo(packet))
            .put(links, (packet, link) -> link.writeTo(packet))
            .put(removedObstacles, Packet::put)
            .put(removedZones, Packet::put)
            .put(removedLinks, Packet::put)
            .bytes();
    }

    private <T> WorldEdits with(List<T> list, T item) {
        list.add(item);
        return this;
    }
}
