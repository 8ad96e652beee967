#include "live/protocol.hpp"

#include "script/map_fields.hpp"
#include "script/mesh_fields.hpp"
#include "script/operation_json.hpp"
#include "script/words.hpp"

namespace sightline::live {
namespace {

std::string asLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json greeting() {
    Json json = headerJson();
    json["live"] = protocolVersion;
    return json;
}

void checkGreeting(JsonObject& object) {
    checkHeader(object);
    if (const JsonValue version = object.require("live"); version.number() != protocolVersion) {
        version.failExpecting(std::to_string(protocolVersion) +
                              ", the only version of the live link that this side speaks");
    }
}

template <class Read>
auto readLine(std::string_view line, const Read& read) {
    return parseJson(line).and_then([&](const Json& json) {
        return catchJsonFault([&] {
            JsonObject object({json, ""});
            return read(object);
        });
    });
}

/// Stands for a map file, which the descriptors of objects expect.
template <class Contents>
struct ContentsHolder {
    Contents& contents;
};

Json contentsJson(const MapContents& contents) {
    Json json{
        {"max_slope", contents.maxSlope},   {"weld", contents.weldDistance},       {"eroded_by", contents.erodedBy},
        {"costs", contents.costComponents}, {"textbook", contents.graph.textbook}, {"full", contents.graph.full},
        {"regions", Json::object()}};
    addNumber(json, "border_spacing", contents.graph.borderSpacing);
    addNumber(json, "interior_spacing", contents.graph.interiorSpacing);
    for (const auto& [name, region] : contents.regions) {
        json["regions"][name] = {{"costs", toJson(region.costs)}, {"requires", toJson(region.requirements)}};
    }
    for (const Body& body : contents.bodies) {
        addBody(json["bodies"].emplace_back(Json::object()), body);
    }
    const ContentsHolder<const MapContents> map{contents};
    forEachKindOnSurface([&]<class Item>(KindTag<Item>) {
        for (const Item& item : *Descriptor<Item>::listIn(map)) {
            addMapObject(json[Descriptor<Item>::listKey].emplace_back(Json::object()), item);
        }
    });
    return json;
}

MapContents contentsIn(JsonObject& world) {
    MapContents contents;
    world.read("max_slope", contents.maxSlope);
    world.read("weld", contents.weldDistance);
    world.read("eroded_by", contents.erodedBy);
    contents.costComponents.clear();
    std::ranges::transform(world.require("costs").items(), std::back_inserter(contents.costComponents),
                           &JsonValue::text);
    world.read("textbook", contents.graph.textbook);
    world.read("full", contents.graph.full);
    world.read("border_spacing", contents.graph.borderSpacing);
    world.read("interior_spacing", contents.graph.interiorSpacing);
    for (const auto& [name, value] : world.require("regions").members()) {
        JsonObject region(value);
        region.read("costs", contents.regions[name].costs);
        region.read("requires", contents.regions[name].requirements);
    }
    for (const JsonValue& value : world.itemsOf("bodies")) {
        JsonObject body(value);
        contents.bodies.push_back(bodyIn(body));
    }
    const ContentsHolder<MapContents> map{contents};
    forEachKindOnSurface([&]<class Item>(KindTag<Item>) {
        for (const JsonValue& value : world.itemsOf(Descriptor<Item>::listKey)) {
            JsonObject item(value);
            Descriptor<Item>::listIn(map)->push_back(readMapObject<Item>(item, item.require("id").text()));
        }
    });
    return contents;
}

} // namespace

std::string editorGreetingLine(const std::string& token) {
    Json json = greeting();
    json["token"] = token;
    return asLine(json);
}

std::string gameGreetingLine(const Mesh& mesh, const MapContents& contents, bool takesEdits) {
    Json json = greeting();
    json["takes_edits"] = takesEdits;
    addWeldedMesh(json["world"] = contentsJson(contents), mesh);
    return asLine(json);
}

std::string refusalLine(const std::string& reason) {
    return asLine({{"refused", reason}});
}

std::string lineOf(const Operation& operation) {
    return asLine(operationJson(operation));
}

Result<std::string> readEditorGreeting(std::string_view line) {
    return readLine(line, [](JsonObject& object) {
        checkGreeting(object);
        std::string token;
        object.read("token", token);
        return token;
    });
}

Result<GameGreeting> readGameGreeting(std::string_view line) {
    return readLine(line, [](JsonObject& object) {
        if (const auto reason = object.find("refused")) {
            throw JsonFault("the game refused: " + reason->text());
        }
        checkGreeting(object);
        JsonObject world(object.require("world"));
        return GameGreeting{weldedMeshIn(world), contentsIn(world), object.require("takes_edits").boolean()};
    });
}

Result<Action> readEditorLine(std::string_view line) {
    return readLine(line, [](JsonObject& object) {
        Action action = readOperation(object).action;
        if (!isEdit(action)) {
            throw JsonFault(quote(actionNames[action.index()]) + " is not an edit, and a game takes nothing else");
        }
        return action;
    });
}

Result<Operation> readGameLine(std::string_view line) {
    return readLine(line, [](JsonObject& object) {
        Operation operation = readOperation(object);
        if (isOneOf<op::Rebuild>(operation.action)) {
            throw JsonFault("\"rebuild\" names a file, which the live link never does");
        }
        return operation;
    });
}

} // namespace sightline::live
