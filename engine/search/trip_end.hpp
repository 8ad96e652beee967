#pragma once

#include "search/leg_pricer.hpp"

namespace sightline {

/// The start or the goal of a search. Neither is part of the shared graph.
struct TripEnd {
    /// As asked for, before landing and snapping.
    Vec3 requested;
    Footing footing = Footing::OffSurface;
    /// Where it stands or, if it is blocked, where it landed.
    std::optional<Place> place;
    /// No sectors unless the footing is free.
    Viewpoint view;
    Membership subGraphs;
    /// The nodes that it may have a useful edge to, in rising order.
    std::vector<NodeId> candidates;

    [[nodiscard]] bool isFree() const { return footing == Footing::Free; }
    [[nodiscard]] bool hasCandidate(NodeId node) const { return std::ranges::binary_search(candidates, node); }
};

/// Lands `end.requested`, snaps it if the agent cannot stand there, and fills in the rest of `end`.
void placeEnd(TripEnd& end, double snap, LegPricer& pricer, SiteScanner& scanner);

} // namespace sightline
