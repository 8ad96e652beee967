#include "formats/map/loader.hpp"

#include "formats/grid/grid_reader.hpp"
#include "formats/linked_file.hpp"
#include "formats/map/baked_file.hpp"
#include "formats/map/baked_source.hpp"
#include "formats/map/floors.hpp"
#include "formats/map/off_mesh_objects.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "platform/files.hpp"
#include "script/json_reader.hpp"
#include "search/query_filter.hpp"
#include "surface/footing.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

Result<> fillMesh(const GridSource& grid, LoadedMap& map, TaskMonitor* /*monitor*/ = nullptr) {
    map.lattice = latticeOf(grid);
    return meshOfGrid(grid).map([&](Mesh mesh) { map.mesh = std::move(mesh); });
}

Result<> fillFromCells(const MeshSource& source, const std::string& text, LoadedMap& map) {
    if (source.up != UpAxis::Y || source.scale != 1 || source.bake) {
        return failure("a cell is always one unit, so this map cannot be turned, scaled or baked");
    }
    if (source.nodes != NodeChoice{}) {
        return failure("only a " + meshFormatWords().formatsWithParts + " file has nodes to choose from");
    }
    if (!isTiledFile(source.path)) {
        return parseMovingAiMap(text).and_then([&](const GridSource& grid) { return fillMesh(grid, map); });
    }
    const auto parse = [&](const fs::path& folder) { return parseTileMap(text, folder, map.warnings); };
    return readFromItsFolder(source.path, parse).and_then([&](TileMap tiles) {
        return surfaceOfTiles(tiles, source, map.file.contents.weldDistance)
            .and_then([&](TileSurface surface) -> Result<> {
                tiles.lattice.hasCutCells = surface.hasCutCells;
                map.mesh = std::move(surface.mesh);
                map.wallReport = surface.wallReport;
                map.lattice = tiles.lattice;
                map.inputs.insert(map.inputs.end(), tiles.inputs.begin(), tiles.inputs.end());
                map.tiles = std::make_shared<const TileMap>(std::move(tiles));
                if (map.mesh.faces.empty()) {
                    return failure("nothing is walkable: " + map.wallReport);
                }
                return {};
            });
    });
}

/// Turns and scales a model, and bakes it if the source asks for that.
Result<> fillFromModel(const MeshSource& source, MeshModel model, LoadedMap& map, TaskMonitor* monitor) {
    map.materialColours = std::move(model.colours);
    map.meshTuning = std::move(model.tuning);
    map.warnings = std::move(model.warnings);
    map.inputs.insert(map.inputs.end(), model.inputs.begin(), model.inputs.end());
    if (auto checked = model.nodes.check(map.warnings); !checked) {
        return checked;
    }
    if (auto transformed = transform(model.mesh, source); !transformed) {
        return transformed;
    }
    if (!source.bake) {
        map.mesh = std::move(model.mesh);
        return {};
    }
    map.scenery = std::move(model.mesh);
    return fillByBaking(*source.bake, std::exchange(map.baked, nullptr), map, monitor);
}

/// A baked surface can also stand in for a mesh. That is how a game's recording holds one.
Result<> fillFromBakedFile(const MeshSource& source, LoadedMap& map) {
    if (source != MeshSource{source.path}) {
        return failure(shownName(source.path) + ": a baked surface cannot be turned, scaled or baked again");
    }
    return readBakedFile(source.path).map([&](BakedSurface surface) { map.mesh = std::move(surface.mesh); });
}

Result<> fillMesh(const MeshSource& source, LoadedMap& map, TaskMonitor* monitor) {
    map.inputs.push_back(source.path);
    if (source.hasExactShapes && !isTiledFile(source.path)) {
        return failure(shownName(source.path) + ": exact shapes apply only to a Tiled map");
    }
    if (hasEnding(source.path, bakedFileEnding)) {
        return fillFromBakedFile(source, map);
    }
    if (source.bake && !source.bake->saved.empty()) {
        map.inputs.push_back(source.bake->saved);
        if (std::error_code ignored; !fs::exists(source.path, ignored) && fs::exists(source.bake->saved, ignored)) {
            return fillFromSavedBake(*source.bake, map);
        }
    }
    Result<> filled;
    if (hasEnding(source.path, ".map") || isTiledFile(source.path)) {
        const auto text = readTextFile(shownName(source.path));
        if (!text) {
            return failure(text.error().message);
        }
        filled = fillFromCells(source, *text, map);
    } else {
        auto model = readMeshFile(source.path, map.file.contents.regions, source.nodes);
        if (!model) {
            return failure(model.error().message);
        }
        filled = fillFromModel(source, std::move(*model), map, monitor);
    }
    if (!filled) {
        return failure(shownName(source.path), filled.error());
    }
    return {};
}

Result<> fillMesh(const std::vector<FloorPolygon>& polygons, LoadedMap& map, TaskMonitor* /*monitor*/) {
    return meshOfFloors(polygons).map([&](Mesh mesh) { map.mesh = std::move(mesh); });
}

Result<> applyIslandOptions(MapFile& map, const ImportOptions& options) {
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    append(map.ignoredIslands, options.ignoredIslands);
    if (options.islands == IslandChoice{}) {
        return {};
    }
    BakeSettings* bake = bakeSettingsOf(map);
    if (bake == nullptr) {
        return failure("--min-area, --reachable-from and --delete-island apply only to a baked map");
    }
    bake->islands.minArea = options.islands.minArea ? options.islands.minArea : bake->islands.minArea;
    append(bake->islands.reachableFrom, options.islands.reachableFrom);
    append(bake->islands.deleted, options.islands.deleted);
    return {};
}

/// The flags' defaults are fixed numbers, so a headroom that is given alone can leave the climb far from suiting it.
std::optional<std::string> warningOnClimb(const BakeSettings& bake) {
    const bool isHigh = bake.climb > bake.headroom / 2;
    if (!isHigh && (bake.climb == 0 || bake.climb >= bake.headroom / 100)) {
        return std::nullopt;
    }
    return "a climb of " + toText(bake.climb) + " is very " + (isHigh ? "high" : "low") + " for a headroom of " +
           toText(bake.headroom) + "; a person of that height climbs about " + toText(bake.personsClimb()) +
           ", which --climb sets";
}

Result<> applyOptions(MapFile& map, const ImportOptions& options) {
    const bool bakes = options.bakes || options.headroom || options.climb || options.cell;
    auto* source = std::get_if<MeshSource>(&map.surface);
    if (source == nullptr && (options.up || options.scale || bakes)) {
        return failure("--up, --scale and --bake apply to a mesh, but this map holds its own surface");
    }
    if (source == nullptr && (options.hasExactShapes || options.nodes != NodeChoice{})) {
        return failure("--exact-shapes, --node and --skip-node apply to a file, but this map holds its own surface");
    }
    if (source != nullptr) {
        source->hasExactShapes = source->hasExactShapes || options.hasExactShapes;
        if (options.nodes != NodeChoice{}) {
            source->nodes = options.nodes;
        }
        source->up = options.up.value_or(source->up);
        source->scale = options.scale.value_or(source->scale);
    }
    if (source != nullptr && bakes) {
        BakeSettings& bake = source->bake ? *source->bake : source->bake.emplace();
        bake.headroom = options.headroom.value_or(bake.headroom);
        bake.climb = options.climb.value_or(bake.climb);
        bake.cell = options.cell ? options.cell : bake.cell;
        map.contents.maxSlope = MapContents{}.maxSlope;
    }
    slopeLimitOf(map) = options.maxSlope.value_or(slopeLimitOf(map));
    map.contents.erodedBy = options.erodedBy.value_or(map.contents.erodedBy);
    for (const auto& [agent, body] : options.bodies) {
        map.contents.bodies.push_back(completed(body, findAgent(map, agent).value_or(AgentProfile{}).body));
    }
    return applyIslandOptions(map, options);
}

Result<LoadedMap> loadWith(const std::string& name, MapFile file, const ImportOptions& options) {
    auto loaded =
        applyOptions(file, options).and_then([&] { return loadSurface(name, std::move(file), options.monitor); });
    if (loaded && (options.headroom || options.climb)) {
        if (const auto warning = warningOnClimb(*bakeSettingsOf(loaded->file))) {
            loaded->warnings.push_back(*warning);
        }
    }
    return loaded;
}

/// A surface that Sightline has exported comes with its costs and links, unless it is to be turned, scaled or baked.
Result<LoadedMap> loadBareSurface(const fs::path& path, const ImportOptions& options) {
    MapFile file;
    file.surface = MeshSource{absolutePath(path)};
    auto loaded = loadWith(path.string(), file, options);
    if (!loaded || loaded->meshTuning.empty() || loaded->file.surface != file.surface) {
        return std::move(loaded).map(withoutMeshTuning);
    }
    Warnings ignored;
    auto tuned = parseMapFile(loaded->meshTuning, {}, ignored);
    if (!tuned) {
        return failure(path.string() + ": the map that it carries", tuned.error());
    }
    tuned->surface = file.surface;
    return loadWith(path.string(), std::move(*tuned), options);
}

/// Tells a Tiled map in JSON from a Sightline map. A search for one telling word is usually enough. Either file can
/// have the other's word as a name, though, so a file with both words is parsed and its top-level keys decide.
bool isTiledJson(const std::string& text) {
    if (text.find("\"tilewidth\"") == std::string::npos) {
        return false;
    }
    if (text.find("\"sightline\"") == std::string::npos) {
        return true;
    }
    const auto json = parseJson(text);
    return json && json->contains("tilewidth") && !json->contains("format");
}

void warnOfOffMeshObjects(const World& world, Warnings& warnings) {
    for (const OffMeshObject& object : findOffMeshObjects(world)) {
        warnings.push_back(object.words);
    }
}

} // namespace

Result<LoadedMap> loadSurface(std::string name, MapFile file, TaskMonitor* monitor,
                              std::shared_ptr<const BakedSurface> earlier) {
    LoadedMap map;
    if (bakeSettingsOf(file) != nullptr) {
        map.baked = std::move(earlier);
    }
    map.name = std::move(name);
    map.file = std::move(file);
    return std::visit([&](const auto& source) { return fillMesh(source, map, monitor); }, map.file.surface).map([&] {
        return std::move(map);
    });
}

Result<LoadedMap> loadMapText(const std::string& name, std::string_view text, const fs::path& folder,
                              const ImportOptions& options) {
    Warnings warnings;
    auto loaded = parseMapFile(text, folder, warnings).and_then([&](MapFile file) {
        return loadWith(name, std::move(file), options);
    });
    if (!loaded) {
        return failure(name, loaded.error());
    }
    loaded->warnings.insert(loaded->warnings.begin(), warnings.begin(), warnings.end());
    return loaded;
}

Result<LoadedMap> loadMap(const fs::path& path, const ImportOptions& options) {
    if (hasEnding(path, ".json") && !hasEnding(path, bakedFileEnding)) {
        const auto text = readTextFile(path);
        if (!text) {
            return failure(text.error().message);
        }
        if (!isTiledFile(path) || !isTiledJson(*text)) {
            const auto load = [&](const fs::path& folder) {
                return loadMapText(path.string(), *text, folder, options);
            };
            return readFromItsFolder(path, load).map([&](LoadedMap map) {
                map.inputs.push_back(absolutePath(path));
                return map;
            });
        }
    }
    return loadBareSurface(path, options);
}

LoadedMap withoutMeshTuning(LoadedMap map) {
    if (!map.meshTuning.empty()) {
        map.warnings.emplace_back("the costs, locks, links and obstacles that this export carries are not used, "
                                  "because it is read with other import settings");
    }
    return map;
}

Result<> validateAgents(const World& world, const MapFile& map) {
    for (const auto& [name, agent] : map.agents) {
        if (const auto filter = QueryFilter::create(internalsOf(world), agent); !filter) {
            return failure("agent " + quote(name), filter.error());
        }
    }
    return {};
}

Result<World> buildWorld(LoadedMap& map, TaskMonitor* monitor, bool hasGraph) {
    auto world = WorldState::buildWorld(map.mesh, worldContentsOf(map.file), {0, monitor}, hasGraph);
    if (!world) {
        return failure(map.name, world.error());
    }
    if (const auto valid = validateAgents(*world, map.file); !valid) {
        return failure(map.name, valid.error());
    }
    warnOfOffMeshObjects(*world, map.warnings);
    return world;
}

} // namespace sightline
