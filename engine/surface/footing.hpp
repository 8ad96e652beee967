#pragma once

#include "geometry/vector_math.hpp"

#include <sightline/map.hpp>
#include <sightline/result.hpp>

namespace sightline {

/// A face that is this many degrees over a limit is within it. Exporters round coordinates, which tilts a ramp that was
/// drawn at exactly the limit.
inline constexpr double slopeSlackDegrees = 0.01;

/// In degrees, from 0 for a floor to 180 for a ceiling.
inline double slopeOf(Vec3 normal) {
    return portable::atan2(length(xz(normal)), normal.y) * 180 / pi;
}

inline bool fitsUnder(const Body& body, const Footing& footing) {
    return body.height.value_or(0) <= footing.headroom;
}

inline bool managesGround(const Body& body, const Footing& footing) {
    return footing.slope <= body.maxSlope.value_or(90) + slopeSlackDegrees ||
           (footing.step < infinity && footing.step <= body.maxClimb.value_or(infinity));
}

inline bool mayStand(const Body& body, const Footing& footing) {
    return fitsUnder(body, footing) && managesGround(body, footing);
}

/// Whether the first body can go wherever the second can.
inline bool isAsAbleAs(const Body& a, const Body& b) {
    return a.height.value_or(0) <= b.height.value_or(0) && a.maxSlope.value_or(90) >= b.maxSlope.value_or(90) &&
           a.maxClimb.value_or(infinity) >= b.maxClimb.value_or(infinity);
}

Result<> validate(const Body& body);

/// Such as "height 2, max_climb 0.4".
std::string toText(const Body& body);
/// Why the body cannot use such ground, such as "too low for a height of 1.8". Empty if it can.
std::string describeBarrier(const Body& body, const Footing& footing);

/// The body, with the limits that it leaves out taken from another.
inline Body completed(const Body& body, const Body& usual) {
    return {body.height ? body.height : usual.height, body.maxClimb ? body.maxClimb : usual.maxClimb,
            body.maxSlope ? body.maxSlope : usual.maxSlope};
}

} // namespace sightline
