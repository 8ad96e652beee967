// A* (Hart, Nilsson and Raphael, 1968) on the visibility graph: forwards from the start, by the straight distance to
// the goal, and afresh after every change.

#include "algorithms/best_first.hpp"
#include "algorithms/incremental_searcher.hpp"
#include "algorithms/registry.hpp"

namespace sightline {
namespace {

/// A Planner places the ends and prices the edges, and is handed the result to trace and refine. It takes no step.
class VisibilitySearch final : public BestFirstSearch {
public:
    VisibilitySearch(Planner planner, const NodeNames* names)
        : BestFirstSearch(nodeEvents, {TieBreak::Oldest}), planner_(std::move(planner)), names_(names) {}

    [[nodiscard]] NodeNumber nameOf(Place place) const override {
        return place == startPlace ? startNumber : names_->nameOf(nodeAt(place));
    }
    Vec3 positionOf(Place place) override {
        return place == startPlace ? ends().first : incremental::positionOf(planner_, nodeAt(place));
    }
    std::size_t countNodes() override { return planner_.world().graph().nodes().size(); }
    std::pair<Vec3, Vec3> ends() override { return incremental::endsOf(planner_); }
    [[nodiscard]] std::vector<std::string> warnings() const override { return planner_.warnings(); }

protected:
    Ends placeEnds(const Query& query) override {
        Query plain = query;
        // Any other replanner may answer with the straight line, and leave the ends with no edges.
        plain.replanner = Replanner::ScratchLazy;
        const bool isValid = planner_.restart(plain).has_value();
        planner_.makeRepeatable();
        const Status status = isValid ? planner_.advance(0) : Status::StartBlocked;
        return {status == Status::NoPath ? Status::Pending : status, startPlace, goalPlace,
                planner_.world().graph().nodes().slotCount() + 2};
    }

    double estimate(Place place) override {
        AgentGraph& graph = planner_.graph();
        const Vec2 point = place == startPlace ? graph.start().view.point : graph.pointOf(nodeAt(place));
        return graph.filter().cheapestRate() * distance(point, graph.goal().view.point);
    }

    void expand(NodeSlot slot) override {
        AgentGraph& graph = planner_.graph();
        const Visit here = visits()[slot];
        if (here.place == startPlace) {
            for (const NodeId node : graph.start().candidates.all()) {
                offer(placeOf(node), slot, graph.toNumber(graph.priceStartEdge(node)));
            }
            offer(goalPlace, slot, graph.toNumber(graph.priceStartEdge(goalNode)));
            return;
        }
        graph.forEachSuccessor(nodeAt(here.place), [&](NodeId next, Cost, const auto& price) {
            if (!isClosed(placeOf(next))) {
                offer(placeOf(next), slot, here.g + graph.toNumber(price()));
            }
        });
    }

    Route routeThrough(std::span<const Visit> way) override {
        const QueryFilter& filter = planner_.graph().filter();
        std::vector<NodeState> states;
        for (std::size_t i = way.size() - 1; i > 0; --i) {
            const Cost toGoal = filter.fromNumber(way.back().g) - filter.fromNumber(way[i].g);
            const NodeId via = states.empty() ? NodeId{} : states.back().node;
            const Cost startEdge = i == 1 ? filter.fromNumber(way[i].g) : infiniteCost;
            states.push_back({nodeAt(way[i].place), via, toGoal, toGoal, startEdge});
        }
        planner_.restore(states, Status::Found);
        return planner_.route();
    }

private:
    static constexpr Place startPlace = 0;
    static constexpr Place goalPlace = 1;

    static NodeId nodeAt(Place place) { return place == goalPlace ? goalNode : NodeId(place - 2); }
    static Place placeOf(NodeId node) { return node == goalNode ? goalPlace : node.index + 2; }

    Planner planner_;
    const NodeNames* names_;
};

Result<std::unique_ptr<BestFirstSearch>> searchGraph(const SearchSetting& setting, const GridOptions& /*options*/,
                                                     const Query& query) {
    return Planner::create(internalsOf(*setting.world), query)
        .map([&](Planner planner) -> std::unique_ptr<BestFirstSearch> {
            return std::make_unique<VisibilitySearch>(std::move(planner), setting.names);
        });
}

} // namespace

const Algorithm& graphAStarAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "astar",
        .title = "A* on the graph",
        .space = SearchSpace::Graph,
        .isAnyAngle = true,
        .hasLongEdges = true,
        .pseudoCode = {{OpenStart, "join each end to the nodes it sees"},
                       {OpenStart, "open the start, with G = 0"},
                       {Loop, "while any node is open:"},
                       {Close, "  S := the lowest F = G + H"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour not closed:"},
                       {Open, "    if new: open; parent := S"},
                       {Lower, "    if cheaper through S:"},
                       {Lower, "      lower G; parent := S"},
                       {Finish, "trace the parents back"}},
        .scores = {fScore, gScore, hScore},
        .makeSearch = searchGraph,
    });
    return algorithm;
}

} // namespace sightline
