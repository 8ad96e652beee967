#include "search/diagnosis/diagnosis.hpp"

#include "geometry/number_text.hpp"
#include "search/diagnosis/blockages.hpp"
#include "search/diagnosis/causes.hpp"
#include "search/diagnosis/islands.hpp"

namespace sightline {
namespace {

using Cause = Diagnosis::Cause;

std::string obstacleName(const WorldState& world, FootprintId id) {
    return "obstacle \"" + world.terrain().obstacles()[id].id + '"';
}

Diagnosis diagnoseEnd(AgentGraph& graph, const TripEnd& end, const std::string& name) {
    const WorldState& world = graph.world();
    if (!end.place) {
        return {Cause::OffSurface, "the " + name + " is off the surface", end.requested};
    }
    const SurfacePoint surfacePoint = *end.place;
    const Vec3 position = world.surface().position(surfacePoint);
    const AgentLimits& limits = graph.filter().limits();
    if (end.placement == Placement::Cramped) {
        double room = limits.radius;
        for (const Segment& solid :
             graph.pricer().meter().solidsNear(world.terrain(), surfacePoint, surfacePoint.point, room)) {
            room = std::min(room, std::sqrt(squaredDistance(solid, surfacePoint.point)));
        }
        return {Cause::Cramped,
                "the " + name + " is " + toText(room + world.contents().erodedBy) +
                    " from a wall or obstacle; the agent needs " + toText(limits.radius + world.contents().erodedBy),
                position,
                {},
                room + world.contents().erodedBy};
    }
    if (end.placement == Placement::Forbidden &&
        (world.terrain().bareGround(surfacePoint.face).requiredAccess & limits.barrier) != 0) {
        return {Cause::Barrier, "the " + name + " is on ground that is " + describeBarrierAt(graph, surfacePoint.face),
                position};
    }
    if (end.placement == Placement::Forbidden) {
        const AccessRing ring(world.terrain(), surfacePoint);
        const AccessMask missing = ring.all() & ~limits.grantedAccess;
        return {Cause::ForbiddenGround, "the " + name + " is on ground that needs " + world.costs().describe(missing),
                position};
    }
    for (const FootprintId id : world.terrain().obstacles().on(surfacePoint.face)) {
        if (containment(world.terrain().obstacles()[id].outline, surfacePoint.point) != Containment::Outside) {
            return {Cause::InObstacle,
                    "the " + name + " is in " + obstacleName(world, id),
                    position,
                    {world.terrain().obstacles()[id].id}};
        }
    }
    return {Cause::InObstacle, "the " + name + " is in an obstacle", position};
}

std::string describe(const FloorBreak& gap, const Body& body) {
    std::string words = (gap.near == gap.far ? "only touch" : "are " + toText(gap.width()) + " apart") + " at " +
                        toText(lerp(gap.near, gap.far, 0.5));
    const double rise = std::abs(gap.far.y - gap.near.y);
    if (body.maxClimb && rise > *body.maxClimb && rise > 2 * length(xz(gap.far - gap.near))) {
        words += ", which is too high a step for a climb of " + toText(*body.maxClimb);
    }
    return words;
}

Diagnosis diagnoseNoPath(Planner& planner) {
    const WorldState& world = planner.world();
    const auto islandOf = [&](const TripEnd& end) { return world.surface().island(end.view.surfacePoint().face); };
    const std::vector<FloorBreak> breaks =
        breaksBetween(world.layout(), islandOf(planner.graph().start()), islandOf(planner.graph().goal()));
    if (breaks.empty()) {
        return findBlockages(planner);
    }
    Diagnosis diagnosis{Cause::SeparateFloors, "the start and the goal are on floors that do not join; ",
                        lerp(breaks.front().near, breaks.front().far, 0.5)};
    if (breaks.size() == 1) {
        diagnosis.reason += "they ";
    } else {
        diagnosis.reason += "the way has " + std::to_string(breaks.size()) + " breaks: floors ";
    }
    constexpr std::size_t mostNamed = 4;
    for (const FloorBreak& gap : std::span(breaks).first(std::min(breaks.size(), mostNamed))) {
        if (&gap != breaks.data()) {
            diagnosis.reason += ", and ";
        }
        diagnosis.reason += describe(gap, world.costs().bodyOf(planner.query().agent));
    }
    if (breaks.size() > mostNamed) {
        diagnosis.reason += ", with " + std::to_string(breaks.size() - mostNamed) + " more after those";
    }
    world.layout().links.forEach([&](LinkId, const PlacedLink& placed) {
        if (placed.ends[0].has_value() != placed.ends[1].has_value()) {
            diagnosis.otherWays.push_back({Cause::UnusableLink,
                                           "link \"" + placed.link.id + "\" has an end off the surface",
                                           placed.ends[0] ? placed.link.to : placed.link.from,
                                           {placed.link.id}});
        }
    });
    return diagnosis;
}

} // namespace

std::string Diagnosis::inFull() const {
    std::string words = reason;
    for (const Diagnosis& other : otherWays) {
        words += ". Another way is shut: " + other.reason;
    }
    return words;
}

std::vector<NoRouteCause> Diagnosis::asData() const {
    std::vector<NoRouteCause> causes;
    for (std::size_t way = 0; cause != Cause::None && way <= otherWays.size(); ++way) {
        const Diagnosis& first = way == 0 ? *this : otherWays[way - 1];
        const auto dataOf = [&](const Diagnosis& each) {
            return NoRouteCause{each.cause, each.place, each.ids, each.radiusLimit, way};
        };
        causes.push_back(dataOf(first));
        std::ranges::transform(first.alsoNeeded, std::back_inserter(causes), dataOf);
    }
    return causes;
}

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
