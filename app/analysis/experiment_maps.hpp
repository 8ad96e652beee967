#pragma once

#include "formats/map/loader.hpp"

// Maps of our own, made to the description in Kauko and Mattila's "Mobile Games Pathfinding". Both kinds are in
// textbook mode.
namespace sightline {

/// The sizes of yard that match the paper's maps.
inline constexpr std::array yardBlocks{8, 17, 35};

/// An L-shaped yard with this many blocks, and so 4 * blocks + 1 corners.
Result<LoadedMap> yardMap(int blocks);

/// Three continents at two heights, with 68 corners in four sub-graphs, joined by two elevators. Its trip runs from
/// the right end to the left.
Result<LoadedMap> continentsMap();

} // namespace sightline
