// Polygon difference is done by the Clipper library, which implements Vatti's clipping algorithm (Vatti, 1992).

#pragma once

#include "geometry/polygon.hpp"

namespace sightline {

/// How far one triangle would have to move to clear the other. Zero or less if they share no area.
double overlapDepth(const Triangle& a, const Triangle& b);

/// What is left of an outline outside all the cutters, as triangles. All must be anticlockwise. With a
/// window, only what lies inside that is kept.
///
/// Where a cutter's side nearly follows the outline's, a sliver would be left, so parts that are no wider than
/// `sliverWidth` are dropped. Returns nothing if rounding has left a shape that cannot be cut into triangles.
std::optional<std::vector<Triangle>> difference(const Polygon& outline, std::span<const Polygon> cutters,
                                                double sliverWidth, std::span<const Vec2> window = {});

/// The same as outlines, whose areas are positive, and holes, whose areas are negative.
std::vector<Polygon> differenceOutlines(const Polygon& outline, std::span<const Polygon> cutters);

} // namespace sightline
