#include "formats/algorithm_fields.hpp"
#include "formats/map/map_file.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/map_fields.hpp"

namespace sightline {
namespace {

std::optional<double> readRadius(JsonObject& object) {
    const auto radius = object.find("radius");
    if (!radius) {
        return std::nullopt;
    }
    if (radius->number() < 0) {
        radius->failExpecting("a radius of 0 or more");
    }
    return radius->number();
}

std::vector<std::string> namesIn(JsonObject& object, const std::string& key) {
    std::vector<std::string> names;
    std::ranges::transform(object.itemsOf(key), std::back_inserter(names), &JsonValue::text);
    return names;
}

std::vector<Vec3> pointsIn(JsonObject& object, const std::string& key) {
    std::vector<Vec3> points;
    std::ranges::transform(object.itemsOf(key), std::back_inserter(points), &JsonValue::point);
    return points;
}

class MapReader {
public:
    MapReader(std::filesystem::path folder, Warnings& warnings) : folder_(std::move(folder)), warnings_(warnings) {}

    MapFile read(const Json& json) {
        JsonObject root({json, ""});
        checkFormat(root);
        readSurface(JsonObject(root.require("surface")));
        if (const auto costs = root.find("costs")) {
            map_.contents.costComponents.clear();
            for (const JsonValue& name : costs->items()) {
                map_.contents.costComponents.push_back(name.text());
            }
        }
        if (map_.contents.costComponents.empty()) {
            map_.contents.costComponents = MapContents{}.costComponents;
        }
        readNamed(root, "regions", &MapReader::readRegion);
        readNamed(root, "agents", &MapReader::readAgent);
        for (const JsonValue& value : root.itemsOf("bodies")) {
            JsonObject object(value);
            map_.contents.bodies.push_back(bodyIn(object));
            keepUnknown(object, ownerKey("bodies", std::to_string(map_.contents.bodies.size())));
        }
        forEachKindOnSurface([&]<class Item>(KindTag<Item>) {
            readList(root, Descriptor<Item>::listKey, &MapReader::readObject<Item>);
        });
        if (const auto trip = root.find("trip")) {
            JsonObject object(*trip);
            map_.trip = readTrip(object);
            map_.trip->search = algorithmChoiceIn(object).value_or(AlgorithmChoice{});
            keepUnknown(object, "trip");
        }
        readList(root, "queries", &MapReader::readQuery);
        if (const auto graph = root.find("graph")) {
            readGraphSettings(JsonObject(*graph));
        }
        keepUnknown(root, "");
        return std::move(map_);
    }

private:
    using ReadOne = void (MapReader::*)(JsonObject&, const std::string&);

    static void checkFormat(JsonObject& root) {
        if (const JsonValue format = root.require("format"); format.json() != "sightline") {
            format.failExpecting("\"sightline\"");
        }
        const JsonValue version = root.require("version");
        if (version.number() > mapFormatVersion) {
            version.fail("the map has version " + version.json().dump() + ", but this Sightline only reads up to " +
                         std::to_string(mapFormatVersion) + "; open it with a newer one");
        }
        if (version.number() != mapFormatVersion) {
            version.failExpecting(std::to_string(mapFormatVersion));
        }
    }

    void keepUnknown(const JsonObject& object, const std::string& owner) {
        if (const Json unknown = object.unknownMembers(warnings_); !unknown.empty()) {
            map_.unknownKeys[owner] = unknown.dump();
        }
    }

    void readNamed(JsonObject& root, const std::string& key, ReadOne readOne) {
        const auto all = root.find(key);
        if (!all) {
            return;
        }
        for (const auto& [name, value] : all->members()) {
            JsonObject object(value);
            (this->*readOne)(object, name);
            keepUnknown(object, ownerKey(key, name));
        }
    }

    void readList(JsonObject& root, const std::string& key, ReadOne readOne) {
        std::set<std::string> ids;
        for (const JsonValue& value : root.itemsOf(key)) {
            JsonObject object(value);
            const std::string id = object.require("id").text();
            if (!ids.insert(id).second) {
                value.fail("the id " + quote(id) + " is used twice");
            }
            (this->*readOne)(object, id);
            keepUnknown(object, ownerKey(key, id));
        }
    }

    void readSurface(JsonObject surface) {
        const auto mesh = surface.find("mesh");
        const auto polygons = surface.find("polygons");
        const auto grid = surface.find("grid");
        if (std::ranges::count(std::array{mesh.has_value(), polygons.has_value(), grid.has_value()}, true) != 1) {
            surface.value().fail(R"(it needs exactly one of the keys "mesh", "polygons" and "grid")");
        }
        if (mesh) {
            map_.surface = readMeshSource(surface, mesh->text());
        } else if (polygons) {
            map_.surface = readPolygons(*polygons);
        } else if (grid) {
            map_.surface = readGrid(JsonObject(*grid));
        }
        surface.read("max_slope", slopeLimitOf(map_));
        surface.read("weld", map_.contents.weldDistance);
        surface.read("eroded_by", map_.contents.erodedBy);
        map_.ignoredIslands = pointsIn(surface, "ignored_islands");
        keepUnknown(surface, "surface");
    }

    MeshSource readMeshSource(JsonObject& surface, std::string path) {
        MeshSource source{pathFrom(folder_, std::move(path))};
        surface.read("scale", source.scale);
        if (const auto up = surface.find("up")) {
            const std::string axis = lowerCase(up->text());
            if (axis != "y" && axis != "z") {
                up->failExpecting(R"("y" or "z")");
            }
            source.up = axis == "z" ? UpAxis::Z : UpAxis::Y;
        }
        if (const auto bake = surface.find("bake"); bake && bake->json() != false) {
            source.bake.emplace();
            if (bake->json() != true) {
                source.bake = readBake(JsonObject(*bake));
            }
        }
        source.nodes = {namesIn(surface, "nodes"), namesIn(surface, "skip_nodes")};
        surface.read("exact_shapes", source.hasExactShapes);
        if (const auto tiles = surface.find("tiles")) {
            for (const auto& [selector, value] : tiles->members()) {
                JsonObject rule(value);
                rule.read("wall", source.tileRules[selector].isWall);
                rule.read("region", source.tileRules[selector].region);
                keepUnknown(rule, ownerKey("tiles", selector));
            }
        }
        return source;
    }

    BakeSettings readBake(JsonObject object) {
        BakeSettings bake;
        object.read("headroom", bake.headroom);
        object.read("climb", bake.climb);
        object.read("cell", bake.cell);
        object.read("min_area", bake.islands.minArea);
        bake.islands.reachableFrom = pointsIn(object, "reachable_from");
        bake.islands.deleted = pointsIn(object, "deleted_islands");
        if (const auto saved = object.find("saved")) {
            bake.saved = pathFrom(folder_, saved->text());
        }
        keepUnknown(object, "bake");
        return bake;
    }

    std::vector<FloorPolygon> readPolygons(const JsonValue& list) {
        std::vector<FloorPolygon> polygons;
        std::set<std::string> ids;
        for (const JsonValue& value : list.items()) {
            JsonObject object(value);
            // Unlike the other kinds of object, a floor need not have an id in the file.
            auto polygon = readMapObject<FloorPolygon>(object, "floor " + std::to_string(polygons.size() + 1));
            object.read("id", polygon.id);
            if (!ids.insert(polygon.id).second) {
                value.fail("the id " + quote(polygon.id) + " is used twice");
            }
            const std::string owner = ownerKey(Descriptor<FloorPolygon>::listKey, polygon.id);
            readListing(object, owner, map_.looks);
            keepUnknown(object, owner);
            polygons.push_back(std::move(polygon));
        }
        return polygons;
    }

    GridSource readGrid(JsonObject object) {
        GridSource grid;
        for (const JsonValue& row : object.require("rows").items()) {
            grid.rows.push_back(row.text());
            if (grid.rows.back().size() != grid.rows.front().size()) {
                row.failExpecting(std::to_string(grid.rows.front().size()) + " cells, as in the first row");
            }
        }
        if (const auto legend = object.find("legend")) {
            for (const auto& [letter, region] : legend->members()) {
                if (letter.size() != 1) {
                    region.fail("a key of the legend must be one letter");
                }
                grid.legend[letter.front()] = region.text();
            }
        }
        keepUnknown(object, "grid");
        return grid;
    }

    void readGraphSettings(JsonObject object) {
        object.read("textbook", map_.contents.graph.textbook);
        object.read("border_spacing", map_.contents.graph.borderSpacing);
        object.read("interior_spacing", map_.contents.graph.interiorSpacing);
        object.read("full", map_.contents.graph.full);
        keepUnknown(object, "graph");
    }

    void readRegion(JsonObject& object, const std::string& name) {
        Region& region = map_.contents.regions[name];
        object.read("costs", region.costs);
        object.read("requires", region.requirements);
        readLook(object, "colour", name, map_.looks.regionColours);
    }

    void readAgent(JsonObject& object, const std::string& name) {
        AgentProfile& agent = map_.agents[name];
        agent.radius = readRadius(object).value_or(0);
        if (name.empty()) {
            object.value().fail("an agent needs a name");
        }
        agent.body = bodyIn(object);
        object.read("weights", agent.weights);
        object.read("access", agent.access);
        readLook(object, "colour", name, map_.looks.agentColours);
    }

    template <class Item>
    void readObject(JsonObject& object, const std::string& id) {
        Descriptor<Item>::listIn(map_)->push_back(readMapObject<Item>(object, id, &map_.looks));
        readListing(object, ownerKey(Descriptor<Item>::listKey, id), map_.looks);
    }

    void readQuery(JsonObject& object, const std::string& id) {
        SavedQuery query{id, readTrip(object), 0, true, {}};
        object.read("snap", query.snap);
        object.read("reachable", query.isReachable);
        object.read("max_cost", query.maxCost);
        if (query.maxCost && !query.isReachable) {
            object.value().fail(R"(it cannot have a "max_cost" when "reachable" is false)");
        }
        map_.queries.push_back(std::move(query));
    }

    Trip readTrip(JsonObject& object) const {
        Trip trip{object.require("from").point(), object.require("to").point(), "", {}};
        object.read("agent", trip.agent);
        trip.radius = readRadius(object);
        if (const auto agent = findAgent(map_, trip.agent); !agent) {
            object.value().fail(agent.error().message);
        }
        return trip;
    }

    std::filesystem::path folder_;
    Warnings& warnings_;
    MapFile map_;
};

} // namespace

Result<MapFile> parseMapFile(std::string_view text, const std::filesystem::path& folder, Warnings& warnings) {
    return parseJson(text).and_then(
        [&](const Json& json) { return catchJsonFault([&] { return MapReader(folder, warnings).read(json); }); });
}

} // namespace sightline
