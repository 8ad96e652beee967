// Builds a world from a game's own arrays, plans a route, drops a crate on it, and repairs it.
using System;
using Sightline;

static class Replan
{
    static void Main()
    {
        var floor = new Surface
        {
            Vertices = new[] { new Vec3(0, 0, 0), new Vec3(20, 0, 0), new Vec3(20, 0, 20), new Vec3(0, 0, 20) },
            Corners = new[] { 0, 1, 2, 0, 2, 3 }
        };
        var query = new Query { From = new Vec3(2, 0, 10), To = new Vec3(18, 0, 10), Agent = { Radius = 0.5 } };
        using (var map = new MapData(floor))
        using (var world = new World(map))
        using (var search = new Search(world, query))
        {
            PrintRoute("open floor", search);

            Vec2[] outline = { new Vec2(8, 5), new Vec2(12, 5), new Vec2(12, 15), new Vec2(8, 15) };
            world.Set(new Obstacle { Id = "crate", Outline = outline });
            PrintRoute("round the crate", search);

            search.MoveStart(new Vec3(3, 0, 2));
            PrintRoute("after drifting", search);
        }
    }

    static void PrintRoute(string title, Search search)
    {
        if (search.Advance() != Status.Found)
        {
            Console.WriteLine($"{title}: {search.Reason()}");
            return;
        }
        Route route = search.Route();
        Console.WriteLine(FormattableString.Invariant($"{title}: {route.Points.Length} points, cost {route.Cost:F2}"));
    }
}
