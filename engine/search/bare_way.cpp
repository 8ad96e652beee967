#include "search/bare_way.hpp"

#include "geometry/disjoint_sets.hpp"

#include <deque>

namespace sightline {
namespace {

/// A link or a side between two faces, from the point where it is entered to the point where it is left.
using Hop = BareStep;

std::multimap<FaceId, Hop> linkHops(const Layout& layout) {
    std::multimap<FaceId, Hop> hops;
    layout.links.forEach([&](LinkId id, const PlacedLink& link) {
        const auto& [from, to] = link.ends;
        if (from && to) {
            hops.insert({from->face, {*from, *to, id, false}});
            hops.insert({to->face, {*to, *from, id, true}});
        }
    });
    return hops;
}

std::vector<BareStep> stepsBack(const IdVector<FaceId, std::optional<Hop>>& arrivals, const Place& from, Place to) {
    std::vector<BareStep> steps;
    for (auto hop = arrivals[to.face]; hop && to.face != from.face; hop = arrivals[to.face]) {
        steps.push_back({hop->to, to, {}});
        if (hop->link.valid()) {
            steps.push_back(*hop);
        }
        to = hop->from;
    }
    steps.push_back({from, to, {}});
    std::ranges::reverse(steps);
    return steps;
}

Vec3 nearestOnSide(const Surface& surface, const Face& face, std::size_t side, Vec3 point) {
    const Vec3 from = surface.vertices()[face.vertices[side]];
    const Vec3 along = surface.vertices()[face.vertices[nextCorner(side)]] - from;
    return from + along * std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
}

/// Narrows `best` to any nearer pair of a vertex of the first islands and a side of the second.
void approach(const Surface& surface, const std::vector<bool>& first, const std::vector<bool>& second, double& reach,
              std::optional<std::array<Vec3, 2>>& best) {
    for (const VertexId vertex : surface.vertices().ids()) {
        if (!first[surface.island(surface.firstFaceAround(vertex))] || !surface.isOnWall(vertex)) {
            continue;
        }
        const Vec3 point = surface.vertices()[vertex];
        surface.forEachFaceNear(Box{plan(point), plan(point)}.grown(reach), [&](FaceId face) {
            for (std::size_t side = 0; second[surface.island(face)] && side < 3; ++side) {
                const Vec3 other = nearestOnSide(surface, surface.face(face), side, point);
                if (distance(point, other) < reach) {
                    reach = distance(point, other);
                    best = {point, other};
                }
            }
        });
    }
}

} // namespace

std::vector<BareStep> findBareWay(const Layout& layout, const Place& from, const Place& to) {
    const Surface& surface = layout.surface();
    const std::multimap<FaceId, Hop> links = linkHops(layout);
    IdVector<FaceId, std::optional<Hop>> arrivals(surface.faces().size());
    std::deque<Hop> walks{{from, from, {}}};
    std::deque<Hop> rides;
    while (!arrivals[to.face] && !(walks.empty() && rides.empty())) {
        std::deque<Hop>& queue = walks.empty() ? rides : walks;
        const Hop hop = queue.front();
        queue.pop_front();
        const FaceId face = hop.to.face;
        if (arrivals[face]) {
            continue;
        }
        arrivals[face] = hop;
        for (std::size_t side = 0; side < 3; ++side) {
            if (const FaceId neighbour = surface.face(face).neighbours[side]; neighbour.valid()) {
                const Vec2 middle = surface.side(face, side).at(0.5);
                walks.push_back({{face, middle}, {neighbour, middle}, {}});
            }
        }
        for (auto [link, end] = links.equal_range(face); link != end; ++link) {
            rides.push_back(link->second);
        }
    }
    return arrivals[to.face] ? stepsBack(arrivals, from, to) : std::vector<BareStep>{};
}

std::optional<std::array<Vec3, 2>> nearestShores(const Surface& surface, const std::vector<bool>& first,
                                                 const std::vector<bool>& second) {
    std::optional<std::array<Vec3, 2>> best;
    for (int round = 0; !best && round < 6; ++round) {
        double reach = std::ldexp(surface.bounds().longerSide() / 256, 2 * round);
        approach(surface, first, second, reach, best);
        approach(surface, second, first, reach, best);
    }
    return best;
}

std::vector<bool> linkedIslands(const Layout& layout, std::uint32_t island) {
    const Surface& surface = layout.surface();
    DisjointSets groups(surface.islandCount());
    for (const auto& [face, hop] : linkHops(layout)) {
        groups.join(surface.island(face), surface.island(hop.to.face));
    }
    std::vector<bool> linked(surface.islandCount());
    for (std::size_t other = 0; other < linked.size(); ++other) {
        linked[other] = groups.groupOf(other) == groups.groupOf(island);
    }
    return linked;
}

} // namespace sightline
