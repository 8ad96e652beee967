#pragma once

#include "formats/tiled/tile_map.hpp"
#include "inspect/bake_report.hpp"
#include "platform/task_monitor.hpp"

#include <mutex>

namespace sightline {

class Scenery;

/// Each overrides what a map file says.
struct ImportOptions {
    std::optional<UpAxis> up{};
    std::optional<double> scale{};
    std::optional<double> maxSlope{};
    std::optional<double> erodedBy{};
    /// Giving a headroom, a climb or a cell also turns baking on.
    bool bakes = false;
    std::optional<double> headroom{};
    std::optional<double> climb{};
    std::optional<double> cell{};
    /// Is told of a bake's progress, and can cancel it.
    TaskMonitor* monitor = nullptr;
    bool hasExactShapes = false;
    /// Replaces the map's, if it names any.
    NodeChoice nodes{};
    /// Its points are added to the map's.
    IslandChoice islands{};
    std::vector<Vec3> ignoredIslands{};
    /// Further bodies to serve. Each takes the limits that it leaves out from the agent that is named, if any.
    std::vector<std::pair<std::string, Body>> bodies{};

    friend bool operator==(const ImportOptions&, const ImportOptions&) = default;
};

/// A map of any supported kind, with its mesh read. A bare mesh comes as a map that refers to it.
struct LoadedMap {
    /// What messages call it.
    std::string name;
    MapFile file;
    Mesh mesh;
    /// The level that `mesh` was baked from, if it was.
    Mesh scenery;
    /// Null unless it was baked. `mesh` is this with only the chosen islands, and `bakeReport` lists the rest.
    std::shared_ptr<const BakedSurface> baked;
    BakeReport bakeReport;
    /// Why the saved bake was not used. Empty if it was, or if the map names none.
    std::string staleBake;
    /// A LevelProbe fills this in when it is first needed.
    struct SceneryIndex {
        std::once_flag made;
        std::shared_ptr<const Scenery> scenery;
    };
    std::shared_ptr<SceneryIndex> sceneryIndex = std::make_shared<SceneryIndex>();
    std::map<std::string, Rgb> materialColours;
    /// As in MeshModel.
    std::string meshTuning;
    /// Only for a grid or a tile map.
    std::optional<Lattice> lattice;
    /// Only for a Tiled map.
    std::shared_ptr<const TileMap> tiles;
    std::string wallReport;
    Warnings warnings;
    /// Every file that it was read from or refers to, whether or not it is there, so that no output replaces one.
    /// They are absolute. They may repeat, and may be symbolic links.
    std::vector<std::filesystem::path> inputs;
};

Result<LoadedMap> loadMap(const std::filesystem::path& path, const ImportOptions& options = {});

/// The same for the text of a map file, whose paths are relative to `folder`.
Result<LoadedMap> loadMapText(const std::string& name, std::string_view text, const std::filesystem::path& folder,
                              const ImportOptions& options = {});

/// Reads or makes the mesh that the map's surface describes. An earlier bake is used again if it still holds.
Result<LoadedMap> loadSurface(std::string name, MapFile file, TaskMonitor* monitor = nullptr,
                              std::shared_ptr<const BakedSurface> earlier = nullptr);

/// Warns if the mesh is an export of Sightline's, whose costs and links are not being used.
LoadedMap withoutMeshTuning(LoadedMap map);

Result<> validateAgents(const World& world, const MapFile& map);

/// Builds the world, and checks the map's agents against it. Adds a warning for each object that misses the surface.
/// Without its graph, the world is fit only for searches on a grid.
Result<World> buildWorld(LoadedMap& map, TaskMonitor* monitor = nullptr, bool hasGraph = true);

} // namespace sightline
