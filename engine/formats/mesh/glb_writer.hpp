#pragma once

#include "formats/json_reader.hpp"
#include "formats/mesh/surface_export.hpp"

namespace sightline {

/// A binary glTF file with a node and a material for each part. The tuning goes in the extras of the node above them,
/// and each region's share of it in the extras of its own node too.
std::string glbBytes(std::span<const ExportedSurface::Part> parts, const Json& tuning);

} // namespace sightline
