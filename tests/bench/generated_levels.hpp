#pragma once

#include "formats/map/loader.hpp"

namespace sightline::test {

/// Rolling ground with 40 turned boulders on each square of 100, baked with the default settings.
LoadedMap bakedTerrain(int side = 100);

/// Rough ground, 240 across, with 400 turned houses of two storeys, their stairs, and 4,000 round props.
Mesh millionTriangleTown();

/// Tiles of grass, sand, swamp and rock, in patches about 12 across.
LoadedMap weightedTiles(int side);

/// A height field of unit squares, with one rock for each 164 of them as an obstacle.
LoadedMap hillsWithRocks(int side);

} // namespace sightline::test
