#pragma once

#include "script/json_writer.hpp"

// A welded mesh of triangles, as a saved bake and the live link hold it. The readers throw a JsonFault.
namespace sightline {

std::vector<Vec3> pointsIn(const JsonValue& list);

/// The keys `materials`, `vertices` and `parts`.
Mesh weldedMeshIn(JsonObject& root);
void addWeldedMesh(Json& root, const Mesh& mesh);

} // namespace sightline
