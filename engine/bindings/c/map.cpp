#include "bindings/c/handles.hpp"
#include "surface/surface_builder.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

namespace {

Mesh toMesh(const sightline_mesh& from) {
    if (std::max(from.vertexCount, from.faceCount) > maxMeshItems) {
        throw Refusal(SIGHTLINE_INVALID_INPUT, tooManyMeshItems());
    }
    Mesh mesh{.regionNames = toTexts(from.regionNames, from.regionCount, "regionNames"), .isWelded = from.isWelded};
    mesh.vertices.reserve(from.vertexCount);
    std::ranges::transform(given(from.vertices, from.vertexCount, "vertices"), std::back_inserter(mesh.vertices),
                           toVec3);
    mesh.faces.resize(from.faceCount);
    const uint32_t* corners = from.corners;
    for (size_t i = 0; i < from.faceCount; ++i) {
        MeshFace& face = mesh.faces[i];
        const std::span<const uint32_t> own =
            given(corners, from.cornerCounts != nullptr ? from.cornerCounts[i] : 3, "corners");
        face.vertices.assign(own.begin(), own.end());
        corners += own.size();
        if (from.regions != nullptr && from.regions[i] != SIGHTLINE_OPEN_GROUND) {
            face.region = from.regions[i];
        }
        if (from.footings != nullptr) {
            face.footing = {from.footings[i].headroom, from.footings[i].slope, from.footings[i].step};
        }
    }
    return mesh;
}

MapContents& contentsOf(sightline_map* map) {
    return given(map, "map")->data.contents;
}

} // namespace

sightline_map* sightline_map_create(const sightline_vec3* vertices, size_t vertexCount, const uint32_t* corners,
                                    size_t triangleCount, sightline_error* error) {
    sightline_mesh mesh = sightline_default_mesh();
    mesh.vertices = vertices;
    mesh.vertexCount = vertexCount;
    mesh.corners = corners;
    mesh.faceCount = triangleCount;
    return sightline_map_from_mesh(&mesh, error);
}

sightline_map* sightline_map_from_mesh(const sightline_mesh* mesh, sightline_error* error) {
    return created<sightline_map>(error, [&] { return sightline_map{{toMesh(definition(mesh, "mesh")), {}, {}, {}}}; });
}

sightline_map* sightline_map_read([[maybe_unused]] const char* path, sightline_error* error) {
    return created<sightline_map>(error, [&]() -> sightline_map {
#if SIGHTLINE_HAS_FORMATS
        return {orThrow(readMap(given(path, "path")), SIGHTLINE_FILE_ERROR)};
#else
        throw Refusal(SIGHTLINE_UNSUPPORTED, withoutFormats);
#endif
    });
}

const char* sightline_map_warning(const sightline_map* map, size_t index) {
    if (map == nullptr || index >= map->data.warnings.size()) {
        return nullptr;
    }
    return map->data.warnings[index].c_str();
}

bool sightline_map_set_cost(sightline_map* map, const char* region, const char* component, double cost,
                            sightline_error* error) {
    return succeeds(error, [&] {
        MapContents& contents = given(map, "map")->data.contents;
        const std::string name = given(component, "component");
        contents.regions[given(region, "region")].costs[name] = cost;
        if (std::ranges::find(contents.costComponents, name) == contents.costComponents.end()) {
            contents.costComponents.push_back(name);
        }
    });
}

bool sightline_map_set_requirement(sightline_map* map, const char* region, const char* access, double level,
                                   sightline_error* error) {
    return succeeds(error, [&] {
        const std::string kind = given(access, "access");
        given(map, "map")->data.contents.regions[given(region, "region")].requirements[kind] = level;
    });
}

bool sightline_map_set_region(sightline_map* map, size_t firstFace, size_t faceCount, const char* region,
                              sightline_error* error) {
    return succeeds(error, [&] {
        Mesh& mesh = given(map, "map")->data.mesh;
        const std::string name = given(region, "region");
        if (!map->data.contents.regions.contains(name)) {
            throw Refusal(SIGHTLINE_NOT_FOUND, "the region \"" + name + "\" has not been given a cost");
        }
        if (firstFace > mesh.faces.size() || faceCount > mesh.faces.size() - firstFace) {
            throw Refusal(SIGHTLINE_INVALID_INPUT, "the map has only " + std::to_string(mesh.faces.size()) + " faces");
        }
        const auto index = static_cast<uint32_t>(std::ranges::find(mesh.regionNames, name) - mesh.regionNames.begin());
        if (index == mesh.regionNames.size()) {
            mesh.regionNames.push_back(name);
        }
        for (MeshFace& face : std::span(mesh.faces).subspan(firstFace, faceCount)) {
            face.region = index;
        }
    });
}

const char* sightline_map_agent_name(const sightline_map* map, size_t index) {
    if (map == nullptr || index >= map->data.agents.size()) {
        return nullptr;
    }
    return std::next(map->data.agents.begin(), static_cast<std::ptrdiff_t>(index))->first.c_str();
}

bool sightline_map_get_settings(const sightline_map* map, sightline_settings* settings, sightline_error* error) {
    return succeeds(error, [&] {
        const MapContents& own = given(map, "map")->data.contents;
        fill(settings, "settings",
             {0, own.maxSlope, own.weldDistance, own.erodedBy, own.graph.borderSpacing.value_or(0),
              own.graph.interiorSpacing.value_or(0), own.graph.textbook, own.graph.full});
    });
}

bool sightline_map_set_settings(sightline_map* map, const sightline_settings* settings, sightline_error* error) {
    return succeeds(error, [&] {
        MapContents& contents = contentsOf(map);
        const sightline_settings& own = definition(settings, "settings");
        const auto spacing = [](double value) { return value == 0 ? std::nullopt : std::optional(value); };
        contents.maxSlope = own.maxSlope;
        contents.weldDistance = own.weldDistance;
        contents.erodedBy = own.erodedBy;
        contents.graph = {own.textbook, spacing(own.borderSpacing), spacing(own.interiorSpacing), own.full};
    });
}

bool sightline_map_set_components(sightline_map* map, const char* const* names, size_t count, sightline_error* error) {
    return succeeds(error, [&] { contentsOf(map).costComponents = toTexts(names, count, "names"); });
}

bool sightline_map_add_obstacle(sightline_map* map, const sightline_area* obstacle, sightline_error* error) {
    return succeeds(error, [&] { contentsOf(map).obstacles.push_back(toObstacle(obstacle)); });
}

bool sightline_map_add_zone(sightline_map* map, const sightline_area* zone, sightline_error* error) {
    return succeeds(error, [&] { contentsOf(map).zones.push_back(toZone(zone)); });
}

bool sightline_map_add_link(sightline_map* map, const sightline_link* link, sightline_error* error) {
    return succeeds(error, [&] { contentsOf(map).links.push_back(toLink(link)); });
}

bool sightline_map_add_sub_graph(sightline_map* map, const sightline_area* subGraph, sightline_error* error) {
    return succeeds(error, [&] { contentsOf(map).subGraphs.push_back(toSubGraph(subGraph)); });
}

void sightline_map_destroy(sightline_map* map) {
    delete map;
}
