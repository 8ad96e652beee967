#include "agents/orca.hpp"

#include "geometry/tolerances.hpp"

#include <span>

namespace sightline {
namespace {

/// The half-plane for a border of the velocity obstacle, given its outward normal and how deep inside that the relative
/// velocity lies.
HalfPlane shareOf(const Encounter& encounter, Vec2 normal, double depth, double share) {
    return {normal, dot(encounter.velocity, normal) + share * depth};
}

/// The point on the border of `plane` that is nearest to `wanted`, within the others.
std::optional<Vec2> nearestOnBorder(const HalfPlane& plane, std::span<const HalfPlane> others, Vec2 wanted,
                                    double longest) {
    const double slack = roundingSlack * longest;
    const Vec2 foot = plane.normal * std::min(plane.least, longest);
    const Vec2 along = leftOf(plane.normal);
    double high = std::sqrt(std::max(0.0, longest * longest - plane.least * plane.least));
    double low = -high;
    for (const HalfPlane& other : others) {
        const double slope = dot(along, other.normal);
        const double lack = other.least - dot(foot, other.normal);
        if (slope > roundingSlack) {
            low = std::max(low, lack / slope);
        } else if (slope < -roundingSlack) {
            high = std::min(high, lack / slope);
        } else if (lack > slack) {
            return std::nullopt;
        }
    }
    if (low > high + slack) {
        return std::nullopt;
    }
    return foot + along * std::min(std::max(dot(wanted, along), low), high);
}

} // namespace

double timeToTouch(const Encounter& encounter, Vec2 relative) {
    const double closing = dot(relative, encounter.offset);
    const double excess = dot(encounter.offset, encounter.offset) - encounter.touching * encounter.touching;
    const double discriminant = closing * closing - dot(relative, relative) * excess;
    if (closing <= 0 || discriminant <= 0) {
        return infinity;
    }
    return std::max(0.0, excess / (closing + std::sqrt(discriminant)));
}

HalfPlane passing(const Encounter& encounter, double side, double share) {
    const Vec2 offset = encounter.offset;
    const double tangent = std::sqrt(std::max(0.0, dot(offset, offset) - encounter.touching * encounter.touching));
    const Vec2 normal = normalized(leftOf(offset) * (side * tangent) - offset * encounter.touching);
    return shareOf(encounter, normal, dot(encounter.otherVelocity - encounter.velocity, normal), share);
}

HalfPlane avoiding(const Encounter& encounter, double horizon, double share) {
    // The velocity obstacle is a cone, with its tip cut off by the disc of velocities that touch just at the horizon.
    const Vec2 fromTip = encounter.velocity - encounter.otherVelocity - encounter.offset * (1 / horizon);
    const bool areApart = dot(encounter.offset, encounter.offset) > encounter.touching * encounter.touching;
    if (const double size = length(fromTip); areApart && -dot(fromTip, encounter.offset) > encounter.touching * size) {
        return shareOf(encounter, fromTip * (1 / size), encounter.touching / horizon - size, share);
    }
    return passing(encounter, cross(encounter.offset, fromTip) > 0 ? 1 : -1, share);
}

std::optional<HalfPlane> keepingOff(const Segment& wall, Vec2 centre, double radius) {
    const Vec2 away = centre - nearestPoint(wall, centre);
    const double gap = length(away);
    if (gap < 0.99 * radius) {
        return std::nullopt;
    }
    return HalfPlane{away * (1 / gap), std::min(0.0, radius - gap)};
}

Vec2 nearestAllowed(Vec2 wanted, double longest, std::vector<HalfPlane>& planes) {
    // An incremental linear program. If the best point so far is ruled out, the new best is on the new border.
    Vec2 best = length(wanted) > longest * (1 + roundingSlack) ? normalized(wanted) * longest : wanted;
    std::size_t kept = 0;
    for (const HalfPlane plane : planes) {
        const auto moved =
            plane.holds(best) ? best : nearestOnBorder(plane, std::span(planes).first(kept), wanted, longest);
        if (moved) {
            best = *moved;
            planes[kept++] = plane;
        }
    }
    planes.resize(kept);
    return best;
}

} // namespace sightline
