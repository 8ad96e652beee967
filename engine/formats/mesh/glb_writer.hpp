#pragma once

#include "formats/mesh/surface_export.hpp"
#include "script/json_reader.hpp"

namespace sightline {

/// A binary glTF file with a node and a material for each part. The tuning goes in the extras of the node above them,
/// and each region's share of it in the extras of its own node too.
std::string glbBytes(std::span<const ExportedSurface::Part> parts, const Json& tuning);

} // namespace sightline
