#include "script/map_fields.hpp"

#include "surface/footing.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sightline {

Area areaIn(JsonObject& object) {
    Area area;
    for (const JsonValue& corner : object.require("outline").items()) {
        const std::vector<double> xz = corner.numbers(2, "[x, z]");
        area.outline.push_back({xz[0], xz[1]});
    }
    object.read("y", area.y);
    object.read("reach", area.reach);
    if (const auto range = object.find("y_range")) {
        const std::vector<double> ends = range->numbers(2, "[low, high]");
        area.yRange = HeightRange{ends[0], ends[1]};
    }
    return area;
}

Body bodyIn(JsonObject& object) {
    Body body;
    object.read("height", body.height);
    object.read("max_climb", body.maxClimb);
    object.read("max_slope", body.maxSlope);
    if (const auto valid = validate(body); !valid) {
        object.value().fail(valid.error().message);
    }
    return body;
}

void addBody(Json& object, const Body& body) {
    addNumber(object, "height", body.height);
    addNumber(object, "max_climb", body.maxClimb);
    addNumber(object, "max_slope", body.maxSlope);
}

void addArea(Json& object, const Area& area) {
    Json& outline = object["outline"] = Json::array();
    for (const Vec2 corner : area.outline) {
        outline.push_back(Json::array({toJson(corner.x), toJson(corner.z)}));
    }
    object["y"] = toJson(area.y);
    if (area.reach != Area{}.reach) {
        object["reach"] = toJson(area.reach);
    }
    if (area.yRange) {
        object["y_range"] = Json::array({toJson(area.yRange->low), toJson(area.yRange->high)});
    }
}

void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, double>& table) {
    if (const auto value = object.find(key)) {
        table[id] = value->number();
    }
}

void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, Rgb>& table) {
    if (const auto value = object.find(key)) {
        table[id] = colourIn(*value);
    }
}

Rgb colourIn(const JsonValue& value) {
    const std::string text = value.text();
    const char* end = text.data() + text.size();
    Rgb colour = 0;
    if (text.size() != 7 || text.front() != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end) {
        value.failExpecting("a colour such as \"#c08040\"");
    }
    return colour;
}

std::string colourText(Rgb colour) {
    return fmt::format("#{:06x}", colour & 0xFFFFFFU);
}

// Version 1.0 kept the keys of these two as unknown ones, so a map may use them for something else. Any value that
// the editor would not write is therefore left as it is.

void readLook(JsonObject& object, const std::string& key, const std::string& id, std::map<std::string, bool>& table) {
    if (object.value().json().value(key, Json()) == true) {
        object.read(key, table[id]);
    }
}

void readListing(JsonObject& object, const std::string& owner, Looks& looks) {
    Listing listing;
    const Json& json = object.value().json();
    if (const Json group = json.value("group", Json()); group.is_string() && group != Json("")) {
        object.read("group", listing.group);
    }
    for (const auto& [key, flag] : {std::pair{"hidden", &listing.isHidden}, {"locked", &listing.isLocked}}) {
        if (json.value(key, Json()) == true) {
            object.read(key, *flag);
        }
    }
    if (listing != Listing{}) {
        looks.listings[owner] = listing;
    }
}

void addListing(Json& object, const std::string& owner, const Looks& looks) {
    const auto entry = looks.listings.find(owner);
    if (entry == looks.listings.end()) {
        return;
    }
    if (!entry->second.group.empty()) {
        object["group"] = entry->second.group;
    }
    addFlag(object, "hidden", entry->second.isHidden, false);
    addFlag(object, "locked", entry->second.isLocked, false);
}

void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, bool>& table) {
    addFlag(object, key, table.contains(id), false);
}

void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, double>& table) {
    if (const auto entry = table.find(id); entry != table.end()) {
        object[key] = toJson(entry->second);
    }
}

void addLook(Json& object, const std::string& key, const std::string& id, const std::map<std::string, Rgb>& table) {
    if (const auto entry = table.find(id); entry != table.end()) {
        object[key] = colourText(entry->second);
    }
}

} // namespace sightline
