#pragma once

#include "surface/viewpoint.hpp"
#include "surface/walk.hpp"

namespace sightline {

/// The course by which a point can go straight from one viewpoint to the other, if there is one.
///
/// It may graze solids on its left or on its right, but not on both. That closes every gap of no width, and loses
/// no route: one that grazes both hands can bend, by nothing, at the corners that it grazes.
std::optional<Course> lineOfSight(const Terrain& terrain, const Viewpoint& from, const Viewpoint& to);

/// Every such course. Only where the surface may fork can they differ by more than a hair.
std::vector<Course> allLinesOfSight(const Terrain& terrain, const Viewpoint& from, const Viewpoint& to);

/// Whether two viewpoints at one point have some free direction in common.
bool shareSpace(const Viewpoint& a, const Viewpoint& b);

} // namespace sightline
