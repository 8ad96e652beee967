#pragma once

#include <sightline/map.hpp>
#include <sightline/result.hpp>

#include <cstddef>
#include <memory>

namespace sightline {

class WorldState;

struct WorldSummary {
    /// Walkable triangles, after repairs.
    std::size_t faces = 0;
    /// Measured over the surface, not in plan.
    double area = 0;
    /// The parts of the bare surface that are not joined to each other.
    std::size_t islands = 0;
    std::size_t nodes = 0;
    std::size_t edges = 0;
    /// Whether the map is too open for the full graph, so that only nearby nodes are joined. Routes are then
    /// near-optimal even on level ground. See GraphSettings::full.
    bool isGraphBounded = false;
};

/// Edits to be made together. The removals come first, and the rest are as for World::setObstacle and its like.
struct WorldEdits {
    std::vector<Obstacle> obstacles{};
    std::vector<Zone> zones{};
    std::vector<Link> links{};
    /// These are ids.
    std::vector<std::string> removedObstacles{};
    std::vector<std::string> removedZones{};
    std::vector<std::string> removedLinks{};
};

/// A map and its visibility graph, which serves agents of every size and kind.
///
/// Any number of searches may read a world at once, on any threads. An edit must not overlap them. Each edit
/// updates the graph near it. An edit that fails changes nothing.
class World {
public:
    /// Works on this many threads, or by default on every core. The world is the same either way.
    [[nodiscard]] static Result<World> build(const Mesh& mesh, const MapContents& contents, unsigned threads = 0);

    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Each of these adds the object, or replaces the one with its id. A new zone goes on top of the others.
    /// An object that is off the surface, or a link with such an end, is kept but has no effect.
    [[nodiscard]] Result<> setObstacle(const Obstacle& obstacle);
    [[nodiscard]] Result<> setZone(const Zone& zone);
    [[nodiscard]] Result<> setLink(const Link& link);

    /// These change only `enabled`. Switching an obstacle off opens a door, or puts back the floor of a hole.
    [[nodiscard]] Result<> switchObstacle(const std::string& id, bool enabled);
    [[nodiscard]] Result<> switchLink(const std::string& id, bool enabled);

    [[nodiscard]] Result<> removeObstacle(const std::string& id);
    [[nodiscard]] Result<> removeZone(const std::string& id);
    [[nodiscard]] Result<> removeLink(const std::string& id);

    /// Replaces the costs of one of the map's regions. Unlike the edits above, this is not local: every search starts
    /// again, and agents are no longer prepared. If the costs become equal to those of other ground, or stop being
    /// so, the graph is built again too.
    [[nodiscard]] Result<> setRegionCosts(const std::string& region, const NamedValues& costs);

    /// Makes all the edits or, if one would fail, none. It updates the graph once, which is quicker than doing so for
    /// each, and searches see them as one change.
    [[nodiscard]] Result<> edit(const WorldEdits& edits);

    /// Works out now what makes searches for this agent fast: the cost of every edge, and landmarks. Call it while a
    /// level loads. It can take a few times as long as building the world. Without it, searches do the same work a
    /// little at a time, and find the same routes. It may overlap searches, but not edits. `threads` is as for
    /// `build`.
    [[nodiscard]] Result<> prepare(const AgentProfile& agent, unsigned threads = 0) const;

    /// The map as edited so far.
    [[nodiscard]] const MapContents& contents() const;
    [[nodiscard]] WorldSummary summary() const;
    /// The height of each floor at a point, lowest first.
    [[nodiscard]] std::vector<double> floorHeights(Vec2 point) const;
    /// The surface as triangles, for drawing. They are anticlockwise from above. Obstacles and zones are not cut out of
    /// it; their outlines are in `contents`.
    [[nodiscard]] Mesh surface() const;

private:
    friend class WorldState;

    explicit World(std::unique_ptr<WorldState> state);

    std::unique_ptr<WorldState> state_;
};

} // namespace sightline
