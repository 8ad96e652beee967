#include "search/reachability.hpp"

namespace sightline {
namespace {

std::vector<NodeId> reachableNodes(AgentGraph& graph) {
    NodeMap<NodeId> reached;
    const auto reach = [&](NodeId node) { reached.slotOf(node, [&] { return node; }); };
    for (const NodeId node : graph.start().candidates) {
        if (graph.priceLeg(graph.start(), node) < infiniteCost) {
            reach(node);
        }
    }
    for (NodeMap<NodeId>::Slot next = 0; next < reached.size(); ++next) {
        graph.forEachSuccessor(reached[next], [&](NodeId other, Cost, const auto& price) {
            if (other != goalNode && reached.find(other) == nullptr && price() < infiniteCost) {
                reach(other);
            }
        });
    }
    std::vector<NodeId> nodes(reached.values().begin(), reached.values().end());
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
    probe_.requested = surface.position(place);
    placeEnd(probe_, 0, pricer, scanner_);
    return (shareSubGraph(graph_.start().subGraphs, probe_.subGraphs) &&
            pricer.cost(pricer.openCourse(graph_.start().view, probe_.view)) < infinity) ||
           std::ranges::any_of(probe_.candidates, [&](NodeId node) {
               return std::ranges::binary_search(nodes_, node) && graph_.priceLeg(probe_, node) < infiniteCost;
           });
}

Route partialRoute(Planner& planner) {
    if (planner.status() != Status::NoPath && planner.status() != Status::GoalBlocked) {
        return planner.route();
    }
    AgentGraph& graph = planner.graph();
    const Surface& surface = planner.world().surface();
    Reachability reachability(graph);
    const Vec3 start = surface.position(graph.start().view.place());
    const Vec3 goal = graph.goal().place ? surface.position(*graph.goal().place) : graph.goal().requested;
    const auto nearest =
        nearestFooting(planner.world().terrain(), graph.pricer().meter(), goal, distance(start, goal),
                       graph.tariff().body(), [&](const Place& place) { return reachability.reaches(place); });

    Query query = planner.query();
    query.from = start;
    query.to = nearest ? surface.position(*nearest) : start;
    query.snap = 0;
    query.replanner = Replanner::Incremental;
    auto shorter = Planner::create(planner.world(), query);
    return shorter && shorter->advance(Search::toTheEnd) == Status::Found ? shorter->route() : Route{};
}

} // namespace sightline
