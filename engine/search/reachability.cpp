#include "search/reachability.hpp"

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

} // namespace

Reachability::Reachability(AgentGraph& graph)
    : graph_(graph), nodes_(reachableNodes(graph)), islands_(graph.world().surface().islandCount()) {
    const Surface& surface = graph.world().surface();
    islands_[surface.island(graph.start().view.place().face)] = true;
    for (const NodeId node : nodes_) {
        islands_[surface.island(graph.world().graph().node(node).face)] = true;
    }
}

bool Reachability::reaches(const Place& place) {
    const Surface& surface = graph_.world().surface();
    if (!reachesIsland(surface.island(place.face))) {
        return false;
    }
    LegPricer& pricer = graph_.pricer();
    placeEnd(probe_, surface.position(place), 0, pricer);
    findCandidates(probe_, EndRole::Goal, pricer, scanner_);
    return (shareSubGraph(graph_.start().subGraphs, probe_.subGraphs) &&
            pricer.cost(pricer.openCourse(graph_.start().view, probe_.view)) < infinity) ||
           std::ranges::any_of(probe_.candidates.all(), [&](NodeId node) {
               return std::ranges::binary_search(nodes_, node) && graph_.priceLeg(probe_, node) < infiniteCost;
           });
}

} // namespace sightline
