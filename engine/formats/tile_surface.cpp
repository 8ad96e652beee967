#include "formats/cell_mesh.hpp"
#include "formats/tile_map.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// What one kind of tile does to its cell.
struct TileEffect {
    /// Why it is a wall. Empty if it is not.
    std::string wall;
    std::string region;
    bool isFloor = true;
};

TileEffect effectOf(const TileKind& kind, const std::map<std::string, TileRule>& rules, bool listsFloors) {
    for (const std::string& selector : kind.selectors()) {
        if (const auto rule = rules.find(selector); rule != rules.end()) {
            return {rule->second.isWall ? "the map's own tile rules" : "", rule->second.region};
        }
    }
    return {kind.wallMark, kind.className.empty() ? kind.terrain : kind.className,
            kind.isMarkedWalkable || !listsFloors};
}

} // namespace

std::vector<std::string> TileKind::selectors() const {
    std::vector<std::string> all{"tile:" + name};
    if (!className.empty()) {
        all.push_back("class:" + className);
    }
    if (!terrain.empty()) {
        all.push_back("terrain:" + terrain);
    }
    return all;
}

Result<TileSurface> surfaceOfTiles(const TileMap& map, const std::map<std::string, TileRule>& rules) {
    // Someone who marks only what is walkable means that the rest is not.
    const bool listsFloors = std::ranges::any_of(map.kinds, &TileKind::isMarkedWalkable) && map.covered.empty() &&
                             std::ranges::all_of(map.kinds, [](const TileKind& kind) { return kind.wallMark.empty(); });
    std::vector<TileEffect> effects;
    std::ranges::transform(map.kinds, std::back_inserter(effects),
                           [&](const TileKind& kind) { return effectOf(kind, rules, listsFloors); });
    std::set<std::string> marks;
    std::vector<const std::string*> regions(map.lattice.size());
    std::vector<bool> isWall(map.lattice.size());
    for (const auto& [cell, kind] : map.tiles) {
        const std::size_t index = map.lattice.indexOf(cell);
        const TileEffect& effect = effects[kind];
        if (!effect.wall.empty()) {
            isWall[index] = true;
            marks.insert(effect.wall);
        } else if (effect.isFloor && (regions[index] == nullptr || !effect.region.empty())) {
            regions[index] = &effect.region;
        }
    }
    for (const auto& [words, cells] : map.covered) {
        marks.insert(words);
        std::ranges::for_each(cells, [&](Cell cell) { isWall[map.lattice.indexOf(cell)] = true; });
    }
    if (listsFloors) {
        marks.insert("the lack of a \"walkable\" property");
    }
    const auto regionOf = [&](Cell cell) {
        return isWall[map.lattice.indexOf(cell)] ? nullptr : regions[map.lattice.indexOf(cell)];
    };
    return meshOfCells(map.lattice, regionOf).map([&](Mesh mesh) {
        return TileSurface{std::move(mesh), marks.empty()
                                                ? "no walls are marked, so every tile is walkable"
                                                : fmt::format("walls come from {}", fmt::join(marks, ", and "))};
    });
}

} // namespace sightline
