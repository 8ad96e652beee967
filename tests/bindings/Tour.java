import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import sightline.*;

/** Calls all of the Java binding, and prints what tour.txt has. Its arguments are the outpost and a folder. */
public final class Tour {
    private static final String DOOR = "door " + new String(Character.toChars(0x1F6AA));

    public static void main(String[] arguments) {
        MapData source = MapData.read(Path.of(arguments[0]));
        Profile tank = source.agents().get("tank");
        say("file", source.warnings(), source.agents().keySet(), tank.radius, tank.weights, tank.height);
        refusal("no such file", () -> MapData.read(Path.of(arguments[1], "missing.obj")));
        SpatialQuery spatial;
        try (World world = build()) {
            readBack(world);
            searchOn(world, Path.of(arguments[1]));
            ask(world);
            walk(world);
            world.switchLink("tunnel", false);
            refusal("no such link", () -> world.switchLink(DOOR, true));
            refusal("negative radius", () -> new SpatialQuery(world, new Profile(-1)));
            spatial = new SpatialQuery(world, new Profile(0));
        }
        say("outlives its world", spatial.connects(at(1, 1), at(2, 2), 0));
    }

    private static String words(Object value) {
        if (value instanceof Optional) {
            return ((Optional<?>)value).map(Tour::words).orElse("none");
        } else if (value instanceof OptionalDouble) {
            return words(((OptionalDouble)value).stream().boxed().findAny());
        } else if (value instanceof Point) {
            return words(List.of(((Point)value).x, ((Point)value).y, ((Point)value).z));
        } else if (value instanceof SpatialQuery.Contact) {
            SpatialQuery.Contact hit = (SpatialQuery.Contact)value;
            return words(List.of(hit.kind, hit.point, hit.normal.x, hit.normal.z, hit.distance, hit.id));
        } else if (value instanceof Map) {
            return words(((Map<?, ?>)value).entrySet());
        } else if (value instanceof Map.Entry) {
            return words(List.of(((Map.Entry<?, ?>)value).getKey(), ((Map.Entry<?, ?>)value).getValue()));
        } else if (value instanceof double[]) {
            return words(Arrays.stream((double[])value).boxed().collect(Collectors.toList()));
        } else if (value instanceof Collection) {
            return words(((Collection<?>)value).stream().map(Tour::words).collect(Collectors.joining(" ")));
        } else if (value instanceof Enum) {
            return words(((Enum<?>)value).ordinal());
        } else if (value instanceof Number) {
            long hundredths = Math.round(100 * ((Number)value).doubleValue());
            return BigDecimal.valueOf(hundredths, 2).stripTrailingZeros().toPlainString();
        }
        return value.equals("") ? "-" : value.toString();
    }

    private static void say(String label, Object... values) { System.out.println(label + ": " + words(List.of(values))); }

    private static void refusal(String label, Runnable call) {
        try {
            call.run();
        } catch (SightlineException error) {
            say(label, error.code.ordinal() + 1, error.getMessage().contains(DOOR));
        }
    }

    private static Point at(double x, double z) { return new Point(x, 0, z); }

    private static double[] box(double x0, double z0, double x1, double z1) {
        return new double[] {x0, z0, x1, z0, x1, z1, x0, z1};
    }

    private static Query keyed() {
        Query query = new Query(at(2, 5), at(18, 5), new Profile(0.5), 0);
        query.agent.access.put("key", 1.0);
        return query;
    }

    private static World build() {
        MapData source = MapData.ofTriangles(new double[] {0, 0, 0, 10, 0, 0, 20, 0, 0, 0, 0, 10, 10, 0, 10, 20, 0, 10},
                                             new int[] {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4},
                                             new String[] {null, null, "bog", "bog"});
        source.setComponents(List.of("length"));
        source.defineRegion("bog", new Region(Map.of("length", 1.0, "mud", 2.0), Map.of()));
        source.defineRegion("vault", new Region(Map.of("length", 1.0), Map.of("key", 1.0)));
        MapData.Settings own = source.settings();
        own.borderSpacing = 2.5;
        own.full = true;
        source.setSettings(own);
        own = source.settings();
        say("settings", own.maxSlope, own.weldDistance, own.erodedBy, own.borderSpacing, own.interiorSpacing,
            own.textbook, own.full);
        Obstacle door = new Obstacle(DOOR, box(4, -1, 5, 11), 0);
        door.reach = 2;
        door.low = -3;
        door.high = 4;
        source.add(door);
        source.add(new Zone("safe", "vault", box(6, 8, 8, 10), 0));
        source.add(new SubGraph("all", box(-1, -1, 21, 11), 0));
        Link tunnel = new Link("tunnel", at(2, 1), at(18, 1), Map.of("length", 3.0));
        tunnel.requirements.put("key", 1.0);
        tunnel.maxRadius = 0.75;
        tunnel.oneWay = true;
        source.add(tunnel);
        Profile cart = new Profile(0);
        cart.maxSlope = OptionalDouble.of(30);
        source.addBody(cart);
        return new World(source, 1);
    }

    private static void readBack(World world) {
        World.Summary summary = world.summary();
        World.Surface surface = world.surface();
        say("summary", summary.faces, summary.area, summary.islands, summary.nodes > 0, summary.isGraphBounded);
        say("surface", surface.vertices.length / 3, surface.corners.length / 3,
            Arrays.stream(surface.regions).filter("bog"::equals).count());
        say("floors", world.floorHeights(1, 1), world.floorHeights(-1, 1));
        say("regions", world.components(), world.regions().get("bog").costs, world.regions().get("vault").requirements);
        Obstacle door = world.obstacles().get(0);
        say("obstacle", door.id.equals(DOOR), door.outline[4], door.outline[5], door.reach, door.low, door.high,
            door.enabled, door.isHole);
        say("zone", world.zones().get(0).id, world.zones().get(0).region, world.subGraphs().get(0).id);
        Link link = world.links().get(0);
        say("link", link.id, link.from, link.to, link.costs, link.requirements, link.maxRadius, link.oneWay, link.enabled);
    }

    private static void searchOn(World world, Path folder) {
        world.startRecording();
        Query query = new Query(at(1, 5), new Point(19, 3, 5), new Profile(0.5), 0);
        query.agent.weights.put("mud", 0.5);
        Search search = world.begin(query);
        say("shut", search.advance(), search.reason().contains(DOOR), search.warnings().size());
        NoRouteCause cause = search.causes().get(0);
        say("cause", cause.kind, cause.place.isPresent(), cause.ids, cause.radiusLimit, cause.way);
        say("partial", search.advancePartial(0), search.advancePartial(Long.MAX_VALUE), last(search.points()));
        world.switchObstacle(DOOR, false);
        say("open", search.advance(), search.route().length, search.route().cost, search.route().costByComponent);
        world.setRegionCosts("bog", Map.of("length", 3.0));
        search.moveStart(at(2, 5));
        search.moveGoal(at(18, 5));
        search.keepEvents(true);
        say("moved", search.advance(), search.cost(), search.effort().expanded > 0);
        Search.Event event = last(search.events());
        say("event", event.kind, event.node == Search.Event.NO_NODE, event.after);
        world.saveRecording(folder.resolve("tour.jsonl"));
        Search twin = search.copy();
        query = keyed();
        query.replanner = Query.Replanner.SCRATCH_LAZY;
        query.refine = false;
        search.restart(query);
        say("keyed", search.advance(0), search.advance(), search.route().links, search.route().graphCost, twin.cost());
    }

    private static <T> T last(List<T> items) { return items.get(items.size() - 1); }

    private static void ask(World world) {
        Obstacle pit = new Obstacle("pit", box(12, 4, 14, 6), 0);
        pit.isHole = true;
        world.edit(new WorldEdits()
                       .set(pit)
                       .set(new Zone("puddle", "bog", box(0, 8, 2, 10), 0))
                       .set(new Link("spare", at(1, 1), at(1, 2), Map.of("length", 9.0))));
        world.prepare(0.5);
        SpatialQuery spatial = new SpatialQuery(world, new Profile(0.5));
        SpatialQuery.Ground ground = spatial.groundAt(new Point(1, 2, 9)).get();
        say("ground", ground.point, ground.region, ground.zone, ground.rate, spatial.groundAt(at(13, 5)));
        say("nearest", spatial.nearestPoint(at(-1, 5), 2), spatial.nearestPoint(at(-5, 5), 2));
        say("wall", spatial.nearestWall(at(1, 5), 3));
        SpatialQuery.Raycast hit = spatial.raycast(at(2, 5), at(18, 5)).get();
        say("raycast", hit.end, hit.contact, spatial.raycast(at(2, 5), at(3, 5)).get().contact);
        say("slide", spatial.moveAlongSurface(at(1, 5), at(0, 6)), spatial.moveAlongSurface(at(-1, 5), at(0, 6)));
        say("connects", spatial.connects(at(1, 5), at(19, 5), 0), spatial.connects(at(1, 5), at(7, 9), 0));
        SpatialQuery.BestGoal best = spatial.bestGoal(at(9, 2), List.of(at(12, 2), at(4, 2)), 0).get();
        say("best", best.index, best.cost);
        say("random", spatial.randomPoint(at(2, 5), 7, 1));
        SpatialQuery.Graph graph = spatial.graph();
        say("graph", Arrays.stream(graph.edges).max().getAsInt() + 1 == graph.nodes.size());
        world.edit(new WorldEdits().removeObstacle("pit").removeZone("puddle").removeLink("spare"));
    }

    private static void walk(World world) {
        Crowd crowd = new Crowd(world);
        Motion motion = new Motion(2);
        motion.linkCrossing = Motion.LinkCrossing.ANIMATED;
        int scout = crowd.add(keyed(), motion);
        int player = crowd.add(new Query(at(9, 5), at(7, 9), new Profile(0.5), 0), new Motion(1));
        say("frame", crowd.update(0, 0, 10).waiting, crowd.update(1).work > 0);
        Crowd.Agent own = crowd.agent(scout);
        say("walking", own.position, own.velocity.x, own.velocity.z, own.progress, own.isWaiting, own.isOnLink,
            own.hasLeftLink, own.isRoutePartial, own.distanceLeft, own.secondsHeldUp, last(crowd.routeLeft(scout)),
            crowd.link(scout));
        say("failed", crowd.agent(player).progress, crowd.reason(player).contains("key"), crowd.causes(player).get(0).kind);
        crowd.update(1.5);
        Crowd.LinkRide ride = crowd.link(scout).get();
        say("riding", crowd.agent(scout).isOnLink, ride.id, ride.from, ride.to);
        crowd.finishLink(scout);
        crowd.update(0.1);
        say("across", crowd.agent(scout).hasLeftLink, crowd.agent(scout).position);
        crowd.stop(scout);
        crowd.warp(scout, at(15, 5));
        crowd.drive(player, at(9, 2), at(1, -1));
        Point velocity = crowd.agent(player).velocity;
        say("orders", crowd.agent(scout).progress, velocity.x, velocity.z, crowd.positions(scout, player));
        motion = new Motion(3);
        motion.acceleration = 40;
        motion.stoppingDistance = 0.5;
        motion.priority = -2;
        motion.takesPartialRoutes = true;
        motion.linkCrossing = Motion.LinkCrossing.INSTANT;
        crowd.setMotion(scout, motion);
        motion = crowd.motion(scout);
        say("motion", motion.speed, motion.acceleration, motion.stoppingDistance, motion.priority,
            motion.takesPartialRoutes, motion.linkCrossing);
        crowd.resume(scout);
        crowd.send(scout, at(16, 5));
        crowd.update(1);
        say("arrived", crowd.agent(scout).progress);
        crowd.remove(player);
        refusal("no such agent", () -> crowd.agent(player));
        refusal("not on a link", () -> crowd.finishLink(scout));
        crowd.setLabel(scout, "scout", 0xFF8800);
        refusal("no agent to label", () -> crowd.setLabel(player, "player", -1));
        try (Search probe = world.begin(new Query(at(1, 1), at(2, 2), new Profile(0), 0));
             LiveLink link = new LiveLink(world, 0, "sesame", "127.0.0.1")) {
            probe.setName("probe");
            say("live", link.port() > 0, link.isAttached(), link.applyEdits());
            refusal("second link", () -> new LiveLink(world, 0, "", "127.0.0.1"));
        }
    }
}
