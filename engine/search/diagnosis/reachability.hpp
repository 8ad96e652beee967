#pragma once

#include "search/agent_graph.hpp"

namespace sightline {

/// Everywhere that an agent can get to from its start, which must be free. It is out of date after any move or edit.
class Reachability {
public:
    explicit Reachability(AgentGraph& graph) : Reachability(graph, Unflooded{}) { flood(Search::toTheEnd); }

    struct Unflooded {};
    /// It can answer nothing until `flood` has returned true.
    Reachability(AgentGraph& graph, Unflooded tag);
    /// Visits at most this many nodes. Returns whether none are left.
    bool flood(std::size_t steps);

    [[nodiscard]] bool reachesIsland(std::uint32_t island) const { return islands_[island]; }
    bool reaches(const SurfacePoint& surfacePoint);

private:
    AgentGraph& graph_;
    NodeSet nodes_;
    /// How many of the start's candidates have been tried, and how many of `nodes_` have been spread from.
    std::size_t tried_ = 0;
    std::size_t spread_ = 0;
    std::vector<bool> islands_;
    SiteScanner scanner_;
    TripEnd probe_;
};

/// Everywhere from which an agent can get to its goal. It is read from a search that has ended with no route, because
/// such a search has closed every node that leads to the goal.
class GoalReachability {
public:
    GoalReachability(AgentGraph& graph, const SearchState& state) : graph_(graph), state_(state) {}

    bool leadsToGoal(const SurfacePoint& surfacePoint);

private:
    AgentGraph& graph_;
    const SearchState& state_;
    SiteScanner scanner_;
    TripEnd probe_;
};

} // namespace sightline
