#include "search/diagnosis/reachability.hpp"

namespace sightline {
namespace {

bool placeProbe(TripEnd& probe, const SurfacePoint& surfacePoint, LegPricer& pricer) {
    const bool isFree = placementAt(pricer.world().terrain(), pricer.meter(), surfacePoint, pricer.filter().limits()) ==
                        Placement::Free;
    if (isFree) {
        moveEnd(probe, surfacePoint, pricer);
    }
    return isFree;
}

} // namespace

Reachability::Reachability(AgentGraph& graph, Unflooded /*tag*/)
    : graph_(graph), islands_(graph.world().surface().islandCount()) {
    islands_[graph.world().surface().island(graph.start().view.surfacePoint().face)] = true;
}

bool Reachability::flood(std::size_t steps) {
    const std::span<const NodeId> candidates = graph_.start().candidates.all();
    for (; steps > 0 && tried_ < candidates.size(); --steps, ++tried_) {
        if (graph_.priceLeg(graph_.start(), candidates[tried_]) < infiniteCost) {
            nodes_.add(candidates[tried_]);
        }
    }
    for (; steps > 0 && spread_ < nodes_.all().size(); --steps, ++spread_) {
        const NodeId node = nodes_.all()[spread_];
        islands_[graph_.world().surface().island(graph_.world().graph().node(node).face)] = true;
        graph_.forEachSuccessor(node, [&](NodeId other, Cost, const auto& price) {
            if (other != goalNode && !nodes_.contains(other) && price() < infiniteCost) {
                nodes_.add(other);
            }
        });
    }
    return tried_ == candidates.size() && spread_ == nodes_.all().size();
}

bool Reachability::reaches(const SurfacePoint& surfacePoint) {
    const Surface& surface = graph_.world().surface();
    if (!reachesIsland(surface.island(surfacePoint.face))) {
        return false;
    }
    LegPricer& pricer = graph_.pricer();
    if (!placeProbe(probe_, surfacePoint, pricer)) {
        return false;
    }
    findCandidates(probe_, EndRole::Goal, pricer, scanner_);
    return graph_.priceLeg(graph_.start(), probe_) < infiniteCost ||
           std::ranges::any_of(probe_.candidates.all(), [&](NodeId node) {
               return nodes_.contains(node) && graph_.priceLeg(probe_, node) < infiniteCost;
           });
}

bool GoalReachability::leadsToGoal(const SurfacePoint& surfacePoint) {
    LegPricer& pricer = graph_.pricer();
    if (!placeProbe(probe_, surfacePoint, pricer)) {
        return false;
    }
    findCandidates(probe_, EndRole::Start, pricer, scanner_);
    return graph_.priceLeg(probe_, graph_.goal()) < infiniteCost ||
           std::ranges::any_of(probe_.candidates.all(), [&](NodeId node) {
               return state_.stateOf(node).isClosed() && graph_.priceLeg(probe_, node) < infiniteCost;
           });
}

} // namespace sightline
