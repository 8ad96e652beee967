#pragma once

#include "search/leg_pricer.hpp"
#include "search/waypoint.hpp"

#include <sightline/search.hpp>

namespace sightline {

/// Follows the legs between waypoints over the surface, and prices them by component. The legs must be open.
Route traceRoute(LegPricer& pricer, std::span<const Waypoint> waypoints);

} // namespace sightline
