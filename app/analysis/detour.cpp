// The way that the user expects is found by an agent that nothing stops. Its advantages are then taken away one at a
// time, for as long as it still goes that way. What it still needs is what stops the real agent.
#include "analysis/detour.hpp"

#include "analysis/detour_causes.hpp"
#include "analysis/other_routes.hpp"
#include "analysis/wording.hpp"
#include "document/doors.hpp"
#include "inspect/search_view.hpp"
#include "script/world_edits.hpp"

namespace sightline {
namespace {

using Cause = Detour::Cause;

/// A copy of the world with its doors and links open to all, and with no obstacle at the point. Nothing if it would be
/// no different.
std::optional<World> openedWorld(const World& world, const MapFile& map, const AgentProfile& agent, Vec3 via) {
    MapContents contents = world.contents();
    for (Obstacle& obstacle : contents.obstacles) {
        const bool isUnder = std::abs(obstacle.area.y - via.y) <= obstacle.area.reach &&
                             containment(obstacle.area.outline, xz(via)) != Containment::Outside;
        obstacle.enabled = obstacle.enabled && !isUnder && !isDoor(map, {ObjectKind::Obstacle, obstacle.id});
    }
    for (Link& link : contents.links) {
        if (!link.enabled || link.oneWay || !link.requirements.empty() ||
            link.maxRadius.value_or(infinity) < agent.radius) {
            link = {link.id, link.from, link.to, link.costs};
        }
    }
    if (contents == world.contents()) {
        return std::nullopt;
    }
    World opened = copyToTry(world);
    return bringUpTo(opened, contents) ? std::optional(std::move(opened)) : std::nullopt;
}

/// All the access that the map asks for, except to ground that has no cost, which no agent may be let into.
NamedValues fullAccess(const World& world, Query query) {
    for (const auto& [name, region] : world.contents().regions) {
        Query wider = query;
        for (const auto& [kind, level] : region.requirements) {
            wider.agent.access[kind] = std::max(wider.agent.access[kind], level);
        }
        if (wider.agent.access != query.agent.access && Search::begin(world, wider)) {
            query = std::move(wider);
        }
    }
    return query.agent.access;
}

/// An agent, and the world that it is in.
struct Trial {
    const World* world = nullptr;
    AgentProfile agent;
};

/// A route, and its narrowest gap if that is too narrow for the real agent.
struct Way {
    Route route;
    std::optional<Gap> gap;

    [[nodiscard]] double cost() const { return route.points.empty() ? infinity : route.cost; }
};

class DetourFinder {
public:
    DetourFinder(const World& world, const MapFile& map, const Query& query, const std::string& agent, Vec3 via)
        : real_{&world, query.agent}, traveller_{WorldView(world), map, query.agent, agentWords(agent)}, query_(query),
          via_(via), opened_(openedWorld(world, map, query.agent, via)) {
        best_ = wayOf(real_, false).route;
        if (!best_.points.empty()) {
            query_.from = best_.points.front();
            query_.to = best_.points.back();
        }
    }

    Detour explain() {
        const Way own = wayOf(real_, true);
        const Trial freed = leastFreed(own.cost());
        const Way expected = wayOf(freed, true, true);
        std::vector<Cause> blockers = blockersOn(expected);
        // The agent's own route does go that way, so a shortcut that is shut far from there is another matter.
        if (!own.route.points.empty() && !turnsBack(own.route)) {
            const double near = distanceTo(best_) / 2 + 4 * query_.agent.radius;
            std::erase_if(blockers, [&](const Cause& cause) { return distance(cause.place, via_) > near; });
        }
        if (!blockers.empty()) {
            std::ranges::stable_sort(blockers, {}, [&](const Cause& cause) { return distance(cause.place, via_); });
            wordRemedies(blockers, freed);
            return {expected.route, false, std::move(blockers)};
        }
        Detour detour{own.route, !own.route.points.empty(), {}};
        if (detour.isOpen && !best_.points.empty() && own.route.cost > 1.001 * best_.cost) {
            detour.causes.push_back(explainCost(traveller_, best_, own.route, wayOf(heedless(), true).route, via_));
        }
        return detour;
    }

private:
    [[nodiscard]] Way wayOf(const Trial& trial, bool passesVia, bool findsGap = false) const {
        Way way;
        Query leg{query_.from, passesVia ? via_ : query_.to, trial.agent,
                  passesVia ? 1.5 * trial.agent.radius : query_.snap};
        if (passesVia && best_.points.empty()) {
            leg.from = traveller_.world.nearestFreePoint(leg.from, query_.snap, query_.agent.radius).value_or(leg.from);
        }
        for (int count = passesVia ? 2 : 1; count > 0; --count) {
            auto search = Search::begin(*trial.world, leg);
            if (!search || search->advance() != Status::Found) {
                return {};
            }
            append(way.route, search->route());
            const double narrowest = way.gap ? way.gap->width() : 2 * query_.agent.radius * (1 - 1e-7);
            if (const auto gap = findsGap ? tightestGapOf(*search, narrowest) : std::nullopt) {
                way.gap = gap;
            }
            leg = {way.route.points.back(), query_.to, trial.agent, query_.snap};
        }
        return way;
    }

    /// The real agent, if it cared only for the first cost component.
    [[nodiscard]] Trial heedless() const {
        Trial trial = real_;
        for (const std::string& component : std::span(traveller_.map.contents.costComponents).subspan(1)) {
            trial.agent.weights[component] = 0;
        }
        return trial;
    }

    /// The agent that is most like the real one, of those that go the expected way.
    [[nodiscard]] Trial leastFreed(double ownCost) const {
        Trial freed{opened_ ? &*opened_ : real_.world,
                    {0, query_.agent.weights, fullAccess(*real_.world, query_), query_.agent.body}};
        double least = wayOf(freed, true).cost();
        for (const Body& body : real_.world->contents().bodies) {
            Trial other = freed;
            other.agent.body = body;
            if (const double cost = wayOf(other, true).cost(); cost < least) {
                least = cost;
                freed = other;
            }
        }
        const double most = least + std::min(ownCost - least, least) / 4;
        const auto tryWith = [&](const auto& change) {
            Trial other = freed;
            change(other);
            if (least < infinity && wayOf(other, true).cost() <= most) {
                freed = other;
            }
        };
        tryWith([&](Trial& trial) { trial.world = real_.world; });
        tryWith([&](Trial& trial) { trial.agent.access = query_.agent.access; });
        tryWith([&](Trial& trial) { trial.agent.body = query_.agent.body; });
        double tooWide = query_.agent.radius;
        for (int round = 0; round < 7 && freed.agent.radius < tooWide; ++round) {
            const double radius = round == 0 ? tooWide : (freed.agent.radius + tooWide) / 2;
            Trial wider = freed;
            wider.agent.radius = radius;
            // A way with no gap that stops the real agent has only been snapped out of the gap that holds the point.
            const Way way = wayOf(wider, true, round > 0);
            if (least < infinity && way.cost() <= most && (round == 0 || way.gap)) {
                freed = wider;
            } else {
                tooWide = radius;
            }
        }
        return freed;
    }

    [[nodiscard]] std::vector<Cause> blockersOn(const Way& way) const {
        std::vector<Cause> blockers = findBlockers(traveller_, way.route);
        if (way.gap) {
            blockers.push_back(blockerAt(traveller_, *way.gap));
        }
        return blockers;
    }

    /// Says of each change whether it would flip the route, by planning the trip without the blockers.
    void wordRemedies(std::vector<Cause>& blockers, const Trial& freed) const {
        const std::vector<Cause> passed = blockersOn(wayOf(freed, false, true));
        const auto isPassed = [&](const Cause& blocker) {
            return std::ranges::count(passed, blocker.words, &Cause::words) > 0;
        };
        const bool flips = std::ranges::all_of(blockers, isPassed);
        for (Cause& blocker : blockers) {
            if (!flips) {
                blocker.remedy += " would let " + traveller_.name + " through, but another way would still be cheaper";
            } else {
                blocker.remedy +=
                    blockers.size() == 1 ? " would flip the route" : " is one of the changes that would flip the route";
            }
        }
    }

    [[nodiscard]] double distanceTo(const Route& route) const {
        double nearest = infinity;
        for (std::size_t i = 1; i < route.points.size(); ++i) {
            nearest =
                std::min(nearest, squaredDistance(Segment{xz(route.points[i - 1]), xz(route.points[i])}, xz(via_)));
        }
        return std::sqrt(nearest);
    }

    /// Whether the route goes to the expected point only to come back.
    [[nodiscard]] bool turnsBack(const Route& route) const {
        const auto turn = std::ranges::min_element(route.points, {}, [&](Vec3 point) { return distance(point, via_); });
        if (turn == route.points.begin() || turn + 1 == route.points.end()) {
            return false;
        }
        return std::abs(angleBetween(xz(*turn - turn[-1]), xz(turn[1] - *turn))) > 0.75 * pi;
    }

    Trial real_;
    Traveller traveller_;
    Query query_;
    Vec3 via_;
    std::optional<World> opened_;
    Route best_;
};

} // namespace

Detour explainDetour(const World& world, const MapFile& map, const Query& query, const std::string& agent, Vec3 via) {
    return DetourFinder(world, map, query, agent, via).explain();
}

} // namespace sightline
