#include "search/diagnosis.hpp"

#include "geometry/number_text.hpp"
#include "search/bare_way.hpp"
#include "search/gaps.hpp"
#include "search/reachability.hpp"

namespace sightline {
namespace {

using Cause = Diagnosis::Cause;

std::string obstacleName(const WorldState& world, FootprintId id) {
    return "obstacle \"" + world.terrain().obstacles()[id].id + '"';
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
                "the " + name + " is " + toText(room + world.contents().erodedBy) +
                    " from a wall or obstacle; the agent needs " + toText(body.radius + world.contents().erodedBy),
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
    if (const auto gap = tightestGap(world, route, 2.2 * radius)) {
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

/// Something on a leg that needs access, and the place just before it.
struct Barrier {
    Diagnosis diagnosis;
    std::optional<Place> approach;
};

void appendBarriers(LegPricer& pricer, const Waypoint& from, const Waypoint& to, std::vector<Barrier>& barriers) {
    const WorldState& world = pricer.world();
    const auto needs = [&](GateMask gates) {
        return " needs " + world.costs().describe(gates & ~pricer.tariff().body().passes);
    };
    Vec3 begin = world.surface().position(from.view.place());
    std::optional<Place> approach = from.view.place();
    if (to.link.valid()) {
        if (const PlacedLink& link = world.layout().links[to.link];
            !admits(link.gates, pricer.tariff().body().passes)) {
            barriers.push_back({{Cause::MissingAccess, linkName(link) + needs(link.gates), begin}, approach});
        }
        return;
    }
    const auto course = pricer.sightCourse(from.view, to.view);
    for (const Piece& piece : course ? pricer.survey(*course).pieces : std::span<const Piece>{}) {
        const Vec3 end = atHeight(piece.end.point, piece.endHeight);
        const Vec3 middle = lerp(begin, end, 0.5);
        if (pricer.tariff().rate(piece) == infinity && begin != end) {
            barriers.push_back(
                {{Cause::MissingAccess, "the ground at " + toText(middle) + needs(piece.left.gates), middle},
                 approach});
        }
        approach = world.surface().land(middle);
        begin = end;
    }
}

std::optional<Diagnosis> blameAccess(Planner& planner, double radius) {
    const AgentProfile master{radius, {}, planner.world().costs().fullAccess()};
    const std::vector<Waypoint> route = master.access.empty() ? std::vector<Waypoint>{} : routeFor(planner, master);
    if (route.empty()) {
        return std::nullopt;
    }
    std::vector<Barrier> barriers;
    for (std::size_t i = 1; i < route.size(); ++i) {
        appendBarriers(planner.graph().pricer(), route[i - 1], route[i], barriers);
    }
    if (barriers.empty()) {
        return Diagnosis{Cause::MissingAccess, "ground that the agent may not enter leaves no gap", std::nullopt};
    }
    // The route may cut through barriers that can be walked round. The one to name is the last that can be reached.
    Reachability reachability(planner.graph());
    const auto last = std::find_if(barriers.rbegin(), barriers.rend(), [&](const Barrier& barrier) {
        return barrier.approach && reachability.reaches(*barrier.approach);
    });
    return (last == barriers.rend() ? barriers.front() : *last).diagnosis;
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

Diagnosis sealedBy(const WorldState& world, FootprintId obstacle, const Place& place) {
    const Vec3 position = world.surface().position(place);
    return {Cause::SealedByObstacle, obstacleName(world, obstacle) + " seals the way at " + toText(position), position};
}

/// A place just outside the obstacle that can be reached.
std::optional<Place> reachableFlank(const WorldState& world, const Footprint& obstacle, Reachability& reachability) {
    for (const double t : {0.5, 0.1, 0.9}) {
        for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
            const Segment side = sideOf(obstacle.outline, i);
            const Vec2 outwards = normalized(leftOf(side.from - side.to)) * (64 * world.surface().hairline());
            for (const Place& on : placesOn(world.surface(), obstacle, side.at(t))) {
                const auto outside = world.surface().settle(on.face, on.point + outwards);
                if (outside && reachability.reaches(*outside)) {
                    return outside;
                }
            }
        }
    }
    return std::nullopt;
}

/// The smallest obstacle that has the start on one side and the goal on another: the crate, not the wall beside it.
std::optional<Diagnosis> blameDivider(const WorldState& world, Reachability& fromStart, Reachability& fromGoal) {
    std::vector<std::pair<double, FootprintId>> bySize;
    world.terrain().obstacles().all().forEach(
        [&](FootprintId id, const Footprint& obstacle) { bySize.emplace_back(length(obstacle.box.size()), id); });
    std::ranges::sort(bySize);
    for (const auto& [size, id] : bySize) {
        const Footprint& obstacle = world.terrain().obstacles()[id];
        const auto near = reachableFlank(world, obstacle, fromStart);
        const auto far = near ? reachableFlank(world, obstacle, fromGoal) : std::nullopt;
        if (near && far && !fromStart.reaches(*far)) {
            return sealedBy(world, id, *near);
        }
    }
    return std::nullopt;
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
            return sealedBy(world, id, *before);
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

/// A point agent with every key, standing at the place.
Result<Planner> ghostAt(const WorldState& world, const Place& place) {
    const Vec3 position = world.surface().position(place);
    return Planner::create(world, {position, position, {0, {}, world.costs().fullAccess()}})
        .and_then([](Planner ghost) {
            return ghost.advance(Search::toTheEnd) == Status::Found ? Result<Planner>(std::move(ghost)) : failure("");
        });
}

/// Once width and access are ruled out, what stops the agent would stop a ghost too.
std::optional<Diagnosis> blameLayout(const WorldState& world, std::span<const BareStep> way) {
    auto atStart = ghostAt(world, way.front().from);
    auto atGoal = ghostAt(world, way.back().to);
    if (!atStart || !atGoal) {
        return std::nullopt;
    }
    Reachability fromStart(atStart->graph());
    Reachability fromGoal(atGoal->graph());
    auto found = blameDivider(world, fromStart, fromGoal);
    for (auto step = way.rbegin(); !found && step != way.rend(); ++step) {
        if (!step->link.valid()) {
            found = blameObstacle(world, *step, fromStart);
        } else if (fromStart.reaches(step->from)) {
            found = blameLink(world, *step);
        }
    }
    return found;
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
    found = found ? found : blameLayout(planner.world(), way);
    return found.value_or(
        Diagnosis{Cause::Unknown, "nothing that the agent can reach leads to the goal", std::nullopt});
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
