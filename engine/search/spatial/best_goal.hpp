#pragma once

#include "search/agent_graph.hpp"

#include <sightline/spatial_query.hpp>

namespace sightline {

/// A* forwards from the graph's start, which must be free and have its candidates, to whichever goal is cheapest. The
/// graph must have no goal of its own.
std::optional<BestGoal> findBestGoal(AgentGraph& graph, std::span<const Vec3> goals, double snap);

} // namespace sightline
