#include "bindings/c/handles.hpp"
#include "graph/world_state.hpp"

#include <algorithm>

using namespace sightline;
using namespace sightline::c_api;

namespace {

World& worldOf(sightline_world* world) {
    return given(world, "world")->shared->world;
}

/// Calls `change(state)`, and then updates the graph unless a batch is open.
template <class Change>
bool edit(sightline_world* world, sightline_error* error, const Change& change) {
    return succeeds(error, [&] {
        WorldState& state = WorldState::of(worldOf(world));
        orThrow(change(state));
        if (!world->shared->isBatchOpen) {
            state.commit();
        }
    });
}

/// The object that has this id, or else a new one.
template <class Item>
Item existingOrNew(const std::vector<Item>& items, const std::string& id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) {
        return Item{.id = id};
    }
    return *found;
}

void reshape(Area& area, const sightline_vec2* outline, size_t count, double y) {
    // If the new height is outside the object's range of heights, the range moves with it. Otherwise the object would
    // no longer cover the floor that it was put on.
    if (area.yRange && (y < area.yRange->low || y > area.yRange->high)) {
        area.yRange = HeightRange{area.yRange->low + (y - area.y), area.yRange->high + (y - area.y)};
    }
    area.y = y;
    area.outline.clear();
    area.outline.reserve(count);
    for (const sightline_vec2 corner : given(outline, count, "outline")) {
        area.outline.push_back({corner.x, corner.z});
    }
}

template <class Item>
Item switched(const std::vector<Item>& items, const std::string& kind, const std::string& id, bool enabled) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) {
        throw Refusal(SIGHTLINE_NOT_FOUND, "there is no " + kind + " \"" + id + '"');
    }
    Item item = *found;
    item.enabled = enabled;
    return item;
}

} // namespace

sightline_world* sightline_world_build(const sightline_map* map, sightline_error* error) {
    return sightline_world_build_on(map, 0, error);
}

sightline_world* sightline_world_build_on(const sightline_map* map, uint32_t threads, sightline_error* error) {
    return created<sightline_world>(error, [&] {
        const MapData& data = given(map, "map")->data;
        return sightline_world{std::make_shared<SharedWorld>(orThrow(World::build(data.mesh, data.contents, threads)))};
    });
}

bool sightline_world_set_obstacle(sightline_world* world, const char* id, const sightline_vec2* outline,
                                  size_t cornerCount, double y, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        Obstacle obstacle = existingOrNew(edited.contents().obstacles, given(id, "id"));
        reshape(obstacle.area, outline, cornerCount, y);
        return edited.set(obstacle);
    });
}

bool sightline_world_set_zone(sightline_world* world, const char* id, const char* region, const sightline_vec2* outline,
                              size_t cornerCount, double y, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        Zone zone = existingOrNew(edited.contents().zones, given(id, "id"));
        zone.region = given(region, "region");
        reshape(zone.area, outline, cornerCount, y);
        return edited.set(zone);
    });
}

bool sightline_world_set_link(sightline_world* world, const char* id, sightline_vec3 from, sightline_vec3 to,
                              double cost, bool oneWay, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        Link link = existingOrNew(edited.contents().links, given(id, "id"));
        link.from = toVec3(from);
        link.to = toVec3(to);
        link.costs[edited.costs().components().front()] = cost;
        link.oneWay = oneWay;
        return edited.set(link);
    });
}

bool sightline_world_put_obstacle(sightline_world* world, const sightline_area* obstacle, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.set(toObstacle(obstacle)); });
}

bool sightline_world_put_zone(sightline_world* world, const sightline_area* zone, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.set(toZone(zone)); });
}

bool sightline_world_put_link(sightline_world* world, const sightline_link* link, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.set(toLink(link)); });
}

bool sightline_world_set_region_costs(sightline_world* world, const char* region, const sightline_named_value* costs,
                                      size_t count, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        return edited.setRegionCosts(given(region, "region"), toNamedValues({costs, count}, "costs"));
    });
}

bool sightline_world_edit(sightline_world* world, const sightline_edits* edits, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        const sightline_edits& own = definition(edits, "edits");
        WorldEdits all{.removedObstacles = toTexts(own.removedObstacles, own.removedObstacleCount, "removedObstacles"),
                       .removedZones = toTexts(own.removedZones, own.removedZoneCount, "removedZones"),
                       .removedLinks = toTexts(own.removedLinks, own.removedLinkCount, "removedLinks")};
        std::ranges::transform(given(own.obstacles, own.obstacleCount, "obstacles"), std::back_inserter(all.obstacles),
                               toObstacle);
        std::ranges::transform(given(own.zones, own.zoneCount, "zones"), std::back_inserter(all.zones), toZone);
        std::ranges::transform(given(own.links, own.linkCount, "links"), std::back_inserter(all.links), toLink);
        return edited.apply(all);
    });
}

bool sightline_world_enable_obstacle(sightline_world* world, const char* id, bool enabled, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        return edited.set(switched(edited.contents().obstacles, "obstacle", given(id, "id"), enabled));
    });
}

bool sightline_world_enable_link(sightline_world* world, const char* id, bool enabled, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) {
        return edited.set(switched(edited.contents().links, "link", given(id, "id"), enabled));
    });
}

bool sightline_world_remove_obstacle(sightline_world* world, const char* id, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.removeObstacle(given(id, "id")); });
}

bool sightline_world_remove_zone(sightline_world* world, const char* id, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.removeZone(given(id, "id")); });
}

bool sightline_world_remove_link(sightline_world* world, const char* id, sightline_error* error) {
    return edit(world, error, [&](WorldState& edited) { return edited.removeLink(given(id, "id")); });
}

bool sightline_world_begin_edits(sightline_world* world, sightline_error* error) {
    return succeeds(error, [&] {
        given(world, "world")->shared->requireSearchable();
        world->shared->isBatchOpen = true;
    });
}

bool sightline_world_end_edits(sightline_world* world, sightline_error* error) {
    return edit(world, error, [&](const WorldState&) -> Result<> {
        if (!std::exchange(world->shared->isBatchOpen, false)) {
            return failure("no batch of edits has been begun", ErrorCode::WrongState);
        }
        return {};
    });
}

bool sightline_world_prepare(sightline_world* world, const sightline_agent* agent, sightline_error* error) {
    return sightline_world_prepare_on(world, agent, 0, error);
}

bool sightline_world_prepare_on(sightline_world* world, const sightline_agent* agent, uint32_t threads,
                                sightline_error* error) {
    return succeeds(error, [&] {
        given(world, "world")->shared->requireSearchable();
        orThrow(worldOf(world).prepare(given(agent, "agent")->profile, threads));
    });
}

#if SIGHTLINE_HAS_FORMATS
bool sightline_world_start_recording(sightline_world* world, sightline_error* error) {
    return succeeds(error,
                    [&] { given(world, "world")->shared->recorder = std::make_shared<Recorder>(worldOf(world)); });
}

bool sightline_world_save_recording(sightline_world* world, const char* path, sightline_error* error) {
    return succeeds(error, [&] {
        std::shared_ptr<Recorder>& recorder = given(world, "world")->shared->recorder;
        if (!recorder) {
            throw Refusal(SIGHTLINE_WRONG_STATE, "the world is not being recorded");
        }
        orThrow(recorder->save(given(path, "path")), SIGHTLINE_FILE_ERROR);
        recorder.reset();
    });
}

#else

bool sightline_world_start_recording(sightline_world*, sightline_error* error) {
    report(error, SIGHTLINE_UNSUPPORTED, withoutFormats);
    return false;
}

bool sightline_world_save_recording(sightline_world* world, const char*, sightline_error* error) {
    return sightline_world_start_recording(world, error);
}

#endif

void sightline_world_destroy(sightline_world* world) {
    delete world;
}
