#include "bake/bake.hpp"
#include "bake/islands.hpp"
#include "formats/grid/grid_reader.hpp"
#include "formats/map/baked_file.hpp"
#include "formats/map/loader.hpp"
#include "formats/mesh/mesh_formats.hpp"
#include "formats/mesh/obj_reader.hpp"
#include "formats/replay/replay_script.hpp"
#include "formats/text.hpp"
#include "fuzz_targets/targets.hpp"
#include "live/protocol.hpp"
#include "script/world_edits.hpp"
#include "support/scenes.hpp"

namespace sightline::test {
namespace {

/// Where the files that an input names are looked for.
constexpr std::string_view nowhere = "/nonexistent";

/// Whatever is read must also build and be searched. Large maps would only slow the fuzzer down.
void buildAndSearch(const Mesh& mesh, const MapContents& contents, const Query& query) {
    const bool isFine = contents.graph.borderSpacing || contents.graph.interiorSpacing;
    if (mesh.vertices.empty() || mesh.faces.size() > 300 || isFine) {
        return;
    }
    if (const auto world = World::build(mesh, contents, 1)) {
        if (auto search = Search::begin(*world, query)) {
            const bool isFound = search->advance() == Status::Found;
            if (isFound ? search->route().points.empty() : search->reason().empty()) {
                throw std::logic_error("there is neither a route nor a reason");
            }
        }
    }
}

void buildAndSearch(const Mesh& mesh, const MapContents& contents = {}) {
    for (const double radius : {0.0, 0.25}) {
        if (!mesh.vertices.empty()) {
            buildAndSearch(mesh, contents, {mesh.vertices.front(), mesh.vertices.back(), {radius}, 2});
        }
    }
}

void fuzzMap(const std::string& text) {
    Warnings warnings;
    const auto map = parseMapFile(text, nowhere, warnings);
    if (!map) {
        return;
    }
    const std::string saved = mapFileText(*map, nowhere);
    const auto again = parseMapFile(saved, nowhere, warnings);
    if (!again || mapFileText(*again, nowhere) != saved) {
        throw std::logic_error("the map does not survive saving: " + (again ? saved : again.error().message));
    }
    if (!std::holds_alternative<MeshSource>(map->surface)) {
        const Trip trip = map->trip.value_or(Trip{});
        if (const auto loaded = loadSurface("map", *map)) {
            buildAndSearch(loaded->mesh, worldContentsOf(*map), {trip.from, trip.to, agentOf(*map, trip), 2});
        }
    }
}

void fuzzLevel(const std::string& text) {
    const std::vector<Body> bodies{BakeSettings{}.body(), {0.5, 0.1, 20}};
    const auto baked = parseObj(text, {}).and_then([&](const ObjModel& model) { return bake(model.mesh, {}, bodies); });
    if (baked) {
        buildAndSearch(baked->mesh, {.bodies = bodies});
    }
}

void fuzzBaked(const std::string& text) {
    if (auto baked = parseBakedFile(text)) {
        chooseIslands(baked->mesh, {}, {}, baked->report);
        buildAndSearch(baked->mesh, {.bodies = {BakeSettings{}.body()}});
    }
}

void fuzzObj(const std::string& text) {
    if (const auto model = parseObj(text, {})) {
        buildAndSearch(model->mesh);
    }
    parseMaterials(text);
}

void fuzzGltf(const std::string& bytes) {
    if (const auto model = parseGltf(bytes, nowhere, {})) {
        buildAndSearch(model->mesh);
    }
}

void fuzzMovingAi(const std::string& text) {
    if (const auto mesh = parseMovingAiMap(text).and_then(meshOfGrid)) {
        buildAndSearch(*mesh);
    }
}

void fuzzTiled(const std::string& text) {
    Warnings warnings;
    if (const auto map = parseTileMap(text, nowhere, warnings)) {
        for (const bool isExact : {false, true}) {
            MeshSource source;
            source.hasExactShapes = isExact;
            buildAndSearch(surfaceOfTiles(*map, source, MapContents{}.weldDistance).value_or(TileSurface{}).mesh);
        }
    }
}

void fuzzQueries(const std::string& text) {
    std::ignore = parsePoint(text);
    for (const QueryRow& row : parseQueries(text).value_or(std::vector<QueryRow>{})) {
        if (!std::isfinite(row.from.plan.x) || !std::isfinite(row.to.plan.z)) {
            throw std::logic_error("a point is not finite");
        }
    }
}

void fuzzReplay(const std::string& text) {
    Warnings warnings;
    if (const auto script = parseReplayScript(text, warnings)) {
        const std::string saved = replayScriptText(*script);
        if (parseReplayScript(saved, warnings).map(replayScriptText) != saved) {
            throw std::logic_error("the script does not survive saving: " + saved);
        }
    }
}

/// Each line is given to both sides of the live link. The game's greeting and edits must also build and apply.
void fuzzLive(const std::string& bytes) {
    std::optional<World> world;
    for (const std::string_view line : split(bytes, '\n')) {
        std::ignore = live::readEditorGreeting(line);
        if (const auto greeting = live::readGameGreeting(line)) {
            buildAndSearch(greeting->mesh, greeting->contents, {{1, 0, 1}, {9, 0, 9}, {0.3}});
            world.emplace(build(squareFloor(10, 1), {}));
        }
        if (const auto operation = live::readGameLine(line)) {
            const std::string sent = live::lineOf(*operation);
            if (!live::readGameLine(sent)) {
                throw std::logic_error("the operation does not survive sending: " + sent);
            }
        }
        if (const auto edit = live::readEditorLine(line); edit && world) {
            std::ignore = applyEdit(*world, *edit);
        }
    }
}

template <FuzzTarget ReadText>
void decoded(const std::string& bytes) {
    if (const auto text = decodeText(bytes)) {
        ReadText(*text);
    }
}

} // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets() {
    static const std::map<std::string, FuzzTarget> targets{{"map", decoded<fuzzMap>},
                                                           {"obj", decoded<fuzzObj>},
                                                           {"gltf", fuzzGltf},
                                                           {"level", decoded<fuzzLevel>},
                                                           {"baked", decoded<fuzzBaked>},
                                                           {"movingai", decoded<fuzzMovingAi>},
                                                           {"tiled", decoded<fuzzTiled>},
                                                           {"queries", decoded<fuzzQueries>},
                                                           {"replay", decoded<fuzzReplay>},
                                                           {"edits", fuzzEdits},
                                                           {"live", fuzzLive}};
    return targets;
}

} // namespace sightline::test
