#include "search/diagnosis/causes.hpp"

#include "geometry/number_text.hpp"
#include "geometry/tolerances.hpp"
#include "search/diagnosis/gaps.hpp"
#include "search/diagnosis/reachability.hpp"
#include "surface/footing.hpp"

namespace sightline {
namespace {

std::string nameOf(const char* kind, const std::string& id) {
    return std::string(kind) + " \"" + id + '"';
}

/// The least distance from a leg to an outline, and the first parameter along the leg, from 0 to 1, at which it occurs.
std::pair<double, double> closestApproach(const Segment& leg, const Polygon& outline) {
    if (containment(outline, leg.from) == Containment::Inside) {
        return {0, 0};
    }
    std::pair best{infinity, 0.0};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment side = sideOf(outline, i);
        const double gap = std::sqrt(squaredDistance(leg, side));
        for (const double t : {crossingParameter(leg, side).value_or(0), projection(leg, side.from),
                               projection(leg, side.to), 0.0, 1.0}) {
            const double on = std::clamp(t, 0.0, 1.0);
            if (std::sqrt(squaredDistance(side, leg.at(on))) <= gap + roundingSlack * (1 + length(leg.from))) {
                best = std::min(best, {gap, on});
            }
        }
    }
    return best;
}

/// Where the route comes nearest to the footprint, if that is within `reach` and on its floor.
std::optional<Vec3> whereRouteMeets(const Surface& surface, const Footprint& footprint, const TrialRoute& route,
                                    double reach) {
    std::optional<Vec3> nearest;
    for (std::size_t i = 0; i < route.waypoints.size(); ++i) {
        const SurfacePoint to = route.waypoints[i].place;
        const SurfacePoint from = i == 0 || route.links[i] ? to : route.waypoints[i - 1].place;
        const auto [gap, t] = closestApproach({from.point, to.point}, footprint.outline);
        if (gap >= reach) {
            continue;
        }
        const Vec3 guess = lerp(surface.position(from), surface.position(to), t);
        const auto cast = raycastTo(surface, from, xz(guess));
        const Vec3 there = cast ? surface.position(cast->end) : guess;
        // The route passes up to a radius from the outline, and a floor rises by less than twice that over such a
        // distance unless it is very steep.
        if (const double slack = 2 * route.radius + sameFloorEpsilons * surface.epsilon();
            there.y >= footprint.heights.low - slack && there.y <= footprint.heights.high + slack) {
            nearest = there;
            reach = gap;
        }
    }
    return nearest;
}

std::string needs(const Planner& failed, AccessMask requiredAccess) {
    return "needs " + failed.world().costs().describe(requiredAccess & ~failed.graph().filter().limits().grantedAccess);
}

std::optional<Diagnosis> describeFootprint(const Planner& failed, const TrialEdit& edit, const TrialRoute& route) {
    const WorldState& world = failed.world();
    const bool isZone = edit.kind == TrialEdit::Kind::RemoveZone;
    const double reach =
        (isZone ? 0 : route.radius) + world.contents().weldDistance + touchingEpsilons * world.surface().epsilon();
    const auto position = whereRouteMeets(world.surface(), *edit.footprint, route, reach);
    if (!position) {
        return std::nullopt;
    }
    if (isZone) {
        const AccessMask requiredAccess =
            world.terrain().requiredAccessOf(world.terrain().zones()[world.zoneIds().at(edit.id)]);
        return Diagnosis{Diagnosis::Cause::MissingAccess,
                         nameOf("zone", edit.id) + ' ' + needs(failed, requiredAccess) + " at " + toText(*position),
                         position,
                         {edit.id}};
    }
    return Diagnosis{
        Diagnosis::Cause::SealedByObstacle,
        (world.isHole(edit.id) ? nameOf("hole", edit.id) + " cuts" : nameOf("obstacle", edit.id) + " seals") +
            " the way at " + toText(*position),
        position,
        {edit.id}};
}

std::optional<Diagnosis> describeLink(const Planner& failed, const std::string& id, const TrialRoute& route) {
    using enum Diagnosis::Cause;
    const auto use = std::ranges::find(route.links, id);
    if (use == route.links.end()) {
        return std::nullopt;
    }
    const WorldState& world = failed.world();
    const PlacedLink& placed = world.layout().links[world.linkIds().at(id)];
    const Link& link = placed.link;
    const Vec3 boarding =
        world.surface().position(route.waypoints[static_cast<std::size_t>(use - route.links.begin()) - 1].place);
    const double radius = failed.query().agent.radius;
    std::optional<Diagnosis> found;
    const auto add = [&](bool isFault, Diagnosis::Cause cause, const std::string& words) {
        if (isFault && found) {
            found->reason += " and " + words;
        } else if (isFault) {
            found = Diagnosis{cause, nameOf("link", id) + ' ' + words, boarding, {id}, link.maxRadius};
        }
    };
    add(!link.enabled, UnusableLink, "is switched off");
    add(link.oneWay && distance(boarding, link.to) < distance(boarding, link.from), OneWayLink, "is one-way");
    add(!admits(placed.requiredAccess, failed.graph().filter().limits().grantedAccess), MissingAccess,
        needs(failed, placed.requiredAccess));
    add(link.maxRadius.value_or(infinity) < radius, NarrowLink,
        "admits radius " + toText(link.maxRadius.value_or(0)) + "; the agent needs " + toText(radius));
    return found;
}

/// The route may cut through parts of some closed ground that can be walked round. The one to name is the last that the
/// agent can walk up to.
std::optional<SurfacePoint> findEntry(Planner& failed, const TrialRoute& route,
                                      const std::function<bool(const CostModel::RegionEntry&)>& isClosed) {
    const WorldState& world = failed.world();
    const Surface& surface = world.surface();
    Reachability reachability(failed.graph());
    std::optional<SurfacePoint> position;
    std::optional<SurfacePoint> approach = route.waypoints.front().place;
    for (std::size_t i = 1; i < route.waypoints.size(); ++i) {
        const SurfacePoint from = route.waypoints[i - 1].place;
        if (route.links[i]) {
            continue;
        }
        const auto cast = raycastTo(surface, from, route.waypoints[i].place.point);
        if (!cast) {
            continue;
        }
        double begin = 0;
        raycast(surface, cast->ray, [&](const RayStep& step) {
            const double end = exitParameter(surface, cast->ray, step);
            const SurfacePoint middle{step.face, cast->ray.line.at((std::exchange(begin, end) + end) / 2)};
            if (!isClosed(world.costs().regions()[surface.face(step.face).region])) {
                approach = surface.locateNear(middle.face, middle.point);
            } else if (const auto before = std::exchange(approach, std::nullopt);
                       !position || (before && reachability.reaches(*before))) {
                position = middle;
            }
            return true;
        });
    }
    return position;
}

std::optional<Diagnosis> describeRegion(Planner& failed, const std::string& name, const TrialRoute& route) {
    const WorldState& world = failed.world();
    const auto entry = findEntry(failed, route, [&](const auto& region) { return region.name == name; });
    if (!entry) {
        return std::nullopt;
    }
    const Vec3 position = world.surface().position(*entry);
    const AccessMask requiredAccess = world.terrain().bareGround(entry->face).requiredAccess;
    return Diagnosis{Diagnosis::Cause::MissingAccess,
                     nameOf("region", name) + ' ' + needs(failed, requiredAccess) + " at " + toText(position),
                     position,
                     {name}};
}

std::optional<Diagnosis> describeBodyBarrier(Planner& failed, const TrialRoute& route) {
    const WorldState& world = failed.world();
    const AccessMask barrier = failed.graph().filter().limits().barrier;
    const auto entry =
        findEntry(failed, route, [&](const auto& region) { return (region.ground.requiredAccess & barrier) != 0; });
    if (!entry) {
        // The route passes beside such ground, where there is too little room. That is reported as a narrow gap.
        return std::nullopt;
    }
    const Vec3 position = world.surface().position(*entry);
    return Diagnosis{Diagnosis::Cause::Barrier,
                     "the way at " + toText(position) + " is " + describeBarrierAt(failed.graph(), entry->face),
                     position};
}

/// The obstacle that one side of a gap lies on.
const Footprint* obstacleAt(const WorldState& world, Vec3 end) {
    // On an eroded mesh the gap runs on into the grown obstacle.
    const double reach = 1.05 * world.contents().erodedBy + touchingEpsilons * world.surface().epsilon();
    const Footprint* found = nullptr;
    world.terrain().obstacles().forEachNear(Box{xz(end), xz(end)}.grown(reach), [&](const Footprint& obstacle) {
        const bool isOnFloor = end.y > obstacle.heights.low - 1 && end.y < obstacle.heights.high + 1;
        if (isOnFloor && isNearOutline(obstacle.outline, xz(end), reach)) {
            found = &obstacle;
        }
    });
    return found;
}

std::string describeGap(const std::array<const Footprint*, 2>& solids) {
    auto [first, second] = solids;
    if (first == nullptr) {
        std::swap(first, second);
    }
    if (first == nullptr) {
        return "the gap";
    }
    if (second != nullptr && second->id == first->id) {
        return "the gap in " + nameOf("obstacle", first->id);
    }
    return "the gap between " + nameOf("obstacle", first->id) + " and " +
           (second != nullptr ? nameOf("obstacle", second->id) : "a wall");
}

/// A link's end where a narrower agent can board, and the real one cannot.
std::optional<Diagnosis> describeCrampedLink(Planner& failed, const TrialRoute& route) {
    const WorldState& world = failed.world();
    for (const std::optional<std::string>& id : route.links) {
        for (std::uint8_t end = 0; id && end < 2; ++end) {
            const NodeId node = world.graph().linkNode({world.linkIds().at(*id), end});
            if (node.valid() && !failed.graph().surfacePointOf(node)) {
                const Vec3 position = world.surface().position(world.graph().siteOf(node).view.surfacePoint());
                return Diagnosis{Diagnosis::Cause::NarrowLink,
                                 nameOf("link", *id) + " has too little room at its end at " + toText(position),
                                 position,
                                 {*id}};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Diagnosis> describeCause(Planner& failed, const TrialEdit& edit, const TrialRoute& route) {
    if (edit.footprint != nullptr) {
        return describeFootprint(failed, edit, route);
    }
    if (edit.kind == TrialEdit::Kind::OpenLink) {
        return describeLink(failed, edit.id, route);
    }
    if (edit.kind == TrialEdit::Kind::IgnoreBody) {
        return describeBodyBarrier(failed, route);
    }
    return describeRegion(failed, edit.id, route);
}

std::string describeBarrierAt(const AgentGraph& graph, FaceId face) {
    const CostModel& model = graph.world().costs();
    return describeBarrier(model.bodyBarredBy(graph.filter().limits().barrier),
                           model.regions()[graph.world().surface().face(face).region].footing);
}

GapDiagnosis describeNarrowGap(Planner& failed, const WorldState& world, const TrialRoute& route) {
    const double radius = failed.query().agent.radius;
    const std::string need = "; the agent needs " + toText(radius);
    const auto gap =
        tightestGap(world, route.waypoints, 2 * radius / squeezeShare, failed.graph().filter().limits().barrier);
    const bool isTooNarrow = gap && gap->width() < 2 * radius;
    if (!isTooNarrow) {
        if (auto link = describeCrampedLink(failed, route)) {
            link->reason += need;
            return {*link};
        }
    }
    if (!gap) {
        return {{Diagnosis::Cause::NarrowGap, "only a narrower agent finds room on the way" + need, std::nullopt}};
    }
    const std::array solids{obstacleAt(failed.world(), gap->from), obstacleAt(failed.world(), gap->to)};
    const std::string limit = toText(gap->width() / 2);
    std::string verdict = " admits radius " + limit;
    if (!isTooNarrow) {
        verdict = " leaves radius " + limit + ", too little to turn in";
    }
    std::vector<std::string> ids;
    for (const Footprint* solid : solids) {
        if (solid != nullptr && std::ranges::count(ids, solid->id) == 0) {
            ids.push_back(solid->id);
        }
    }
    return {{Diagnosis::Cause::NarrowGap, describeGap(solids) + " at " + toText(gap->middle()) + verdict + need,
             gap->middle(), ids, gap->width() / 2},
            solids};
}

} // namespace sightline
