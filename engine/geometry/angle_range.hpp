#pragma once

#include "geometry/polygon.hpp"
#include "geometry/tolerances.hpp"

namespace sightline {

/// The angle from +X to a direction.
inline double angleOf(Vec2 direction) {
    return portable::atan2(direction.z, direction.x);
}

/// Some of the directions from a point: those from the angle `from`, anticlockwise through `angle`.
struct AngleRange {
    double from = 0;
    double angle = 2 * pi;

    /// How far to turn anticlockwise from the start of the range to reach the direction, from 0 to under 2 pi.
    [[nodiscard]] double turnTo(double direction) const {
        const double turn = direction - from;
        return turn - 2 * pi * std::floor(turn / (2 * pi));
    }
    [[nodiscard]] double middle() const { return from + angle / 2; }
    [[nodiscard]] bool isAllRound() const { return angle >= 2 * pi; }
    [[nodiscard]] bool contains(double direction) const { return isAllRound() || turnTo(direction) < angle; }
    /// Whether a step in this direction lies in the range or on its boundary. A step of zero length always does.
    [[nodiscard]] bool allows(Vec2 step) const {
        return isAllRound() || step == Vec2{} || turnTo(angleOf(step) + sameAngle) <= angle + 2 * sameAngle;
    }

    friend bool operator==(const AngleRange&, const AngleRange&) = default;
};

/// The directions from a point that lead into an anticlockwise outline: a full turn if the point is inside it, and
/// nothing if it is outside. A corner or a side that comes within `tolerance` of the point is taken to run through it.
std::optional<AngleRange> anglesInto(std::span<const Vec2> outline, Vec2 point, double tolerance);

/// Cuts the full turn at the edges of the ranges, so that each slice is wholly in or out of each of them.
std::vector<AngleRange> slicesBetween(std::span<const AngleRange> ranges);

} // namespace sightline
