#pragma once

#include "formats/map_file.hpp"
#include "geometry/vector_math.hpp"

// The things on a map that can be selected, and what can be done to any of them.
namespace sightline {

enum class ObjectKind : std::uint8_t { Obstacle, Zone, Link, SubGraph };

struct ObjectRef {
    ObjectKind kind = ObjectKind::Obstacle;
    std::string id;

    friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
};

std::string_view nameOf(ObjectKind kind);
std::vector<ObjectRef> objectsOf(const MapContents& contents);
bool exists(const MapContents& contents, const ObjectRef& object);

/// Null for a link, or for an object that is not there.
const Area* areaOf(const MapContents& contents, const ObjectRef& object);
Area* areaOf(MapContents& contents, const ObjectRef& object);

/// Such as "box 3".
ObjectRef unusedName(const MapContents& contents, ObjectKind kind);
void remove(MapFile& map, const ObjectRef& object);
/// Does nothing, and returns false, if the id is empty or taken.
bool rename(MapFile& map, const ObjectRef& object, const std::string& id);

/// Gives the trip to this agent, at its own radius. An empty name is the default agent.
void chooseAgent(MapFile& map, const std::string& name);
void removeAgent(MapFile& map, const std::string& name);

/// The agent of the map's trip, with the trip's own radius if it has one.
AgentProfile agentOfTrip(const MapFile& map);

} // namespace sightline
