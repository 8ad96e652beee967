#pragma once

#include "surface/surface.hpp"

#include <sightline/map.hpp>

#include <set>

namespace sightline {

/// Areas that cover exactly these faces. They are outlines, so they outlive a new export of the mesh.
std::vector<Area> areasOfFaces(const Surface& surface, std::set<FaceId> faces);

/// The faces that can be reached from one without leaving its material or crossing a crease, up to a few thousand.
std::set<FaceId> flatPatchAround(const Surface& surface, FaceId first);

} // namespace sightline
