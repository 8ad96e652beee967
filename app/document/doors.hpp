#pragma once

#include "document/objects.hpp"

// A door is an obstacle that the map marks as one, and it is open while that is switched off. Its lock is a zone with
// the same id and the same outline, so a game needs to know nothing about doors.
namespace sightline {

bool isDoor(const MapFile& map, const ObjectRef& object);
/// Such a zone follows its door, and is not listed or picked.
bool isLockOfDoor(const MapFile& map, const ObjectRef& object);

bool isRegionOfLock(const std::string& region);

/// The access that an agent needs to pass the door while it is open.
NamedValues lockOf(const MapFile& map, const std::string& door);
/// With no levels, it takes the lock off.
void setLock(MapFile& map, const std::string& door, const NamedValues& levels);

/// The line from one post to the other, and how thick the door is.
struct Doorway {
    Segment posts;
    double thickness = 0;
};

/// Of the rectangle round the door's outline, along its longest side.
Doorway doorwayOf(const Obstacle& door);

/// Gives a door new corners, and cuts back the walls at its posts to make room.
void resizeDoor(MapFile& map, const std::string& id, std::span<const Vec3> corners);

/// Adds an open door, and cuts its doorway out of the walls that it lies in. It takes their height.
void addDoor(MapFile& map, const std::string& id, const Doorway& doorway, double y, std::span<const std::string> walls);

} // namespace sightline
