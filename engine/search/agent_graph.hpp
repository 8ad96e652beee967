#pragma once

#include "search/landmarks/alt_heuristic.hpp"
#include "search/landmarks/landmark_choice.hpp"
#include "search/level_pricer.hpp"
#include "search/search_state.hpp"
#include "search/trip_end.hpp"

namespace sightline {

/// The graph as one agent on one trip sees it: its profile's graph, with a start and a goal added. It satisfies
/// SearchGraph.
class AgentGraph {
public:
    AgentGraph(const WorldState& world, QueryFilter filter) : profile_(world, std::move(filter)) {}

    [[nodiscard]] const WorldState& world() const { return profile_.world(); }
    [[nodiscard]] ProfileGraph& profile() { return profile_; }
    [[nodiscard]] LegPricer& pricer() { return profile_.pricer(); }
    [[nodiscard]] const QueryFilter& filter() const { return profile_.filter(); }
    [[nodiscard]] const TripEnd& start() const { return start_; }
    [[nodiscard]] const TripEnd& goal() const { return goal_; }

    void setFilter(QueryFilter filter);
    /// Call after the world has been edited, and then place both ends again.
    void refresh();
    /// Returns whether there are better landmarks than before. If so, place the start again.
    bool takeNewLandmarks() { return landmarks_.takeNewTable(profile_); }
    /// For these two, see LandmarkChoice.
    void keepLandmarksSteady() { landmarks_.keepSteady(); }
    void contributeToLandmarks() { landmarks_.contribute(profile_); }

    void placeStart(Vec3 position, double snap);
    void placeGoal(Vec3 position, double snap);
    /// These move an end that has been placed to another free point.
    void moveStart(const SurfacePoint& surfacePoint);
    void moveGoal(const SurfacePoint& surfacePoint);
    /// Whether the straight line from the start to the goal is open and no route can beat it. Neither end then needs
    /// candidates.
    bool isStraightBest();
    /// These find the nodes that an end can see. An end that has been placed has no edge to any node until then.
    void findStartCandidates();
    void findGoalCandidates();

    /// Where the agent stands at the node, in the XZ plane.
    Vec2 pointOf(NodeId node) { return node == goalNode ? goal_.view.point : profile_.pointAt(node); }
    /// Nothing if the node is off the surface for an agent this wide.
    std::optional<SurfacePoint> surfacePointOf(NodeId node) {
        return node == goalNode ? goal_.place : profile_.surfacePointAt(node);
    }
    /// The points of the leg from one node to the next if it has to be squeezed (see squeezer.hpp), and otherwise none.
    /// A `from` that is not valid means the start.
    std::vector<SurfacePoint> squeezedWalk(NodeId from, NodeId to);
    /// The link that is the cheapest way from one node straight to the other, if any is.
    LinkId linkTaken(NodeId from, NodeId to) {
        return from.valid() && from != goalNode ? profile_.linkTaken(from, to) : LinkId{};
    }

    [[nodiscard]] const AltHeuristic& currentHeuristic() const { return heuristic_; }
    Cost heuristic(NodeId node) {
        const LandmarkTable* table = landmarks_.table();
        if (node == goalNode || table == nullptr) [[unlikely]] {
            if (node == goalNode && !goal_.place) {
                return 0;
            }
            return heuristic_.to(pointOf(node));
        }
        return heuristic_.to(pointNearRow(node), table->rowOf(node).steps);
    }

    /// Whether the search may put off pricing the edges to the goal, most of which it never needs.
    [[nodiscard]] bool defersGoalEdges() const { return world().usesLandmarks() && !goal_.areLegsPriced; }
    [[nodiscard]] bool mayStartAt(NodeId node) const;
    Cost priceStartEdge(NodeId node);
    Cost priceGoalEdge(NodeId node) {
        const auto position = goal_.candidates.positionOf(node);
        return position ? costOfLeg(goal_, *position) : infiniteCost;
    }
    [[nodiscard]] double toNumber(Cost cost) const { return filter().toNumber(cost); }

    /// The cost of the straight leg between a node and a point that is not in the graph.
    Cost priceLeg(const TripEnd& end, NodeId node);
    Cost priceLeg(const TripEnd& from, const TripEnd& to);

    template <class Visit>
    void forEachPredecessor(NodeId node, const Visit& visit) {
        if (node != goalNode) {
            forEachNeighbour<true>(node, visit);
            return;
        }
        for (std::size_t i = 0; i < goal_.legs.size(); ++i) {
            visitGoalEdge(i, goal_.candidates.all()[i], visit);
        }
    }

    template <class Visit>
    void forEachSuccessor(NodeId node, const Visit& visit) {
        if (const auto position = goal_.candidates.positionOf(node)) {
            visitGoalEdge(*position, goalNode, visit);
        }
        forEachNeighbour<false>(node, visit);
    }

private:
    template <bool GoesBackwards, class Visit>
    void forEachNeighbour(NodeId node, const Visit& visit) {
        const Graph& graph = world().graph();
        // A point arc is listed by the node that it leads to. Those that lead from a node mirror those of its reverse.
        const bool isMirrored = !GoesBackwards && profile_.takesPointArcs();
        const NodeId holder = isMirrored ? graph.node(node).reverse : node;
        if (!holder.valid()) {
            return;
        }
        for (const PricedArc& arc : profile_.arcsOf(holder)) {
            if (const Cost value = arc.value.load(std::memory_order_relaxed); value < infiniteCost) {
                visit(isMirrored ? graph.node(arc.to).reverse : arc.to, value < 0 ? ~value : value - edgePadding,
                      [&] { return value < 0 ? profile_.costOf(arc) : value; });
            }
        }
        if (!hasLinks_) {
            return;
        }
        if (const NodeId far = profile_.farEndOfLink(node, GoesBackwards ? 1 : 0); far.valid()) {
            visit(far, 0, [&] { return profile_.linkCost(node, far); });
        }
    }

    template <class Visit>
    void visitGoalEdge(std::size_t position, NodeId visited, const Visit& visit) {
        if (const EndLeg leg = goal_.legs[position]; leg.lowerBound < infiniteCost) {
            visit(visited, leg.lowerBound,
                  [&] { return leg.cost != unknownCost ? leg.cost : costOfLeg(goal_, position); });
        }
    }

    /// The same as pointOf, but read from the node's landmark row where possible. The search loads that row anyway, so
    /// this saves a cache miss.
    Vec2 pointNearRow(NodeId node) {
        if (const LandmarkTable* table = landmarks_.table()) {
            const OffsetPoint& position = table->rowOf(node).position;
            if (!hasLinks_ || position.offset != Vec2{}) {
                return position.at(profile_.radius());
            }
        }
        return pointOf(node);
    }

    /// Fills in the end's `legs`. These three are in end_legs.cpp.
    void boundLegs(TripEnd& end);
    EndLeg boundOverMixedGround(const TripEnd& end, NodeId node, bool isOffTheSides);
    /// The cost of the leg to the candidate at this position. It is worked out only once.
    [[gnu::noinline]] Cost costOfLeg(TripEnd& end, std::size_t position);

    std::vector<SurfacePoint> squeezedLeg(const TripEnd& end, NodeId node);
    void resetHeuristic();

    AltHeuristic heuristic_;
    LandmarkChoice landmarks_;
    ProfileGraph profile_;
    SiteScanner scanner_;
    LevelPricer levelPricer_;
    TripEnd start_;
    TripEnd goal_;
    /// From the start straight to the goal, once it is known.
    std::optional<Cost> straightCost_;
    bool hasLinks_ = false;
};

} // namespace sightline
