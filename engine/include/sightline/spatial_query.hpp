#pragma once

#include <sightline/world.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace sightline {

class SpatialQueryState;

/// Something that an agent meets.
struct Contact {
    /// The rim of a hole counts as a wall, and so does ground that the agent's body cannot use.
    enum class Kind : std::uint8_t { Wall, Obstacle, LockedGround };

    Kind kind = Kind::Wall;
    /// On the wall, the obstacle or the border, at the height of the agent's feet.
    Vec3 point;
    /// Of length 1, and pointing back towards the agent.
    Vec2 normal;
    /// In plan, from where the query began: to the agent's stop for a raycast, and to `point` for the nearest wall.
    double distance = 0;
    /// Of the obstacle, the hole or the locked zone. Empty for a wall, or for a region of the mesh.
    std::string id;
};

struct Raycast {
    /// Where the agent's centre stops. It can stand there.
    Vec3 end;
    /// Nothing if the way is clear.
    std::optional<Contact> contact;
};

struct GroundSample {
    /// On the floor.
    Vec3 point;
    /// The top zone's or else the face's. Empty for open ground.
    std::string region;
    /// The top zone's id, if there is one.
    std::string zone;
    /// What a unit of length costs the agent. Infinite if it may not go there.
    double rate = 1;
};

struct BestGoal {
    std::size_t index = 0;
    /// As Route::graphCost.
    double cost = 0;
};

/// The part of the visibility graph that one kind of agent can use.
struct GraphDrawing {
    /// Where the agent stands at each node.
    std::vector<Vec3> nodes;
    /// Indices into `nodes`. Links are left out.
    std::vector<std::array<std::uint32_t, 2>> edges;
};

/// Answers questions about the ground, for one kind of agent. Each point lands on the floor that is vertically nearest.
///
/// It sees the world's edits at once, and the world must outlive it. Like a Search, it is for one thread at a time, and
/// any number of them may read one world.
class SpatialQuery {
public:
    static constexpr double anyDistance = std::numeric_limits<double>::infinity();

    /// Fails if the profile makes no sense, as with a negative radius.
    [[nodiscard]] static Result<SpatialQuery> create(const World& world, const AgentProfile& agent);

    SpatialQuery(SpatialQuery&&) noexcept;
    SpatialQuery& operator=(SpatialQuery&&) noexcept;
    SpatialQuery(const SpatialQuery&) = delete;
    SpatialQuery& operator=(const SpatialQuery&) = delete;
    ~SpatialQuery();

    /// Nothing if there is no floor above or below the point.
    [[nodiscard]] std::optional<GroundSample> groundAt(Vec3 point);
    /// The nearest place, in 3D, where the agent can stand. It may be beyond a wall. Along a wall on a slope, it is
    /// the place that is nearest as seen from above.
    [[nodiscard]] std::optional<Vec3> nearestPoint(Vec3 point, double within);
    /// The nearest wall or obstacle of the point's own floor. Nothing if there is none that near, or no floor.
    [[nodiscard]] std::optional<Contact> nearestWall(Vec3 point, double within);

    // The rest give nothing, or false, if the agent cannot stand at `from`.

    /// Moves the agent's disc in a straight line over the surface, until it meets something. It stays on its own floor,
    /// so the height of `to` is ignored.
    [[nodiscard]] std::optional<Raycast> raycast(Vec3 from, Vec3 to);
    /// The same, but it slides along what it meets. This is for the short step of one frame.
    [[nodiscard]] std::optional<Vec3> moveAlongSurface(Vec3 from, Vec3 to);

    /// Whether there is a route. `snap` is as in Query. It remembers what its searches find until the world is edited,
    /// so most calls need no search.
    [[nodiscard]] bool connects(Vec3 from, Vec3 to, double snap = 0);
    /// The goal with the cheapest route, found in one search. Nothing if none has a route.
    [[nodiscard]] std::optional<BestGoal> bestGoal(Vec3 from, std::span<const Vec3> goals, double snap = 0);
    /// A place that the agent can get to, within a straight distance of `from`. The same seed gives the same place.
    /// Places are spread evenly in plan, but lean towards `from` if the agent can reach only a few per cent of that
    /// area.
    [[nodiscard]] std::optional<Vec3> randomPoint(Vec3 from, std::uint64_t seed, double within = anyDistance);

    /// It tests every edge, so ask again only after an edit.
    [[nodiscard]] GraphDrawing graph();

private:
    explicit SpatialQuery(std::unique_ptr<SpatialQueryState> state);

    std::unique_ptr<SpatialQueryState> state_;
};

} // namespace sightline
