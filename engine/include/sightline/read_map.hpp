#pragma once

#include <sightline/map.hpp>
#include <sightline/result.hpp>

#include <filesystem>

namespace sightline {

/// What a game needs of a map file.
struct MapData {
    Mesh mesh;
    MapContents contents;
    std::map<std::string, AgentProfile> agents;
    /// What was odd about the file, such as a misspelt key.
    std::vector<std::string> warnings;
};

/// Reads any map that the editor opens, and bakes it if it says so. Needs Sightline::Formats.
[[nodiscard]] Result<MapData> readMap(const std::filesystem::path& path);

} // namespace sightline
