package sightline;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public final class Route {
    /** Empty if there is no route. */
    public final List<Point> points;
    /** By the index of a point, the id of the link that leads from it to the next. */
    public final Map<Integer, String> links = new TreeMap<>();
    public final double length;
    public final double cost;
    /** What the search minimised, before the route was refined. */
    public final double graphCost;
    public final Map<String, Double> costByComponent;

    Route(Packet packet) {
        points = packet.list(Packet::point);
        for (int left = packet.integer(); left > 0; --left) {
            String id = packet.text();
            links.put(packet.integer(), id);
        }
        length = packet.number();
        cost = packet.number();
        graphCost = packet.number();
        costByComponent = packet.values();
    }
}
