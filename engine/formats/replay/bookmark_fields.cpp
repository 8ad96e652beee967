#include "formats/replay/bookmark_fields.hpp"

#include "inspect/node_names.hpp"
#include "script/json_writer.hpp"
#include "script/operation_json.hpp"

namespace sightline {
namespace {

void readBreakpointNode(const JsonValue& value, Bookmark& bookmark) {
    if (value.json() == "goal") {
        bookmark.namedNodes.push_back(goalNumber);
        return;
    }
    JsonObject node(value);
    if (const auto cell = node.find("cell")) {
        const std::vector<double> place = cell->numbers(2, "[column, row]");
        if (std::max(std::abs(place[0]), std::abs(place[1])) >= Lattice::maxSide) {
            cell->failExpecting("a cell of the map");
        }
        bookmark.namedNodes.push_back(nameOfCell({static_cast<int>(place[0]), static_cast<int>(place[1])}));
        return;
    }
    const std::vector<double> offset = node.require("offset").numbers(2, "[x, z]");
    bookmark.nodes.push_back({node.require("corner").point(), {offset[0], offset[1]}});
}

} // namespace

Bookmark readBookmark(JsonObject object, Warnings& warnings) {
    Bookmark bookmark;
    object.read("note", bookmark.note);
    for (const auto& [key, count] : {std::pair{"line", &bookmark.line}, {"step", &bookmark.step}}) {
        if (const auto value = object.find(key)) {
            *count = readCount(*value);
        }
    }
    for (const JsonValue& node : object.itemsOf("break_at")) {
        readBreakpointNode(node, bookmark);
    }
    std::ranges::transform(object.itemsOf("break_when"), std::back_inserter(bookmark.events), &JsonValue::text);
    object.read("break_on_replan", bookmark.breaksOnReplan);
    object.read("break_on_invariant", bookmark.breaksOnInvariant);
    object.unknownMembers(warnings);
    return bookmark;
}

Json bookmarkJson(const Bookmark& bookmark) {
    Json object{{"note", bookmark.note}, {"line", bookmark.line}, {"step", bookmark.step}};
    for (const NodePlace& node : bookmark.nodes) {
        object["break_at"].push_back(
            {{"corner", toJson(node.corner)}, {"offset", Json::array({toJson(node.offset.x), toJson(node.offset.z)})}});
    }
    for (const NodeNumber name : bookmark.namedNodes) {
        const std::optional<Cell> cell = cellNamed(name);
        object["break_at"].push_back(cell ? Json{{"cell", Json::array({cell->column, cell->row})}} : Json("goal"));
    }
    if (!bookmark.events.empty()) {
        object["break_when"] = bookmark.events;
    }
    addFlag(object, "break_on_replan", bookmark.breaksOnReplan, false);
    addFlag(object, "break_on_invariant", bookmark.breaksOnInvariant, false);
    return object;
}

} // namespace sightline
