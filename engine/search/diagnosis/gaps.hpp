#pragma once

#include "geometry/gap.hpp"
#include "search/leg_pricer.hpp"
#include "search/waypoint.hpp"

namespace sightline {

/// The narrowest gap that the route passes through, unless all are wider than `widest`. Ground that requires
/// the barrier's bit counts as solid.
std::optional<Gap> tightestGap(const WorldState& world, std::span<const Waypoint> route, double widest,
                               AccessMask barrier = 0);

/// Every gap beside a corner whose width is in this range, narrowest first. A doorway has one at each of its corners.
std::vector<Gap> findAllGaps(const WorldState& world, double narrowest, double widest);
/// Keeps the narrowest of each cluster, so that one doorway counts once. The gaps must be in order of width.
std::vector<Gap> oneForEachDoorway(const WorldState& world, std::span<const Gap> gaps);

} // namespace sightline
