#pragma once

#include "script/operations.hpp"

#include <sightline/world.hpp>

#include <span>

namespace sightline {

/// From X, Y and Z, or X and Z.
LoosePoint loosePointOf(std::span<const double> numbers);

/// Reads "X,Y,Z" or "X,Z".
Result<LoosePoint> parsePoint(std::string_view text);

/// Gives a point without a height that of the floor there. Fails, listing the heights, if there are several floors.
Result<Vec3> resolve(const World& world, const LoosePoint& point);

} // namespace sightline
