#pragma once

#include "script/json_reader.hpp"
#include "script/json_writer.hpp"
#include "script/object_kinds.hpp"

// Reads and writes the keys that map files and replay scripts share. The readers throw a JsonFault.
namespace sightline {

/// The keys `outline`, `y`, `reach` and `y_range`.
Area areaIn(JsonObject& object);
void addArea(Json& object, const Area& area);

/// The keys `height`, `max_climb` and `max_slope`.
Body bodyIn(JsonObject& object);
void addBody(Json& object, const Body& body);

/// A colour is written as "#c08040".
Rgb colourIn(const JsonValue& value);
std::string colourText(Rgb colour);

/// Puts the key's value, if the object has it, into one of the tables of Looks.
void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, double>& table);
void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, Rgb>& table);
void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, bool>& table);
/// Adds the key if the table has an entry for the id.
void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, bool>& table);
void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, double>& table);
void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, Rgb>& table);

/// The keys `group`, `hidden` and `locked`. `owner` is the object's ownerKey.
void readListing(JsonObject& object, const std::string& owner, Looks& looks);
void addListing(Json& object, const std::string& owner, const Looks& looks);

/// Reads one field of an object, whatever its type.
template <class Item>
struct FieldReader {
    JsonObject& object;
    Item& item;
    Looks* looks;

    void operator()(const field::Outline<Item>& field) const { item.*field.member = areaIn(object); }
    void operator()(const field::Point<Item>& field) const { item.*field.member = object.require(field.key).point(); }
    void operator()(const field::Flag<Item>& field) const { object.read(field.key, item.*field.member); }
    void operator()(const field::Limit<Item>& field) const { object.read(field.key, item.*field.member); }
    void operator()(const field::Costs<Item>& field) const { object.read(field.key, item.*field.member); }
    void operator()(const field::AccessLevels<Item>& field) const { object.read(field.key, item.*field.member); }

    void operator()(const field::Corners<Item>& field) const {
        std::vector<Vec3>& corners = item.*field.member;
        for (const JsonValue& corner : object.require(field.key).items()) {
            corners.push_back(corner.point());
        }
        if (corners.size() < 3) {
            object.value().fail("a polygon needs at least 3 points");
        }
    }

    void operator()(const field::RegionName<Item>& field) const {
        if (field.isRequired) {
            item.*field.member = object.require(field.key).text();
        } else {
            object.read(field.key, item.*field.member);
        }
    }

    template <class Value>
    void operator()(const field::Look<Value>& field) const {
        if (looks != nullptr) {
            readLook(object, field.key, item.id, looks->*field.table);
        }
    }
};

/// Writes one field of an object, unless the field is optional and at its default.
template <class Item>
struct FieldWriter {
    Json& object;
    const Item& item;
    const Looks* looks;

    void operator()(const field::Outline<Item>& field) const { addArea(object, item.*field.member); }
    void operator()(const field::Point<Item>& field) const { object[field.key] = toJson(item.*field.member); }
    void operator()(const field::Corners<Item>& field) const { object[field.key] = toJson(item.*field.member); }
    void operator()(const field::Limit<Item>& field) const { addNumber(object, field.key, item.*field.member); }
    void operator()(const field::Costs<Item>& field) const { addValues(object, field.key, item.*field.member); }
    void operator()(const field::AccessLevels<Item>& field) const { addValues(object, field.key, item.*field.member); }

    void operator()(const field::Flag<Item>& field) const {
        const Item byDefault{};
        addFlag(object, field.key, item.*field.member, byDefault.*field.member);
    }

    void operator()(const field::RegionName<Item>& field) const {
        if (field.isRequired || !(item.*field.member).empty()) {
            object[field.key] = item.*field.member;
        }
    }

    template <class Value>
    void operator()(const field::Look<Value>& field) const {
        if (looks != nullptr) {
            addLook(object, field.key, item.id, looks->*field.table);
        }
    }
};

/// Reads all the fields of a map object. Without `looks`, those that only affect drawing count as unknown keys.
template <class Item>
Item readMapObject(JsonObject& object, const std::string& id, Looks* looks = nullptr) {
    Item item{};
    item.id = id;
    // The required fields are read first, so that of several faults the one that matters most is reported.
    for (const bool isRequired : {true, false}) {
        forEachField<Item>([&](const auto& field) {
            if (field.isRequired == isRequired) {
                FieldReader<Item>{object, item, looks}(field);
            }
        });
    }
    return item;
}

/// Adds a map object's id and all its fields. Without `looks`, those that only affect drawing are left out.
template <class Item>
void addMapObject(Json& object, const Item& item, const Looks* looks = nullptr) {
    object["id"] = item.id;
    forEachField<Item>(FieldWriter<Item>{object, item, looks});
}

} // namespace sightline
