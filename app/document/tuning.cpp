#include "document/tuning.hpp"

#include "document/colours.hpp"
#include "document/objects.hpp"
#include "formats/text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

void rekeyAgent(MapFile& map, const std::string& name, const std::optional<std::string>& to) {
    rekey(map.agents, name, to);
    rekey(map.looks.agentColours, name, to);
    rekey(map.unknownKeys, ownerKey("agents", name), to ? std::optional(ownerKey("agents", *to)) : std::nullopt);
    if (map.trip && map.trip->agent == name) {
        map.trip->agent = to.value_or("");
    }
}

void rekeyRegion(MapFile& map, const std::string& name, const std::optional<std::string>& to) {
    rekey(map.contents.regions, name, to);
    rekey(map.looks.regionColours, name, to);
    rekey(map.unknownKeys, ownerKey("regions", name), to ? std::optional(ownerKey("regions", *to)) : std::nullopt);
    const auto follow = [&](std::string& region) {
        if (region == name) {
            region = to.value_or("");
        }
    };
    if (std::vector<FloorPolygon>* floors = floorsOf(map)) {
        for (FloorPolygon& floor : *floors) {
            follow(floor.region);
        }
    }
    if (auto* grid = std::get_if<GridSource>(&map.surface)) {
        std::ranges::for_each(grid->legend, [&](auto& entry) { follow(entry.second); });
    } else if (auto* source = std::get_if<MeshSource>(&map.surface)) {
        std::ranges::for_each(source->tileRules, [&](auto& entry) { follow(entry.second.region); });
    }
}

void rekeyComponent(MapFile& map, const std::string& name, const std::optional<std::string>& to) {
    for (auto& [id, region] : map.contents.regions) {
        rekey(region.costs, name, to);
    }
    for (auto& [id, agent] : map.agents) {
        rekey(agent.weights, name, to);
    }
    for (Link& link : map.contents.links) {
        rekey(link.costs, name, to);
    }
}

} // namespace

Result<> checkNewName(const std::string& name, bool isTaken) {
    if (name.empty() || isTaken) {
        return failure("the name " + quote(name) + " is empty or already in use");
    }
    return {};
}

AgentProfile agentOfTrip(const MapFile& map) {
    return agentOf(map, map.trip.value_or(Trip{}));
}

void chooseAgent(MapFile& map, const std::string& name) {
    if (map.trip) {
        map.trip->agent = name;
        map.trip->radius.reset();
    }
}

Result<> renameAgent(MapFile& map, std::string_view oldName, const std::string& newName) {
    const std::string name(oldName);
    return checkNewName(newName, map.agents.contains(newName)).map([&] {
        if (const auto colour = MapColours(map).ofAgent(name)) {
            map.looks.agentColours[name] = *colour;
        }
        rekeyAgent(map, name, newName);
        for (SavedQuery& query : map.queries) {
            if (query.trip.agent == name) {
                query.trip.agent = newName;
            }
        }
    });
}

Result<> renameRegion(MapFile& map, std::string_view oldName, const std::string& newName) {
    const std::string name(oldName);
    return checkNewName(newName, map.contents.regions.contains(newName)).map([&] {
        map.looks.regionColours[name] = MapColours(map).ofRegion(name);
        rekeyRegion(map, name, newName);
        for (Zone& zone : map.contents.zones) {
            if (zone.region == name) {
                zone.region = newName;
            }
        }
    });
}

Result<> renameComponent(MapFile& map, std::string_view oldName, const std::string& newName) {
    const std::string name(oldName);
    std::vector<std::string>& names = map.contents.costComponents;
    return checkNewName(newName, std::ranges::count(names, newName) > 0).map([&] {
        rekeyComponent(map, name, newName);
        std::ranges::replace(names, name, newName);
    });
}

Result<> removeAgent(MapFile& map, std::string_view oldName) {
    const std::string name(oldName);
    const auto user = std::ranges::find(map.queries, name, [](const SavedQuery& query) { return query.trip.agent; });
    if (user != map.queries.end()) {
        return failure("the saved query " + quote(user->id) + " is about " + quote(name));
    }
    rekeyAgent(map, name, std::nullopt);
    return {};
}

Result<> removeRegion(MapFile& map, std::string_view oldName) {
    const std::string name(oldName);
    if (const auto user = std::ranges::find(map.contents.zones, name, &Zone::region);
        user != map.contents.zones.end()) {
        return failure("the zone " + quote(user->id) + " is of the region " + quote(name));
    }
    rekeyRegion(map, name, std::nullopt);
    return {};
}

Result<> removeComponent(MapFile& map, std::string_view oldName) {
    const std::string name(oldName);
    if (name == map.contents.costComponents.front()) {
        return failure(quote(name) + " is what open ground costs, so it must stay");
    }
    rekeyComponent(map, name, std::nullopt);
    std::erase(map.contents.costComponents, name);
    return {};
}

Region plainRegion(const MapFile& map, double factor) {
    return {{{map.contents.costComponents.front(), factor}}, {}};
}

void ensureRegion(MapFile& map, const std::string& name) {
    map.contents.regions.emplace(name, plainRegion(map, 3));
}

std::string levelsText(const NamedValues& levels) {
    std::string text;
    for (const auto& [name, level] : levels) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, level);
    }
    return text;
}

Result<NamedValues> parseLevels(std::string_view text) {
    NamedValues levels;
    for (const std::string_view part : split(text, ',')) {
        const std::vector<std::string_view> halves = split(part, '=');
        if (part.empty()) {
            continue;
        }
        const auto level = halves.size() == 1 ? 1.0 : parseNumber(halves.back());
        // "a=1,5" would otherwise be a level of 1 and another named 5.
        if (halves.size() > 2 || halves.front().empty() || parseNumber(halves.front()) || !level) {
            return failure(quote(part) + " is not a name and a level, as in security=2");
        }
        levels[std::string(halves.front())] = *level;
    }
    return levels;
}

} // namespace sightline
