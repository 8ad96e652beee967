#include "search/diagnosis/reachability.hpp"

namespace sightline {
namespace {

std::vector<NodeId> reachableNodes(AgentGraph& graph) {
    NodeSet reached;
    for (const NodeId node : graph.start().candidates.all()) {
        if (graph.priceLeg(graph.start(), node) < infiniteCost) {
            reached.add(node);
        }
    }
    for (std::size_t next = 0; next < reached.all().size(); ++next) {
        graph.forEachSuccessor(reached.all()[next], [&](NodeId other, Cost, const auto& price) {
            if (other != goalNode && !reached.contains(other) && price() < infiniteCost) {
                reached.add(other);
            }
        });
    }
    std::vector<NodeId> nodes(reached.all().begin(), reached.all().end());
    std::ranges::sort(nodes);
    return nodes;
}

bool placeProbe(TripEnd& probe, const SurfacePoint& surfacePoint, LegPricer& pricer) {
    const bool isFree = placementAt(pricer.world().terrain(), pricer.meter(), surfacePoint, pricer.filter().limits()) ==
                        Placement::Free;
    if (isFree) {
        moveEnd(probe, surfacePoint, pricer);
    }
    return isFree;
}

} // namespace

Reachability::Reachability(AgentGraph& graph)
    : graph_(graph), nodes_(reachableNodes(graph)), islands_(graph.world().surface().islandCount()) {
    const Surface& surface = graph.world().surface();
    islands_[surface.island(graph.start().view.surfacePoint().face)] = true;
    for (const NodeId node : nodes_) {
        islands_[surface.island(graph.world().graph().node(node).face)] = true;
    }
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
               return std::ranges::binary_search(nodes_, node) && graph_.priceLeg(probe_, node) < infiniteCost;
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
