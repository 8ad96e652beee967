#include "graph/radius_limit.hpp"

namespace sightline {

double radiusLimit(const Terrain& terrain, const Graph& graph, const Edge& edge, double cap, ClearanceMeter& meter) {
    if (const auto known = knownRadiusLimit(edge, cap)) {
        return *known;
    }
    // Measuring up to the next power of two spares an agent that is slightly wider from measuring again.
    const double bound = std::exp2(std::ceil(std::log2(cap)));
    const Node& from = graph.node(edge.from);
    const GrowingLeg leg(from.position, graph.node(edge.to).position, smallestRadius(terrain.surface()));
    const double limit = meter.firstContact(terrain, from.face, leg, bound, Solids::WallsAndObstacles);
    graph.widestMeasured().raiseTo(limit);
    edge.measuredRadius.set(limit < bound ? -limit : limit);
    return std::min(limit, cap);
}

} // namespace sightline
