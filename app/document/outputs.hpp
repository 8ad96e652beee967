#pragma once

#include "formats/map/map_file.hpp"

#include <span>

// Whether what is about to be written would replace a file that the map was read from.
namespace sightline {

/// A map file may replace a map file, even its own, but not a mesh, a tileset or a script.
Result<> checkMapOutput(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs);

/// Checks both the script and the map that is written beside it.
Result<> checkRecordingOutput(const std::filesystem::path& script, std::span<const std::filesystem::path> inputs);

/// Checks an exported surface and its material file. Unless it `replacesAny`, a material file that Sightline did not
/// write is not replaced, since the user has not named it.
Result<> checkSurfaceOutput(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs,
                            bool replacesAny = false);

/// The walkable surface as an OBJ or GLB file. With an agent, it is shrunk for that one. Returns any warnings.
Result<Warnings> saveSurface(const World& world, const MapFile& map, const std::map<std::string, Rgb>& materials,
                             const std::optional<std::pair<std::string, AgentProfile>>& agent,
                             const std::filesystem::path& path);

} // namespace sightline
