#pragma once

#include "geometry/segment.hpp"

#include <vector>

namespace sightline {

/// The points that are nearer than `gap` to a segment.
struct Capsule {
    Segment side;
    double gap = 0;
};

/// A capsule's border lies on two segments and two circles. This appends the point of each that is nearest to the
/// target.
void appendNearestPoints(const Capsule& capsule, Vec2 target, std::vector<Vec2>& points);

/// Appends the points where those of one capsule cross those of another.
void appendCrossings(const Capsule& a, const Capsule& b, std::vector<Vec2>& points);

} // namespace sightline
