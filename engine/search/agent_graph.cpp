#include "search/agent_graph.hpp"

#include "graph/radius_limit.hpp"

namespace sightline {
namespace {

/// A link's end moves to the nearest place within the agent's radius where it can stand, on the same floor.
std::optional<Place> standAtLinkEnd(LegPricer& pricer, const Place& end) {
    const Terrain& terrain = pricer.world().terrain();
    const Body& body = pricer.tariff().body();
    if (footingAt(terrain, pricer.meter(), end, body) == Footing::Free) {
        return end;
    }
    if (body.radius == 0) {
        return std::nullopt;
    }
    // The radius is measured in plan, so the search in 3D must allow for a slope.
    const double rise = length(terrain.surface().gradient(end.face));
    const auto isWithinRadius = [&](const Place& place) {
        return distance(place.point, end.point) <= body.radius + 32 * terrain.surface().hairline() &&
               pricer.bareCourse(end, place);
    };
    return nearestFooting(terrain, pricer.meter(), terrain.surface().position(end), body.radius * length(Vec2{1, rise}),
                          body, isWithinRadius);
}

} // namespace

void AgentGraph::setTariff(Tariff tariff) {
    pricer_.tariff() = std::move(tariff);
    refresh();
}

void AgentGraph::refresh() {
    pricer_.tariff().refresh(world());
    landmarks_ = world().layout().settings.textbook ? nullptr : &world().landmarks().tableFor(pricer_.radius());
    takesPointArcs_ = pricer_.takesPointArcs();
    const bool isFeatureless = world().terrain().isPlain() && !world().terrain().hasGates();
    costsBySpan_ = isFeatureless && takesPointArcs_;
    costsByLimit_ = isFeatureless && pricer_.radius() > 0 && world().layout().links.size() == 0;
    linkStands_.clear();
    world().layout().links.forEach([&](LinkId link, const PlacedLink&) {
        for (std::uint8_t end = 0; end < 2; ++end) {
            if (const NodeId node = world().graph().linkNode({link, end}); node.valid()) {
                linkStands_[node] = standAtLinkEnd(pricer_, world().graph().siteOf(node).view.place());
            }
        }
    });
}

void AgentGraph::placeStart(Vec3 position, double snap) {
    placeEnd(start_, position, snap, pricer_);
    // A start that is off the surface may be so far away that its distances would overflow.
    bound_.reset(start_.place ? start_.view.point : world().surface().bounds().low, tariff(), landmarks_);
    straightCost_.reset();
}

void AgentGraph::placeGoal(Vec3 position, double snap) {
    placeEnd(goal_, position, snap, pricer_);
    displacedPlaces_.clear();
    straightCost_.reset();
}

bool AgentGraph::isStraightBest() {
    return landmarks_ != nullptr && world().terrain().isPlain() && linkStands_.empty() &&
           priceStartEdge(goalNode) < infiniteCost;
}

void AgentGraph::lookOutFromStart() {
    findCandidates(start_, EndRole::Start, pricer_, scanner_);
    for (const NodeId node : landmarks_ != nullptr ? start_.candidates.all() : std::span<const NodeId>{}) {
        const double leg = distance(start_.view.point, pointNearRow(node));
        bound_.addFirstLeg(landmarks_->rowOf(node).steps, landmarks_->stepsIn(leg));
    }
}

void AgentGraph::lookOutFromGoal() {
    findCandidates(goal_, EndRole::Goal, pricer_, scanner_);
}

Vec2 AgentGraph::pointOfLinkEnd(NodeId node) const {
    const auto stand = linkStands_.find(node);
    return stand != linkStands_.end() && stand->second ? stand->second->point
                                                       : world().graph().node(node).position.origin;
}

std::optional<Place> AgentGraph::placeOf(NodeId node) {
    if (node == goalNode) {
        return goal_.place;
    }
    if (const auto stand = linkStands_.find(node); stand != linkStands_.end()) {
        return stand->second;
    }
    return displacedPlaces_[displacedPlaces_.slotOf(node, [&](std::optional<Place>& place) {
        const Node& stored = world().graph().node(node);
        const auto crossing = headFor(world().surface(), {stored.face, stored.position.origin}, pointOf(node));
        place = crossing ? std::optional(crossing->end) : std::nullopt;
    })];
}

Viewpoint AgentGraph::viewpointOf(NodeId node) {
    if (node == goalNode) {
        return goal_.view;
    }
    if (pricer_.radius() == 0) {
        return world().graph().siteOf(node).view;
    }
    const auto place = placeOf(node);
    return place ? viewpointAt(world().terrain(), *place) : Viewpoint{};
}

bool AgentGraph::mayStartAt(NodeId node) const {
    if (node == goalNode) {
        return shareSubGraph(start_.subGraphs, goal_.subGraphs);
    }
    if (world().layout().settings.textbook) {
        return shareSubGraph(start_.subGraphs, world().graph().siteOf(node).subGraphs);
    }
    return start_.candidates.contains(node);
}

Cost AgentGraph::priceStartEdge(NodeId node) {
    if (node == goalNode) {
        if (!straightCost_) {
            straightCost_ = tariff().toEdgeCost(
                mayStartAt(node) ? pricer_.cost(pricer_.openCourse(start_.view, goal_.view)) : infinity);
        }
        return *straightCost_;
    }
    if (isInPlainSight(start_) && start_.candidates.contains(node)) {
        return tariff().floorFor(distance(start_.view.point, pointOf(node))) + edgePadding;
    }
    // The textbook pays for the geometry even where the start's view has already ruled the node out.
    const Cost cost = priceLeg(start_, node);
    return start_.candidates.contains(node) ? cost : infiniteCost;
}

Cost AgentGraph::priceLeg(const TripEnd& end, NodeId node) {
    if (!end.isFree() || !isPassable(node)) {
        return infiniteCost;
    }
    const Viewpoint& site = world().graph().siteOf(node).view;
    if (pricer_.radius() == 0) {
        return tariff().toEdgeCost(pricer_.cost(pricer_.openCourse(end.view, site)));
    }
    const auto place = placeOf(node);
    return place ? tariff().toEdgeCost(pricer_.cost(pricer_.openCourse(end.view.place(), *place))) : infiniteCost;
}

bool AgentGraph::isPassable(NodeId node) const {
    if (!world().terrain().hasGates()) {
        return true;
    }
    const Site& site = world().graph().siteOf(node);
    const bool isDisplaced = pricer_.radius() > 0 && site.kind == SiteKind::Corner;
    return !site.gates || isDisplaced || site.gates->openWedges(tariff().body().passes) == 1;
}

double AgentGraph::edgeCost(EdgeId id, double span) {
    const Edge& edge = world().graph().edge(id);
    if (const auto limit = costsByLimit_ ? knownRadiusLimit(edge, pricer_.radius()) : std::nullopt) {
        return *limit < pricer_.radius() ? infinity : tariff().cheapestGround() * span;
    }
    if (!isPassable(edge.from) || !isPassable(edge.to)) {
        return infinity;
    }
    if (pricer_.radius() > 0) {
        return wideEdgeCost(edge, span);
    }
    return storedCost(edge, span);
}

double AgentGraph::wideEdgeCost(const Edge& edge, double span) {
    const Graph& graph = world().graph();
    const double radius = pricer_.radius();
    const bool hasLinkEnd = graph.node(edge.from).isLinkEnd || graph.node(edge.to).isLinkEnd;
    if (!hasLinkEnd) {
        if (radiusLimit(world().terrain(), graph, edge, radius, pricer_.meter()) < radius) {
            return infinity;
        }
        if (world().terrain().isPlain()) {
            return tariff().cheapestGround() * span;
        }
        const bool isDisplaced =
            graph.siteOf(edge.from).kind == SiteKind::Corner || graph.siteOf(edge.to).kind == SiteKind::Corner;
        if (!isDisplaced) {
            return storedCost(edge, span);
        }
    }
    const auto from = placeOf(edge.from);
    const auto to = placeOf(edge.to);
    if (!from || !to) {
        return infinity;
    }
    return pricer_.cost(hasLinkEnd ? pricer_.openCourse(*from, *to) : pricer_.bareCourse(*from, *to));
}

NodeId AgentGraph::farEndOfLink(NodeId node, std::uint8_t oneWayEnd) const {
    if (!linkStands_.contains(node)) {
        return {};
    }
    const LinkEnd near = world().graph().siteOf(node).linkEnd;
    const bool isWrongWay = world().layout().links[near.link].link.oneWay && near.end != oneWayEnd;
    return isWrongWay ? NodeId{} : world().graph().farEndOfLink(node);
}

double AgentGraph::linkCost(NodeId a, NodeId b) const {
    const PlacedLink& link = world().layout().links[world().graph().siteOf(a).linkEnd.link];
    return linkStands_.at(a) && linkStands_.at(b) ? tariff().cost(link) : infinity;
}

LinkId AgentGraph::linkTaken(NodeId from, NodeId to) {
    if (linkStands_.empty() || farEndOfLink(from, 0) != to) {
        return {};
    }
    // A link's two ends can also be joined by a walk.
    for (const Arc& arc : world().graph().node(from).arcs) {
        if (arc.to == to && edgeCost(arc.edge, distance(pointOf(from), pointOf(to))) <= linkCost(from, to)) {
            return {};
        }
    }
    return world().graph().siteOf(from).linkEnd.link;
}

} // namespace sightline
