#include "search/trip_end.hpp"

#include "surface/sight.hpp"
#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

void findFooting(TripEnd& end, double snap, LegPricer& pricer) {
    const Terrain& terrain = pricer.world().terrain();
    const Body& body = pricer.tariff().body();
    end.place = terrain.surface().land(end.requested);
    end.footing = end.place ? footingAt(terrain, pricer.meter(), *end.place, body) : Footing::OffSurface;
    if (snap <= 0 || !isInRange(end.requested)) {
        return;
    }
    // An agent pushed over a bridge's edge lands far below, though the bridge is nearer. So the point as given is
    // tried first, and only then the place where it landed.
    const Vec3 landed = end.place ? terrain.surface().position(*end.place) : end.requested;
    const double drop = distance(landed, end.requested);
    auto snapped = end.isFree() && drop <= snap ? std::nullopt
                                                : nearestFooting(terrain, pricer.meter(), end.requested, snap, body);
    if (!snapped && !end.isFree() && drop > 0) {
        snapped = nearestFooting(terrain, pricer.meter(), landed, snap, body);
    }
    if (snapped) {
        end.place = snapped;
        end.footing = Footing::Free;
    }
}

/// Whether a node of a wrapping site is on the floor that the viewpoint sees.
bool isSeenOnItsTurn(const WorldState& world, const Site& site, const Node& node, const Viewpoint& from) {
    return site.view.point == from.point ||
           std::ranges::any_of(allLinesOfSight(world.terrain(), site.view, from), [&](const Course& course) {
               return isOnSameTurn(node, bearingOf(site, course.firstFace, from.point).value_or(node.bearing));
           });
}

} // namespace

void findCandidates(TripEnd& end, EndRole role, const LegPricer& pricer, SiteScanner& scanner) {
    if (!end.isFree()) {
        return;
    }
    const WorldState& world = pricer.world();
    const Graph& graph = world.graph();
    const double radius = pricer.radius();
    const auto range = rangeOf(world.layout(), end.subGraphs);
    const bool takesPointArcs = pricer.takesPointArcs();
    const Glance glance = scanner.glance(world.layout(), graph, end.view, range, radius);
    end.seesAllCandidates = glance.isCertain;
    for (const Glimpse& glimpse : glance.glimpses) {
        const Passes& passes = *glimpse.passes;
        if (!end.subGraphs.empty() && !shareSubGraph(end.subGraphs, graph.siteOf(passes.from[0]).subGraphs)) {
            continue;
        }
        // A few candidates too many cost a point less than reading every site would.
        if (takesPointArcs) {
            passes.forEachHandOf(glimpse.away, [&](std::size_t hand) {
                end.candidates.add(passes.from[role == EndRole::Start ? hand : 1 - hand]);
            });
            continue;
        }
        const Site& site = graph.siteOf(passes.from[0]);
        for (const NodeId id : site.nodes) {
            const Node& node = graph.node(id);
            if (node.hasRoomFor(radius) && servesLegTo(node, site.isTaut, end.view.point, radius) &&
                (!wrapsRound(site) || isSeenOnItsTurn(world, site, node, end.view))) {
                end.candidates.add(id);
            }
        }
    }
}

void placeEnd(TripEnd& end, Vec3 position, double snap, LegPricer& pricer) {
    end.requested = position;
    end.seesAllCandidates = false;
    findFooting(end, snap, pricer);
    end.candidates.clear();
    end.view.reset(plan(end.requested));
    if (!end.isFree() || !end.place) {
        return;
    }
    lookRound(pricer.world().terrain(), *end.place, end.view);
    end.subGraphs = membershipAt(pricer.world().layout(), *end.place);
}

} // namespace sightline
