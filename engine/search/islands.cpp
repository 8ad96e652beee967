#include "search/islands.hpp"

#include "geometry/disjoint_sets.hpp"

#include <queue>

namespace sightline {
namespace {

DisjointSets linkedGroups(const Layout& layout) {
    const Surface& surface = layout.surface();
    DisjointSets groups(surface.islandCount());
    layout.links.forEach([&](LinkId, const PlacedLink& link) {
        if (const auto& [from, to] = link.ends; from && to) {
            groups.join(surface.island(from->face), surface.island(to->face));
        }
    });
    return groups;
}

Vec3 nearestOnSide(const Surface& surface, const Face& face, std::size_t side, Vec3 point) {
    const Vec3 from = surface.vertices()[face.vertices[side]];
    const Vec3 along = surface.vertices()[face.vertices[nextCorner(side)]] - from;
    return from + along * std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
}

/// For each group of islands, the narrowest break to each of the others.
using Breaks = std::vector<std::map<std::size_t, FloorBreak>>;

Breaks breaksWithin(const Surface& surface, DisjointSets& groups, double reach) {
    Breaks breaks(surface.islandCount());
    const auto offer = [&](std::size_t from, std::size_t to, const FloorBreak& found) {
        FloorBreak& best = breaks[from].try_emplace(to, found).first->second;
        best = found.width() < best.width() ? found : best;
    };
    for (const VertexId vertex : surface.vertices().ids()) {
        if (!surface.isOnWall(vertex)) {
            continue;
        }
        const std::size_t own = groups.groupOf(surface.island(surface.firstFaceAround(vertex)));
        const Vec3 point = surface.vertices()[vertex];
        surface.forEachFaceNear(Box{plan(point), plan(point)}.grown(reach), [&](FaceId face) {
            const std::size_t other = groups.groupOf(surface.island(face));
            if (other == own) {
                return;
            }
            Vec3 nearest = surface.position({face, plan(point)});
            if (!triangleContains(surface.triangle(face), plan(point))) {
                const auto foot = [&](std::size_t side) {
                    return nearestOnSide(surface, surface.face(face), side, point);
                };
                nearest =
                    std::ranges::min({foot(0), foot(1), foot(2)}, {}, [&](Vec3 each) { return distance(each, point); });
            }
            if (distance(point, nearest) <= reach) {
                offer(own, other, {point, nearest});
                offer(other, own, {nearest, point});
            }
        });
    }
    return breaks;
}

/// Dijkstra's search. Each break costs its width and a toll, so that of two like ways the one with fewer wins.
std::vector<FloorBreak> leastToBridge(const Breaks& breaks, std::size_t from, std::size_t to, double toll) {
    std::vector<double> costs(breaks.size(), infinity);
    std::vector<std::size_t> next(breaks.size());
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    costs[to] = 0;
    queue.emplace(0, to);
    while (!queue.empty()) {
        const std::size_t group = queue.top().second;
        queue.pop();
        for (const auto& [other, gap] : breaks[group]) {
            if (const double cost = costs[group] + gap.width() + toll; cost < costs[other]) {
                costs[other] = cost;
                next[other] = group;
                queue.emplace(cost, other);
            }
        }
    }
    std::vector<FloorBreak> way;
    for (std::size_t group = from; costs[from] < infinity && group != to; group = next[group]) {
        way.push_back(breaks[group].at(next[group]));
    }
    return way;
}

} // namespace

std::vector<bool> linkedIslands(const Layout& layout, std::uint32_t island) {
    DisjointSets groups = linkedGroups(layout);
    std::vector<bool> linked(layout.surface().islandCount());
    for (std::size_t other = 0; other < linked.size(); ++other) {
        linked[other] = groups.groupOf(other) == groups.groupOf(island);
    }
    return linked;
}

std::vector<FloorBreak> breaksBetween(const Layout& layout, std::uint32_t from, std::uint32_t to) {
    DisjointSets groups = linkedGroups(layout);
    const double size = layout.surface().bounds().longerSide();
    std::vector<FloorBreak> way;
    // Looking nearby first keeps the number of pairs small. No two points are farther apart than the last reach.
    for (double reach = size / 256; way.empty() && groups.groupOf(from) != groups.groupOf(to);) {
        way = leastToBridge(breaksWithin(layout.surface(), groups, reach), groups.groupOf(from), groups.groupOf(to),
                            size / 1000);
        reach = reach < size ? 4 * reach : 1e9;
    }
    return way;
}

} // namespace sightline
