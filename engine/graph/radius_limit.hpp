#pragma once

#include "graph/graph.hpp"

namespace sightline {

/// The widest agent that fits along the edge: the radius at which a growing agent first touches a solid. If that is
/// more than `cap`, returns `cap`.
///
/// Limits are measured when first asked for, and only as far as asked, then kept in the edge for all agents.
double radiusLimit(const Terrain& terrain, const Graph& graph, const Edge& edge, double cap, ClearanceMeter& meter);

/// The same, if it needs no measuring.
inline std::optional<double> knownRadiusLimit(const Edge& edge, double cap) {
    const double measured = edge.measuredRadius.get();
    if (std::signbit(measured) || measured >= cap) {
        return std::min(std::abs(measured), cap);
    }
    return std::nullopt;
}

/// How far from the edge a change could alter what is known of its limit.
inline double measuredReach(const Edge& edge) {
    return radiiOfInfluence * std::abs(edge.measuredRadius.get());
}

} // namespace sightline
