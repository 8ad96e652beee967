// The time of a call from C#. scripts/bench-bindings describes the calls.
using System;
using System.Diagnostics;
using Sightline;

static class Calls
{
    static void Main(string[] arguments)
    {
        MapData source = MapData.Read(arguments[0]);
        var world = new World(source);
        var query = new Query { From = new Vec3(4, 0, 20), To = new Vec3(62, 0, 21), Agent = source.Agents()["scout"] };
        world.Prepare(query.Agent);
        var search = new Search(world, query);
        var ground = new SpatialQuery(world, query.Agent);
        var crowd = new Crowd(world);
        AgentId walker = crowd.Add(query, new AgentMotion());
        Console.Write("| C# |");
        Time(100000, () => crowd.Send(walker, query.To));
        Time(100000, () => crowd.Agent(walker));
        Time(50000, () => ground.Raycast(query.From, new Vec3(14, 0, 22)));
        Time(1000, () =>
        {
            search.Restart(query);
            search.Advance();
            search.Route();
        });
        Console.WriteLine();
    }

    static void Time(int count, Action call)
    {
        double least = double.PositiveInfinity;
        for (int run = 0; run < 5; ++run)
        {
            Stopwatch watch = Stopwatch.StartNew();
            for (int i = 0; i < count; ++i) { call(); }
            least = Math.Min(least, 1000 * watch.Elapsed.TotalMilliseconds / count);
        }
        Console.Write(FormattableString.Invariant($" {least:F2} |"));
    }
}
