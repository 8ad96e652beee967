#include "formats/loader.hpp"

#include "formats/files.hpp"
#include "formats/grid_reader.hpp"
#include "formats/obj_reader.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "search/tariff.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

/// As short as it can be from the working folder, which is how the user most likely typed it.
std::string shownName(const fs::path& path) {
    const fs::path relative = path.lexically_relative(absolutePath("."));
    return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

void readMaterialColours(const fs::path& objPath, const std::string& statement, LoadedMap& map) {
    std::error_code ignored;
    const bool isOneName = fs::exists(objPath.parent_path() / statement, ignored);
    std::size_t found = 0;
    for (const std::string_view name : isOneName ? std::vector<std::string_view>{statement} : words(statement)) {
        const fs::path path = objPath.parent_path() / name;
        if (const auto text = fs::is_regular_file(path, ignored) ? readTextFile(path) : failure("")) {
            map.materialColours.merge(parseMaterialColours(*text));
            ++found;
        }
    }
    if (found == 0) {
        map.warnings.push_back("the material file " + quote(statement) +
                               " cannot be read, so its colours are not used");
    }
}

Result<Mesh> parseMesh(const fs::path& path, const std::string& text, LoadedMap& map) {
    if (hasEnding(path, ".map")) {
        return parseMovingAiMap(text).and_then(meshOfGrid);
    }
    return parseObj(text, map.file.contents.regions).map([&](ObjModel model) {
        for (const std::string& statement : model.materialFiles) {
            readMaterialColours(path, statement, map);
        }
        return std::move(model.mesh);
    });
}

void transform(Mesh& mesh, const MeshSource& source) {
    // Dividing by 100 is exact where multiplying by 0.01 is not, and keeps the mesh flush with the map's outlines.
    const double divisor = std::round(1 / source.scale);
    const bool divides = divisor > 1 && 1 / divisor == source.scale;
    const auto scaled = [&](double value) { return divides ? value / divisor : value * source.scale; };
    for (Vec3& vertex : mesh.vertices) {
        const Vec3 upright = source.up == UpAxis::Z ? Vec3{vertex.x, vertex.z, -vertex.y} : vertex;
        vertex = {scaled(upright.x), scaled(upright.y), scaled(upright.z)};
    }
}

/// Errors name the mesh's file.
Result<Mesh> meshOf(const MeshSource& source, LoadedMap& map) {
    const std::string name = shownName(source.path);
    if (!hasEnding(source.path, ".obj") && !hasEnding(source.path, ".map")) {
        return failure(name + ": this is not a kind of file that Sightline reads: .sightline.json, .obj or .map");
    }
    if (!std::isfinite(source.scale) || source.scale <= 0) {
        return failure(name + ": the scale is " + toText(source.scale) + ", but must be above 0");
    }
    return readTextFile(name).and_then([&](const std::string& text) -> Result<Mesh> {
        auto mesh = parseMesh(source.path, text, map);
        if (!mesh) {
            return failure(name, mesh.error());
        }
        transform(*mesh, source);
        return mesh;
    });
}

Result<Mesh> meshOf(const std::vector<FloorPolygon>& polygons, const LoadedMap& /*map*/) {
    Mesh mesh;
    for (const FloorPolygon& polygon : polygons) {
        MeshFace& face = mesh.faces.emplace_back();
        for (const Vec3 point : polygon.points) {
            face.vertices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(point);
        }
        if (!polygon.region.empty()) {
            const auto known = std::ranges::find(mesh.regionNames, polygon.region);
            face.region = static_cast<std::uint32_t>(known - mesh.regionNames.begin());
            if (known == mesh.regionNames.end()) {
                mesh.regionNames.push_back(polygon.region);
            }
        }
    }
    return mesh;
}

Result<Mesh> meshOf(const GridSource& grid, const LoadedMap& /*map*/) {
    return meshOfGrid(grid);
}

Result<LoadedMap> withMesh(LoadedMap map, const ImportOptions& options) {
    map.file.contents.maxSlope = options.maxSlope.value_or(map.file.contents.maxSlope);
    if (auto* source = std::get_if<MeshSource>(&map.file.surface)) {
        source->up = options.up.value_or(source->up);
        source->scale = options.scale.value_or(source->scale);
    } else if (options.up || options.scale) {
        return failure("--up and --scale apply to a mesh, but this map holds its own surface");
    }
    return std::visit([&](const auto& source) { return meshOf(source, map); }, map.file.surface).map([&](Mesh mesh) {
        map.mesh = std::move(mesh);
        return std::move(map);
    });
}

void warnOfStrays(const WorldState& world, Warnings& warnings) {
    for (const auto& [id, footprint] : world.obstacleIds()) {
        if (world.terrain().obstacles()[footprint].faces.empty()) {
            warnings.push_back("obstacle " + quote(id) + " lies off the surface");
        }
    }
    for (const auto& [id, footprint] : world.zoneIds()) {
        if (world.terrain().zones()[footprint].faces.empty()) {
            warnings.push_back("zone " + quote(id) + " lies off the surface");
        }
    }
    for (const auto& [id, link] : world.linkIds()) {
        if (const auto& [from, to] = world.layout().links[link].ends; !from || !to) {
            warnings.push_back("link " + quote(id) + " has an end off the surface, so no route can take it");
        }
    }
}

} // namespace

bool isMapFileName(const fs::path& path) {
    return hasEnding(path, mapFileEnding) || hasEnding(path, ".obj") || hasEnding(path, ".map");
}

Result<LoadedMap> loadMapText(const std::string& name, std::string_view text, const fs::path& folder,
                              const ImportOptions& options) {
    LoadedMap map;
    map.name = name;
    auto loaded = parseMapFile(text, folder, map.warnings).and_then([&](MapFile file) {
        map.file = std::move(file);
        return withMesh(std::move(map), options);
    });
    return loaded ? std::move(loaded) : failure(name, loaded.error());
}

Result<LoadedMap> loadMap(const fs::path& path, const ImportOptions& options) {
    if (hasEnding(path, ".json")) {
        return readTextFile(path).and_then([&](const std::string& text) {
            return loadMapText(path.string(), text, absolutePath(path).parent_path(), options);
        });
    }
    LoadedMap map;
    map.name = path.string();
    map.file.surface = MeshSource{absolutePath(path)};
    return withMesh(std::move(map), options);
}

Result<> validateAgents(const World& world, const MapFile& map) {
    for (const auto& [name, agent] : map.agents) {
        if (const auto tariff = Tariff::create(world.state(), agent); !tariff) {
            return failure("agent " + quote(name), tariff.error());
        }
    }
    return {};
}

Result<World> buildWorld(LoadedMap& map) {
    auto world = World::build(map.mesh, map.file.contents);
    if (!world) {
        return failure(map.name, world.error());
    }
    if (const auto valid = validateAgents(*world, map.file); !valid) {
        return failure(map.name, valid.error());
    }
    warnOfStrays(world->state(), map.warnings);
    return world;
}

} // namespace sightline
