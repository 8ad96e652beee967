#pragma once

#include "geometry/parallel.hpp"
#include "surface/repairs.hpp"
#include "surface/surface.hpp"

#include <span>

namespace sightline {

/// For each vertex, the earlier vertex that stands in for it, or itself.
std::vector<VertexId> weldVertices(std::span<const Vec3> vertices, double weldDistance, Repairs& repairs);

/// Splits each open side at the vertices that lie along it, so that the faces there can join. The faces must be
/// linked, and must be linked again if it returns true.
bool splitAtTJunctions(TriangleMesh& mesh, double weldDistance, Repairs& repairs, const Workers& workers);

} // namespace sightline
