#include "document/map_edit.hpp"

#include <algorithm>
#include <tuple>

namespace sightline {
namespace {

using Direction = MapEdit::Direction;

template <class Value>
using Patch = std::function<void(Value&, Direction)>;

/// A part of the map, as it is before an edit and after it.
template <class Value>
struct Swap {
    Value before;
    Value after;

    [[nodiscard]] const Value& coming(Direction direction) const { return direction == Direction::Do ? after : before; }
    [[nodiscard]] const Value& leaving(Direction direction) const {
        return direction == Direction::Do ? before : after;
    }
};

// These are the structs that can be large, so their members are patched one by one. The bindings stop compiling when
// a struct gains a member, so that no edit can be lost by forgetting one here.
template <class Value, class Plain>
concept Is = std::same_as<std::remove_const_t<Value>, Plain>;

auto membersOf(Is<MapFile> auto& map) {
    auto& [surface, contents, agents, trip, queries, looks, unknownKeys, ignoredIslands] = map;
    return std::tie(surface, contents, agents, trip, queries, looks, unknownKeys, ignoredIslands);
}

auto membersOf(Is<MapContents> auto& contents) {
    auto& [slope, weld, eroded, components, regions, zones, obstacles, links, subGraphs, graph, bodies] = contents;
    return std::tie(slope, weld, eroded, components, regions, zones, obstacles, links, subGraphs, graph, bodies);
}

auto membersOf(Is<Looks> auto& looks) {
    auto& [regionColours, agentColours, obstacleColours, obstacleHeights, doors, listings] = looks;
    return std::tie(regionColours, agentColours, obstacleColours, obstacleHeights, doors, listings);
}

auto membersOf(Is<GridSource> auto& grid) {
    auto& [rows, legend] = grid;
    return std::tie(rows, legend);
}

template <class Value>
concept HasMembers = requires(Value& value) {
    membersOf(value);
};

template <class Value>
Patch<Value> replacement(const Value& before, const Value& after) {
    return [swap = Swap<Value>{before, after}](Value& value, Direction direction) { value = swap.coming(direction); };
}

template <class Value>
Patch<Value> allOf(std::vector<Patch<Value>> patches) {
    return [patches = std::move(patches)](Value& value, Direction direction) {
        for (const Patch<Value>& patch : patches) {
            patch(value, direction);
        }
    };
}

// Each `patchBetween` takes two values that differ.
template <class Value>
Patch<Value> patchBetween(const Value& before, const Value& after) {
    return replacement(before, after);
}

/// Replaces the run of items between those that the two lists begin and end with.
template <class Item>
Patch<std::vector<Item>> spliceBetween(const std::vector<Item>& before, const std::vector<Item>& after) {
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before, after);
    const auto [oldLast, newLast] = std::mismatch(before.rbegin(), std::reverse_iterator(oldFirst), after.rbegin(),
                                                  std::reverse_iterator(newFirst));
    Swap<std::vector<Item>> runs{{oldFirst, oldLast.base()}, {newFirst, newLast.base()}};
    return [start = oldFirst - before.begin(), swap = std::move(runs)](std::vector<Item>& items, Direction direction) {
        const std::vector<Item>& leaving = swap.leaving(direction);
        const std::vector<Item>& coming = swap.coming(direction);
        const auto gap = items.erase(items.begin() + start, items.begin() + start + std::ssize(leaving));
        items.insert(gap, coming.begin(), coming.end());
    };
}

template <class Item>
Patch<std::vector<Item>> patchBetween(const std::vector<Item>& before, const std::vector<Item>& after) {
    if (before.size() != after.size()) {
        return spliceBetween(before, after);
    }
    std::vector<Patch<std::vector<Item>>> patches;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i] != after[i]) {
            patches.emplace_back([i, patch = replacement(before[i], after[i])](
                                     std::vector<Item>& items, Direction direction) { patch(items[i], direction); });
        }
    }
    return allOf(std::move(patches));
}

template <class Key, class Item>
Patch<std::map<Key, Item>> patchBetween(const std::map<Key, Item>& before, const std::map<Key, Item>& after) {
    using Entries = std::map<Key, Item>;
    const auto onlyIn = [](const Entries& one, const Entries& other) {
        Entries found;
        for (const auto& [key, item] : one) {
            if (const auto same = other.find(key); same == other.end() || same->second != item) {
                found.emplace(key, item);
            }
        }
        return found;
    };
    return [swap = Swap<Entries>{onlyIn(before, after), onlyIn(after, before)}](Entries& entries, Direction direction) {
        for (const auto& [key, item] : swap.leaving(direction)) {
            entries.erase(key);
        }
        const Entries& coming = swap.coming(direction);
        entries.insert(coming.begin(), coming.end());
    };
}

Patch<SurfaceSource> patchBetween(const SurfaceSource& before, const SurfaceSource& after);

template <HasMembers Value>
Patch<Value> patchBetween(const Value& before, const Value& after);

template <std::size_t Index, class Value>
void addMemberPatch(const Value& before, const Value& after, std::vector<Patch<Value>>& patches) {
    const auto& old = std::get<Index>(membersOf(before));
    const auto& now = std::get<Index>(membersOf(after));
    if (old != now) {
        patches.emplace_back([patch = patchBetween(old, now)](Value& value, Direction direction) {
            patch(std::get<Index>(membersOf(value)), direction);
        });
    }
}

template <HasMembers Value>
Patch<Value> patchBetween(const Value& before, const Value& after) {
    std::vector<Patch<Value>> patches;
    const auto addAll = [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
        (addMemberPatch<Indices>(before, after, patches), ...);
    };
    addAll(std::make_index_sequence<std::tuple_size_v<decltype(membersOf(before))>>{});
    return allOf(std::move(patches));
}

Patch<SurfaceSource> patchBetween(const SurfaceSource& before, const SurfaceSource& after) {
    if (before.index() != after.index()) {
        return replacement(before, after);
    }
    const auto patchWithin = [&]<class Source>(const Source& old) -> Patch<SurfaceSource> {
        return [patch = patchBetween(old, std::get<Source>(after))](SurfaceSource& surface, Direction direction) {
            patch(std::get<Source>(surface), direction);
        };
    };
    return std::visit(patchWithin, before);
}

} // namespace

MapEdit::MapEdit(const MapFile& before, const MapFile& after)
    : changesContents_(before.contents != after.contents), changesAgents_(before.agents != after.agents),
      changesLooks_(before.looks != after.looks),
      changesIgnoredIslands_(before.ignoredIslands != after.ignoredIslands) {
    if (changesContents_ || before != after) {
        patch_ = patchBetween(before, after);
    }
}

void MapEdit::apply(MapFile& map, Direction direction) const {
    if (patch_) {
        patch_(map, direction);
    }
}

} // namespace sightline
