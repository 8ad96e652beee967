#pragma once

#include "search/search_state.hpp"
#include "search/trip_end.hpp"

namespace sightline {

/// The shared graph as one agent on one trip sees it: nodes displaced by its radius, edges at its prices, and a
/// start and a goal added. It satisfies SearchGraph.
class AgentGraph {
public:
    AgentGraph(const WorldState& world, Tariff tariff) : pricer_(world, std::move(tariff)) {}

    [[nodiscard]] const WorldState& world() const { return pricer_.world(); }
    [[nodiscard]] LegPricer& pricer() { return pricer_; }
    [[nodiscard]] const Tariff& tariff() const { return pricer_.tariff(); }
    [[nodiscard]] const TripEnd& start() const { return start_; }
    [[nodiscard]] const TripEnd& goal() const { return goal_; }

    void setTariff(Tariff tariff);
    /// Call after the world has been edited, and then place both ends again.
    void refresh();
    void placeStart(Vec3 position, double snap);
    void placeGoal(Vec3 position, double snap);

    /// Where the agent stands at the node, in plan.
    [[nodiscard]] Vec2 pointOf(NodeId node) const {
        if (node == goalNode) {
            return goal_.view.point;
        }
        const Node& stored = world().graph().node(node);
        if (!linkStands_.empty()) {
            if (const auto stand = linkStands_.find(node); stand != linkStands_.end() && stand->second) {
                return stand->second->point;
            }
        }
        return stored.position.at(pricer_.radius());
    }

    /// Nothing if the node is off the surface for an agent this wide.
    std::optional<Place> placeOf(NodeId node);
    Viewpoint viewpointOf(NodeId node);
    /// The link that is the cheapest way from one node straight to the other, if any is.
    LinkId linkTaken(NodeId from, NodeId to);

    [[nodiscard]] Cost heuristic(NodeId node) const {
        return tariff().floorFor(distance(start_.view.point, pointOf(node)));
    }
    [[nodiscard]] bool mayStartAt(NodeId node) const;
    Cost priceStartEdge(NodeId node);
    [[nodiscard]] double toNumber(Cost cost) const { return tariff().toNumber(cost); }
    /// The cost of the edge between a node and some place that is not in the graph.
    Cost priceLeg(const TripEnd& end, NodeId node);

    template <class Visit>
    void forEachPredecessor(NodeId node, const Visit& visit) {
        if (node != goalNode) {
            forEachNeighbour(node, 1, visit);
            return;
        }
        for (const NodeId other : goal_.candidates) {
            visit(other, floorBetween(other, goalNode), [&] { return priceLeg(goal_, other); });
        }
    }

    template <class Visit>
    void forEachSuccessor(NodeId node, const Visit& visit) {
        if (goal_.hasCandidate(node)) {
            visit(goalNode, floorBetween(node, goalNode), [&] { return priceLeg(goal_, node); });
        }
        forEachNeighbour(node, 0, visit);
    }

private:
    /// A link may be one-way: `linkEnd` is the end that the node must be to use such a one.
    template <class Visit>
    void forEachNeighbour(NodeId node, std::uint8_t linkEnd, const Visit& visit) {
        const Vec2 here = pointOf(node);
        for (const Arc& arc : world().graph().node(node).arcs) {
            if (arc.fromRadius > pricer_.radius()) {
                break;
            }
            const double span = distance(here, pointOf(arc.to));
            visit(arc.to, tariff().floorFor(span), [&] { return tariff().toEdgeCost(edgeCost(arc.edge, span)); });
        }
        if (const NodeId far = farEndOfLink(node, linkEnd); far.valid()) {
            visit(far, 0, [&] { return tariff().toEdgeCost(linkCost(node, far)); });
        }
    }

    [[nodiscard]] Cost floorBetween(NodeId a, NodeId b) const {
        return tariff().floorFor(distance(pointOf(a), pointOf(b)));
    }
    [[nodiscard]] NodeId farEndOfLink(NodeId node, std::uint8_t oneWayEnd) const;
    [[nodiscard]] double linkCost(NodeId a, NodeId b) const;
    [[nodiscard]] bool isPassable(NodeId node) const;
    double edgeCost(EdgeId id, double span);
    double wideEdgeCost(const Edge& edge, double span);

    LegPricer pricer_;
    SiteScanner scanner_;
    TripEnd start_;
    TripEnd goal_;
    /// Where the agent stands at each link's end, if it can.
    std::map<NodeId, std::optional<Place>> linkStands_;
    NodeMap<std::optional<Place>> displacedPlaces_;
};

} // namespace sightline
