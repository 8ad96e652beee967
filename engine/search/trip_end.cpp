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

void findCandidates(TripEnd& end, const LegPricer& pricer, SiteScanner& scanner) {
    const WorldState& world = pricer.world();
    const ViewLimits limits{{}, rangeOf(world.layout(), end.subGraphs)};
    for (const Sighting& sighting : scanner.scan(world.layout(), world.graph(), end.view, limits)) {
        const Site& site = world.graph().site(sighting.site);
        if (!shareSubGraph(end.subGraphs, site.subGraphs)) {
            continue;
        }
        for (const NodeId id : site.nodes) {
            const Node& node = world.graph().node(id);
            if (servesLegTo(node, site.isTaut, end.view.point, pricer.radius()) &&
                (!wrapsRound(site) || isSeenOnItsTurn(world, site, node, end.view))) {
                end.candidates.push_back(id);
            }
        }
    }
    std::ranges::sort(end.candidates);
}

} // namespace

void placeEnd(TripEnd& end, double snap, LegPricer& pricer, SiteScanner& scanner) {
    findFooting(end, snap, pricer);
    end.candidates.clear();
    end.view = {plan(end.requested), {}, false};
    if (!end.isFree() || !end.place) {
        return;
    }
    end.view = viewpointAt(pricer.world().terrain(), *end.place);
    end.subGraphs = membershipAt(pricer.world().layout(), *end.place);
    findCandidates(end, pricer, scanner);
}

} // namespace sightline
