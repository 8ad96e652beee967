#pragma once

#include "search/planner.hpp"

namespace sightline {

/// All that an agent can get to from its start, which must be free. It is out of date after any move or edit.
class Reachability {
public:
    explicit Reachability(AgentGraph& graph);

    /// In rising order.
    [[nodiscard]] std::span<const NodeId> nodes() const { return nodes_; }
    [[nodiscard]] bool reachesIsland(std::uint32_t island) const { return islands_[island]; }
    bool reaches(const Place& place);

private:
    AgentGraph& graph_;
    std::vector<NodeId> nodes_;
    std::vector<bool> islands_;
    SiteScanner scanner_;
    TripEnd probe_;
};

/// The route to the reachable place that is nearest to the goal. Empty if the start is blocked.
Route partialRoute(Planner& planner);

} // namespace sightline
