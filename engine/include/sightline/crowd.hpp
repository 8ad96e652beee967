#pragma once

#include <sightline/search.hpp>

#include <chrono>

namespace sightline {

class CrowdState;

/// Planning stops for the frame when either runs out. Some of the time is kept in hand for the last agent, but it can
/// still be passed by what one agent needs to catch up with the world or to read its route.
struct PlanningBudget {
    std::size_t steps = Search::toTheEnd;
    /// Unlike steps, time makes a run depend on the machine.
    std::chrono::nanoseconds time = std::chrono::hours(1);
};

/// What one update of a crowd spent on planning.
struct CrowdFrame {
    /// In search steps.
    std::size_t work = 0;
    std::chrono::nanoseconds time{};
    /// The agents whose searches are left waiting.
    std::size_t waiting = 0;
};

/// A crowd never gives out the same one twice.
enum class AgentId : std::uint32_t {};

enum class Progress : std::uint8_t {
    Travelling,
    /// It is at its goal, within its stopping distance of it, or as near as other agents let it come.
    Arrived,
    /// It has no route, or is at the end of a partial one. It sets out again if an edit opens its way.
    Failed,
    Stopped,
    /// The game moves it. See Crowd::drive.
    Driven
};

enum class LinkCrossing : std::uint8_t {
    /// In a straight line, at twice the agent's speed.
    Straight,
    Instant,
    /// The agent waits on the link while the game animates it, until Crowd::finishLink.
    Animated
};

/// How an agent of a crowd moves.
struct Motion {
    /// It never goes faster, even when it is pushed.
    double speed = 1;
    /// The most by which it changes its velocity in a second. Walls and other agents can still stop it at once.
    double acceleration = std::numeric_limits<double>::infinity();
    /// It has arrived when this much of its route is left.
    double stoppingDistance = 0;
    /// Agents of a lower priority get out of its way, and cannot push it.
    int priority = 0;
    /// Whether it walks as near as it can to a goal that it cannot reach.
    bool takesPartialRoutes = false;
    LinkCrossing linkCrossing = LinkCrossing::Straight;

    friend bool operator==(const Motion&, const Motion&) = default;
};

struct CrowdAgent {
    Vec3 position;
    Vec2 velocity;
    Progress progress = Progress::Travelling;
    /// Whether its search is waiting for a share of the budget.
    bool isWaiting = false;
    bool isOnLink = false;
    /// Whether it stepped off a link in the last update. An instant link shows only in this.
    bool hasLeftLink = false;
    /// Whether its route ends short of a goal that it cannot reach.
    bool isRoutePartial = false;
    /// Along its route. It is 0 if it has none.
    double distanceLeft = 0;
    /// How long it has been travelling without getting half a radius nearer to its goal, as when others block its way.
    double secondsHeldUp = 0;
};

/// How the debugger shows an agent. Several agents may share one.
struct AgentLabel {
    std::string name{};
    /// 0xRRGGBB.
    std::optional<std::uint32_t> colour{};

    friend bool operator==(const AgentLabel&, const AgentLabel&) = default;
};

/// An agent's trip over a link.
struct LinkRide {
    std::string id;
    Vec3 from;
    Vec3 to;
};

/// Agents that follow their routes, keep out of each other's way, and share one budget for searching.
///
/// No move brings two agents' centres closer than 0.7 of their two radii. Only placing them can, as with `add`, `warp`,
/// `drive` or an obstacle that lands on them. An agent that is on a link, or buried in an obstacle, takes up no room.
class Crowd {
public:
    /// The world must outlive the crowd.
    explicit Crowd(const World& world);

    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    /// `query.snap` is also how far the agent may be pushed by an obstacle that lands on it. So that it can slide along
    /// walls, an agent's radius is at least 0.01, or a ten-thousandth of the map if that is less.
    [[nodiscard]] Result<AgentId> add(const Query& query, double speed);
    /// Gives the agent a new goal. It keeps to its old route until it has the new one. A search that has begun is
    /// finished first, so this may be called in every frame. An agent that is stopped or driven sets out again.
    [[nodiscard]] Result<> send(AgentId id, Vec3 goal);
    [[nodiscard]] Result<> remove(AgentId id);

    [[nodiscard]] Result<Motion> motion(AgentId id) const;
    [[nodiscard]] Result<> setMotion(AgentId id, const Motion& motion);
    /// The agent halts and keeps its goal. It finishes crossing a link first.
    [[nodiscard]] Result<> stop(AgentId id);
    /// Undoes `stop` or `drive`.
    [[nodiscard]] Result<> resume(AgentId id);
    /// Puts the agent elsewhere, and it goes on from there. Fails if it cannot stand within its snap distance of that.
    [[nodiscard]] Result<> warp(AgentId id, Vec3 position);
    /// For an agent that the game moves, such as the player. Call it in each frame. The crowd leaves the agent exactly
    /// there, and the others avoid it.
    [[nodiscard]] Result<> drive(AgentId id, Vec3 position, Vec2 velocity);
    /// Ends the agent's ride. It steps off in the next update in which there is room. Fails if it is not on a link.
    [[nodiscard]] Result<> finishLink(AgentId id);

    /// For a recording or a live link.
    [[nodiscard]] Result<> setLabel(AgentId id, const AgentLabel& label);

    /// Spends the budget on searches, in turns, then moves everyone.
    CrowdFrame update(double seconds, const PlanningBudget& budget);

    [[nodiscard]] Result<CrowdAgent> agent(AgentId id) const;
    /// Its position, and then the points that it has yet to reach. Empty if it has no route.
    [[nodiscard]] Result<std::vector<Vec3>> routeLeft(AgentId id) const;
    /// The link that it is on, or else the last one that it crossed.
    [[nodiscard]] Result<std::optional<LinkRide>> link(AgentId id) const;
    /// Why an agent has failed or has a partial route, as from Search::reason and Search::causes.
    [[nodiscard]] Result<std::string> reason(AgentId id);
    [[nodiscard]] Result<std::vector<NoRouteCause>> causes(AgentId id);

private:
    friend class CrowdState;

    std::unique_ptr<CrowdState> state_;
};

} // namespace sightline
