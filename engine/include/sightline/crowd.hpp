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

/// An agent that has failed sets out again if an edit opens its way.
enum class Progress : std::uint8_t { Travelling, Arrived, Failed };

struct CrowdAgent {
    Vec3 position;
    Vec2 velocity;
    Progress progress = Progress::Travelling;
    /// Whether its search is waiting for a share of the budget.
    bool isWaiting = false;
    bool isOnLink = false;
};

/// Agents that follow their routes, steer round each other, and share one budget for searching. They cross a
/// link in a straight line, at twice their speed.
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
    /// finished first, so this may be called in every frame.
    [[nodiscard]] Result<> send(AgentId id, Vec3 goal);
    [[nodiscard]] Result<> remove(AgentId id);

    /// Spends the budget on searches, in turns, then moves everyone.
    CrowdFrame update(double seconds, const PlanningBudget& budget);

    [[nodiscard]] Result<CrowdAgent> agent(AgentId id) const;
    /// Why an agent has failed, as from Search::reason.
    [[nodiscard]] Result<std::string> reason(AgentId id);

private:
    friend class CrowdState;

    std::unique_ptr<CrowdState> state_;
};

} // namespace sightline
