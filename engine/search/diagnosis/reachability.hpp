#pragma once

#include "search/agent_graph.hpp"

namespace sightline {

/// Everywhere that an agent can get to from its start, which must be free. It is out of date after any move or edit.
class Reachability {
public:
    explicit Reachability(AgentGraph& graph);

    [[nodiscard]] bool reachesIsland(std::uint32_t island) const { return islands_[island]; }
    bool reaches(const SurfacePoint& surfacePoint);

private:
    AgentGraph& graph_;
    /// In rising order.
    std::vector<NodeId> nodes_;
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
