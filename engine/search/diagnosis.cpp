#include "search/diagnosis.hpp"

#include "geometry/number_text.hpp"
#include "search/bare_way.hpp"
#include "search/reachability.hpp"
#include "search/tightest_gap.hpp"
#include "surface/sight.hpp"

namespace sightline {
namespace {

using Cause = Diagnosis::Cause;

std::string obstacleName(const WorldState& world, FootprintId id) {
    const auto entry = std::ranges::find(world.obstacleIds(), id, [](const auto& each) { return each.second; });
    return "obstacle \"" + entry->first + '"';
}

std::string linkName(const PlacedLink& link) {
    return "link \"" + link.link.id + '"';
}

Diagnosis diagnoseEnd(AgentGraph& graph, const TripEnd& end, const std::string& name) {
    const WorldState& world = graph.world();
    if (!end.place) {
        return {Cause::OffSurface, "the " + name + " is off the surface", end.requested};
    }
    const Place place = *end.place;
    const Vec3 position = world.surface().position(place);
    const Body& body = graph.tariff().body();
    if (end.footing == Footing::Cramped) {
        double room = body.radius;
        for (const Segment& solid : graph.pricer().meter().solidsNear(world.terrain(), place, place.point, room)) {
            room = std::min(room, std::sqrt(squaredDistance(solid, place.point)));
        }
        return {Cause::Cramped,
                "the " + name + " is " + toText(room) + " from a wall or obstacle; the agent needs " +
                    toText(body.radius),
                position};
    }
    if (end.footing == Footing::Forbidden) {
        const GateRing ring(world.terrain(), place);
        const GateMask missing = (ring.onLeft() | ring.onRight()) & ~body.passes;
        return {Cause::ForbiddenGround, "the " + name + " is on ground that needs " + world.costs().describe(missing),
                position};
    }
    for (const FootprintId id : world.terrain().obstacles().on(place.face)) {
        if (containment(world.terrain().obstacles()[id].outline, place.point) != Containment::Outside) {
            return {Cause::InObstacle, "the " + name + " is in " + obstacleName(world, id), position};
        }
    }
    return {Cause::InObstacle, "the " + name + " is in an obstacle", position};
}

/// The same trip for a different agent. Empty if that has no route either.
std::vector<Waypoint> routeFor(const Planner& planner, const AgentProfile& agent) {
    const Surface& surface = planner.world().surface();
    const Query query{surface.position(planner.graph().start().view.place()),
                      surface.position(planner.graph().goal().view.place()), agent};
    auto other = Planner::create(planner.world(), query);
    return other && other->advance(Search::toTheEnd) == Status::Found ? other->graphWaypoints()
                                                                      : std::vector<Waypoint>{};
}

/// The route of nearly the widest agent that gets through. Empty if not even a point does.
std::vector<Waypoint> widestRoute(const Planner& planner) {
    AgentProfile agent = planner.query().agent;
    double tooWide = std::exchange(agent.radius, 0);
    double fits = 0;
    std::vector<Waypoint> route = tooWide > 0 ? routeFor(planner, agent) : std::vector<Waypoint>{};
    for (int round = 0; !route.empty() && round < 7; ++round) {
        agent.radius = (fits + tooWide) / 2;
        std::vector<Waypoint> wider = routeFor(planner, agent);
        (wider.empty() ? tooWide : fits) = agent.radius;
        if (!wider.empty()) {
            route = std::move(wider);
        }
    }
    return route;
}

std::optional<Diagnosis> blameWidth(const Planner& planner) {
    const WorldState& world = planner.world();
    const double radius = planner.query().agent.radius;
    const std::vector<Waypoint> route = widestRoute(planner);
    if (route.empty()) {
        return std::nullopt;
    }
    const std::string needs = "; the agent needs " + toText(radius);
    for (const Waypoint& waypoint : route) {
        const PlacedLink* link = waypoint.link.valid() ? &world.layout().links[waypoint.link] : nullptr;
        if (const double most = link != nullptr ? link->link.maxRadius.value_or(infinity) : infinity; most < radius) {
            return Diagnosis{Cause::NarrowLink, linkName(*link) + " admits radius " + toText(most) + needs,
                             link->link.from};
        }
    }
    if (const auto gap = tightestGap(world.terrain(), route, 2.2 * radius)) {
        const std::string limit = toText(gap->width() / 2);
        return Diagnosis{Cause::NarrowGap,
                         "the gap at " + toText(gap->middle()) +
                             (gap->width() < 2 * radius
                                  ? " admits radius " + limit + needs
                                  : " leaves radius " + limit + ", too little to turn in" + needs),
                         gap->middle()};
    }
    return Diagnosis{Cause::NarrowGap, "only a narrower agent finds room on the way" + needs, std::nullopt};
}

std::optional<Diagnosis> blameLeg(LegPricer& pricer, const Waypoint& from, const Waypoint& to) {
    const WorldState& world = pricer.world();
    const GateMask passes = pricer.tariff().body().passes;
    if (to.link.valid()) {
        const PlacedLink& link = world.layout().links[to.link];
        if (admits(link.gates, passes)) {
            return std::nullopt;
        }
        return Diagnosis{Cause::MissingAccess,
                         linkName(link) + " needs " + world.costs().describe(link.gates & ~passes),
                         world.surface().position(from.view.place())};
    }
    const auto course = lineOfSight(world.terrain(), from.view, to.view);
    Vec3 begin = world.surface().position(from.view.place());
    for (const Piece& piece : course ? pricer.survey(*course).pieces : std::span<const Piece>{}) {
        const Vec3 end = atHeight(piece.end.point, piece.endHeight);
        if (pricer.tariff().rate(piece) == infinity && begin != end) {
            const Vec3 middle = lerp(begin, end, 0.5);
            return Diagnosis{Cause::MissingAccess,
                             "the ground at " + toText(middle) + " needs " +
                                 world.costs().describe(piece.left.gates & ~passes),
                             middle};
        }
        begin = end;
    }
    return std::nullopt;
}

std::optional<Diagnosis> blameAccess(Planner& planner, double radius) {
    AgentProfile master{radius, {}, planner.world().costs().fullAccess()};
    if (master.access.empty()) {
        return std::nullopt;
    }
    const std::vector<Waypoint> route = routeFor(planner, master);
    // The last barrier is the one to name: the route may take a short cut through others that can be walked round.
    Reachability reachability(planner.graph());
    std::size_t first = route.size();
    while (first > 1 && !reachability.reaches(route[first - 1].view.place())) {
        --first;
    }
    for (std::size_t i = std::max<std::size_t>(first, 1); i < route.size(); ++i) {
        if (auto found = blameLeg(planner.graph().pricer(), route[i - 1], route[i])) {
            return found;
        }
    }
    if (!route.empty()) {
        return Diagnosis{Cause::MissingAccess, "ground that the agent may not enter leaves no gap", std::nullopt};
    }
    return std::nullopt;
}

Diagnosis blameLink(const WorldState& world, const BareStep& step) {
    const PlacedLink& link = world.layout().links[step.link];
    const Vec3 place = world.surface().position(step.from);
    if (link.link.enabled && link.link.oneWay && step.isAgainstLink) {
        return {Cause::OneWayLink, linkName(link) + " is one-way", place};
    }
    return {Cause::UnusableLink,
            linkName(link) + (link.link.enabled ? " is blocked at its far end" : " is switched off"), place};
}

/// The last obstacle on the step that the agent can walk up to.
std::optional<Diagnosis> blameObstacle(const WorldState& world, const BareStep& step, Reachability& reachability) {
    const Segment line{step.from.point, step.to.point};
    const double stepBack = 64 * world.surface().hairline() / std::max(distance(line.from, line.to), 1e-300);
    std::vector<std::pair<double, FootprintId>> entries;
    for (const FootprintId id : world.terrain().obstacles().on(step.from.face)) {
        const Polygon& outline = world.terrain().obstacles()[id].outline;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Segment side = sideOf(outline, i);
            const auto t = crossingParameter(line, side);
            if (t && *t >= -stepBack && *t <= 1 + stepBack && cross(side.to - side.from, line.to - line.from) > 0) {
                entries.emplace_back(*t, id);
            }
        }
    }
    std::ranges::sort(entries, std::greater{});
    for (const auto& [t, id] : entries) {
        const auto before = world.surface().settle(step.from.face, line.at(t - stepBack));
        if (before && reachability.reaches(*before)) {
            const Vec3 place = world.surface().position({step.from.face, line.at(t)});
            return Diagnosis{Cause::SealedByObstacle, obstacleName(world, id) + " seals the way at " + toText(place),
                             place};
        }
    }
    return std::nullopt;
}

Diagnosis blameSurface(const WorldState& world, const Place& start, const Place& goal) {
    const Surface& surface = world.surface();
    const auto shores = nearestShores(surface, linkedIslands(world.layout(), surface.island(start.face)),
                                      linkedIslands(world.layout(), surface.island(goal.face)));
    const std::string reason = "the start and the goal are on floors that do not join";
    if (!shores) {
        return {Cause::SeparateFloors, reason, std::nullopt};
    }
    const auto [near, far] = *shores;
    const Vec3 place = lerp(near, far, 0.5);
    return {Cause::SeparateFloors,
            reason + (near == far ? "; they only touch" : "; they are " + toText(distance(near, far)) + " apart") +
                " at " + toText(place),
            place};
}

/// Once width and access are ruled out, what stops the agent would stop a point with every key.
Diagnosis blameLayout(const Planner& planner, std::span<const BareStep> way) {
    const WorldState& world = planner.world();
    const Vec3 start = world.surface().position(way.front().from);
    auto ghost = Planner::create(world, {start, start, {0, {}, world.costs().fullAccess()}});
    if (ghost && ghost->advance(Search::toTheEnd) == Status::Found) {
        Reachability reachability(ghost->graph());
        for (auto step = way.rbegin(); step != way.rend(); ++step) {
            if (step->link.valid() && reachability.reaches(step->from)) {
                return blameLink(world, *step);
            }
            if (auto found = step->link.valid() ? std::nullopt : blameObstacle(world, *step, reachability)) {
                return *found;
            }
        }
    }
    return {Cause::Unknown, "nothing that the agent can reach leads to the goal", std::nullopt};
}

Diagnosis diagnoseNoPath(Planner& planner) {
    const Place start = planner.graph().start().view.place();
    const Place goal = planner.graph().goal().view.place();
    const std::vector<BareStep> way = findBareWay(planner.world().layout(), start, goal);
    if (way.empty()) {
        return blameSurface(planner.world(), start, goal);
    }
    auto found = blameWidth(planner);
    found = found ? found : blameAccess(planner, planner.query().agent.radius);
    found = found ? found : blameAccess(planner, 0);
    return found ? *found : blameLayout(planner, way);
}

} // namespace

Diagnosis diagnose(Planner& planner) {
    switch (planner.status()) {
    case Status::StartBlocked:
        return diagnoseEnd(planner.graph(), planner.graph().start(), "start");
    case Status::GoalBlocked:
        return diagnoseEnd(planner.graph(), planner.graph().goal(), "goal");
    case Status::NoPath:
        return diagnoseNoPath(planner);
    default:
        return {};
    }
}

} // namespace sightline
