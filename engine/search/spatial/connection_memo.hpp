#pragma once

#include "geometry/disjoint_sets.hpp"
#include "search/planner.hpp"
#include "search/spatial/disc_cast.hpp"

#include <map>

namespace sightline {

/// What searches have shown about which places join, for one agent and one state of the world.
///
/// It keeps a few places in each cell, called anchors, in sets whose members can all walk to each other. A place that
/// has a straight way to an anchor belongs to that set too. Unlike labelling the graph's components, this costs nothing
/// in advance, so an edit can simply wipe it.
class ConnectionMemo {
public:
    void clear();
    /// Whether there is a route between two free places. `planner` is used if that is not known yet.
    bool connects(Planner& planner, LegPricer& pricer, const SurfacePoint& from, const SurfacePoint& to);

private:
    using AnchorId = std::size_t;
    /// A place with no anchor in a cell that is full belongs to no set.
    static constexpr std::size_t anchorsPerCell = 6;

    struct CellAnchors {
        std::array<AnchorId, anchorsPerCell> ids{};
        std::size_t count = 0;
    };

    /// Puts a new anchor in this set, or else in one of its own. Returns its set.
    std::optional<AnchorId> add(const SurfacePoint& place, std::optional<AnchorId> set);
    std::optional<AnchorId> setInCell(LegPricer& pricer, const SurfacePoint& place, FaceId cell);
    std::optional<AnchorId> setOf(LegPricer& pricer, const SurfacePoint& place);

    std::vector<SurfacePoint> anchors_;
    DisjointSets sets_{0};
    IdMap<FaceId, CellAnchors> cells_;
    /// For sets that are not joined: whether links lead from the first to the second.
    std::map<std::pair<AnchorId, AnchorId>, bool> verdicts_;
    DiscCaster caster_;
    IdSet<FaceId> nearCells_;
};

} // namespace sightline
