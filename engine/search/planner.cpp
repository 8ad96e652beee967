#include "search/planner.hpp"

#include "geometry/number_text.hpp"
#include "search/catch_up.hpp"
#include "search/incremental_search.hpp"
#include "search/refinement.hpp"
#include "search/route_tracer.hpp"

namespace sightline {
namespace {

Result<Tariff> tariffFor(const WorldState& world, const Query& query) {
    if (!std::isfinite(query.snap) || query.snap < 0) {
        return failure("the snap distance is " + toText(query.snap) + ", but must be 0 or more");
    }
    for (const Vec3 end : {query.from, query.to}) {
        if (!std::isfinite(end.x) || !std::isfinite(end.y) || !std::isfinite(end.z)) {
            return failure("the point " + toText(end) + " is not finite");
        }
    }
    return Tariff::create(world, query.agent);
}

/// Where the end is, with no face if it is off the surface. While that stays the same, so do its edges' lengths.
std::pair<FaceId, Vec2> spotOf(const TripEnd& end) {
    return {end.place ? end.place->face : FaceId{}, end.view.point};
}

} // namespace

Planner::Planner(const WorldState& world, Tariff tariff, Query query)
    : query_(std::move(query)), graph_(world, std::move(tariff)), version_(world.log().version()) {}

Result<Planner> Planner::create(const WorldState& world, const Query& query) {
    return tariffFor(world, query).map([&](Tariff tariff) { return Planner(world, std::move(tariff), query); });
}

Result<> Planner::restart(const Query& query) {
    return tariffFor(world(), query).map([&](Tariff tariff) {
        graph_.setTariff(std::move(tariff));
        query_ = query;
        state_.effort = {};
        hasBegun_ = false;
    });
}

void Planner::restore(std::span<const NodeState> nodes) {
    hasBegun_ = false;
    catchUp(nullptr);
    IncrementalSearch(state_, graph_).restore(nodes);
    status_ = Status::Pending;
}

void Planner::moveStart(Vec3 position) {
    query_.from = position;
    hasStartMoved_ = true;
}

bool Planner::isCurrent() const {
    return hasBegun_ && !hasStartMoved_ && version_ == world().log().version();
}

Status Planner::advance(std::size_t steps, SearchObserver* observer) {
    if (!isCurrent()) {
        catchUp(observer);
    }
    if (!graph_.start().isFree()) {
        status_ = Status::StartBlocked;
    } else if (!graph_.goal().isFree()) {
        status_ = Status::GoalBlocked;
    } else {
        status_ = IncrementalSearch(state_, graph_, observer).run(steps);
    }
    return status_;
}

void Planner::catchUp(SearchObserver* observer) {
    const bool wasEdited = version_ != world().log().version();
    const auto edits = world().log().since(std::exchange(version_, world().log().version()));
    const bool wasStartFree = graph_.start().isFree();
    const auto oldStart = spotOf(graph_.start());
    const auto oldGoal = spotOf(graph_.goal());
    if (wasEdited || !hasBegun_) {
        graph_.refresh();
        graph_.placeGoal(query_.to, query_.snap);
    }
    graph_.placeStart(query_.from, query_.snap);
    hasStartMoved_ = false;

    const bool repairs = query_.replanner == Replanner::Incremental || query_.replanner == Replanner::IncrementalAll;
    if (!hasBegun_ || !repairs || !edits || oldGoal != spotOf(graph_.goal())) {
        startAfresh(observer);
        return;
    }
    IncrementalSearch search(state_, graph_, observer);
    if (wasEdited) {
        search.applyChanges(changesFor(state_, graph_, *edits));
    }
    if (oldStart != spotOf(graph_.start()) || wasStartFree != graph_.start().isFree()) {
        search.updatePosition();
    }
}

void Planner::startAfresh(SearchObserver* observer) {
    hasBegun_ = true;
    state_.pricesEagerly = query_.replanner == Replanner::IncrementalAll;
    IncrementalSearch(state_, graph_, observer).initialize();
    if (query_.replanner == Replanner::ScratchAll) {
        state_.toPriceFirst.push_back(goalNode);
        world().graph().nodes().forEach([&](NodeId node, const Node&) { state_.toPriceFirst.push_back(node); });
        std::ranges::reverse(state_.toPriceFirst);
    }
}

std::vector<NodeId> Planner::nodesFrom(NodeId first) const {
    std::vector<NodeId> nodes;
    for (NodeId node = first; node.valid() && nodes.size() <= state_.nodes.size(); node = state_.stateOf(node).via) {
        nodes.push_back(node);
    }
    return nodes;
}

std::vector<Waypoint> Planner::graphWaypoints() {
    if (status() != Status::Found) {
        return {};
    }
    std::vector<Waypoint> waypoints{{graph_.start().view, {}, {}}};
    NodeId previous;
    for (const NodeId node : nodesFrom(state_.next)) {
        waypoints.push_back({graph_.viewpointOf(node), graph_.linkTaken(previous, node), {}});
        previous = node;
    }
    return waypoints;
}

Route Planner::route() {
    std::vector<Waypoint> waypoints = graphWaypoints();
    if (waypoints.empty()) {
        return {};
    }
    dropRepeats(waypoints);
    Route route = traceRoute(graph_.pricer(), waypoints);
    const double graphCost = route.cost;
    if (!world().terrain().isPlain() || !world().layout().subGraphs.empty()) {
        route = traceRoute(graph_.pricer(), refine(graph_.pricer(), std::move(waypoints)));
    }
    route.graphCost = graphCost;
    return route;
}

} // namespace sightline
