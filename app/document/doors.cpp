#include "document/doors.hpp"

#include "document/tuning.hpp"
#include "geometry/difference.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

constexpr std::string_view lockRegionStart = "door needing ";

std::vector<Vec3> cornersAt(const Polygon& outline, double y) {
    std::vector<Vec3> corners;
    std::ranges::transform(outline, std::back_inserter(corners), [&](Vec2 point) {
        return Vec3{std::round(point.x * 1e6) / 1e6, y, std::round(point.z * 1e6) / 1e6};
    });
    return corners;
}

/// A shape's length and angle are those of its first side. So that is made its longest side that runs eastwards.
Polygon lengthwise(Polygon outline) {
    const auto merit = [&](const Vec2& corner) {
        const Segment side = sideOf(outline, static_cast<std::size_t>(&corner - outline.data()));
        const Vec2 along = side.to - side.from;
        return length(along) + 1e-3 * along.x + 1e-6 * along.z;
    };
    std::ranges::rotate(outline, std::ranges::max_element(outline, {}, merit));
    return outline;
}

/// The wall keeps its id for its first part. It stays whole if the opening would be a hole in it, as in a building.
void cutOpening(MapFile& map, const std::string& id, const Polygon& opening) {
    const ObjectRef wall{ObjectKind::Obstacle, id};
    const Area area = findById(map.contents.obstacles, id)->area;
    const std::vector<Polygon> parts = differenceOutlines(tidied(area.outline), {&opening, 1});
    if (std::ranges::any_of(parts, [](const Polygon& part) { return signedArea(part) <= 0; })) {
        return;
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        setCorners(map, i == 0 ? wall : copyInto(map, map, wall), cornersAt(lengthwise(parts[i]), area.y));
    }
    if (parts.empty()) {
        remove(map, wall);
    }
}

} // namespace

bool isDoor(const MapFile& map, const ObjectRef& object) {
    return object.kind == ObjectKind::Obstacle && map.looks.doors.contains(object.id);
}

bool isLockOfDoor(const MapFile& map, const ObjectRef& object) {
    if (object.kind != ObjectKind::Zone || !map.looks.doors.contains(object.id)) {
        return false;
    }
    const Zone* zone = findById(map.contents.zones, object.id);
    return zone != nullptr && isRegionOfLock(zone->region);
}

bool isRegionOfLock(const std::string& region) {
    return region.starts_with(lockRegionStart);
}

NamedValues lockOf(const MapFile& map, const std::string& door) {
    if (!isLockOfDoor(map, {ObjectKind::Zone, door})) {
        return {};
    }
    const auto region = map.contents.regions.find(findById(map.contents.zones, door)->region);
    return region != map.contents.regions.end() ? region->second.requirements : NamedValues{};
}

void setLock(MapFile& map, const std::string& door, const NamedValues& levels) {
    const ObjectRef lock{ObjectKind::Zone, door};
    if (isLockOfDoor(map, lock)) {
        const std::string region = findById(map.contents.zones, door)->region;
        remove(map, lock);
        // This is refused while another door has the same lock.
        std::ignore = removeRegion(map, region);
    }
    if (levels.empty()) {
        return;
    }
    if (exists(map, lock)) {
        rename(map, lock, unusedName(map, ObjectKind::Zone, door).id);
    }
    const std::string region = std::string(lockRegionStart) + levelsText(levels);
    map.contents.regions[region] = {plainRegion(map, 1).costs, levels};
    // At the bottom, it leaves the costs to any zone that lies over the doorway.
    map.contents.zones.insert(map.contents.zones.begin(), {door, region, findById(map.contents.obstacles, door)->area});
}

Doorway doorwayOf(const Obstacle& door) {
    const Polygon& outline = door.area.outline;
    Vec2 longest;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (const Vec2 side = sideOf(outline, i).to - outline[i]; length(side) > length(longest)) {
            longest = side;
        }
    }
    const OrientedBox box = OrientedBox::around(outline, normalized(longest));
    const Vec2 half = box.axis * (box.size.x / 2);
    return {{box.centre - half, box.centre + half}, box.size.z};
}

void resizeDoor(MapFile& map, const std::string& id, std::span<const Vec3> corners) {
    const Obstacle old = *findById(map.contents.obstacles, id);
    const Segment oldPosts = doorwayOf(old).posts;
    setCorners(map, {ObjectKind::Obstacle, id}, corners);
    const Doorway doorway = doorwayOf(*findById(map.contents.obstacles, id));
    for (const Obstacle& wall : std::vector(map.contents.obstacles)) {
        const auto holds = [&](Vec2 post) { return isNearOutline(wall.area.outline, post, doorway.thickness / 10); };
        if (!map.looks.doors.contains(wall.id) && std::abs(wall.area.y - old.area.y) <= old.area.reach &&
            (holds(oldPosts.from) || holds(oldPosts.to))) {
            cutOpening(map, wall.id, stripAlong(doorway.posts, 0.55 * doorway.thickness));
        }
    }
}

void addDoor(MapFile& map, const std::string& id, const Doorway& doorway, double y,
             std::span<const std::string> walls) {
    for (const std::string& wall : walls) {
        if (const auto height = map.looks.obstacleHeights.find(wall); height != map.looks.obstacleHeights.end()) {
            map.looks.obstacleHeights[id] = height->second;
        }
        // A little deeper than the door, so that rounding leaves no skin of wall on either side.
        cutOpening(map, wall, stripAlong(doorway.posts, 0.55 * doorway.thickness));
    }
    add(map, {ObjectKind::Obstacle, id}, cornersAt(lengthwise(stripAlong(doorway.posts, doorway.thickness / 2)), y),
        "");
    map.contents.obstacles.back().enabled = false;
    map.looks.doors[id] = true;
}

} // namespace sightline
