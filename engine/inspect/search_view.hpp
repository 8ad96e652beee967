#pragma once

#include "geometry/gap.hpp"

#include <sightline/crowd.hpp>
#include <sightline/search.hpp>

#include <span>

// What the editor needs to know of a Search or a Crowd, beyond what a game does.
namespace sightline {

/// Whether a search for one query can be repaired into a search for the other, by moving its start.
bool differOnlyInStart(const Query& a, const Query& b);

const Query& queryOf(const Search& search);
/// The same as the found route's `graphCost`, but without the work of reading the route out.
double graphCostOf(const Search& search);
/// Whether the agent can stand at the start, and the goal is on the surface.
bool hasPlacedEnds(const Search& search);

/// The narrowest gap on the found route, unless all are wider than `widest`.
std::optional<Gap> tightestGapOf(Search& search, double widest);

// The agent must be in the crowd.
Query queryOf(const Crowd& crowd, AgentId id);
/// The agents whose searches the last update finished, and how each ended. A patch counts as found, since an agent that
/// finds none keeps its route until it has searched in full.
std::vector<std::pair<AgentId, Status>> lastSearchesOf(const Crowd& crowd);
/// A copy of the search for its goal, with the start moved to where it is. If the crowd has not kept that search, it is
/// a new one. The world must be the crowd's.
Search copySearchOf(const World& world, const Crowd& crowd, AgentId id);

} // namespace sightline
