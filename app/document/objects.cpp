#include "document/objects.hpp"

#include "document/world_edits.hpp"

namespace sightline {
namespace {

template <class Contents, class Visit>
auto visitList(Contents& contents, ObjectKind kind, const Visit& visit) {
    switch (kind) {
    case ObjectKind::Obstacle:
        return visit(contents.obstacles);
    case ObjectKind::Zone:
        return visit(contents.zones);
    case ObjectKind::Link:
        return visit(contents.links);
    default:
        return visit(contents.subGraphs);
    }
}

template <class AreaType, class Contents>
AreaType* findArea(Contents& contents, const ObjectRef& object) {
    return visitList(contents, object.kind, [&](auto& items) -> AreaType* {
        if constexpr (requires { items.front().area; }) {
            auto* item = findById(items, object.id);
            return item != nullptr ? &item->area : nullptr;
        }
        return nullptr;
    });
}

std::string ownerKeyOf(const ObjectRef& object) {
    return ownerKey(std::array{"obstacles", "zones", "links", "sub_graphs"}[static_cast<std::size_t>(object.kind)],
                    object.id);
}

/// With no new key, the entry is dropped.
template <class Value>
void rekey(std::map<std::string, Value>& values, const std::string& from, const std::optional<std::string>& to) {
    if (auto entry = values.extract(from); entry && to) {
        values[*to] = std::move(entry.mapped());
    }
}

/// Moves what the map holds about an object outside the object itself.
void rekeyAttachments(MapFile& map, const ObjectRef& object, const std::optional<std::string>& id) {
    rekey(map.unknownKeys, ownerKeyOf(object), id ? std::optional(ownerKeyOf({object.kind, *id})) : std::nullopt);
    if (object.kind == ObjectKind::Obstacle) {
        rekey(map.looks.obstacleColours, object.id, id);
        rekey(map.looks.obstacleHeights, object.id, id);
    }
}

} // namespace

std::string_view nameOf(ObjectKind kind) {
    return std::array{"obstacle", "zone", "link", "sub-graph"}[static_cast<std::size_t>(kind)];
}

std::vector<ObjectRef> objectsOf(const MapContents& contents) {
    std::vector<ObjectRef> objects;
    for (const ObjectKind kind : {ObjectKind::Link, ObjectKind::Zone, ObjectKind::SubGraph, ObjectKind::Obstacle}) {
        visitList(contents, kind, [&](const auto& items) {
            for (const auto& item : items) {
                objects.push_back({kind, item.id});
            }
        });
    }
    return objects;
}

bool exists(const MapContents& contents, const ObjectRef& object) {
    return visitList(contents, object.kind, [&](const auto& items) { return findById(items, object.id) != nullptr; });
}

const Area* areaOf(const MapContents& contents, const ObjectRef& object) {
    return findArea<const Area>(contents, object);
}

Area* areaOf(MapContents& contents, const ObjectRef& object) {
    return findArea<Area>(contents, object);
}

ObjectRef unusedName(const MapContents& contents, ObjectKind kind) {
    const std::string stem(kind == ObjectKind::Obstacle ? "box" : nameOf(kind));
    for (std::size_t number = 1;; ++number) {
        if (ObjectRef object{kind, stem + ' ' + std::to_string(number)}; !exists(contents, object)) {
            return object;
        }
    }
}

void remove(MapFile& map, const ObjectRef& object) {
    visitList(map.contents, object.kind,
              [&](auto& items) { std::erase_if(items, [&](const auto& item) { return item.id == object.id; }); });
    rekeyAttachments(map, object, std::nullopt);
}

bool rename(MapFile& map, const ObjectRef& object, const std::string& id) {
    if (id.empty() || exists(map.contents, {object.kind, id}) || !exists(map.contents, object)) {
        return false;
    }
    visitList(map.contents, object.kind, [&](auto& items) { findById(items, object.id)->id = id; });
    rekeyAttachments(map, object, id);
    return true;
}

void chooseAgent(MapFile& map, const std::string& name) {
    if (map.trip) {
        map.trip->agent = name;
        map.trip->radius.reset();
    }
}

void removeAgent(MapFile& map, const std::string& name) {
    if (map.trip && map.trip->agent == name) {
        chooseAgent(map, "");
    }
    map.agents.erase(name);
    map.looks.agentColours.erase(name);
    map.unknownKeys.erase(ownerKey("agents", name));
}

AgentProfile agentOfTrip(const MapFile& map) {
    const Trip trip = map.trip.value_or(Trip{});
    AgentProfile agent = findAgent(map, trip.agent).value_or(AgentProfile{});
    agent.radius = trip.radius.value_or(agent.radius);
    return agent;
}

} // namespace sightline
