// Sightline for C#. Copy this file into a Unity or Godot project, with the sightline-c library.
//
// The classes mirror the C++ API, whose headers and manual describe them in full. Y is up, and the axes are
// right-handed. A call that is refused throws SightlineException. Each object is for one thread at a time, and an edit
// must not overlap any other use of its world. It needs no unsafe code and no callbacks.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Values = System.Collections.Generic.Dictionary<string, double>;

namespace Sightline
{
    /// <summary>A point or a direction, seen from above.</summary>
    public struct Vec2
    {
        public double X, Z;

        public Vec2(double x, double z) { X = x; Z = z; }
        public override string ToString() => FormattableString.Invariant($"({X}, {Z})");
    }

    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public enum ErrorCode
    {
        InvalidInput = 1, NotFound, WrongState, NullArgument, FileError, Unsupported, OutOfMemory, InternalError
    }

    /// <summary>A call that the engine refused. It changed nothing.</summary>
    public sealed class SightlineException : Exception
    {
        public ErrorCode Code { get; }

        internal SightlineException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    /// <summary>A kind of agent. A weight that is left out is 1, and a limit of its body is that of the bake.</summary>
    public sealed class Profile
    {
        public double Radius;
        public Values Weights = new Values();
        public Values Access = new Values();
        public double? Height, MaxClimb, MaxSlope;
    }

    public sealed class Region
    {
        public Values Costs = new Values();
        public Values Requirements = new Values();
    }

    /// <summary>An outline, on the floor that comes within Reach of Y.</summary>
    public abstract class Area
    {
        public string Id;
        public Vec2[] Outline = { };
        public double Y;
        public double Reach = 1;
        /// <summary>It leaves out the faces that lie wholly outside this range of heights.</summary>
        public double Low = double.NegativeInfinity, High = double.PositiveInfinity;

        internal Area() { }
    }

    /// <summary>A door is one that is switched off to open it. A hole takes the floor away.</summary>
    public sealed class Obstacle : Area
    {
        public bool Enabled = true;
        public bool IsHole;
    }

    public sealed class Zone : Area
    {
        public string Region;
    }

    public sealed class SubGraph : Area { }

    /// <summary>A lift, ladder, jump or teleporter. It costs Costs once.</summary>
    public sealed class Link
    {
        public string Id;
        public Vec3 From, To;
        public Values Costs = new Values();
        public Values Requirements = new Values();
        public double MaxRadius = double.PositiveInfinity;
        public bool OneWay;
        public bool Enabled = true;
    }

    /// <summary>As in a map file. A spacing of 0 is the default.</summary>
    public sealed class Settings
    {
        public double MaxSlope = 89, WeldDistance = 0.001, ErodedBy, BorderSpacing, InteriorSpacing;
        public bool Textbook, Full;
    }

    /// <summary>
    /// Three vertex indices for each triangle and, optionally, its region, with null for open ground.
    /// </summary>
    public sealed class Surface
    {
        public Vec3[] Vertices = { };
        public int[] Corners = { };
        public string[] Regions;
    }

    /// <summary>What a world is built from.</summary>
    public sealed class MapData : IDisposable
    {
        internal readonly Handle Handle;

        public MapData(Surface surface)
        {
            int faces = surface.Corners.Length / 3;
            string[] regions = surface.Regions ?? new string[faces];
            if (surface.Corners.Length % 3 != 0 || regions.Length != faces)
            {
                throw new ArgumentException("there must be three corners and at most one region for each triangle");
            }
            string[] names = regions.Where(name => !string.IsNullOrEmpty(name)).Distinct().ToArray();
            using (var pins = new Pins())
            {
                var mesh = new C.Mesh
                {
                    Size = C.SizeOf<C.Mesh>.Value,
                    Vertices = pins.List(surface.Vertices),
                    Corners = pins.Pin(surface.Corners),
                    FaceCount = (IntPtr)faces,
                    // The -1 of a name that is not found is SIGHTLINE_OPEN_GROUND.
                    Regions = pins.Pin(regions.Select(name => Array.IndexOf(names, name)).ToArray()),
                    RegionNames = pins.Texts(names)
                };
                Handle = new Handle(C.Checked(C.sightline_map_from_mesh(ref mesh, C.Error)), C.sightline_map_destroy);
            }
        }

        MapData(IntPtr map) { Handle = new Handle(map, C.sightline_map_destroy); }

        /// <summary>Reads any map that the editor opens, and bakes it if it says so.</summary>
        public static MapData Read(string path) => new MapData(C.Checked(C.sightline_map_read(C.Utf8(path), C.Error)));

        public List<string> Warnings() => C.Listed(Handle, index => C.sightline_map_warning(Handle, index));

        public Dictionary<string, Profile> Agents() =>
            C.Listed(Handle, index => C.sightline_map_agent_name(Handle, index)).ToDictionary(name => name, ProfileOf);

        public Settings GetSettings()
        {
            var own = new C.Settings { Size = C.SizeOf<C.Settings>.Value };
            C.Checked(C.sightline_map_get_settings(Handle, ref own, C.Error));
            return new Settings
            {
                MaxSlope = own.MaxSlope, WeldDistance = own.WeldDistance, ErodedBy = own.ErodedBy,
                BorderSpacing = own.BorderSpacing, InteriorSpacing = own.InteriorSpacing,
                Textbook = own.Textbook, Full = own.Full
            };
        }

        public void SetSettings(Settings settings)
        {
            var own = new C.Settings
            {
                Size = C.SizeOf<C.Settings>.Value, MaxSlope = settings.MaxSlope, WeldDistance = settings.WeldDistance,
                ErodedBy = settings.ErodedBy, BorderSpacing = settings.BorderSpacing,
                InteriorSpacing = settings.InteriorSpacing, Textbook = settings.Textbook, Full = settings.Full
            };
            C.Checked(C.sightline_map_set_settings(Handle, ref own, C.Error));
        }

        /// <summary>Open ground costs 1 in the first. By default there is only "distance".</summary>
        public void SetComponents(params string[] names)
        {
            using (var pins = new Pins())
            {
                C.List own = pins.Texts(names);
                C.Checked(C.sightline_map_set_components(Handle, own.Items, own.Count, C.Error));
            }
        }

        /// <summary>Costs and requirements that are not named here stay. New components are added.</summary>
        public void DefineRegion(string name, Region region)
        {
            foreach (var cost in region.Costs)
            {
                C.Checked(C.sightline_map_set_cost(Handle, C.Utf8(name), C.Utf8(cost.Key), cost.Value, C.Error));
            }
            foreach (var need in region.Requirements)
            {
                C.Checked(C.sightline_map_set_requirement(Handle, C.Utf8(name), C.Utf8(need.Key), need.Value, C.Error));
            }
        }

        /// <summary>It is checked when a world is built.</summary>
        public void Add(Area area)
        {
            using (var pins = new Pins())
            {
                IntPtr own = pins.Of(area);
                C.Checked(area is Obstacle ? C.sightline_map_add_obstacle(Handle, own, C.Error)
                          : area is Zone ? C.sightline_map_add_zone(Handle, own, C.Error)
                          : C.sightline_map_add_sub_graph(Handle, own, C.Error));
            }
        }

        public void Add(Link link)
        {
            using (var pins = new Pins()) { C.Checked(C.sightline_map_add_link(Handle, pins.Of(link), C.Error)); }
        }

        /// <summary>Makes the worlds that are built from the map serve this agent's body too.</summary>
        public void AddBody(Profile profile)
        {
            using (var pins = new Pins()) { C.Checked(C.sightline_map_add_body(Handle, pins.Of(profile), C.Error)); }
        }

        public void Dispose() => Handle.Dispose();

        Profile ProfileOf(string name)
        {
            IntPtr made = C.Checked(C.sightline_agent_from_map(Handle, C.Utf8(name), C.Error));
            using (var agent = new Handle(made, C.sightline_agent_destroy))
            {
                var own = new C.Profile { Size = C.SizeOf<C.Profile>.Value };
                C.Checked(C.sightline_agent_get_profile(agent, ref own, C.Error));
                return new Profile
                {
                    Radius = own.Radius, Weights = own.Weights.ToValues(), Access = own.Access.ToValues(),
                    Height = C.IfSet(own.Height), MaxClimb = C.IfSet(own.MaxClimb), MaxSlope = C.IfSet(own.MaxSlope)
                };
            }
        }
    }

    /// <summary>Edits to be made together. The removals, which are by id, come first.</summary>
    public sealed class WorldEdits
    {
        public List<Obstacle> Obstacles = new List<Obstacle>();
        public List<Zone> Zones = new List<Zone>();
        public List<Link> Links = new List<Link>();
        public List<string> RemovedObstacles = new List<string>();
        public List<string> RemovedZones = new List<string>();
        public List<string> RemovedLinks = new List<string>();
    }

    public struct WorldSummary
    {
        public long Faces, Islands, Nodes, Edges;
        public double Area;
        public bool IsGraphBounded;
    }

    /// <summary>
    /// A map and its visibility graph. What is made from it can still be used after it is disposed of.
    /// </summary>
    public sealed class World : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>0 threads means every core.</summary>
        public World(MapData map, uint threads = 0)
        {
            Handle = new Handle(C.Checked(C.sightline_world_build_on(map.Handle, threads, C.Error)),
                C.sightline_world_destroy);
        }

        /// <summary>Makes all the edits or, if one would fail, none.</summary>
        public void Edit(WorldEdits edits)
        {
            using (var pins = new Pins())
            {
                var own = new C.Edits
                {
                    Size = C.SizeOf<C.Edits>.Value,
                    Obstacles = pins.List(edits.Obstacles.Select(pins.Of).ToArray()),
                    Zones = pins.List(edits.Zones.Select(pins.Of).ToArray()),
                    Links = pins.List(edits.Links.Select(pins.Of).ToArray()),
                    RemovedObstacles = pins.Texts(edits.RemovedObstacles),
                    RemovedZones = pins.Texts(edits.RemovedZones),
                    RemovedLinks = pins.Texts(edits.RemovedLinks)
                };
                C.Checked(C.sightline_world_edit(Handle, ref own, C.Error));
            }
        }

        /// <summary>Each Set adds the object, or replaces the one with its id.</summary>
        public void Set(Obstacle obstacle) => Edit(new WorldEdits { Obstacles = { obstacle } });
        public void Set(Zone zone) => Edit(new WorldEdits { Zones = { zone } });
        public void Set(Link link) => Edit(new WorldEdits { Links = { link } });
        public void RemoveObstacle(string id) => Edit(new WorldEdits { RemovedObstacles = { id } });
        public void RemoveZone(string id) => Edit(new WorldEdits { RemovedZones = { id } });
        public void RemoveLink(string id) => Edit(new WorldEdits { RemovedLinks = { id } });

        public void SwitchObstacle(string id, bool enabled) =>
            C.Checked(C.sightline_world_enable_obstacle(Handle, C.Utf8(id), C.Flag(enabled), C.Error));

        public void SwitchLink(string id, bool enabled) =>
            C.Checked(C.sightline_world_enable_link(Handle, C.Utf8(id), C.Flag(enabled), C.Error));

        /// <summary>Every search starts again, and agents are no longer prepared.</summary>
        public void SetRegionCosts(string region, Values costs)
        {
            using (var pins = new Pins())
            {
                C.List own = pins.Of(costs);
                C.Checked(C.sightline_world_set_region_costs(Handle, C.Utf8(region), own.Items, own.Count, C.Error));
            }
        }

        /// <summary>Works out now what makes this agent's searches fast. Call it while a level loads.</summary>
        public void Prepare(Profile profile, uint threads = 0)
        {
            using (var pins = new Pins())
            {
                C.Checked(C.sightline_world_prepare_on(Handle, pins.Of(profile), threads, C.Error));
            }
        }

        public void StartRecording() => C.Checked(C.sightline_world_start_recording(Handle, C.Error));

        /// <summary>Writes NAME.jsonl, which the editor opens, and ends the recording.</summary>
        public void SaveRecording(string path) =>
            C.Checked(C.sightline_world_save_recording(Handle, C.Utf8(path), C.Error));

        public WorldSummary Summary()
        {
            var own = new C.Summary { Size = C.SizeOf<C.Summary>.Value };
            C.Checked(C.sightline_world_summary(Handle, ref own, C.Error));
            return new WorldSummary
            {
                Faces = (long)own.Faces, Area = own.Area, Islands = (long)own.Islands, Nodes = (long)own.Nodes,
                Edges = (long)own.Edges, IsGraphBounded = own.IsGraphBounded
            };
        }

        /// <summary>Lowest first.</summary>
        public double[] FloorHeights(Vec2 point)
        {
            IntPtr count = C.Checked(C.sightline_world_floor_heights(Handle, point.X, point.Z, null, IntPtr.Zero,
                C.Error));
            var heights = new double[(int)count];
            C.Checked(C.sightline_world_floor_heights(Handle, point.X, point.Z, heights, count, C.Error));
            return heights;
        }

        /// <summary>The surface as triangles, for drawing.</summary>
        public Surface Surface()
        {
            var own = new C.Mesh { Size = C.SizeOf<C.Mesh>.Value };
            C.Checked(C.sightline_world_get_surface(Handle, ref own, C.Error));
            string[] names = own.RegionNames.ToTexts();
            return Handle.Outlives(new Surface
            {
                Vertices = own.Vertices.ToArray<Vec3>(),
                Corners = C.Integers(own.Corners, 3 * (int)own.FaceCount),
                Regions = C.Integers(own.Regions, (int)own.FaceCount).Select(index => index < 0 ? null : names[index])
                    .ToArray()
            });
        }

        public List<string> Components() => Names(C.Listing.Components);
        public Dictionary<string, Region> Regions() => Names(C.Listing.Regions).ToDictionary(name => name, RegionNamed);
        public List<Obstacle> Obstacles() =>
            Areas(C.Listing.Obstacles, own => new Obstacle { Enabled = own.Enabled, IsHole = own.IsHole });
        public List<Zone> Zones() => Areas(C.Listing.Zones, own => new Zone { Region = C.Text(own.Region) });
        public List<SubGraph> SubGraphs() => Areas(C.Listing.SubGraphs, own => new SubGraph());
        public List<Link> Links() => Names(C.Listing.Links).ConvertAll(LinkNamed);

        public void Dispose() => Handle.Dispose();

        List<string> Names(C.Listing list) => C.Listed(Handle, index => C.sightline_world_name(Handle, list, index));

        List<T> Areas<T>(C.Listing list, Func<C.Area, T> make) where T : Area => Names(list).ConvertAll(id =>
        {
            var own = new C.Area { Size = C.SizeOf<C.Area>.Value };
            C.Checked(C.sightline_world_get_area(Handle, list, C.Utf8(id), ref own, C.Error));
            T area = make(own);
            area.Id = id;
            area.Outline = own.Outline.ToArray<Vec2>();
            area.Y = own.Y;
            area.Reach = own.Reach;
            area.Low = own.Low;
            area.High = own.High;
            return Handle.Outlives(area);
        });

        Region RegionNamed(string name)
        {
            var own = new C.Region { Size = C.SizeOf<C.Region>.Value };
            C.Checked(C.sightline_world_get_region(Handle, C.Utf8(name), ref own, C.Error));
            return Handle.Outlives(new Region { Costs = own.Costs.ToValues(),
                Requirements = own.Requirements.ToValues() });
        }

        Link LinkNamed(string id)
        {
            var own = new C.Link { Size = C.SizeOf<C.Link>.Value };
            C.Checked(C.sightline_world_get_link(Handle, C.Utf8(id), ref own, C.Error));
            return Handle.Outlives(new Link
            {
                Id = id, From = own.From, To = own.To, Costs = own.Costs.ToValues(),
                Requirements = own.Requirements.ToValues(), MaxRadius = own.MaxRadius, OneWay = own.OneWay,
                Enabled = own.Enabled
            });
        }
    }

    public enum Status { Pending, Found, NoPath, StartBlocked, GoalBlocked }

    public enum Replanner { ScratchAll, ScratchLazy, IncrementalAll, Incremental }

    /// <summary>An end where the agent cannot stand moves by up to Snap to where it can.</summary>
    public sealed class Query
    {
        public Vec3 From, To;
        public Profile Agent = new Profile();
        public double Snap;
        public Replanner Replanner = Replanner.Incremental;
        public bool Refine = true;
    }

    public sealed class Route
    {
        public Vec3[] Points;
        /// <summary>By the index of a point, the id of the link that leads from it to the next.</summary>
        public Dictionary<int, string> Links;
        public double Length, Cost, GraphCost;
        public Values CostByComponent;
    }

    public enum CauseKind
    {
        None, OffSurface, InObstacle, Cramped, ForbiddenGround, NarrowGap, NarrowLink, MissingAccess, OneWayLink,
        UnusableLink, SealedByObstacle, SeparateFloors, Barrier, Unknown
    }

    /// <summary>One thing that keeps a trip from having a route. Mending all those of one Way opens it.</summary>
    public sealed class NoRouteCause
    {
        public CauseKind Kind;
        public Vec3? Place;
        public string[] Ids;
        public double? RadiusLimit;
        public int Way;
    }

    public struct Effort
    {
        public long Expanded, StartEdgesPriced;
    }

    public enum SearchEventKind { Settled, Retracted, Priced, RuledOut, RhsChanged, StartChanged }

    /// <summary>Nodes have the numbers that the editor shows.</summary>
    public struct SearchEvent
    {
        public const uint NoNode = uint.MaxValue, Goal = uint.MaxValue - 1;

        public SearchEventKind Kind;
        public uint Node, Via;
        public double Before, After;
    }

    /// <summary>One agent's search for one goal. It repairs itself when an end moves or the world is edited.</summary>
    public sealed class Search : IDisposable
    {
        readonly Handle handle;

        /// <summary>Does no searching yet.</summary>
        public Search(World world, Query query)
        {
            using (var pins = new Pins())
            {
                handle = new Handle(C.Checked(C.sightline_search_create(world.Handle, pins.Of(query), C.Error)),
                    C.sightline_search_destroy);
            }
        }

        Search(IntPtr search) { handle = new Handle(search, C.sightline_search_destroy); }

        public Search Copy() => new Search(C.Checked(C.sightline_search_copy(handle, C.Error)));

        public void Restart(Query query)
        {
            using (var pins = new Pins()) { C.Checked(C.sightline_search_restart(handle, pins.Of(query), C.Error)); }
        }

        public void MoveStart(Vec3 position) => C.Checked(C.sightline_search_move_start(handle, position, C.Error));
        public void MoveGoal(Vec3 position) => C.Checked(C.sightline_search_move_goal(handle, position, C.Error));

        /// <summary>What a live link and a recording call it.</summary>
        public void SetName(string name) => C.Checked(C.sightline_search_set_name(handle, C.Utf8(name), C.Error));

        /// <summary>Catches up with the world's edits, and then takes at most this many steps.</summary>
        public Status Advance(int steps = int.MaxValue) =>
            C.Checked(C.sightline_search_advance(handle, C.Steps(steps), C.Error));

        /// <summary>
        /// After a failure, works towards the reachable place nearest to the goal. Once true, Route leads there.
        /// </summary>
        public bool AdvancePartial(int steps = int.MaxValue) =>
            C.Yes(C.sightline_search_advance_partial(handle, C.Steps(steps), C.Error));

        /// <summary>As of the last advance. It has no points if that found none.</summary>
        public Route Route()
        {
            var own = new C.Route { Size = C.SizeOf<C.Route>.Value };
            C.Checked(C.sightline_search_get_route(handle, ref own, C.Error));
            return handle.Outlives(new Route
            {
                Points = own.Points.ToArray<Vec3>(),
                Links = own.Links.ToArray<C.LinkUse>().ToDictionary(link => (int)link.Point, link => C.Text(link.Id)),
                Length = own.Length, Cost = own.Cost, GraphCost = own.GraphCost, CostByComponent = own.Costs.ToValues()
            });
        }

        /// <summary>Why the last advance failed. It can take as long as many searches, and so can Causes.</summary>
        public string Reason() => handle.Outlives(C.Text(C.Checked(C.sightline_search_reason(handle, C.Error))));

        public List<NoRouteCause> Causes() =>
            C.Causes(handle, C.Checked(C.sightline_search_find_causes(handle, C.Error)), C.sightline_search_get_cause);

        public List<string> Warnings() =>
            C.Listed(handle, index => C.Checked(C.sightline_search_warning(handle, index, C.Error)));

        public Effort Effort()
        {
            var own = new C.Effort { Size = C.SizeOf<C.Effort>.Value };
            C.Checked(C.sightline_search_get_effort(handle, ref own, C.Error));
            return new Effort { Expanded = (long)own.Expanded, StartEdgesPriced = (long)own.StartEdgesPriced };
        }

        public void KeepEvents(bool keeps) => C.Checked(C.sightline_search_keep_events(handle, C.Flag(keeps), C.Error));

        /// <summary>Those of the last advance, if they are being kept.</summary>
        public SearchEvent[] Events()
        {
            var own = new C.List();
            own.Items = C.sightline_search_events(handle, out own.Count);
            return handle.Outlives(own.ToArray<SearchEvent>());
        }

        public void Dispose() => handle.Dispose();
    }

    public enum ContactKind { Wall, Obstacle, LockedGround }

    public struct Contact
    {
        public ContactKind Kind;
        public Vec3 Point;
        public Vec2 Normal;
        public double Distance;
        /// <summary>Of the obstacle, the hole or the locked zone, or else empty.</summary>
        public string Id;
    }

    public struct Raycast
    {
        public Vec3 End;
        public Contact? Contact;
    }

    public struct GroundSample
    {
        public Vec3 Point;
        public string Region, Zone;
        /// <summary>What a unit of length costs the agent. Infinite where it may not go.</summary>
        public double Rate;
    }

    public struct BestGoal
    {
        public int Index;
        public double Cost;
    }

    public sealed class GraphDrawing
    {
        public Vec3[] Nodes;
        /// <summary>Two indices into Nodes for each edge.</summary>
        public int[] Edges;
    }

    /// <summary>
    /// Answers for one kind of agent. A query that has a "from" gives null if the agent cannot stand there.
    /// </summary>
    public sealed class SpatialQuery : IDisposable
    {
        readonly Handle handle;

        public SpatialQuery(World world, Profile agent)
        {
            using (var pins = new Pins())
            {
                handle = new Handle(C.Checked(C.sightline_spatial_create(world.Handle, pins.Of(agent), C.Error)),
                    C.sightline_spatial_destroy);
            }
        }

        public GroundSample? GroundAt(Vec3 point)
        {
            var own = new C.Ground { Size = C.SizeOf<C.Ground>.Value };
            if (!C.Yes(C.sightline_spatial_ground_at(handle, point, ref own, C.Error))) { return null; }
            return handle.Outlives(new GroundSample { Point = own.Point, Region = C.Text(own.Region),
                Zone = C.Text(own.Zone), Rate = own.Rate });
        }

        public Vec3? NearestPoint(Vec3 point, double within) =>
            C.Yes(C.sightline_spatial_nearest_point(handle, point, within, out Vec3 nearest, C.Error))
                ? nearest : (Vec3?)null;

        public Contact? NearestWall(Vec3 point, double within)
        {
            var own = new C.Contact { Size = C.SizeOf<C.Contact>.Value };
            return C.Yes(C.sightline_spatial_nearest_wall(handle, point, within, ref own, C.Error))
                ? ContactOf(own) : null;
        }

        /// <summary>Moves the agent's disc in a straight line over its own floor, until it meets something.</summary>
        public Raycast? Raycast(Vec3 from, Vec3 to)
        {
            var own = new C.Contact { Size = C.SizeOf<C.Contact>.Value };
            if (!C.Yes(C.sightline_spatial_raycast(handle, from, to, out Vec3 end, out C.Bool isBlocked, ref own,
                C.Error)))
            {
                return null;
            }
            return new Raycast { End = end, Contact = isBlocked ? ContactOf(own) : null };
        }

        /// <summary>The same, but it slides along what it meets.</summary>
        public Vec3? MoveAlongSurface(Vec3 from, Vec3 to) =>
            C.Yes(C.sightline_spatial_move_along_surface(handle, from, to, out Vec3 end, C.Error)) ? end : (Vec3?)null;

        public bool Connects(Vec3 from, Vec3 to, double snap = 0) =>
            C.Yes(C.sightline_spatial_connects(handle, from, to, snap, C.Error));

        public BestGoal? BestGoal(Vec3 from, Vec3[] goals, double snap = 0)
        {
            int answer = C.sightline_spatial_best_goal(handle, from, goals, (IntPtr)goals.Length, snap,
                out IntPtr index, out double cost, C.Error);
            return C.Yes(answer) ? new BestGoal { Index = (int)index, Cost = cost } : (BestGoal?)null;
        }

        /// <summary>A place that the agent can get to. The same seed gives the same place.</summary>
        public Vec3? RandomPoint(Vec3 from, ulong seed, double within = double.PositiveInfinity) =>
            C.Yes(C.sightline_spatial_random_point(handle, from, seed, within, out Vec3 point, C.Error))
                ? point : (Vec3?)null;

        /// <summary>The part of the visibility graph that the agent can use.</summary>
        public GraphDrawing Graph()
        {
            var own = new C.Graph { Size = C.SizeOf<C.Graph>.Value };
            C.Checked(C.sightline_spatial_get_graph(handle, ref own, C.Error));
            return handle.Outlives(new GraphDrawing { Nodes = own.Nodes.ToArray<Vec3>(),
                Edges = C.Integers(own.Edges.Items, 2 * (int)own.Edges.Count) });
        }

        public void Dispose() => handle.Dispose();

        Contact? ContactOf(C.Contact own) =>
            handle.Outlives(new Contact { Kind = own.Kind, Point = own.Point, Normal = own.Normal,
                Distance = own.Distance, Id = C.Text(own.Id) });
    }

    public enum AgentId : uint { }

    public enum Progress { Travelling, Arrived, Failed, Stopped, Driven }

    public enum LinkCrossing { Straight, Instant, Animated }

    public sealed class AgentMotion
    {
        public double Speed = 1, Acceleration = double.PositiveInfinity, StoppingDistance;
        public int Priority;
        public bool TakesPartialRoutes;
        public LinkCrossing LinkCrossing;
    }

    public struct CrowdAgent
    {
        public Vec3 Position;
        public Vec2 Velocity;
        public Progress Progress;
        public bool IsWaiting, IsOnLink, HasLeftLink, IsRoutePartial;
        public double DistanceLeft, SecondsHeldUp;
    }

    /// <summary>What one update spent on planning.</summary>
    public struct CrowdFrame
    {
        public long Work, Waiting;
        public double Seconds;
    }

    public struct LinkRide
    {
        public string Id;
        public Vec3 From, To;
    }

    /// <summary>
    /// Agents that walk their routes and avoid each other. Update, Send, Drive and Agent allocate nothing.
    /// </summary>
    public sealed class Crowd : IDisposable
    {
        readonly Handle handle;

        public Crowd(World world)
        {
            handle = new Handle(C.Checked(C.sightline_crowd_create(world.Handle, C.Error)), C.sightline_crowd_destroy);
        }

        public AgentId Add(Query query, AgentMotion motion)
        {
            C.Motion own = Raw(motion);
            using (var pins = new Pins())
            {
                return C.Checked(C.sightline_crowd_add(handle, pins.Of(query), ref own, C.Error));
            }
        }

        public void Remove(AgentId id) => C.Checked(C.sightline_crowd_remove(handle, id, C.Error));

        /// <summary>It may be called in every frame.</summary>
        public void Send(AgentId id, Vec3 goal) => C.Checked(C.sightline_crowd_send(handle, id, goal, C.Error));
        public void Stop(AgentId id) => C.Checked(C.sightline_crowd_stop(handle, id, C.Error));
        public void Resume(AgentId id) => C.Checked(C.sightline_crowd_resume(handle, id, C.Error));
        public void Warp(AgentId id, Vec3 position) => C.Checked(C.sightline_crowd_warp(handle, id, position, C.Error));

        /// <summary>For an agent that the game moves, and that the others avoid.</summary>
        public void Drive(AgentId id, Vec3 position, Vec2 velocity) =>
            C.Checked(C.sightline_crowd_drive(handle, id, position, velocity, C.Error));
        public void FinishLink(AgentId id) => C.Checked(C.sightline_crowd_finish_link(handle, id, C.Error));

        /// <summary>How a live link or a recording shows the agent. The colour is 0xRRGGBB.</summary>
        public void SetLabel(AgentId id, string name, int? colour = null) =>
            C.Checked(C.sightline_crowd_set_label(handle, id, C.Utf8(name), colour ?? -1, C.Error));

        public AgentMotion GetMotion(AgentId id)
        {
            var own = new C.Motion { Size = C.SizeOf<C.Motion>.Value };
            C.Checked(C.sightline_crowd_get_motion(handle, id, ref own, C.Error));
            return new AgentMotion
            {
                Speed = own.Speed, Acceleration = own.Acceleration, StoppingDistance = own.StoppingDistance,
                Priority = own.Priority, TakesPartialRoutes = own.TakesPartialRoutes, LinkCrossing = own.LinkCrossing
            };
        }

        public void SetMotion(AgentId id, AgentMotion motion)
        {
            C.Motion own = Raw(motion);
            C.Checked(C.sightline_crowd_set_motion(handle, id, ref own, C.Error));
        }

        /// <summary>Plans until either budget runs out, and then moves everyone on by this many seconds.</summary>
        public CrowdFrame Update(double seconds, int budgetSteps = int.MaxValue, double budgetSeconds = double.PositiveInfinity)
        {
            var own = new C.CrowdFrame { Size = C.SizeOf<C.CrowdFrame>.Value };
            C.Checked(C.sightline_crowd_update(handle, seconds, C.Steps(budgetSteps), budgetSeconds, ref own, C.Error));
            return new CrowdFrame { Work = (long)own.Work, Seconds = own.Seconds, Waiting = (long)own.Waiting };
        }

        public CrowdAgent Agent(AgentId id)
        {
            var own = new C.CrowdAgent { Size = C.SizeOf<C.CrowdAgent>.Value };
            C.Checked(C.sightline_crowd_get_agent(handle, id, ref own, C.Error));
            return new CrowdAgent
            {
                Position = own.Position, Velocity = own.Velocity, Progress = own.Progress, IsWaiting = own.IsWaiting,
                IsOnLink = own.IsOnLink, HasLeftLink = own.HasLeftLink, IsRoutePartial = own.IsRoutePartial,
                DistanceLeft = own.DistanceLeft, SecondsHeldUp = own.SecondsHeldUp
            };
        }

        /// <summary>Writes one position for each id. That is quicker than asking for each.</summary>
        public void GetPositions(AgentId[] ids, Vec3[] positions)
        {
            if (positions.Length < ids.Length)
            {
                throw new ArgumentException("there is no room for every position", nameof(positions));
            }
            C.Checked(C.sightline_crowd_get_positions(handle, ids, (IntPtr)ids.Length, positions, C.Error));
        }

        public Vec3[] RouteLeft(AgentId id)
        {
            var own = new C.List();
            own.Items = C.Checked(C.sightline_crowd_route_left(handle, id, out own.Count, C.Error));
            return handle.Outlives(own.ToArray<Vec3>());
        }

        /// <summary>The link that the agent is on, or else the last one that it crossed.</summary>
        public LinkRide? Link(AgentId id)
        {
            var own = new C.LinkRide { Size = C.SizeOf<C.LinkRide>.Value };
            if (!C.Yes(C.sightline_crowd_get_link(handle, id, ref own, C.Error))) { return null; }
            return handle.Outlives(new LinkRide { Id = C.Text(own.Id), From = own.From, To = own.To });
        }

        public string Reason(AgentId id) =>
            handle.Outlives(C.Text(C.Checked(C.sightline_crowd_reason(handle, id, C.Error))));

        public List<NoRouteCause> Causes(AgentId id) =>
            C.Causes(handle, C.Checked(C.sightline_crowd_find_causes(handle, id, C.Error)),
                C.sightline_crowd_get_cause);

        public void Dispose() => handle.Dispose();

        static C.Motion Raw(AgentMotion motion) => new C.Motion
        {
            Size = C.SizeOf<C.Motion>.Value, Speed = motion.Speed, Acceleration = motion.Acceleration,
            StoppingDistance = motion.StoppingDistance, Priority = motion.Priority, LinkCrossing = motion.LinkCrossing,
            TakesPartialRoutes = motion.TakesPartialRoutes
        };
    }

    /// <summary>
    /// Lets the editor attach to the game. It stays open until it is disposed of. Like an edit, opening it or disposing
    /// of it must not overlap a search.
    /// </summary>
    public sealed class LiveLink : IDisposable
    {
        // The collector's thread could otherwise close a link while the game is searching.
        static readonly HashSet<LiveLink> openLinks = new HashSet<LiveLink>();

        readonly Handle handle;

        /// <summary>With port 0, the system chooses one. Only an editor that has the token may edit.</summary>
        public LiveLink(World world, ushort port = 7447, string token = null, string address = null)
        {
            using (var pins = new Pins())
            {
                var options = new C.LiveOptions
                {
                    Size = C.SizeOf<C.LiveOptions>.Value, Token = pins.Text(token), Address = pins.Text(address),
                    Port = port
                };
                handle = new Handle(C.Checked(C.sightline_live_open(world.Handle, ref options, C.Error)),
                    C.sightline_live_destroy);
            }
            lock (openLinks) { openLinks.Add(this); }
        }

        public int Port => C.sightline_live_port(handle);
        public bool IsAttached => C.sightline_live_is_attached(handle) != 0;

        /// <summary>Makes the edits that editors have sent, and returns how many. Call it once a frame.</summary>
        public int ApplyEdits() => (int)C.Checked(C.sightline_live_apply_edits(handle, C.Error));

        public void Dispose()
        {
            handle.Dispose();
            lock (openLinks) { openLinks.Remove(this); }
        }
    }

    // The rest is the way to the C API, and is not public.

    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> destroy;

        public Handle(IntPtr pointer, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
        {
            this.destroy = destroy;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Keeps the collector from freeing the object while a result is being copied out of it.</summary>
        public T Outlives<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            return true;
        }
    }

    /// <summary>Lays out definitions for the C API, and keeps them in place until it is disposed of.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();
        readonly List<IntPtr> agents = new List<IntPtr>();

        public IntPtr Pin<T>(T[] items) where T : struct
        {
            pinned.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public C.List List<T>(T[] items) where T : struct =>
            new C.List { Items = Pin(items), Count = (IntPtr)items.Length };
        public C.List Texts(IEnumerable<string> texts) => List(texts.Select(Text).ToArray());
        public C.List Of(Values values) =>
            List(values.Select(each => new C.NamedValue { Name = Text(each.Key), Value = each.Value }).ToArray());

        public IntPtr Of(Area area) => Pin(new[] { new C.Area
        {
            Size = C.SizeOf<C.Area>.Value, Id = Text(area.Id), Outline = List(area.Outline), Y = area.Y,
                Reach = area.Reach,
            Low = area.Low, High = area.High, Region = Text((area as Zone)?.Region),
            Enabled = (area as Obstacle)?.Enabled == true, IsHole = (area as Obstacle)?.IsHole == true
        } });

        public IntPtr Of(Link link) => Pin(new[] { new C.Link
        {
            Size = C.SizeOf<C.Link>.Value, Id = Text(link.Id), From = link.From, To = link.To, Costs = Of(link.Costs),
            Requirements = Of(link.Requirements), MaxRadius = link.MaxRadius, OneWay = link.OneWay,
                Enabled = link.Enabled
        } });

        public IntPtr Of(Query query) => Pin(new[] { new C.Query
        {
            Size = C.SizeOf<C.Query>.Value, From = query.From, To = query.To, Agent = Of(query.Agent),
                Snap = query.Snap,
            Replanner = query.Replanner, Refine = query.Refine
        } });

        public IntPtr Of(Profile profile)
        {
            var own = new C.Profile
            {
                Size = C.SizeOf<C.Profile>.Value, Radius = profile.Radius, Weights = Of(profile.Weights),
                    Access = Of(profile.Access),
                Height = profile.Height ?? -1, MaxClimb = profile.MaxClimb ?? -1, MaxSlope = profile.MaxSlope ?? -1
            };
            agents.Add(C.Checked(C.sightline_agent_from_profile(ref own, C.Error)));
            return agents[agents.Count - 1];
        }

        public void Dispose()
        {
            pinned.ForEach(each => each.Free());
            agents.ForEach(C.sightline_agent_destroy);
        }

        public IntPtr Text(string text) => text == null ? IntPtr.Zero : Pin(C.Utf8(text));
    }

    /// <summary>
    /// The structs and functions of sightline.h. A size_t is an IntPtr, and a bool that is passed is a byte.
    /// </summary>
    static class C
    {
        const string Library = "sightline-c";

        [ThreadStatic] static byte[] error;

        public static byte[] Error => error ?? (error = new byte[512]);

        /// <summary>Passes on the result of a call that was given Error, or throws that.</summary>
        public static T Checked<T>(T result)
        {
            if (error[0] == 0) { return result; }
            string message = Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0));
            throw new SightlineException(sightline_error_code_of(error), message);
        }

        public static bool Yes(int answer) => Checked(answer) == 1;
        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;
        public static IntPtr Steps(int steps) => (IntPtr)(steps == int.MaxValue ? -1 : Math.Max(steps, 0));
        public static double? IfSet(double limit) => limit == -1 ? (double?)null : limit;

        public static byte[] Utf8(string text)
        {
            if (text?.IndexOf('\0') >= 0) { throw new ArgumentException("a name cannot hold a zero character"); }
            return text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string Text(IntPtr text) =>
            text != IntPtr.Zero && Marshal.ReadByte(text) == 0 ? "" : Marshal.PtrToStringUTF8(text);

        public static int[] Integers(IntPtr first, int count)
        {
            var integers = new int[count];
            if (count > 0) { Marshal.Copy(first, integers, 0, count); }
            return integers;
        }

        /// <summary>Reads a list of texts that ends with NULL.</summary>
        public static List<string> Listed(Handle owner, Func<IntPtr, IntPtr> textAt) =>
            owner.Outlives(Enumerable.Range(0, int.MaxValue).Select(index => Text(textAt((IntPtr)index)))
                .TakeWhile(text => text != null).ToList());

        public delegate byte CauseGetter(Handle owner, IntPtr index, ref Cause cause, byte[] error);

        public static List<NoRouteCause> Causes(Handle owner, IntPtr count, CauseGetter get) =>
            Enumerable.Range(0, (int)count).Select(index =>
        {
            var own = new Cause { Size = SizeOf<Cause>.Value };
            Checked(get(owner, (IntPtr)index, ref own, Error));
            return owner.Outlives(new NoRouteCause
            {
                Kind = own.Kind, Place = own.HasPlace ? own.Place : (Vec3?)null, Ids = own.Ids.ToTexts(),
                RadiusLimit = IfSet(own.RadiusLimit), Way = (int)own.Way
            });
        }).ToList();

        public static class SizeOf<T>
        {
            public static readonly IntPtr Value = (IntPtr)Marshal.SizeOf<T>();
        }

        /// <summary>C's bool. A struct that held C#'s own could not be passed without copying it.</summary>
        public struct Bool
        {
            byte value;

            public static implicit operator bool(Bool flag) => flag.value != 0;
            public static implicit operator Bool(bool flag) => new Bool { value = Flag(flag) };
        }

        /// <summary>A pointer, and then the number of items.</summary>
        public struct List
        {
            public IntPtr Items, Count;

            public T[] ToArray<T>() where T : struct
            {
                var items = new T[(int)Count];
                for (int i = 0; i < items.Length; ++i)
                {
                    items[i] = Marshal.PtrToStructure<T>(Items + i * (int)SizeOf<T>.Value);
                }
                return items;
            }

            public string[] ToTexts() => Array.ConvertAll(ToArray<IntPtr>(), Text);
            public Values ToValues() => ToArray<NamedValue>().ToDictionary(each => Text(each.Name), each => each.Value);
        }

        public enum Listing { Obstacles, Zones, Links, SubGraphs, Regions, Components }

// The library writes many of these fields, which the compiler cannot see.
#pragma warning disable 649
        public struct NamedValue { public IntPtr Name; public double Value; }
        public struct Mesh
        {
            public IntPtr Size;
            public List Vertices;
            public IntPtr Corners, FaceCount, CornerCounts, Regions, Footings;
            public List RegionNames;
            public Bool IsWelded;
        }
        public struct Settings
        {
            public IntPtr Size;
            public double MaxSlope, WeldDistance, ErodedBy, BorderSpacing, InteriorSpacing;
            public Bool Textbook, Full;
        }
        public struct Area
        {
            public IntPtr Size, Id;
            public List Outline;
            public double Y, Reach, Low, High;
            public IntPtr Region;
            public Bool Enabled, IsHole;
        }
        public struct Link
        {
            public IntPtr Size, Id;
            public Vec3 From, To;
            public List Costs, Requirements;
            public double MaxRadius;
            public Bool OneWay, Enabled;
        }
        public struct Edits
        {
            public IntPtr Size;
            public List Obstacles, Zones, Links, RemovedObstacles, RemovedZones, RemovedLinks;
        }
        public struct Summary
        {
            public IntPtr Size, Faces;
            public double Area;
            public IntPtr Islands, Nodes, Edges;
            public Bool IsGraphBounded;
        }
        public struct Region { public IntPtr Size; public List Costs, Requirements; }
        public struct Profile
        {
            public IntPtr Size;
            public double Radius;
            public List Weights, Access;
            public double Height, MaxClimb, MaxSlope;
        }
        public struct Query
        {
            public IntPtr Size;
            public Vec3 From, To;
            public IntPtr Agent;
            public double Snap;
            public Replanner Replanner;
            public Bool Refine;
        }
        public struct LinkUse { public IntPtr Id, Point; }
        public struct Route
        {
            public IntPtr Size;
            public List Points, Links;
            public double Length, Cost, GraphCost;
            public List Costs;
        }
        public struct Cause
        {
            public IntPtr Size;
            public CauseKind Kind;
            public Bool HasPlace;
            public Vec3 Place;
            public List Ids;
            public double RadiusLimit;
            public IntPtr Way;
        }
        public struct Effort { public IntPtr Size, Expanded, StartEdgesPriced; }
        public struct Contact
        {
            public IntPtr Size;
            public ContactKind Kind;
            public Vec3 Point;
            public Vec2 Normal;
            public double Distance;
            public IntPtr Id;
        }
        public struct Ground { public IntPtr Size; public Vec3 Point; public IntPtr Region, Zone; public double Rate; }
        public struct Graph { public IntPtr Size; public List Nodes, Edges; }
        public struct Motion
        {
            public IntPtr Size;
            public double Speed, Acceleration, StoppingDistance;
            public int Priority;
            public LinkCrossing LinkCrossing;
            public Bool TakesPartialRoutes;
        }
        public struct CrowdAgent
        {
            public IntPtr Size;
            public Vec3 Position;
            public Vec2 Velocity;
            public double DistanceLeft, SecondsHeldUp;
            public Progress Progress;
            public Bool IsWaiting, IsOnLink, HasLeftLink, IsRoutePartial;
        }
        public struct LiveOptions { public IntPtr Size, Token, Address; public ushort Port; }
        public struct LinkRide { public IntPtr Size, Id; public Vec3 From, To; }
        public struct CrowdFrame { public IntPtr Size, Work; public double Seconds; public IntPtr Waiting; }
#pragma warning restore 649

        [DllImport(Library)]
        public static extern ErrorCode sightline_error_code_of(byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_map_from_mesh(ref Mesh mesh, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_map_read(byte[] path, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_map_warning(Handle map, IntPtr index);
        [DllImport(Library)]
        public static extern IntPtr sightline_map_agent_name(Handle map, IntPtr index);
        [DllImport(Library)]
        public static extern byte sightline_map_get_settings(Handle map, ref Settings settings, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_set_settings(Handle map, ref Settings settings, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_set_components(Handle map, IntPtr names, IntPtr count,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_set_cost(Handle map, byte[] region, byte[] component, double cost,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_set_requirement(Handle map, byte[] region, byte[] access, double level,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_add_obstacle(Handle map, IntPtr obstacle, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_add_zone(Handle map, IntPtr zone, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_add_sub_graph(Handle map, IntPtr subGraph, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_add_link(Handle map, IntPtr link, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_map_add_body(Handle map, IntPtr agent, byte[] error);
        [DllImport(Library)]
        public static extern void sightline_map_destroy(IntPtr map);
        [DllImport(Library)]
        public static extern IntPtr sightline_agent_from_profile(ref Profile profile, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_agent_from_map(Handle map, byte[] name, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_agent_get_profile(Handle agent, ref Profile profile, byte[] error);
        [DllImport(Library)]
        public static extern void sightline_agent_destroy(IntPtr agent);
        [DllImport(Library)]
        public static extern IntPtr sightline_world_build_on(Handle map, uint threads, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_edit(Handle world, ref Edits edits, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_enable_obstacle(Handle world, byte[] id, byte enabled,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_enable_link(Handle world, byte[] id, byte enabled,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_set_region_costs(Handle world, byte[] region, IntPtr costs,
            IntPtr count, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_prepare_on(Handle world, IntPtr agent, uint threads,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_start_recording(Handle world, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_save_recording(Handle world, byte[] path, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_summary(Handle world, ref Summary summary, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_world_floor_heights(Handle world, double x, double z,
            [Out] double[] heights, IntPtr capacity, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_world_name(Handle world, Listing list, IntPtr index);
        [DllImport(Library)]
        public static extern byte sightline_world_get_area(Handle world, Listing list, byte[] id, ref Area area,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_get_link(Handle world, byte[] id, ref Link link, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_get_region(Handle world, byte[] name, ref Region region,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_world_get_surface(Handle world, ref Mesh mesh, byte[] error);
        [DllImport(Library)]
        public static extern void sightline_world_destroy(IntPtr world);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_create(Handle world, IntPtr query, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_copy(Handle search, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_restart(Handle search, IntPtr query, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_move_start(Handle search, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_move_goal(Handle search, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern Status sightline_search_advance(Handle search, IntPtr steps, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_search_advance_partial(Handle search, IntPtr steps, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_get_route(Handle search, ref Route route, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_reason(Handle search, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_find_causes(Handle search, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_get_cause(Handle search, IntPtr index, ref Cause cause,
            byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_warning(Handle search, IntPtr index, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_get_effort(Handle search, ref Effort effort, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_search_keep_events(Handle search, byte keeps, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_search_events(Handle search, out IntPtr count);
        [DllImport(Library)]
        public static extern void sightline_search_destroy(IntPtr search);
        [DllImport(Library)]
        public static extern IntPtr sightline_spatial_create(Handle world, IntPtr agent, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_ground_at(Handle spatial, Vec3 point, ref Ground ground,
            byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_nearest_point(Handle spatial, Vec3 point, double within,
            out Vec3 nearest, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_nearest_wall(Handle spatial, Vec3 point, double within,
            ref Contact contact, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_raycast(Handle spatial, Vec3 from, Vec3 to, out Vec3 end,
            out Bool isBlocked, ref Contact contact, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_move_along_surface(Handle spatial, Vec3 from, Vec3 to, out Vec3 end,
            byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_connects(Handle spatial, Vec3 from, Vec3 to, double snap,
            byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_best_goal(Handle spatial, Vec3 from, Vec3[] goals, IntPtr count,
            double snap, out IntPtr index, out double cost, byte[] error);
        [DllImport(Library)]
        public static extern int sightline_spatial_random_point(Handle spatial, Vec3 from, ulong seed, double within,
            out Vec3 point, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_spatial_get_graph(Handle spatial, ref Graph graph, byte[] error);
        [DllImport(Library)]
        public static extern void sightline_spatial_destroy(IntPtr spatial);
        [DllImport(Library)]
        public static extern IntPtr sightline_crowd_create(Handle world, byte[] error);
        [DllImport(Library)]
        public static extern AgentId sightline_crowd_add(Handle crowd, IntPtr query, ref Motion motion,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_remove(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_send(Handle crowd, AgentId id, Vec3 goal, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_get_motion(Handle crowd, AgentId id, ref Motion motion,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_set_motion(Handle crowd, AgentId id, ref Motion motion,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_stop(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_resume(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_warp(Handle crowd, AgentId id, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_drive(Handle crowd, AgentId id, Vec3 position, Vec2 velocity,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_finish_link(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_update(Handle crowd, double seconds, IntPtr budgetSteps,
            double budgetSeconds, ref CrowdFrame frame, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_get_agent(Handle crowd, AgentId id, ref CrowdAgent agent,
            byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_get_positions(Handle crowd, AgentId[] ids, IntPtr count,
            [Out] Vec3[] positions, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_crowd_route_left(Handle crowd, AgentId id, out IntPtr count,
            byte[] error);
        [DllImport(Library)]
        public static extern int sightline_crowd_get_link(Handle crowd, AgentId id, ref LinkRide ride,
            byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_crowd_reason(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_crowd_find_causes(Handle crowd, AgentId id, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_get_cause(Handle crowd, IntPtr index, ref Cause cause,
            byte[] error);
        [DllImport(Library)]
        public static extern void sightline_crowd_destroy(IntPtr crowd);

        [DllImport(Library)]
        public static extern byte sightline_search_set_name(Handle search, byte[] name, byte[] error);
        [DllImport(Library)]
        public static extern byte sightline_crowd_set_label(Handle crowd, AgentId id, byte[] name, int colour,
            byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_live_open(Handle world, ref LiveOptions options, byte[] error);
        [DllImport(Library)]
        public static extern IntPtr sightline_live_apply_edits(Handle live, byte[] error);
        [DllImport(Library)]
        public static extern ushort sightline_live_port(Handle live);
        [DllImport(Library)]
        public static extern byte sightline_live_is_attached(Handle live);
        [DllImport(Library)]
        public static extern void sightline_live_destroy(IntPtr live);
    }
}
