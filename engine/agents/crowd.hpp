#pragma once

#include "agents/walker.hpp"

#include <chrono>

namespace sightline {

/// Planning stops for the frame when either runs out. It can pass them by what one agent needs to catch up with the
/// world or to read its route.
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

/// Agents that follow their routes, steer round each other, and share one budget for searching.
class Crowd {
public:
    /// The world must outlive the crowd.
    explicit Crowd(const World& world) : world_(&world.state()), version_(world_->log().version()) {}

    /// `query.snap` is also how far the agent may be pushed by an obstacle that lands on it. Every agent is given
    /// some width, of at least a ten-thousandth of the map, so that it can slide along walls.
    Result<> add(Query query, double speed);

    /// Spends the budget on searches, in turns, then moves everyone.
    CrowdFrame update(double seconds, const PlanningBudget& budget);

    [[nodiscard]] std::span<Walker> walkers() { return walkers_; }
    [[nodiscard]] std::span<const Walker> walkers() const { return walkers_; }

private:
    void noticeEdits();
    CrowdFrame shareBudget(const PlanningBudget& budget);
    [[nodiscard]] std::vector<Vec2> steer() const;

    const WorldState* world_;
    ChangeLog::Version version_;
    std::vector<Walker> walkers_;
    /// The next to search. It carries over from frame to frame, so that nobody is starved.
    std::size_t turn_ = 0;
    std::size_t workInTurn_ = 0;
};

} // namespace sightline
