#pragma once

#include "search/agent_graph.hpp"

namespace sightline {

/// Works out which of a search's nodes some edits concern. The graph must already have been refreshed.
GraphChanges changesFor(const SearchState& state, AgentGraph& graph, const ChangeSet& edits);

} // namespace sightline
