#pragma once

#include "analysis/detour.hpp"
#include "inspect/world_view.hpp"

// Puts into words what stops an agent on a route, or what makes one route dearer than another.
namespace sightline {

struct Traveller {
    WorldView world;
    const MapFile& map;
    AgentProfile profile;
    std::string name;
};

/// The locks, obstacles and links that the route passes and the agent could not. Each remedy is only the change itself,
/// such as "opening it".
std::vector<Detour::Cause> findBlockers(const Traveller& traveller, const Route& route);
Detour::Cause blockerAt(const Traveller& traveller, const Gap& gap);

/// What adds most to the cost of the dearer route. `direct` goes the same way without shunning costly ground, and may
/// be empty. The agent must be able to take all three.
Detour::Cause explainCost(const Traveller& traveller, const Route& best, const Route& dearer, const Route& direct,
                          Vec3 via);

} // namespace sightline
