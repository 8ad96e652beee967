#include "formats/map/map_file.hpp"

#include "formats/text.hpp"
#include "geometry/quoted_list.hpp"
#include "script/object_kinds.hpp"
#include "surface/footing.hpp"

#include <ranges>

namespace sightline {

double& slopeLimitOf(MapFile& map) {
    auto* source = std::get_if<MeshSource>(&map.surface);
    if (source != nullptr && source->bake) {
        return source->bake->maxSlope;
    }
    return map.contents.maxSlope;
}

const BakeSettings* bakeSettingsOf(const MapFile& map) {
    const auto* source = std::get_if<MeshSource>(&map.surface);
    return source != nullptr && source->bake ? &*source->bake : nullptr;
}

BakeSettings* bakeSettingsOf(MapFile& map) {
    auto* source = std::get_if<MeshSource>(&map.surface);
    return source != nullptr && source->bake ? &*source->bake : nullptr;
}

std::vector<Body> bodiesOf(const MapFile& map) {
    const BakeSettings* bake = bakeSettingsOf(map);
    const Body usual = bake != nullptr ? bake->body() : Body{};
    // They are sorted, so that renaming an agent does not make a saved bake stale.
    std::set<std::array<std::optional<double>, 3>> others;
    const auto add = [&](const Body& given) {
        if (const Body body = completed(given, usual); body != usual) {
            others.insert({body.height, body.maxClimb, body.maxSlope});
        }
    };
    std::ranges::for_each(map.contents.bodies, add);
    for (const auto& [name, agent] : map.agents) {
        add(agent.body);
    }
    std::vector<Body> bodies;
    if (bake != nullptr || !others.empty()) {
        bodies.push_back(usual);
    }
    for (const auto& [height, climb, slope] : others) {
        bodies.push_back({height, climb, slope});
    }
    return bodies;
}

MapContents worldContentsOf(const MapFile& map) {
    MapContents contents = map.contents;
    contents.bodies = bodiesOf(map);
    return contents;
}

AgentProfile agentOf(const MapFile& map, const Trip& trip) {
    AgentProfile agent = findAgent(map, trip.agent).value_or(AgentProfile{});
    agent.radius = trip.radius.value_or(agent.radius);
    return agent;
}

Result<AgentProfile> findAgent(const MapFile& map, const std::string& name) {
    if (name.empty()) {
        return AgentProfile{};
    }
    const auto found = map.agents.find(name);
    if (found == map.agents.end()) {
        return failure("the map has no agent " + quote(name) + "; it has: " + quotedList(std::views::keys(map.agents)));
    }
    return found->second;
}

bool needsRebuild(const MapFile& from, const MapFile& to) {
    const auto fixedIn = [](const MapFile& map) {
        const MapContents& all = map.contents;
        return std::tie(map.surface, all.maxSlope, all.weldDistance, all.erodedBy, all.costComponents, all.regions,
                        all.graph);
    };
    bool differs = fixedIn(from) != fixedIn(to) || bodiesOf(from) != bodiesOf(to);
    forEachKindOnSurface([&]<class Item>(KindTag<Item>) {
        if constexpr (!IsEditableInWorld<Item>) {
            differs = differs || *Descriptor<Item>::listIn(from) != *Descriptor<Item>::listIn(to);
        }
    });
    return differs;
}

} // namespace sightline
