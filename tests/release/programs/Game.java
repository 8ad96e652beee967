import java.nio.file.Path;
import java.util.List;
import sightline.Point;
import sightline.Search;
import sightline.Search.Status;
import sightline.SightlineException;
import sightline.World;

/** Uses all of version 1.0.0's Java classes. Its argument is saved/keep.sightline.json. */
public final class Game {
    public static void main(String[] arguments) {
        List<Status> statuses =
            List.of(Status.PENDING, Status.FOUND, Status.NO_PATH, Status.START_BLOCKED, Status.GOAL_BLOCKED);
        expect(List.of(Status.values()).subList(0, 5).equals(statuses));
        playOnAField();
        takeTheLift(Path.of(arguments[0]));
    }

    private static void playOnAField() {
        double[] vertices = {0, 0, 0, 9, 0, 0, 9, 0, 9, 0, 0, 9};
        try (World world = World.ofTriangles(vertices, new int[] {0, 1, 2, 0, 2, 3});
             Search search = world.begin(new Point(1, 0, 4), new Point(8, 0, 4), 0.5, 0)) {
            world.setObstacle("door", new double[] {4, -1, 5, -1, 5, 10, 4, 10}, 0);
            expect(search.advance() == Status.NO_PATH && !search.reason().isEmpty());
            world.removeObstacle("door");
            search.moveStart(new Point(2, 0, 4));
            expect(search.advance() == Status.FOUND && Math.abs(search.cost() - 6) < 1e-6);
            Point start = search.points().get(0);
            expect(start.x == 2 && start.y == 0 && start.z == 4 && start.toString().equals("(2.0, 0.0, 4.0)"));
            expect(isRefused(() -> world.removeObstacle("door")));
        }
    }

    private static void takeTheLift(Path map) {
        try (World world = World.read(map);
             Search search = world.begin(new Point(19, 0, 6), new Point(28, 3, 2), "guard", 0)) {
            expect(search.advance(0) == Status.PENDING && search.advance(Long.MAX_VALUE) == Status.FOUND);
            List<Point> points = search.points();
            for (int i = 0; i + 1 < points.size(); ++i) {
                boolean rises = points.get(i + 1).y > points.get(i).y + 1;
                expect(rises ? "lift".equals(search.linkAt(i)) : search.linkAt(i) == null);
            }
            expect(Math.abs(search.cost() - (4 + 8 + 3 + 2 * 7)) < 1e-6);
        }
    }

    private static boolean isRefused(Runnable call) {
        try {
            call.run();
            return false;
        } catch (SightlineException refusal) {
            return !refusal.getMessage().isEmpty();
        }
    }

    private static void expect(boolean holds) {
        if (!holds) {
            throw new AssertionError();
        }
    }
}
