#pragma once

#include "agents/neighbourhood.hpp"

namespace sightline {

/// Routes take no account of agents, and steering cannot tell which side of one is open. So a member that is held up by
/// agents that it may not push looks for a way round them, back to its route. That is a shortest path through a small
/// visibility graph, of points round those agents and the corners of the route.
///
/// It gives the member a detour if there is one, and otherwise leaves it to wait.
void lookForWayRound(CrowdMember& member, const Neighbourhood& neighbourhood);

} // namespace sightline
