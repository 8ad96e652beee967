// Calls all of the C# binding, and prints what tour.txt has. Its arguments are the outpost and a folder.
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using Sightline;
using Values = System.Collections.Generic.Dictionary<string, double>;

static class Tour
{
    const string Door = "door \U0001F6AA";

    static void Main(string[] arguments)
    {
        MapData source = MapData.Read(arguments[0]);
        Profile tank = source.Agents()["tank"];
        Say("file", source.Warnings(), source.Agents().Keys, tank.Radius, tank.Weights, tank.Height);
        Refusal("no such file", () => MapData.Read(arguments[1] + "/missing.obj"));
        SpatialQuery spatial;
        using (World world = Build())
        {
            ReadBack(world);
            SearchOn(world, arguments[1]);
            Ask(world);
            Walk(world);
            world.SwitchLink("tunnel", false);
            Refusal("no such link", () => world.SwitchLink(Door, true));
            Refusal("negative radius", () => new SpatialQuery(world, new Profile { Radius = -1 }));
            spatial = new SpatialQuery(world, new Profile());
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Say("outlives its world", spatial.Connects(At(1, 1), At(2, 2)));
    }

    static string Words(object value)
    {
        if (value == null) { return "none"; }
        if (value is bool || value is string) { return Equals(value, "") ? "-" : value.ToString().ToLowerInvariant(); }
        if (value is Vec3 point) { return Words(new[] { point.X, point.Y, point.Z }); }
        if (value is Vec2 flat) { return Words(new[] { flat.X, flat.Z }); }
        if (value is Contact hit) { return Words(new object[] { hit.Kind, hit.Point, hit.Normal, hit.Distance, hit.Id }); }
        if (value is IDictionary map) { return Words(map.Keys.Cast<object>().Select(key => new[] { key, map[key] })); }
        if (value is IEnumerable items) { return Words(string.Join(" ", items.Cast<object>().Select(Words))); }
        return (Math.Round(Convert.ToDouble(value), 2) + 0.0).ToString(CultureInfo.InvariantCulture);
    }

    static void Say(string label, params object[] values) => Console.WriteLine($"{label}: {Words(values)}");

    static void Refusal(string label, Action call)
    {
        try { call(); }
        catch (SightlineException error) { Say(label, error.Code, error.Message.Contains(Door)); }
    }

    static Vec3 At(double x, double z, double y = 0) => new Vec3(x, y, z);

    static Vec2[] Box(double x0, double z0, double x1, double z1) =>
        new[] { new Vec2(x0, z0), new Vec2(x1, z0), new Vec2(x1, z1), new Vec2(x0, z1) };

    static Query Keyed() =>
        new Query { From = At(2, 5), To = At(18, 5), Agent = { Radius = 0.5, Access = { ["key"] = 1 } } };

    static World Build()
    {
        var source = new MapData(new Surface
        {
            Vertices = new[] { At(0, 0), At(10, 0), At(20, 0), At(0, 10), At(10, 10), At(20, 10) },
            Corners = new[] { 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4 },
            Regions = new[] { null, null, "bog", "bog" }
        });
        source.SetComponents("length");
        source.DefineRegion("bog", new Region { Costs = { ["length"] = 1, ["mud"] = 2 } });
        source.DefineRegion("vault", new Region { Costs = { ["length"] = 1 }, Requirements = { ["key"] = 1 } });
        source.SetSettings(new Settings { BorderSpacing = 2.5, Full = true });
        Settings own = source.GetSettings();
        Say("settings", own.MaxSlope, own.WeldDistance, own.ErodedBy, own.BorderSpacing, own.InteriorSpacing,
            own.Textbook, own.Full);
        source.Add(new Obstacle { Id = Door, Outline = Box(4, -1, 5, 11), Reach = 2, Low = -3, High = 4 });
        source.Add(new Zone { Id = "safe", Region = "vault", Outline = Box(6, 8, 8, 10) });
        source.Add(new SubGraph { Id = "all", Outline = Box(-1, -1, 21, 11) });
        source.Add(new Link
        {
            Id = "tunnel", From = At(2, 1), To = At(18, 1), Costs = { ["length"] = 3 }, Requirements = { ["key"] = 1 },
            MaxRadius = 0.75, OneWay = true
        });
        source.AddBody(new Profile { MaxSlope = 30 });
        return new World(source, 1);
    }

    static void ReadBack(World world)
    {
        WorldSummary summary = world.Summary();
        Surface surface = world.Surface();
        Say("summary", summary.Faces, summary.Area, summary.Islands, summary.Nodes > 0, summary.IsGraphBounded);
        Say("surface", surface.Vertices.Length, surface.Corners.Length / 3, surface.Regions.Count(name => name == "bog"));
        Say("floors", world.FloorHeights(new Vec2(1, 1)), world.FloorHeights(new Vec2(-1, 1)));
        Say("regions", world.Components(), world.Regions()["bog"].Costs, world.Regions()["vault"].Requirements);
        Obstacle door = world.Obstacles()[0];
        Say("obstacle", door.Id == Door, door.Outline[2], door.Reach, door.Low, door.High, door.Enabled, door.IsHole);
        Say("zone", world.Zones()[0].Id, world.Zones()[0].Region, world.SubGraphs()[0].Id);
        Link link = world.Links()[0];
        Say("link", link.Id, link.From, link.To, link.Costs, link.Requirements, link.MaxRadius, link.OneWay, link.Enabled);
    }

    static void SearchOn(World world, string folder)
    {
        world.StartRecording();
        var search = new Search(world,
            new Query { From = At(1, 5), To = At(19, 5, 3), Agent = { Radius = 0.5, Weights = { ["mud"] = 0.5 } } });
        Say("shut", search.Advance(), search.Reason().Contains(Door), search.Warnings().Count);
        NoRouteCause cause = search.Causes()[0];
        Say("cause", cause.Kind, cause.Place != null, cause.Ids, cause.RadiusLimit, cause.Way);
        Say("partial", search.AdvancePartial(0), search.AdvancePartial(), search.Route().Points.Last());
        world.SwitchObstacle(Door, false);
        Say("open", search.Advance(), search.Route().Length, search.Route().Cost, search.Route().CostByComponent);
        world.SetRegionCosts("bog", new Values { ["length"] = 3 });
        search.MoveStart(At(2, 5));
        search.MoveGoal(At(18, 5));
        search.KeepEvents(true);
        Say("moved", search.Advance(), search.Route().Cost, search.Effort().Expanded > 0);
        SearchEvent last = search.Events().Last();
        Say("event", last.Kind, last.Node == SearchEvent.NoNode, last.After);
        world.SaveRecording(folder + "/tour.jsonl");
        Search twin = search.Copy();
        Query query = Keyed();
        query.Replanner = Replanner.ScratchLazy;
        query.Refine = false;
        search.Restart(query);
        Say("keyed", search.Advance(0), search.Advance(), search.Route().Links, search.Route().GraphCost, twin.Route().Cost);
    }

    static void Ask(World world)
    {
        world.Set(new Obstacle { Id = "pit", Outline = Box(12, 4, 14, 6), IsHole = true });
        world.Set(new Zone { Id = "puddle", Region = "bog", Outline = Box(0, 8, 2, 10) });
        world.Set(new Link { Id = "spare", From = At(1, 1), To = At(1, 2), Costs = { ["length"] = 9 } });
        world.Prepare(new Profile { Radius = 0.5 });
        var spatial = new SpatialQuery(world, new Profile { Radius = 0.5 });
        GroundSample ground = spatial.GroundAt(At(1, 9, 2)).Value;
        Say("ground", ground.Point, ground.Region, ground.Zone, ground.Rate, spatial.GroundAt(At(13, 5)));
        Say("nearest", spatial.NearestPoint(At(-1, 5), 2), spatial.NearestPoint(At(-5, 5), 2));
        Say("wall", spatial.NearestWall(At(1, 5), 3));
        Raycast hit = spatial.Raycast(At(2, 5), At(18, 5)).Value;
        Say("raycast", hit.End, hit.Contact, spatial.Raycast(At(2, 5), At(3, 5)).Value.Contact);
        Say("slide", spatial.MoveAlongSurface(At(1, 5), At(0, 6)), spatial.MoveAlongSurface(At(-1, 5), At(0, 6)));
        Say("connects", spatial.Connects(At(1, 5), At(19, 5)), spatial.Connects(At(1, 5), At(7, 9)));
        BestGoal best = spatial.BestGoal(At(9, 2), new[] { At(12, 2), At(4, 2) }).Value;
        Say("best", best.Index, best.Cost);
        Say("random", spatial.RandomPoint(At(2, 5), 7, 1));
        GraphDrawing graph = spatial.Graph();
        Say("graph", graph.Edges.Max() + 1 == graph.Nodes.Length);
        world.RemoveObstacle("pit");
        world.RemoveZone("puddle");
        world.RemoveLink("spare");
    }

    static void Walk(World world)
    {
        var crowd = new Crowd(world);
        AgentId scout = crowd.Add(Keyed(), new AgentMotion { Speed = 2, LinkCrossing = LinkCrossing.Animated });
        AgentId player = crowd.Add(new Query { From = At(9, 5), To = At(7, 9), Agent = { Radius = 0.5 } }, new AgentMotion());
        Say("frame", crowd.Update(0, budgetSteps: 0).Waiting, crowd.Update(1, budgetSeconds: 10).Work > 0);
        CrowdAgent own = crowd.Agent(scout);
        Say("walking", own.Position, own.Velocity, own.Progress, own.IsWaiting, own.IsOnLink, own.HasLeftLink,
            own.IsRoutePartial, own.DistanceLeft, own.SecondsHeldUp, crowd.RouteLeft(scout).Last(), crowd.Link(scout));
        Say("failed", crowd.Agent(player).Progress, crowd.Reason(player).Contains("key"), crowd.Causes(player)[0].Kind);
        crowd.Update(1.5);
        LinkRide ride = crowd.Link(scout).Value;
        Say("riding", crowd.Agent(scout).IsOnLink, ride.Id, ride.From, ride.To);
        crowd.FinishLink(scout);
        crowd.Update(0.1);
        Say("across", crowd.Agent(scout).HasLeftLink, crowd.Agent(scout).Position);
        crowd.Stop(scout);
        crowd.Warp(scout, At(15, 5));
        crowd.Drive(player, At(9, 2), new Vec2(1, -1));
        var positions = new Vec3[2];
        crowd.GetPositions(new[] { scout, player }, positions);
        Say("orders", crowd.Agent(scout).Progress, crowd.Agent(player).Velocity, positions);
        crowd.SetMotion(scout, new AgentMotion
        {
            Speed = 3, Acceleration = 40, StoppingDistance = 0.5, Priority = -2, TakesPartialRoutes = true,
            LinkCrossing = LinkCrossing.Instant
        });
        AgentMotion motion = crowd.GetMotion(scout);
        Say("motion", motion.Speed, motion.Acceleration, motion.StoppingDistance, motion.Priority,
            motion.TakesPartialRoutes, motion.LinkCrossing);
        crowd.Resume(scout);
        crowd.Send(scout, At(16, 5));
        crowd.Update(1);
        Say("arrived", crowd.Agent(scout).Progress);
        crowd.Remove(player);
        Refusal("no such agent", () => crowd.Agent(player));
        Refusal("not on a link", () => crowd.FinishLink(scout));
        crowd.SetLabel(scout, "scout", 0xFF8800);
        Refusal("no agent to label", () => crowd.SetLabel(player, "player"));
        new Search(world, new Query { From = At(1, 1), To = At(2, 2) }).SetName("probe");
        using (var link = new LiveLink(world, 0, "sesame"))
        {
            Say("live", link.Port > 0, link.IsAttached, link.ApplyEdits());
            Refusal("second link", () => new LiveLink(world, 0));
        }
    }
}
