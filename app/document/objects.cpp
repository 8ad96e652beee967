#include "document/objects.hpp"

#include "document/doors.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

/// Does nothing if the map can have no objects of the kind, as a map with a mesh can have no floors.
template <class Map, class Visit>
void visitList(Map& map, ObjectKind kind, const Visit& visit) {
    visitKind(kind, [&]<class Item>(KindTag<Item>) {
        if (auto* items = Descriptor<Item>::listIn(map)) {
            visit(*items);
        }
    });
}

template <class Map, class Visit>
void visitItem(Map& map, const ObjectRef& object, const Visit& visit) {
    visitList(map, object.kind, [&](auto& items) {
        if (auto* item = findById(items, object.id)) {
            visit(*item);
        }
    });
}

template <class Item>
std::vector<Vec3> cornersOfItem(const Item& item) {
    std::vector<Vec3> corners;
    forEachFieldOfType<Item, field::Point>([&](const auto& field) { corners.push_back(item.*field.member); });
    forEachFieldOfType<Item, field::Corners>([&](const auto& field) { corners = item.*field.member; });
    forEachFieldOfType<Item, field::Outline>([&](const auto& field) {
        const Area& area = item.*field.member;
        for (const Vec2 point : area.outline) {
            corners.push_back(atHeight(point, area.y));
        }
    });
    return corners;
}

/// The area's range of heights rises and falls with it, or it would be left with nothing to cover.
void reshapeArea(Area& area, std::span<const Vec3> corners) {
    const double rise = corners.front().y - area.y;
    area.y = corners.front().y;
    area.outline = outlineOf(corners);
    if (area.yRange) {
        area.yRange = {area.yRange->low + rise, area.yRange->high + rise};
    }
}

template <class Item>
void reshape(Item& item, std::span<const Vec3> corners) {
    std::size_t next = 0;
    forEachFieldOfType<Item, field::Point>(
        [&](const auto& field) { item.*field.member = corners[std::min(next++, corners.size() - 1)]; });
    forEachFieldOfType<Item, field::Corners>(
        [&](const auto& field) { (item.*field.member).assign(corners.begin(), corners.end()); });
    forEachFieldOfType<Item, field::Outline>([&](const auto& field) { reshapeArea(item.*field.member, corners); });
}

std::string ownerKeyOf(const ObjectRef& object) {
    std::string key;
    visitKind(object.kind, [&]<class Item>(KindTag<Item>) { key = ownerKey(Descriptor<Item>::listKey, object.id); });
    return key;
}

/// A map keeps an object's looks and its unknown keys outside the object, by its id. This moves them to a new id, or
/// drops them if there is none.
void rekeyAttachments(MapFile& map, const ObjectRef& object, const std::optional<std::string>& id) {
    const auto owner = id ? std::optional(ownerKeyOf({object.kind, *id})) : std::nullopt;
    rekey(map.unknownKeys, ownerKeyOf(object), owner);
    rekey(map.looks.listings, ownerKeyOf(object), owner);
    visitKind(object.kind, [&]<class Item>(KindTag<Item>) {
        forEachFieldOfType<Item, field::Look>([&](const auto& field) { rekey(map.looks.*field.table, object.id, id); });
    });
}

NamedValues lockOfObject(const MapFile& map, const ObjectRef& object) {
    return isDoor(map, object) ? lockOf(map, object.id) : NamedValues{};
}

template <class Value>
void copyEntry(const std::map<std::string, Value>& source, const std::string& from,
               std::map<std::string, Value>& target, const std::string& to) {
    if (const auto entry = source.find(from); entry != source.end()) {
        target[to] = entry->second;
    }
}

} // namespace

std::string_view nameOf(ObjectKind kind) {
    std::string_view name;
    visitKind(kind, [&]<class Item>(KindTag<Item>) { name = Descriptor<Item>::name; });
    return name;
}

std::string_view kindNameOf(const MapFile& map, const ObjectRef& object) {
    return isDoor(map, object) ? "door" : nameOf(object.kind);
}

std::string describe(std::span<const ObjectRef> objects) {
    if (objects.size() == 1) {
        return objects.front().id;
    }
    return std::to_string(objects.size()) + " objects";
}

std::vector<ObjectRef> objectsOf(const MapFile& map) {
    std::multimap<int, ObjectKind> kindsByRank;
    forEachKind(
        [&]<class Item>(KindTag<Item>) { kindsByRank.emplace(Descriptor<Item>::listRank, Descriptor<Item>::kind); });
    std::vector<ObjectRef> objects;
    for (const auto& entry : kindsByRank) {
        const ObjectKind kind = entry.second;
        visitList(map, kind, [&](const auto& items) {
            for (const auto& item : items) {
                if (ObjectRef object{kind, item.id}; !isLockOfDoor(map, object)) {
                    objects.push_back(std::move(object));
                }
            }
        });
    }
    return objects;
}

bool exists(const MapFile& map, const ObjectRef& object) {
    bool isThere = false;
    visitItem(map, object, [&](const auto&) { isThere = true; });
    return isThere;
}

const std::vector<FloorPolygon>* floorsOf(const MapFile& map) {
    return Descriptor<FloorPolygon>::listIn(map);
}

std::vector<FloorPolygon>* floorsOf(MapFile& map) {
    return Descriptor<FloorPolygon>::listIn(map);
}

std::vector<Vec3> cornersOf(const MapFile& map, const ObjectRef& object) {
    std::vector<Vec3> corners;
    visitItem(map, object, [&](const auto& item) { corners = cornersOfItem(item); });
    return corners;
}

void setCorners(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners) {
    visitItem(map, object, [&](auto& item) { reshape(item, corners); });
    if (!lockOfObject(map, object).empty()) {
        setCorners(map, {ObjectKind::Zone, object.id}, corners);
    }
}

void shift(MapFile& map, const ObjectRef& object, Vec3 by) {
    // Adding decimals leaves rounding errors in the last digits, which would show in the saved file. So a coordinate
    // that moves is rounded to six decimals.
    const auto sum = [](double value, double step) {
        if (step == 0) {
            return value;
        }
        return std::round((value + step) * 1e6) / 1e6;
    };
    std::vector<Vec3> corners = cornersOf(map, object);
    for (Vec3& corner : corners) {
        corner = {sum(corner.x, by.x), sum(corner.y, by.y), sum(corner.z, by.z)};
    }
    setCorners(map, object, corners);
}

Polygon outlineOf(std::span<const Vec3> corners) {
    Polygon outline;
    std::ranges::transform(corners, std::back_inserter(outline), [](Vec3 corner) { return xz(corner); });
    return outline;
}

Vec3 centreOf(std::span<const Vec3> corners) {
    if (corners.empty()) {
        return {};
    }
    // Measuring from the first corner keeps a coordinate exact if all the corners share it.
    Vec3 sum;
    for (const Vec3 corner : corners) {
        sum = sum + (corner - corners.front());
    }
    return corners.front() + sum * (1 / static_cast<double>(corners.size()));
}

OrientedBox OrientedBox::around(std::span<const Vec2> points, Vec2 axis) {
    Box local;
    for (const Vec2 point : points) {
        local.include(Vec2{dot(point - points.front(), axis), cross(axis, point - points.front())});
    }
    return {points.front() + axis * local.centre().x + leftOf(axis) * local.centre().z, axis, local.size()};
}

Listing listingOf(const MapFile& map, const ObjectRef& object) {
    if (map.looks.listings.empty()) {
        return {};
    }
    const auto entry = map.looks.listings.find(ownerKeyOf(object));
    return entry != map.looks.listings.end() ? entry->second : Listing{};
}

void setListing(MapFile& map, const ObjectRef& object, const Listing& listing) {
    if (listing == Listing{}) {
        map.looks.listings.erase(ownerKeyOf(object));
    } else {
        map.looks.listings[ownerKeyOf(object)] = listing;
    }
}

bool isPickable(const MapFile& map, const ObjectRef& object) {
    const Listing listing = listingOf(map, object);
    return !listing.isHidden && !listing.isLocked && !isLockOfDoor(map, object);
}

ObjectRef unusedName(const MapFile& map, ObjectKind kind, std::string stem) {
    stem.erase(stem.find_last_not_of("0123456789 ") + 1);
    if (stem.empty()) {
        visitKind(kind, [&]<class Item>(KindTag<Item>) { stem = Descriptor<Item>::idStem; });
    }
    for (std::size_t number = 1;; ++number) {
        if (ObjectRef object{kind, stem + ' ' + std::to_string(number)}; !exists(map, object)) {
            return object;
        }
    }
}

void add(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners, const std::string& region) {
    visitList(map, object.kind, [&]<class Item>(std::vector<Item>& items) {
        Item& item = items.emplace_back();
        item.id = object.id;
        reshape(item, corners);
        forEachFieldOfType<Item, field::RegionName>([&](const auto& field) { item.*field.member = region; });
    });
}

ObjectRef copyInto(MapFile& map, const MapFile& source, const ObjectRef& object) {
    ObjectRef copy = object;
    if (exists(map, object)) {
        copy = unusedName(map, object.kind, object.id);
    }
    // The item is taken by value, since adding to its own list would leave a reference to it dangling.
    visitItem(source, object, [&]<class Item>(Item item) {
        item.id = copy.id;
        if (auto* items = Descriptor<Item>::listIn(map)) {
            items->push_back(std::move(item));
        }
        copyEntry(source.unknownKeys, ownerKeyOf(object), map.unknownKeys, ownerKeyOf(copy));
        copyEntry(source.looks.listings, ownerKeyOf(object), map.looks.listings, ownerKeyOf(copy));
        forEachFieldOfType<Item, field::Look>([&](const auto& field) {
            copyEntry(source.looks.*field.table, object.id, map.looks.*field.table, copy.id);
        });
    });
    if (const NamedValues lock = lockOfObject(source, object); !lock.empty()) {
        setLock(map, copy.id, lock);
    }
    return copy;
}

void remove(MapFile& map, const ObjectRef& object) {
    if (isDoor(map, object)) {
        setLock(map, object.id, {});
    }
    visitList(map, object.kind,
              [&](auto& items) { std::erase_if(items, [&](const auto& item) { return item.id == object.id; }); });
    rekeyAttachments(map, object, std::nullopt);
}

bool rename(MapFile& map, const ObjectRef& object, const std::string& id) {
    if (id.empty() || exists(map, {object.kind, id}) || !exists(map, object)) {
        return false;
    }
    const NamedValues lock = lockOfObject(map, object);
    if (!lock.empty()) {
        setLock(map, object.id, {});
    }
    visitItem(map, object, [&](auto& item) { item.id = id; });
    rekeyAttachments(map, object, id);
    if (!lock.empty()) {
        setLock(map, id, lock);
    }
    return true;
}

} // namespace sightline
