#pragma once

#include "surface/surface.hpp"

#include <span>

namespace sightline {

/// Points of a mesh that are this close are the same point.
inline constexpr double weldDistance = 0.001;

/// For each vertex, the earlier vertex that stands in for it, or itself.
std::vector<VertexId> weldVertices(std::span<const Vec3> vertices);

/// Splits each open side at the vertices that lie along it, so that the faces there can join. The faces must be
/// linked, and must be linked again if it returns true.
bool splitAtTJunctions(TriangleMesh& mesh);

} // namespace sightline
