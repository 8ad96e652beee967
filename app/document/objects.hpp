#pragma once

#include "formats/map/map_file.hpp"
#include "geometry/polygon.hpp"
#include "script/object_kinds.hpp"

// The things on a map that can be selected, and what can be done to any of them.
namespace sightline {

struct ObjectRef {
    ObjectKind kind = ObjectKind::Obstacle;
    std::string id;

    friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
};

std::string_view nameOf(ObjectKind kind);
/// The same, but a door is called one.
std::string_view kindNameOf(const MapFile& map, const ObjectRef& object);
/// The id of a single object, or else their number, as in "3 objects".
std::string describe(std::span<const ObjectRef> objects);
std::vector<ObjectRef> objectsOf(const MapFile& map);
bool exists(const MapFile& map, const ObjectRef& object);

/// Null unless the map's surface is drawn, rather than read from a file.
const std::vector<FloorPolygon>* floorsOf(const MapFile& map);
std::vector<FloorPolygon>* floorsOf(MapFile& map);

/// An outline at its floor's height, or a link's two ends. Empty for an object that is not there.
std::vector<Vec3> cornersOf(const MapFile& map, const ObjectRef& object);
/// An outline lies at one height, which it takes from the first corner.
void setCorners(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners);
void shift(MapFile& map, const ObjectRef& object, Vec3 by);
Polygon outlineOf(std::span<const Vec3> corners);
Vec3 centreOf(std::span<const Vec3> corners);

/// A rectangle that is turned so that its first side runs along `axis`.
struct OrientedBox {
    Vec2 centre;
    Vec2 axis;
    /// Along the axis, and across it.
    Vec2 size;

    /// The axis must have a length of 1.
    static OrientedBox around(std::span<const Vec2> points, Vec2 axis);
    /// With the outline's first side as its axis.
    static OrientedBox around(std::span<const Vec2> outline) {
        return around(outline, normalized(outline[1] - outline[0]));
    }
};

Listing listingOf(const MapFile& map, const ObjectRef& object);
void setListing(MapFile& map, const ObjectRef& object, const Listing& listing);
/// Whether it is neither hidden nor locked, nor a part of something else.
bool isPickable(const MapFile& map, const ObjectRef& object);

/// The stem and the lowest free number, such as "box 3". A number that ends the stem is replaced.
ObjectRef unusedName(const MapFile& map, ObjectKind kind, std::string stem = "");
/// `region` is for a zone or a floor.
void add(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners, const std::string& region);
/// Copies an object of one map, with its colour and its unknown keys, into another or the same. Returns the copy.
ObjectRef copyInto(MapFile& map, const MapFile& source, const ObjectRef& object);
void remove(MapFile& map, const ObjectRef& object);
/// Does nothing, and returns false, if the id is empty or taken.
bool rename(MapFile& map, const ObjectRef& object, const std::string& id);

/// Moves a table's entry, if it has one, to another key. With no new key, the entry is dropped.
template <class Value>
void rekey(std::map<std::string, Value>& values, const std::string& from, const std::optional<std::string>& to) {
    if (auto entry = values.extract(from); entry && to) {
        values[*to] = std::move(entry.mapped());
    }
}

} // namespace sightline
