#include "formats/map/map_fields.hpp"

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

std::optional<AlgorithmChoice> algorithmChoiceIn(JsonObject& owner) {
    const auto value = owner.find("grid");
    if (!value) {
        return std::nullopt;
    }
    JsonObject object(*value);
    AlgorithmChoice choice = AlgorithmChoice::defaultFor(SearchSpace::Grid);
    if (const auto name = object.find("algorithm")) {
        choice.algorithm = algorithmsFor(SearchSpace::Grid)[name->among(algorithmNamesFor(SearchSpace::Grid))];
    }
    GridOptions& options = choice.grid;
    if (const auto neighbours = object.find("neighbours")) {
        options.hasDiagonals = neighbours->number() == 8;
        if (!options.hasDiagonals && neighbours->number() != 4) {
            neighbours->failExpecting("4 or 8");
        }
    }
    if (const auto heuristic = object.find("heuristic")) {
        options.heuristic = static_cast<Heuristic>(heuristic->among(heuristicNames));
    }
    if (const auto ties = object.find("ties")) {
        options.ties = static_cast<TieBreak>(ties->among(tieBreakNames));
    }
    object.read("cut_corners", options.cutsCorners);
    object.read("weight", options.weight);
    if (options.weight < 0 || options.weight > GridOptions::maxWeight) {
        object.require("weight").failExpecting("a weight from 0 to 100");
    }
    if (std::vector<std::string> unknown; !object.unknownMembers(unknown).empty()) {
        throw JsonFault(unknown.front());
    }
    return choice;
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
    const auto value = object.find(key);
    if (!value) {
        return;
    }
    const std::string text = value->text();
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text.front() != '#' || std::from_chars(&text[1], end, table[id], 16).ptr != end) {
        value->failExpecting("a colour such as \"#c08040\"");
    }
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
        object[key] = fmt::format("#{:06x}", entry->second);
    }
}

} // namespace sightline
