// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011, "Reciprocal n-Body Collision
// Avoidance"). Each neighbour and each wall rules out a half-plane of velocities, and the agent takes the velocity that
// is nearest to its wish among the rest.

#pragma once

#include "geometry/segment.hpp"

#include <vector>

namespace sightline {

/// The vectors whose dot product with `normal`, which has length 1, is at least `least`.
struct HalfPlane {
    Vec2 normal;
    double least = 0;

    [[nodiscard]] bool holds(Vec2 vector) const { return dot(vector, normal) >= least; }
};

/// Two discs, as the first sees them.
struct Encounter {
    /// From the first to the second. It is not zero.
    Vec2 offset;
    /// The sum of their radii.
    double touching = 0;
    Vec2 velocity;
    Vec2 otherVelocity;
};

/// How long it is until they touch, at this velocity of the first relative to the second. Infinite if they never do.
double timeToTouch(const Encounter& encounter, Vec2 relative);

/// The velocities that keep them apart for `horizon` seconds, if the first makes this share of the effort.
HalfPlane avoiding(const Encounter& encounter, double horizon, double share);

/// The same, but by passing the other and never by slowing down. `side` is 1 to pass on the left, and -1 on the right.
HalfPlane passing(const Encounter& encounter, double side, double share);

/// The steps that keep a disc off a wall. Nothing if it already overlaps the wall, which must then be another floor's.
std::optional<HalfPlane> keepingOff(const Segment& wall, Vec2 centre, double radius);

/// The vector nearest to `wanted` that is no longer than `longest` and lies in all the half-planes. They come in order
/// of importance, and any that cannot be met along with those before it is dropped from the list.
Vec2 nearestAllowed(Vec2 wanted, double longest, std::vector<HalfPlane>& planes);

} // namespace sightline
