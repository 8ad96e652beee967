#pragma once

#include "graph/graph_builder.hpp"

namespace sightline {

/// Welds the obstacles and zones that are new, and those beside any that came or went. `dirty` must hold the areas
/// of those that went, and gains the areas of those that came or changed.
void weldFootprints(Terrain& terrain, double weldDistance, std::span<const Box> added, std::vector<DirtyArea>& dirty);

/// Sub-graphs are welded only to each other and to the mesh, so that no edit moves one.
void weldSubGraphs(Layout& layout, double weldDistance);

} // namespace sightline
