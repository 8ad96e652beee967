#include "formats/algorithm_fields.hpp"
#include "formats/map/map_file.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"
#include "script/map_fields.hpp"

namespace sightline {
namespace {

void addPoints(Json& object, const std::string& key, const std::vector<Vec3>& points) {
    if (!points.empty()) {
        object[key] = toJson(points);
    }
}

class MapWriter {
public:
    MapWriter(const MapFile& map, std::filesystem::path folder) : map_(map), folder_(std::move(folder)) {}

    [[nodiscard]] Json write() const {
        const MapContents& contents = map_.contents;
        Json root{{"format", "sightline"}, {"version", mapFormatVersion}};
        if (contents.costComponents != MapContents{}.costComponents) {
            root["costs"] = contents.costComponents;
        }
        addNamed(root, "regions", contents.regions);
        addNamed(root, "agents", map_.agents);
        for (const Body& body : contents.bodies) {
            Json object = Json::object();
            addBody(object, body);
            Json& bodies = root["bodies"];
            bodies.push_back(withUnknown(std::move(object), ownerKey("bodies", std::to_string(bodies.size() + 1))));
        }
        if (map_.trip) {
            Json trip = Json::object();
            fill(trip, *map_.trip);
            addAlgorithmChoice(trip, map_.trip->search);
            root["trip"] = withUnknown(std::move(trip), "trip");
        }
        addList(root, "queries", map_.queries);
        forEachKindOnSurface([&]<class Item>(KindTag<Item>) {
            addList(root, Descriptor<Item>::listKey, *Descriptor<Item>::listIn(map_));
        });
        if (Json graph = graphSettings(); !graph.empty()) {
            root["graph"] = std::move(graph);
        }
        Json surface = std::visit([&](const auto& source) { return describe(source); }, map_.surface);
        if (contents.maxSlope != MapContents{}.maxSlope && !surface.contains("bake")) {
            surface["max_slope"] = toJson(contents.maxSlope);
        }
        if (contents.weldDistance != MapContents{}.weldDistance) {
            surface["weld"] = toJson(contents.weldDistance);
        }
        if (contents.erodedBy != 0) {
            surface["eroded_by"] = toJson(contents.erodedBy);
        }
        addPoints(surface, "ignored_islands", map_.ignoredIslands);
        root["surface"] = withUnknown(std::move(surface), "surface");
        return withUnknown(std::move(root), "");
    }

private:
    [[nodiscard]] Json withUnknown(Json object, const std::string& owner) const {
        if (const auto unknown = map_.unknownKeys.find(owner); unknown != map_.unknownKeys.end()) {
            const Json kept = Json::parse(unknown->second);
            for (const auto& [key, value] : kept.items()) {
                // A kept "locked": false gives way to the editor's lock. A game's own "locked": "gold" does not.
                if (!object.contains(key) || (value != false && value != Json(""))) {
                    object[key] = value;
                }
            }
        }
        return object;
    }

    template <class Item>
    void addNamed(Json& root, const std::string& key, const std::map<std::string, Item>& items) const {
        for (const auto& [name, item] : items) {
            Json object = Json::object();
            fill(object, item, name);
            root[key][name] = withUnknown(std::move(object), ownerKey(key, name));
        }
    }

    template <class Item>
    void addList(Json& root, const std::string& key, const std::vector<Item>& items) const {
        for (const Item& item : items) {
            Json object = Json::object();
            fill(object, item);
            root[key].push_back(withUnknown(std::move(object), ownerKey(key, item.id)));
        }
    }

    [[nodiscard]] Json graphSettings() const {
        Json object = Json::object();
        addFlag(object, "textbook", map_.contents.graph.textbook, false);
        addNumber(object, "border_spacing", map_.contents.graph.borderSpacing);
        addNumber(object, "interior_spacing", map_.contents.graph.interiorSpacing);
        if (map_.contents.graph.full) {
            object["full"] = true;
        }
        return withUnknown(std::move(object), "graph");
    }

    [[nodiscard]] Json describe(const MeshSource& source) const {
        Json object{{"mesh", pathTextFrom(folder_, source.path)}};
        if (source.up == UpAxis::Z) {
            object["up"] = "z";
        }
        if (source.scale != 1) {
            object["scale"] = toJson(source.scale);
        }
        if (!source.nodes.chosen.empty()) {
            object["nodes"] = source.nodes.chosen;
        }
        if (!source.nodes.skipped.empty()) {
            object["skip_nodes"] = source.nodes.skipped;
        }
        addFlag(object, "exact_shapes", source.hasExactShapes, false);
        addNamed(object, "tiles", source.tileRules);
        if (source.bake) {
            Json bake{{"headroom", toJson(source.bake->headroom)}, {"climb", toJson(source.bake->climb)}};
            addNumber(bake, "cell", source.bake->cell);
            addNumber(bake, "min_area", source.bake->islands.minArea);
            addPoints(bake, "reachable_from", source.bake->islands.reachableFrom);
            addPoints(bake, "deleted_islands", source.bake->islands.deleted);
            if (!source.bake->saved.empty()) {
                bake["saved"] = pathTextFrom(folder_, source.bake->saved);
            }
            object["bake"] = withUnknown(std::move(bake), "bake");
            object["max_slope"] = toJson(source.bake->maxSlope);
        }
        return object;
    }

    [[nodiscard]] Json describe(const std::vector<FloorPolygon>& polygons) const {
        const std::string key = Descriptor<FloorPolygon>::listKey;
        Json object{{key, Json::array()}};
        addList(object, key, polygons);
        return object;
    }

    [[nodiscard]] Json describe(const GridSource& grid) const {
        Json object = Json::object();
        for (const auto& [letter, region] : grid.legend) {
            object["legend"][std::string(1, letter)] = region;
        }
        object["rows"] = grid.rows;
        return {{"grid", withUnknown(std::move(object), "grid")}};
    }

    static void fill(Json& object, const TileRule& rule, const std::string& /*selector*/) {
        addFlag(object, "wall", rule.isWall, false);
        if (!rule.region.empty()) {
            object["region"] = rule.region;
        }
    }

    static void fill(Json& object, const Trip& trip) {
        object["from"] = toJson(trip.from);
        object["to"] = toJson(trip.to);
        if (!trip.agent.empty()) {
            object["agent"] = trip.agent;
        }
        addNumber(object, "radius", trip.radius);
    }

    static void fill(Json& object, const SavedQuery& query) {
        object["id"] = query.id;
        fill(object, query.trip);
        if (query.snap != 0) {
            object["snap"] = toJson(query.snap);
        }
        addFlag(object, "reachable", query.isReachable, true);
        addNumber(object, "max_cost", query.maxCost);
    }

    void fill(Json& object, const Region& region, const std::string& name) const {
        object["costs"] = toJson(region.costs);
        addValues(object, "requires", region.requirements);
        addLook(object, "colour", name, map_.looks.regionColours);
    }

    void fill(Json& object, const AgentProfile& agent, const std::string& name) const {
        object["radius"] = toJson(agent.radius);
        addBody(object, agent.body);
        addValues(object, "weights", agent.weights);
        addValues(object, "access", agent.access);
        addLook(object, "colour", name, map_.looks.agentColours);
    }

    template <class Item>
    void fill(Json& object, const Item& item) const {
        addMapObject(object, item, &map_.looks);
        addListing(object, ownerKey(Descriptor<Item>::listKey, item.id), map_.looks);
    }

    const MapFile& map_;
    std::filesystem::path folder_;
};

} // namespace

std::string mapFileText(const MapFile& map, const std::filesystem::path& folder) {
    return laidOut(MapWriter(map, folder).write());
}

Result<> saveMapFile(const MapFile& map, const std::filesystem::path& path) {
    const std::filesystem::path folder = realPath(path).parent_path();
    if (const auto* source = std::get_if<MeshSource>(&map.surface)) {
        if (const std::string mesh = pathTextFrom(folder, source->path); decodeText(mesh) != mesh) {
            return failure(path.string() +
                           ": the path to its mesh is not UTF-8, so JSON cannot hold it; rename the mesh");
        }
    }
    return writeFileAtomically(path, mapFileText(map, folder));
}

} // namespace sightline
