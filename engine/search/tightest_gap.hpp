#pragma once

#include "search/leg_pricer.hpp"
#include "search/waypoint.hpp"

namespace sightline {

/// The shortest line between two solids, across a route.
struct Gap {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] double width() const { return distance(plan(from), plan(to)); }
    [[nodiscard]] Vec3 middle() const { return lerp(from, to, 0.5); }
};

/// The narrowest gap that the route passes through, unless all are wider than `widest`.
std::optional<Gap> tightestGap(const Terrain& terrain, std::span<const Waypoint> route, double widest);

} // namespace sightline
