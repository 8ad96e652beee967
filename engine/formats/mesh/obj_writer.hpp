#pragma once

#include "formats/mesh/surface_export.hpp"
#include "graph/cost_model.hpp"
#include "script/json_reader.hpp"

namespace sightline {

/// The walkable triangles, exactly, with a material for each region. Fails if OBJ cannot hold a region's name.
Result<std::string> objText(const DetailMesh& surface, const CostModel& costs);

/// The same for an export, with a group for each part. The tuning goes in a comment on the first line.
Result<std::string> objText(std::span<const ExportedSurface::Part> parts, const Json& tuning,
                            const std::string& materialFile);
std::string materialsText(std::span<const ExportedSurface::Part> parts);

/// In a `g` or an `mtllib` line, a space begins another name.
std::string asOneObjWord(std::string name);

} // namespace sightline
