#pragma once

#include "formats/map/map_file.hpp"

#include <functional>

// A map's walkable surface as a mesh for another engine.
namespace sightline {

struct ExportedSurface {
    /// The triangles of one region. They are wound anticlockwise as seen from above.
    struct Part {
        /// Empty for open ground.
        std::string region;
        Rgb colour = 0;
        std::vector<Vec3> vertices{};
        std::vector<std::array<std::uint32_t, 3>> triangles{};
    };

    std::vector<Part> parts;
    /// What the mesh does not say: costs, links, agents, and the obstacles that have not been cut out. A file carries
    /// it, so that opening the file gives the same routes.
    MapFile tuning;
    Warnings warnings;
};

struct ExportChoice {
    /// With an agent, only the ground on which its centre can lie is kept.
    std::optional<AgentProfile> agent;
    /// Empty if it is not one of the map's.
    std::string agentName;
    /// By the region's name.
    std::function<Rgb(const std::string&)> colourOf;
};

/// Zones become parts of the mesh. The world must hold the map's contents.
Result<ExportedSurface> exportSurface(const World& world, const MapFile& map, const ExportChoice& choice);

bool isSurfaceExportName(const std::filesystem::path& path);
/// The file itself and, for an OBJ file, its material file.
std::vector<std::filesystem::path> filesOfExport(const std::filesystem::path& path);
/// The ending chooses between OBJ and GLB. Errors name the file.
Result<> saveExportedSurface(const ExportedSurface& surface, const std::filesystem::path& path);
/// Whether Sightline wrote this file as part of an export, so that nothing is lost by replacing it.
bool isExportedSurface(const std::filesystem::path& path);

/// Begins the comment in which an OBJ file carries its tuning.
inline constexpr std::string_view objTuningMark = "# sightline ";

} // namespace sightline
