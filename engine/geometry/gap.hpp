#pragma once

#include "geometry/vector_math.hpp"

namespace sightline {

/// The shortest line between two solids. On an eroded mesh it runs on to where the real walls are.
struct Gap {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] double width() const { return distance(xz(from), xz(to)); }
    [[nodiscard]] Vec3 middle() const { return lerp(from, to, 0.5); }

    friend bool operator==(const Gap&, const Gap&) = default;
};

} // namespace sightline
