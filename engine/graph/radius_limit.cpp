#include "graph/radius_limit.hpp"

#include "surface/raycast.hpp"

namespace sightline {

double firstContactAlong(const Terrain& terrain, const Graph& graph, const Edge& edge, double fromRadius, double cap,
                         ClearanceMeter& meter) {
    const Node& from = graph.node(edge.from);
    const double least = std::max(fromRadius, smallestRadius(terrain.surface()));
    // GrowingLeg only detects contact with the sides of solids, so it would not notice if the node began inside one.
    // That is checked here. The raycast also finds the right face: a corner that has been rounded to just off a face's
    // side can have its node in the next face.
    const auto start = raycastTo(terrain.surface(), {from.face, from.position.origin}, from.position.at(least));
    if (!start || terrain.isInsideObstacle(start->end)) {
        return 0;
    }
    return meter.firstContact(terrain, start->end.face, {from.position, graph.node(edge.to).position, least}, cap);
}

double radiusLimit(const Terrain& terrain, const Graph& graph, const Edge& edge, double cap, ClearanceMeter& meter) {
    if (const auto known = knownRadiusLimit(edge, cap)) {
        return *known;
    }
    // Measuring up to the next power of two spares an agent that is slightly wider from measuring again.
    const double least = leastRadiusOf(edge);
    const double bound = portable::powerOfTwoAbove(std::max(cap, least));
    const double limit = firstContactAlong(terrain, graph, edge, least, bound, meter);
    graph.widestMeasured().raiseTo(std::max(limit, least));
    // A negative value records that the limit is exact, and not just as far as it was measured.
    edge.measuredRadius.set(limit < bound ? -limit : limit);
    return std::min(limit, cap);
}

} // namespace sightline
