#include "search/trip_end.hpp"

#include "search/squeezer.hpp"
#include "surface/line_of_sight.hpp"
#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

/// Whether nothing solid or restricted is near enough to the point to hinder the agent, or to give it via points.
bool isInTheOpen(const SurfacePoint& place, LegPricer& pricer) {
    const Terrain& terrain = pricer.world().terrain();
    return !terrain.cell(place.face).hasObstacle &&
           isStrictlyInside(terrain.surface().triangle(place.face), place.point) &&
           (pricer.radius() == 0 ||
            pricer.meter().isClear(terrain, place, place.point, 1.001 * pricer.radius() / squeezeShare)) &&
           !terrain.mayTouchRestricted(place.point);
}

/// Gives a free end all but its via points and its candidates.
void standAt(TripEnd& end, const SurfacePoint& place, double height, const WorldState& world) {
    end.place = place;
    end.placement = Placement::Free;
    end.seesAllCandidates = false;
    end.candidates.clear();
    end.legs.clear();
    end.height = height;
    fillViewpoint(world.terrain(), place, end.view);
    end.subGraphs = membershipAt(world.layout(), place);
    end.viaPoints.clear();
}

/// Chooses the floor for a requested position, and places the agent there.
PlacedPoint chooseFloorAndPlace(Vec3 requested, const std::optional<SurfacePoint>& projected, double snap,
                                LegPricer& pricer) {
    const Terrain& terrain = pricer.world().terrain();
    const AgentLimits& limits = pricer.filter().limits();
    if (!isInRange(requested)) {
        return placeExactly(terrain, pricer.meter(), projected, limits);
    }
    // Welding moves walls and outlines, so a point that was typed on one may have ended up just beyond it. It may
    // always move back by that much, even if the query asks for no snapping.
    const SnapReach reach{.ownSide = std::max(snap, pricer.world().contents().weldDistance), .anySide = snap};
    const Vec3 projection = projected ? terrain.surface().position(*projected) : requested;
    const double drop = distance(projection, requested);

    // An agent that has been pushed over a bridge's edge projects to the ground far below, though the bridge is nearer.
    // So a point that is far from its projection is first treated as being off the surface. Only if no free point is
    // near it is the projection tried.
    RequestedPoint point{requested, std::nullopt};
    if (drop <= reach.ownSide) {
        point.surfacePoint = projected;
    }
    const PlacedPoint placed = placeAgent(terrain, pricer.meter(), point, reach, limits);
    if (placed.isFree() || drop == 0) {
        return placed;
    }
    return placeAgent(terrain, pricer.meter(), {projection, projected}, reach, limits);
}

/// At a site for which wrapsRound holds, whether the node is on the floor that the viewpoint sees.
bool isSeenOnItsTurn(const WorldState& world, const Site& site, const Node& node, const Viewpoint& from) {
    return site.view.point == from.point ||
           std::ranges::any_of(allLinesOfSight(world.terrain(), site.view, from), [&](const SurfaceRay& ray) {
               return isOnSameTurn(node, bearingOf(site, ray.firstFace, from.point).value_or(node.bearing));
           });
}

/// Adds those of a visible site's nodes that a leg from the end, or from one of its via points, can use.
void addServingNodes(TripEnd& end, const PassingNodes& passingNodes, const WorldState& world, double radius) {
    const Graph& graph = world.graph();
    // The usual case needs no more than the nodes.
    if (passingNodes.areAllOfTautCorner && end.viaPoints.empty()) {
        for (std::size_t i = passingNodes.from[0] == passingNodes.from[1] ? 1 : 0; i < 2; ++i) {
            const Node& node = graph.node(passingNodes.from[i]);
            if (servesLegTo(node, true, end.view.point, radius) && node.hasRoomFor(radius)) {
                end.candidates.add(passingNodes.from[i]);
            }
        }
        return;
    }
    const Site& site = graph.siteOf(passingNodes.from[0]);
    for (const NodeId id : site.nodes) {
        const Node& node = graph.node(id);
        const auto serves = [&](Vec2 point) { return servesLegTo(node, site.isTaut, point, radius); };
        if (node.hasRoomFor(radius) &&
            (serves(end.view.point) || std::ranges::any_of(end.viaPoints, serves, &SurfacePoint::point)) &&
            (!wrapsRound(site) || isSeenOnItsTurn(world, site, node, end.view))) {
            end.candidates.add(id);
        }
    }
}

} // namespace

void findCandidates(TripEnd& end, EndRole role, const LegPricer& pricer, SiteScanner& scanner) {
    if (!end.isFree()) {
        return;
    }
    const WorldState& world = pricer.world();
    const Graph& graph = world.graph();
    const double radius = pricer.radius();
    // A wide agent can be several radii from the nearest site that it is able to use.
    Horizon horizon = world.layout().horizonAt(end.view.point);
    horizon = {horizon.any + 3 * radius, horizon.betweenCorners + 3 * radius};
    const std::optional<Box> range = rangeOf(world.layout(), end.subGraphs);
    const bool takesPointArcs = pricer.takesPointArcs();
    const VisibleSites visible = scanner.findVisible(world.layout(), graph, end.view, range, horizon,
                                                     end.viaPoints.empty() ? radius : 2 * radius);
    end.seesAllCandidates = visible.isCertain;
    end.seesOneGround = visible.isOneGround;
    end.seesEvenGround = visible.isEven;
    for (const VisibleSite& seen : visible.sites) {
        const PassingNodes& passingNodes = *seen.passingNodes;
        if (!end.subGraphs.empty() && !shareSubGraph(end.subGraphs, graph.siteOf(passingNodes.from[0]).subGraphs)) {
            continue;
        }

        // For an agent of radius 0, the nodes are chosen from the vertex's summary alone. That lets a few useless ones
        // through, which costs less than reading every site would.
        if (takesPointArcs) {
            passingNodes.forEachSideOf(seen.away, [&](std::size_t side) {
                end.candidates.add(passingNodes.from[role == EndRole::Start ? side : 1 - side]);
            });
        } else {
            addServingNodes(end, passingNodes, world, radius);
        }
    }
}

void moveEnd(TripEnd& end, const SurfacePoint& surfacePoint, LegPricer& pricer) {
    standAt(end, surfacePoint, pricer.world().surface().height(surfacePoint), pricer.world());
    if (pricer.radius() > 0) {
        appendTangentPoints(pricer, surfacePoint, end.viaPoints);
    }
}

void placeEnd(TripEnd& end, Vec3 position, double snap, LegPricer& pricer) {
    end.requested = position;
    const WorldState& world = pricer.world();
    const std::optional<SurfacePoint> projected = world.project(position);
    // The usual case, which needs none of the care below.
    if (projected && isInTheOpen(*projected, pricer)) {
        const double height = world.surface().height(*projected);
        if (std::abs(height - position.y) <= std::max(snap, world.contents().weldDistance)) {
            static_cast<PlacedPoint&>(end) = {};
            standAt(end, *projected, height, world);
            return;
        }
    }
    static_cast<PlacedPoint&>(end) = chooseFloorAndPlace(position, projected, snap, pricer);
    if (const std::optional<SurfacePoint> surfacePoint = end.place; surfacePoint && end.isFree()) {
        moveEnd(end, *surfacePoint, pricer);
        return;
    }
    end.seesAllCandidates = false;
    end.candidates.clear();
    end.legs.clear();
    end.view.reset(xz(end.requested));
}

} // namespace sightline
