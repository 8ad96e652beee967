package sightline;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a world is built from. */
public final class MapData implements AutoCloseable {
    /** As in a map file. A spacing of 0 is the default. */
    public static final class Settings {
        public double maxSlope;
        public double weldDistance;
        public double erodedBy;
        public double borderSpacing;
        public double interiorSpacing;
        public boolean textbook;
        public boolean full;

        Settings(Packet packet) {
            maxSlope = packet.number();
            weldDistance = packet.number();
            erodedBy = packet.number();
            borderSpacing = packet.number();
            interiorSpacing = packet.number();
            textbook = packet.flag();
            full = packet.flag();
        }
    }

    private long map;

    private MapData(long map) { this.map = map; }

    /** Takes x, y and z for each vertex, and three vertex indices for each triangle. */
    public static MapData ofTriangles(double[] vertices, int[] corners) {
        return ofTriangles(vertices, corners, new String[corners.length / 3]);
    }

    /** The same, with each triangle's region, or null for open ground. */
    public static MapData ofTriangles(double[] vertices, int[] corners, String[] regions) {
        if (vertices.length % 3 != 0 || corners.length % 3 != 0) {
            throw new SightlineException("vertices and corners must each come in threes");
        }
        if (regions.length != corners.length / 3) {
            throw new SightlineException("there must be one region for each triangle");
        }
        List<String> names = Arrays.stream(regions).filter(Objects::nonNull).distinct().collect(Collectors.toList());
        // The -1 of a name that is not found is the C API's number for open ground.
        int[] indices = Arrays.stream(regions).mapToInt(names::indexOf).toArray();
        return new MapData(
            Native.createMap(new Packet().put(vertices, 3).put(corners).put(indices).put(names, Packet::put).bytes()));
    }

    /** Reads any map that the editor opens, and bakes it if it says so. */
    public static MapData read(Path file) { return new MapData(Native.readMap(Packet.of(file.toString()))); }

    /** What was odd about the file, such as a misspelt key. */
    public List<String> warnings() { return new Packet(Native.mapWarnings(handle())).list(Packet::text); }

    public Map<String, Profile> agents() {
        Map<String, Profile> agents = new TreeMap<>();
        for (String name : new Packet(Native.mapAgentNames(handle())).list(Packet::text)) {
            agents.put(name, new Profile(new Packet(Native.mapAgent(handle(), Packet.of(name)))));
        }
        return agents;
    }

    /** A copy, to change and then set. */
    public Settings settings() { return new Settings(new Packet(Native.getSettings(handle()))); }

    public void setSettings(Settings settings) {
        Packet packet = new Packet().put(settings.maxSlope).put(settings.weldDistance).put(settings.erodedBy);
        packet.put(settings.borderSpacing).put(settings.interiorSpacing).put(settings.textbook).put(settings.full);
        Native.setSettings(handle(), packet.bytes());
    }

    /** Open ground costs 1 in the first. By default there is only "distance". */
    public void setComponents(List<String> names) {
        Native.setComponents(handle(), new Packet().put(names, Packet::put).bytes());
    }

    /** Costs and requirements that are not named here stay. New components are added. */
    public void defineRegion(String name, Region region) {
        region.costs.forEach((component, cost) -> setRegionValue(name, component, cost, true));
        region.requirements.forEach((access, level) -> setRegionValue(name, access, level, false));
    }

    /** It is checked when a world is built. */
    public void add(MapArea area) { Native.addToMap(handle(), area.list(), area.writeTo(new Packet()).bytes()); }

    public void add(Link link) { Native.addToMap(handle(), Native.LINKS, link.writeTo(new Packet()).bytes()); }

    /** Makes the worlds that are built from the map serve this agent's body too. */
    public void addBody(Profile agent) { Native.addBody(handle(), agent.writeTo(new Packet()).bytes()); }

    @Override
    public void close() {
        Native.destroyMap(map);
        map = 0;
    }

    long handle() { return Native.open(map); }

    private void setRegionValue(String region, String key, double value, boolean isCost) {
        Native.setRegionValue(handle(), new Packet().put(region).put(key).bytes(), value, isCost);
    }
}
