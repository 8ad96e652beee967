#pragma once

#include "geometry/gap.hpp"
#include "geometry/graph_ids.hpp"
#include "inspect/surface_view.hpp"
#include "platform/task_monitor.hpp"

#include <string>
#include <string_view>

namespace sightline {

/// As World::build, but the monitor, which may be null, can watch it and cancel it.
Result<World> buildWatchedWorld(const Mesh& mesh, const MapContents& contents, TaskMonitor* monitor);

/// A world to try edits on. It makes no landmarks, so it suits only a few searches.
World copyToTry(const World& world);

struct RegionFacts {
    /// Empty for open ground.
    std::string_view name;
    /// For each of the map's cost components.
    std::span<const double> costs;
    /// False for open ground, and for a material that the map says nothing about.
    bool isDefined = false;
    /// Whether an agent needs access to enter it.
    bool isRestricted = false;
    /// Whether it is only the part of a region that some bodies cannot use. It has that region's name and costs.
    bool isVariant = false;
};

/// An obstacle, zone or sub-graph as it lies on the surface, after welding. It is valid until the next edit.
struct FootprintView {
    std::string_view id;
    std::span<const Vec2> outline;
    std::span<const FaceId> faces;
};

struct GroundFacts {
    RegionId region;
    /// The zone that sets the costs, if there is one.
    std::optional<std::string> zone;
    /// The access that is needed, in words. Empty if anyone may enter.
    std::string needs;
    /// What the agent pays for each unit of length. Infinite if it may not enter.
    double rate = 0;
    /// Why the agent's body cannot use it, if it cannot.
    std::string barrier{};
};

struct NodeFacts {
    Vec2 origin;
    /// How far the node moves for each unit of radius. Zero for a node that is not at a corner.
    Vec2 offset;
    double height = 0;
};

struct EdgeFacts {
    NodeId from;
    NodeId to;
    double length = 0;
    /// For each of the map's cost components.
    std::vector<double> costs;
    /// At the agent's weights. Infinite if it may not go there.
    double cost = 0;
    /// Nothing until it has been measured.
    std::optional<double> radiusLimit;
    bool isTooNarrow = false;
};

/// One kind of repair that the mesh needed.
struct RepairFacts {
    /// A fixed word for scripts, such as "t_junction".
    std::string_view kind;
    std::string_view words;
    std::size_t count = 0;
    std::vector<Vec3> places;
};

/// What lies on a world's surface, and its graph. It is a cheap handle, and the world must outlive it.
class WorldView {
public:
    explicit WorldView(const World& world) : world_(&world) {}

    [[nodiscard]] const MapContents& contents() const { return world_->contents(); }
    [[nodiscard]] SurfaceView surface() const { return SurfaceView(*world_); }
    /// Goes up with each edit.
    [[nodiscard]] std::uint64_t version() const;

    [[nodiscard]] IdRange<RegionId> regions() const;
    [[nodiscard]] RegionFacts region(RegionId id) const;
    /// Open ground if there is no such region.
    [[nodiscard]] RegionId regionNamed(const std::string& name) const;
    /// Whether some face or zone is of this region.
    [[nodiscard]] bool usesRegion(RegionId id) const;
    /// What the agent pays for a unit of length in each region. Empty if the world refuses the agent.
    [[nodiscard]] IdVector<RegionId, double> ratesFor(const AgentProfile& agent) const;

    /// Nothing for an obstacle that is switched off.
    [[nodiscard]] std::optional<FootprintView> obstacleFootprint(const std::string& id) const;
    /// The zone must exist.
    [[nodiscard]] FootprintView zoneFootprint(const std::string& id) const;
    [[nodiscard]] std::vector<FootprintView> subGraphFootprints() const;
    [[nodiscard]] std::optional<std::string> topZoneAt(const SurfacePoint& place) const;
    [[nodiscard]] bool isInsideObstacle(const SurfacePoint& place) const;
    /// Nothing if the world refuses the agent.
    [[nodiscard]] std::optional<GroundFacts> groundAt(const SurfacePoint& place, const AgentProfile& agent) const;

    /// Whether the agent's routes are the best there are, and not just near-optimal.
    [[nodiscard]] bool givesExactRoutes(const AgentProfile& agent) const;
    /// As in WorldSummary.
    [[nodiscard]] bool isGraphBounded() const;
    [[nodiscard]] std::size_t nodeCount() const;
    [[nodiscard]] std::size_t edgeCount() const;
    /// Nothing if the graph has no such node now.
    [[nodiscard]] std::optional<NodeFacts> node(NodeId id) const;
    /// The node with this corner and offset. None if the graph has no such node.
    [[nodiscard]] NodeId nodeAt(Vec3 corner, Vec2 offset) const;
    /// Nothing if the graph has no such edge now, or the world refuses the agent. The limit is at most `radiusCap`.
    [[nodiscard]] std::optional<EdgeFacts> edge(EdgeId id, const AgentProfile& agent, double radiusCap) const;

    /// The nearest place, within this distance, where a disc of this radius is clear of solids.
    [[nodiscard]] std::optional<Vec3> nearestFreePoint(Vec3 target, double within, double radius) const;
    /// A leg that is straight as seen from above, with a point at each crease so that it lies on the surface. If the
    /// surface does not lead from one end to the other, it is just the two ends.
    [[nodiscard]] std::vector<Vec3> drape(Vec3 from, Vec3 to) const;
    /// The same, and even on a level map it has a point wherever the ground changes.
    [[nodiscard]] std::vector<Vec3> splitAtBorders(Vec3 from, Vec3 to) const;

    /// Every gap beside a corner whose width is in this range, narrowest first. One doorway counts once.
    [[nodiscard]] std::vector<Gap> gaps(double narrowest, double widest) const;
    /// The same in two steps. A doorway has a gap at each of its corners, and an agent that is wider than them all can
    /// find no way between them.
    [[nodiscard]] std::vector<Gap> allGaps(double narrowest, double widest) const;
    [[nodiscard]] std::vector<Gap> oneForEachDoorway(std::span<const Gap> gaps) const;
    /// The sides of the walls and obstacles of a point's own floor that come within reach of it.
    [[nodiscard]] std::vector<Segment> solidsNear(Vec3 point, double reach) const;
    /// Whether a straight leg gets from one point to the other without touching a solid.
    [[nodiscard]] bool isInSight(Vec3 from, Vec3 to) const;
    /// For each island, whether links join it to this one, whichever way they run and whoever may take them.
    [[nodiscard]] std::vector<bool> islandsLinkedTo(std::uint32_t island) const;
    [[nodiscard]] std::vector<RepairFacts> repairs() const;

private:
    friend class GraphPicture;

    [[nodiscard]] const WorldState& state() const;

    const World* world_;
};

} // namespace sightline
