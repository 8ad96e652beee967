#pragma once

#include "script/editor_objects.hpp"

#include <sightline/world.hpp>

#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

// One descriptor for each kind of object on a map. Its list of fields drives the map file, the replay script, the
// clipboard and the inspector, so that none of those names a kind.
namespace sightline {

enum class ObjectKind : std::uint8_t { Obstacle, Zone, Link, SubGraph, Floor };

/// How the inspector shows a field.
struct FieldControl {
    /// Its place among the object's controls, counting from 0. The file has the fields in another order.
    std::size_t position = 0;
    const char* label = "";
    /// Whether it stands to the right of the control before it, instead of on a row of its own.
    bool sharesRow = false;
    const char* tooltip = nullptr;
};

// The types of field. A new type needs a reader and a writer in map_fields.hpp, and a control in the inspector.
namespace field {

/// An outline at one height. It takes the keys `outline`, `y`, `reach` and `y_range`.
template <class Item>
struct Outline {
    Area Item::*member;
    static constexpr bool isRequired = true;
};

/// One point, such as the end of a link. The inspector labels it with its key.
template <class Item>
struct Point {
    const char* key;
    Vec3 Item::*member;
    static constexpr bool isRequired = true;
};

/// The corners of a polygon, each at a height of its own.
template <class Item>
struct Corners {
    const char* key;
    std::vector<Vec3> Item::*member;
    static constexpr bool isRequired = true;
};

/// The name of one of the map's regions. If it is not required, an empty name stands for open ground.
template <class Item>
struct RegionName {
    const char* key;
    std::string Item::*member;
    bool isRequired;
    FieldControl control;
};

/// Files leave it out while it has the value that a new object has.
template <class Item>
struct Flag {
    const char* key;
    bool Item::*member;
    FieldControl control;
    static constexpr bool isRequired = false;
};

/// An upper limit, which may be absent.
template <class Item>
struct Limit {
    const char* key;
    std::optional<double> Item::*member;
    FieldControl control;
    static constexpr bool isRequired = false;
};

/// A cost for each of the map's cost components.
template <class Item>
struct Costs {
    const char* key;
    NamedValues Item::*member;
    FieldControl control;
    static constexpr bool isRequired = false;
};

/// The least access levels that an agent needs.
template <class Item>
struct AccessLevels {
    const char* key;
    NamedValues Item::*member;
    FieldControl control;
    static constexpr bool isRequired = false;
};

/// A size, a colour or a mark that only affects the editor. The engine's objects have no member for it, so it is kept
/// in a table of the map's Looks, under the object's id. Replay scripts leave it out.
template <class Value>
struct Look {
    const char* key;
    std::map<std::string, Value> Looks::*table;
    FieldControl control;
    static constexpr bool isRequired = false;
};

} // namespace field

/// Describes the kind of object whose type is `Item`. Every descriptor has these members:
///
///   kind       the value that stands for it at run time, as in a selection
///   name       what messages and the inspector call it
///   idStem     how the id of a new one starts, as in "box 3"
///   listKey    the key of their list in a map file
///   listRank   where they come in the editor's list of objects, lowest first
///   listIn     the map's list of them, or null if this map can have none
///   fields     all but the id, in the order that files have them
///
/// A kind that a World can change without being built again also has `contentsList`, `set` and `remove`, and the name
/// of each operation that a replay script has for it.
template <class Item>
struct Descriptor;

template <>
struct Descriptor<Obstacle> {
    static constexpr ObjectKind kind = ObjectKind::Obstacle;
    static constexpr const char* name = "obstacle";
    static constexpr const char* idStem = "box";
    static constexpr const char* listKey = "obstacles";
    static constexpr int listRank = 3;
    static auto* listIn(auto& map) { return &map.contents.obstacles; }

    static constexpr std::tuple fields{
        field::Outline{&Obstacle::area},
        field::Flag{"enabled", &Obstacle::enabled, {2, "Blocks the way", false, "Switch it off to open it."}},
        field::Flag{"hole", &Obstacle::isHole, {4, "Hole", true, "It takes the floor away, as when a bridge falls."}},
        field::Look{"height", &Looks::obstacleHeights, {0, "drawn height"}},
        field::Look{"colour", &Looks::obstacleColours, {1, "colour"}},
        field::Look{"door", &Looks::doors, {3, "Door", true, "A door can need a key, and is listed among the gaps."}},
    };

    static constexpr auto contentsList = &MapContents::obstacles;
    static constexpr auto set = &World::setObstacle;
    static constexpr auto remove = &World::removeObstacle;
    static constexpr std::string_view addOperation = "add_obstacle";
    static constexpr std::string_view replaceOperation = "move_obstacle";
    static constexpr std::string_view removeOperation = "remove_obstacle";
};

template <>
struct Descriptor<Zone> {
    static constexpr ObjectKind kind = ObjectKind::Zone;
    static constexpr const char* name = "zone";
    static constexpr const char* idStem = "zone";
    static constexpr const char* listKey = "zones";
    static constexpr int listRank = 1;
    static auto* listIn(auto& map) { return &map.contents.zones; }

    static constexpr std::tuple fields{
        field::RegionName{"region", &Zone::region, true, {0}},
        field::Outline{&Zone::area},
    };

    static constexpr auto contentsList = &MapContents::zones;
    static constexpr auto set = &World::setZone;
    static constexpr auto remove = &World::removeZone;
    static constexpr std::string_view addOperation = "add_zone";
    static constexpr std::string_view replaceOperation = "move_zone";
    static constexpr std::string_view removeOperation = "remove_zone";
};

template <>
struct Descriptor<Link> {
    static constexpr ObjectKind kind = ObjectKind::Link;
    static constexpr const char* name = "link";
    static constexpr const char* idStem = "link";
    static constexpr const char* listKey = "links";
    static constexpr int listRank = 0;
    static auto* listIn(auto& map) { return &map.contents.links; }

    static constexpr std::tuple fields{
        field::Point{"from", &Link::from},
        field::Point{"to", &Link::to},
        field::Costs{"costs", &Link::costs, {0}},
        field::AccessLevels{"requires", &Link::requirements, {2, "needs"}},
        field::Limit{"max_radius", &Link::maxRadius, {1, "widest radius"}},
        field::Flag{"one_way", &Link::oneWay, {4, "One way", true}},
        field::Flag{"enabled", &Link::enabled, {3, "Switched on"}},
    };

    static constexpr auto contentsList = &MapContents::links;
    static constexpr auto set = &World::setLink;
    static constexpr auto remove = &World::removeLink;
    static constexpr std::string_view addOperation = "add_link";
    static constexpr std::string_view removeOperation = "remove_link";
    static constexpr std::string_view enableOperation = "set_link";
};

template <>
struct Descriptor<SubGraph> {
    static constexpr ObjectKind kind = ObjectKind::SubGraph;
    static constexpr const char* name = "sub-graph";
    static constexpr const char* idStem = "sub-graph";
    static constexpr const char* listKey = "sub_graphs";
    static constexpr int listRank = 2;
    static auto* listIn(auto& map) { return &map.contents.subGraphs; }

    static constexpr std::tuple fields{field::Outline{&SubGraph::area}};
};

/// Floors make up the surface, so their list is under the file's key `surface`. A map whose surface is a mesh or a grid
/// has none.
template <>
struct Descriptor<FloorPolygon> {
    static constexpr ObjectKind kind = ObjectKind::Floor;
    static constexpr const char* name = "floor";
    static constexpr const char* idStem = "floor";
    static constexpr const char* listKey = "polygons";
    static constexpr int listRank = 4;
    static auto* listIn(auto& map) { return std::get_if<std::vector<FloorPolygon>>(&map.surface); }

    static constexpr std::tuple fields{
        field::RegionName{"region", &FloorPolygon::region, false, {0}},
        field::Corners{"points", &FloorPolygon::points},
    };
};

/// Whether a World can change objects of this kind without being built again.
template <class Item>
concept IsEditableInWorld = requires {
    Descriptor<Item>::set;
};

/// Stands for a kind where a generic lambda needs an argument: `[]<class Item>(KindTag<Item>) { ... }`.
template <class Item>
using KindTag = std::type_identity<Item>;

/// Every kind that lies on the surface, which is all but the floors, in the order of their lists in a map file.
void forEachKindOnSurface(const auto& visit) {
    visit(KindTag<Zone>{});
    visit(KindTag<Obstacle>{});
    visit(KindTag<Link>{});
    visit(KindTag<SubGraph>{});
}

void forEachKind(const auto& visit) {
    forEachKindOnSurface(visit);
    visit(KindTag<FloorPolygon>{});
}

/// Calls `visit` with the tag of one kind.
void visitKind(ObjectKind kind, const auto& visit) {
    forEachKind([&]<class Item>(KindTag<Item> tag) {
        if (Descriptor<Item>::kind == kind) {
            visit(tag);
        }
    });
}

template <class Item>
void forEachField(const auto& visit) {
    std::apply([&](const auto&... fields) { (visit(fields), ...); }, Descriptor<Item>::fields);
}

template <template <class> class Field, class Candidate>
inline constexpr bool isFieldOfType = false;
template <template <class> class Field, class Parameter>
inline constexpr bool isFieldOfType<Field, Field<Parameter>> = true;

/// Calls `visit` with those of the kind's fields that are of one type, such as `field::Costs`.
template <class Item, template <class> class Field>
void forEachFieldOfType(const auto& visit) {
    forEachField<Item>([&]<class Candidate>(const Candidate& each) {
        if constexpr (isFieldOfType<Field, Candidate>) {
            visit(each);
        }
    });
}

} // namespace sightline
