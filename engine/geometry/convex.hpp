#pragma once

#include "geometry/polygon.hpp"

// Operations that make or take convex, anticlockwise polygons.
namespace sightline {

Polygon convexHull(Polygon points);

/// Overlapping outlines that together cover all within `margin` of a simple one, and at most 2% more of the margin.
std::vector<Polygon> grown(const Polygon& outline, double margin);

} // namespace sightline
