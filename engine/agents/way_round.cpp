#include "agents/way_round.hpp"

namespace sightline {
namespace {

/// How far it looks for blockers, and how far on it may rejoin its route, in its own radii.
constexpr double blockerSightRadii = 14;
constexpr double rejoinRadii = 20;
constexpr std::size_t mostBlockers = 12;

struct DetourNode {
    Vec2 point;
    /// If the member can go on along its route from here, how many corners it has then passed.
    std::optional<std::size_t> rejoinsAfter{};
    /// Nothing until a way to it has been found.
    std::optional<SurfacePoint> place{};
    double cost = infinity;
    std::size_t previous = 0;
    bool isSettled = false;
};

/// A leg may lead away from a blocker that it starts too near to.
bool passesBlockers(const Segment& leg, std::span<const Neighbour> blockers) {
    return std::ranges::all_of(blockers, [&](const Neighbour& blocker) {
        const Vec2 centre = xz(blocker.member->position());
        const double least = 0.99 * std::min(blocker.touching, distance(leg.from, centre));
        return squaredDistance(leg, centre) >= least * least;
    });
}

/// The route's corners within reach, and a point at the end of that reach. It stops at a link.
std::vector<DetourNode> nodesOnRoute(const CrowdMember& member, std::span<const Neighbour> blockers) {
    std::vector<DetourNode> nodes{{.point = xz(member.position()), .place = member.place(), .cost = 0}};
    const std::vector<Vec2> corners = member.route().cornersWithin(nodes.front().point, rejoinRadii * member.radius());
    std::size_t lastBlocked = 0;
    for (const Vec2 corner : corners) {
        lastBlocked = passesBlockers({nodes.back().point, corner}, blockers) ? lastBlocked : nodes.size();
        nodes.push_back({corner});
    }
    if (lastBlocked == 0) {
        return {};
    }
    for (std::size_t i = lastBlocked; i < nodes.size(); ++i) {
        nodes[i].rejoinsAfter = i - 1;
    }
    return nodes;
}

void addNodesRound(const Neighbour& blocker, std::vector<DetourNode>& nodes) {
    // An octagon this much wider than the disc has sides that clear it.
    const double reach = 1.12 * blocker.touching;
    Vec2 spoke{reach, 0};
    for (int i = 0; i < 8; ++i) {
        nodes.push_back({xz(blocker.member->position()) + spoke});
        spoke = (spoke + leftOf(spoke)) * std::sqrt(0.5);
    }
}

/// Dijkstra's algorithm. Returns the first node that it settles from which the route goes on.
std::optional<std::size_t> searchNodes(std::vector<DetourNode>& nodes, std::span<const Neighbour> blockers,
                                       Footwork& footwork) {
    while (true) {
        const auto nearest = std::ranges::min_element(
            nodes, {}, [](const DetourNode& node) { return std::pair(node.isSettled, node.cost); });
        const auto index = static_cast<std::size_t>(nearest - nodes.begin());
        if (nearest->isSettled || !nearest->place) {
            return std::nullopt;
        }
        if (nearest->rejoinsAfter) {
            return index;
        }
        nearest->isSettled = true;
        for (DetourNode& next : nodes) {
            const double cost = nearest->cost + distance(nearest->point, next.point);
            if (cost >= next.cost || !passesBlockers({nearest->point, next.point}, blockers)) {
                continue;
            }
            if (const auto place = footwork.straightTo(*nearest->place, next.point)) {
                next = {next.point, next.rejoinsAfter, place, cost, index};
            }
        }
    }
}

} // namespace

void lookForWayRound(CrowdMember& member, const Neighbourhood& neighbourhood) {
    std::vector<Neighbour> blockers;
    neighbourhood.find(member, member.position(), blockerSightRadii * member.radius(), blockers);
    std::erase_if(blockers, [&](const Neighbour& each) {
        return !each.member->isDriven() &&
               (each.member->isWalking() || each.member->motion().priority <= member.motion().priority);
    });
    std::ranges::stable_sort(blockers, {}, &Neighbour::gap);
    blockers.resize(std::min(blockers.size(), mostBlockers));
    std::vector<DetourNode> nodes = blockers.empty() ? std::vector<DetourNode>{} : nodesOnRoute(member, blockers);
    if (nodes.empty()) {
        return;
    }
    for (const Neighbour& blocker : blockers) {
        addNodesRound(blocker, nodes);
    }
    if (const auto last = searchNodes(nodes, blockers, member.footwork())) {
        std::vector<Vec2> detour;
        for (std::size_t node = *last; node != 0; node = nodes[node].previous) {
            detour.push_back(nodes[node].point);
        }
        member.takeDetour(std::move(detour), *nodes[*last].rejoinsAfter);
    }
}

} // namespace sightline
