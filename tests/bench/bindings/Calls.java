import java.nio.file.Path;
import java.util.Locale;
import sightline.*;

/** The time of a call from Java. scripts/bench-bindings describes the calls. */
public final class Calls {
    /** Results are kept here, so that the compiler cannot leave out the work of making them. */
    private static volatile Object kept;

    public static void main(String[] arguments) {
        MapData source = MapData.read(Path.of(arguments[0]));
        World world = new World(source);
        Query query = new Query(new Point(4, 0, 20), new Point(62, 0, 21), source.agents().get("scout"), 0);
        world.prepare("scout");
        Search search = world.begin(query);
        SpatialQuery ground = new SpatialQuery(world, query.agent);
        Crowd crowd = new Crowd(world);
        int walker = crowd.add(query, new Motion(1));
        System.out.print("| Java |");
        time(100000, () -> crowd.send(walker, query.to));
        time(100000, () -> kept = crowd.agent(walker));
        time(50000, () -> kept = ground.raycast(query.from, new Point(14, 0, 22)));
        time(1000, () -> {
            search.restart(query);
            search.advance();
            kept = search.route();
        });
        System.out.println();
    }

    private static void time(int count, Runnable call) {
        double least = Double.POSITIVE_INFINITY;
        for (int run = 0; run < 5; ++run) {
            long began = System.nanoTime();
            for (int i = 0; i < count; ++i) {
                call.run();
            }
            least = Math.min(least, (System.nanoTime() - began) / 1e3 / count);
        }
        System.out.printf(Locale.ROOT, " %.2f |", least);
    }
}
