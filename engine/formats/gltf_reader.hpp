#pragma once

#include "formats/mesh_file.hpp"

namespace sightline {

/// The triangles of a .gltf or .glb file's scene, where its nodes put them. A node's name serves as the group.
Result<MeshModel> parseGltf(const std::string& bytes, const std::filesystem::path& folder,
                            const std::map<std::string, Region>& definedRegions);

} // namespace sightline
