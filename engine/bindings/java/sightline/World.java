package sightline;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A map and its graph. Searches may run on it from many threads at once, but an edit must not overlap them. */
public final class World implements AutoCloseable {
    public static final class Summary {
        public final int faces;
        public final double area;
        public final int islands;
        public final int nodes;
        public final int edges;
        public final boolean isGraphBounded;

        Summary(Packet packet) {
            faces = packet.integer();
            area = packet.number();
            islands = packet.integer();
            nodes = packet.integer();
            edges = packet.integer();
            isGraphBounded = packet.flag();
        }
    }

    /** Triangles for drawing, in the form that {@link MapData#ofTriangles} takes. */
    public static final class Surface {
        public final double[] vertices;
        public final int[] corners;
        public final String[] regions;

        Surface(Packet packet) {
            vertices = packet.numbers(3);
            corners = packet.indices();
            List<String> names = packet.list(Packet::text);
            regions = packet.list(Packet::integer).stream().map(i -> i < 0 ? null : names.get(i)).toArray(String[]::new);
        }
    }

    private final Map<String, Profile> agents;
    private long world;

    /** Builds on every core. */
    public World(MapData map) { this(map, 0); }

    public World(MapData map, int threads) {
        agents = map.agents();
        world = Native.buildWorld(map.handle(), Math.max(threads, 0));
    }

    /** Takes x, y and z for each vertex, and three vertex indices for each triangle. */
    public static World ofTriangles(double[] vertices, int[] corners) {
        try (MapData map = MapData.ofTriangles(vertices, corners)) {
            return new World(map);
        }
    }

    /** Reads any map that the editor opens, with its regions, links and agents. */
    public static World read(Path file) {
        try (MapData map = MapData.read(file)) {
            return new World(map);
        }
    }

    /** Makes all the edits or, if one would fail, none. */
    public void edit(WorldEdits edits) { Native.edit(handle(), edits.bytes()); }

    /** Adds or reshapes an obstacle on the floor at about height y. The outline has x and z for each corner. */
    public void setObstacle(String id, double[] outline, double y) {
        Native.reshapeObstacle(handle(), new Obstacle(id, outline, y).writeTo(new Packet()).bytes());
    }

    public void removeObstacle(String id) { edit(new WorldEdits().removeObstacle(id)); }

    public void switchObstacle(String id, boolean enabled) {
        Native.enable(handle(), Native.OBSTACLES, Packet.of(id), enabled);
    }

    public void switchLink(String id, boolean enabled) {
        Native.enable(handle(), Native.LINKS, Packet.of(id), enabled);
    }

    /** Every search starts again, and agents are no longer prepared. */
    public void setRegionCosts(String region, Map<String, Double> costs) {
        Native.setRegionCosts(handle(), new Packet().put(region).put(costs).bytes());
    }

    /** Works out now what makes searches fast for an agent of this radius. Call it while a level loads. */
    public void prepare(double radius) { prepare(new Profile(radius), 0); }

    /** The same for one of the map's agents. */
    public void prepare(String agent) { prepare(agentNamed(agent), 0); }

    /** The same for any agent. 0 threads means every core. */
    public void prepare(Profile agent, int threads) {
        Native.prepare(handle(), agent.writeTo(new Packet()).bytes(), Math.max(threads, 0));
    }

    /** Does no searching yet. */
    public Search begin(Query query) {
        return new Search(Native.createSearch(handle(), query.writeTo(new Packet()).bytes()));
    }

    /** An end where the agent cannot stand moves by up to {@code snap} to where it can. */
    public Search begin(Point from, Point to, double radius, double snap) {
        return begin(new Query(from, to, new Profile(radius), snap));
    }

    /** The same for one of the map's agents. */
    public Search begin(Point from, Point to, String agent, double snap) {
        return begin(new Query(from, to, agentNamed(agent), snap));
    }

    public void startRecording() { Native.startRecording(handle()); }

    /** Writes NAME.jsonl, which the editor opens, and ends the recording. */
    public void saveRecording(Path script) { Native.saveRecording(handle(), Packet.of(script.toString())); }

    public Summary summary() { return new Summary(new Packet(Native.summary(handle()))); }

    /** Lowest first. */
    public double[] floorHeights(double x, double z) {
        return new Packet(Native.floorHeights(handle(), x, z)).numbers(1);
    }

    // These read the map as edited so far. Only one thread may use them at a time.

    public Surface surface() { return new Surface(new Packet(Native.surface(handle()))); }

    public List<Obstacle> obstacles() { return items(Native.OBSTACLES, Obstacle::new); }

    public List<Zone> zones() { return items(Native.ZONES, Zone::new); }

    public List<Link> links() { return items(Native.LINKS, Link::new); }

    public List<SubGraph> subGraphs() { return items(Native.SUB_GRAPHS, SubGraph::new); }

    public List<String> components() { return names(Native.COMPONENTS); }

    public Map<String, Region> regions() {
        Map<String, Region> regions = new TreeMap<>();
        for (String name : names(Native.REGIONS)) {
            Packet packet = item(Native.REGIONS, name);
            regions.put(name, new Region(packet.values(), packet.values()));
        }
        return regions;
    }

    /** What has been made from it can still be used. */
    @Override
    public void close() {
        Native.destroyWorld(world);
        world = 0;
    }

    long handle() { return Native.open(world); }

    private Profile agentNamed(String name) {
        handle();
        if (!agents.containsKey(name)) {
            throw new SightlineException(SightlineException.Code.NOT_FOUND, "the map has no agent \"" + name + '"');
        }
        return agents.get(name);
    }

    private List<String> names(int list) { return new Packet(Native.names(handle(), list)).list(Packet::text); }

    private Packet item(int list, String id) { return new Packet(Native.item(handle(), list, Packet.of(id))); }

    private <T> List<T> items(int list, Function<Packet, T> read) {
        return names(list).stream().map(id -> read.apply(item(list, id))).collect(Collectors.toList());
    }
}
