// Reading a world back through the C API.
#include "bindings/c/handles.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

namespace {

template <class Item>
const Item& withId(const std::vector<Item>& items, const std::string& kind, const char* id) {
    const auto found = std::ranges::find(items, given(id, "id"), &Item::id);
    if (found == items.end()) {
        throw Refusal(SIGHTLINE_NOT_FOUND, "there is no " + kind + " \"" + id + '"');
    }
    return *found;
}

template <class Item>
sightline_area areaOf(const Item& item, std::vector<sightline_vec2>& outline) {
    const Area& area = item.area;
    outline.resize(area.outline.size());
    std::ranges::transform(area.outline, outline.begin(), [](Vec2 corner) { return toC(corner); });
    const HeightRange range = area.yRange.value_or(HeightRange{-infinity, infinity});
    return {0,    item.id.c_str(), outline.data(), outline.size(), area.y, area.reach, range.low, range.high, "", true,
            false};
}

const World& worldBehind(const sightline_world* world) {
    return given(world, "world")->shared->world;
}

} // namespace

bool sightline_world_summary(const sightline_world* world, sightline_summary* summary, sightline_error* error) {
    return succeeds(error, [&] {
        const WorldSummary own = worldBehind(world).summary();
        fill(summary, "summary", {0, own.faces, own.area, own.islands, own.nodes, own.edges, own.isGraphBounded});
    });
}

size_t sightline_world_floor_heights(const sightline_world* world, double x, double z, double* heights, size_t capacity,
                                     sightline_error* error) {
    return guarded<size_t>(error, 0, [&] {
        const std::vector<double> all = worldBehind(world).floorHeights({x, z});
        std::ranges::copy(std::span(all).first(std::min(capacity, all.size())),
                          given(heights, capacity, "heights").begin());
        return all.size();
    });
}

const char* sightline_world_name(const sightline_world* world, int32_t list, size_t index) {
    if (world == nullptr) {
        return nullptr;
    }
    const MapContents& contents = world->shared->world.contents();
    const auto idIn = [&](const auto& items) { return index < items.size() ? items[index].id.c_str() : nullptr; };
    switch (list) {
    case SIGHTLINE_OBSTACLES:
        return idIn(contents.obstacles);
    case SIGHTLINE_ZONES:
        return idIn(contents.zones);
    case SIGHTLINE_LINKS:
        return idIn(contents.links);
    case SIGHTLINE_SUB_GRAPHS:
        return idIn(contents.subGraphs);
    case SIGHTLINE_REGIONS:
        return index < contents.regions.size()
                   ? std::next(contents.regions.begin(), static_cast<std::ptrdiff_t>(index))->first.c_str()
                   : nullptr;
    case SIGHTLINE_COMPONENTS:
        return index < contents.costComponents.size() ? contents.costComponents[index].c_str() : nullptr;
    default:
        return nullptr;
    }
}

bool sightline_world_get_area(sightline_world* world, int32_t list, const char* id, sightline_area* area,
                              sightline_error* error) {
    return succeeds(error, [&] {
        const MapContents& contents = worldBehind(world).contents();
        sightline_area own{};
        if (list == SIGHTLINE_OBSTACLES) {
            const Obstacle& obstacle = withId(contents.obstacles, "obstacle", id);
            own = areaOf(obstacle, world->scratch.outline);
            own.enabled = obstacle.enabled;
            own.isHole = obstacle.isHole;
        } else if (list == SIGHTLINE_ZONES) {
            const Zone& zone = withId(contents.zones, "zone", id);
            own = areaOf(zone, world->scratch.outline);
            own.region = zone.region.c_str();
        } else if (list == SIGHTLINE_SUB_GRAPHS) {
            own = areaOf(withId(contents.subGraphs, "sub-graph", id), world->scratch.outline);
        } else {
            throw Refusal(SIGHTLINE_INVALID_INPUT, "only obstacles, zones and sub-graphs have areas");
        }
        fill(area, "area", own);
    });
}

bool sightline_world_get_link(sightline_world* world, const char* id, sightline_link* link, sightline_error* error) {
    return succeeds(error, [&] {
        const Link& own = withId(worldBehind(world).contents().links, "link", id);
        fill(link, "link",
             {0, own.id.c_str(), toC(own.from), toC(own.to), toC(own.costs, world->scratch.costs),
              toC(own.requirements, world->scratch.requirements), own.maxRadius.value_or(infinity), own.oneWay,
              own.enabled});
    });
}

bool sightline_world_get_region(sightline_world* world, const char* name, sightline_region* region,
                                sightline_error* error) {
    return succeeds(error, [&] {
        const auto& regions = worldBehind(world).contents().regions;
        const auto found = regions.find(given(name, "name"));
        if (found == regions.end()) {
            throw Refusal(SIGHTLINE_NOT_FOUND, std::string("there is no region \"") + name + '"');
        }
        fill(region, "region",
             {0, toC(found->second.costs, world->scratch.costs),
              toC(found->second.requirements, world->scratch.requirements)});
    });
}

bool sightline_world_get_surface(sightline_world* world, sightline_mesh* mesh, sightline_error* error) {
    return succeeds(error, [&] {
        WorldScratch& scratch = given(world, "world")->scratch = {};
        scratch.mesh = worldBehind(world).surface();
        for (const MeshFace& face : scratch.mesh.faces) {
            const Footing footing = face.footing.value_or(Footing{});
            std::ranges::copy(face.vertices, std::back_inserter(scratch.corners));
            scratch.regions.push_back(face.region.value_or(SIGHTLINE_OPEN_GROUND));
            scratch.footings.push_back({footing.headroom, footing.slope, footing.step});
        }
        fill(mesh, "mesh",
             {0, toC(scratch.mesh.vertices, scratch.vertices), scratch.mesh.vertices.size(), scratch.corners.data(),
              scratch.mesh.faces.size(), nullptr, scratch.regions.data(), scratch.footings.data(),
              toC(scratch.mesh.regionNames, scratch.regionNames), scratch.mesh.regionNames.size(),
              scratch.mesh.isWelded});
    });
}
