#include "search/planner.hpp"

#include "geometry/invariant.hpp"
#include "geometry/number_text.hpp"
#include "search/catch_up.hpp"
#include "search/incremental_search.hpp"
#include "search/route_tracer.hpp"
#include "search/verification.hpp"

#include <atomic>

namespace sightline {
namespace {

Result<QueryFilter> filterFor(const WorldState& world, const Query& query) {
    return validateEnds(query).and_then([&] { return QueryFilter::create(world, query.agent); });
}

/// The end's face, which is none if it is off the surface, and its point. While these stay the same, so do the lengths
/// of its edges.
std::pair<FaceId, Vec2> spotOf(const TripEnd& end) {
    return {end.place ? end.place->face : FaceId{}, end.view.point};
}

} // namespace

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

Result<> validateEnds(const Query& query) {
    if (!std::isfinite(query.snap) || query.snap < 0) {
        return failure("the snap distance is " + toText(query.snap) + ", but must be 0 or more");
    }
    for (const Vec3 end : {query.from, query.to}) {
        if (!std::isfinite(end.x) || !std::isfinite(end.y) || !std::isfinite(end.z)) {
            return failure("the point " + toText(end) + " is not finite");
        }
    }
    return {};
}

bool isSameSearch(const Query& a, const Query& b) {
    return a.to == b.to && a.agent == b.agent && a.snap == b.snap && a.replanner == b.replanner && a.refine == b.refine;
}

Planner::Planner(const WorldState& world, QueryFilter filter, Query query)
    : query_(std::move(query)), graph_(world, std::move(filter)), version_(world.log().version()),
      filterVersion_(version_), serial_(nextSerial()) {
    graph_.refresh();
}

Result<Planner> Planner::create(const WorldState& world, const Query& query) {
    return filterFor(world, query).map([&](QueryFilter filter) { return Planner(world, std::move(filter), query); });
}

Result<> Planner::restart(const Query& query) {
    const bool isFilterSame = query.agent == query_.agent && filterVersion_ == world().log().version();
    if (auto valid = validateEnds(query); !valid) {
        return valid;
    }
    if (!isFilterSame) {
        auto filter = QueryFilter::create(world(), query.agent);
        if (!filter) {
            return failure(filter.error().message);
        }
        graph_.setFilter(std::move(*filter));
        version_ = filterVersion_ = world().log().version();
    }
    query_ = query;
    restartBetween(query.from, query.to);
    return {};
}

void Planner::restartBetween(Vec3 from, Vec3 to) {
    query_.from = from;
    query_.to = to;
    state_.effort = {};
    lineage_ = serial_ = nextSerial();
    ++restarts_;
    hasBegun_ = false;
}

void Planner::restore(std::span<const NodeState> nodes, Status status) {
    hasBegun_ = false;
    makeRepeatable();
    catchUp(nullptr, query_.replanner == Replanner::Incremental && nodes.size() <= 1);
    IncrementalSearch(state_, graph_).restore(nodes);
    status_ = status;
}

void Planner::moveStart(Vec3 position) {
    query_.from = position;
    hasStartMoved_ = true;
}

void Planner::moveGoal(Vec3 position) {
    if (std::exchange(query_.to, position) != position) {
        hasGoalMoved_ = true;
        serial_ = nextSerial();
    }
}

bool Planner::isCurrent() const {
    return hasBegun_ && !hasStartMoved_ && !hasGoalMoved_ && version_ == world().log().version();
}

SearchTurn Planner::turn(std::size_t steps) const {
    SearchTurn made{query_, identity_, lineage_, stepsTaken(), steps, status(), graph_.toNumber(state_.startRhs)};
    made.query.agent.body = world().costs().bodyOf(query_.agent);
    // JSON cannot hold NaN or infinity. An end far off every map gives the same result, which is that it is blocked.
    for (Vec3* end : {&made.query.from, &made.query.to}) {
        if (!std::isfinite(end->x + end->y + end->z)) {
            *end = {1e30, 0, 1e30};
        }
    }
    return made;
}

Status Planner::advance(std::size_t steps, SearchObserver* observer) {
    if (!isCurrent()) {
        catchUp(observer, query_.replanner == Replanner::Incremental);
    }
    const std::size_t before = stepsTaken();
    if (!graph_.start().isFree()) {
        status_ = Status::StartBlocked;
    } else if (!graph_.goal().isFree()) {
        status_ = Status::GoalBlocked;
    } else {
        status_ = search(steps, observer);
        while (status_ == Status::NoPath && tryOtherEnds(observer)) {
            status_ = search(steps - std::min(steps, stepsTaken() - before), observer);
        }
        graph_.contributeToLandmarks();
    }
    return status_;
}

Status Planner::search(std::size_t steps, SearchObserver* observer) {
    const Status status = IncrementalSearch(state_, graph_, observer).run(steps);
    assertInvariants(state_, graph_, status);
    return status;
}

bool Planner::tryOtherEnds(SearchObserver* observer) {
    const EndChooser::Move move = chooser_.tryAnother(graph_, state_, query_.snap);
    if (move == EndChooser::Move::Start) {
        graph_.findStartCandidates();
        IncrementalSearch(state_, graph_, observer).updatePosition();
    } else if (move == EndChooser::Move::Goal) {
        graph_.findGoalCandidates();
        startAfresh(observer);
    }
    return move != EndChooser::Move::None;
}

void Planner::chooseEnds() {
    chooser_.close();
    if (!graph_.start().movedFrom && !graph_.goal().movedFrom) {
        return;
    }
    Planner trial(world(), graph_.filter(), {query_.from, query_.to, query_.agent, query_.snap});
    if (trial.advance(Search::toTheEnd) != Status::Found) {
        return;
    }
    if (const TripEnd& start = trial.graph_.start(); start.movedFrom && start.place) {
        graph_.moveStart(*start.place);
    }
    if (const TripEnd& goal = trial.graph_.goal(); goal.movedFrom && goal.place) {
        graph_.moveGoal(*goal.place);
    }
}

bool Planner::refreshGraph(bool wasEdited) {
    if (wasEdited) {
        graph_.refresh();
    }
    if (!graph_.filter().isOutOfDate()) {
        return false;
    }
    graph_.setFilter(graph_.filter().renewed(world()));
    return true;
}

void Planner::catchUp(SearchObserver* observer, bool mayGoStraight) {
    const bool wasGoalMoved = std::exchange(hasGoalMoved_, false);
    const bool wasEdited = version_ != world().log().version();
    const auto edits = world().log().since(std::exchange(version_, world().log().version()));
    const bool wasStartFree = graph_.start().isFree();
    const auto oldStart = spotOf(graph_.start());
    const auto oldGoal = spotOf(graph_.goal());
    const AltHeuristic oldHeuristic = graph_.currentHeuristic();
    if (refreshGraph(wasEdited)) {
        hasBegun_ = false;
    }
    const bool hasNewHeuristic = graph_.takeNewLandmarks();
    const bool repairs = query_.replanner == Replanner::Incremental || query_.replanner == Replanner::IncrementalAll;
    // Which point a snapped goal was moved to can depend on where the start is, so such a goal is placed again.
    const bool mayHaveChosenGoal = chooser_.hasMovedGoal() || (choosesEndsFirst_ && graph_.goal().movedFrom);
    const bool placesGoal = wasEdited || !hasBegun_ || isGoingStraight_ || mayHaveChosenGoal || wasGoalMoved;
    if (placesGoal) {
        graph_.placeGoal(query_.to, query_.snap);
    }
    graph_.placeStart(query_.from, query_.snap);
    hasStartMoved_ = false;
    chooser_.reset();
    if (choosesEndsFirst_) {
        chooseEnds();
    }

    const bool hasState = hasBegun_ && repairs && edits && !isGoingStraight_;
    const bool keepsState = hasState && oldGoal == spotOf(graph_.goal());
    isGoingStraight_ = !keepsState && mayGoStraight && placesGoal && graph_.isStraightBest();
    if (!isGoingStraight_) {
        if (placesGoal) {
            graph_.findGoalCandidates();
        }
        graph_.findStartCandidates();
    }
    const bool isStartSame = oldStart == spotOf(graph_.start()) && wasStartFree == graph_.start().isFree();
    if (!keepsState && hasState && wasGoalMoved && !wasEdited && !isGoingStraight_) {
        IncrementalSearch(state_, graph_).updateGoal(isStartSame);
        return;
    }
    if (!keepsState) {
        startAfresh(observer);
        return;
    }
    IncrementalSearch search(state_, graph_, observer);
    if (wasEdited) {
        search.applyChanges(changesFor(state_, graph_, *edits));
    }
    if ((hasNewHeuristic && !wasEdited) || !isStartSame) {
        const bool hasSameTable = !wasEdited && !hasNewHeuristic && world().usesLandmarks();
        search.updatePosition(hasSameTable ? graph_.currentHeuristic().mostFallSince(oldHeuristic) : infiniteCost);
    }
}

void Planner::startAfresh(SearchObserver* observer) {
    hasBegun_ = true;
    state_.pricesEagerly = query_.replanner == Replanner::IncrementalAll;
    IncrementalSearch(state_, graph_, observer).initialize();
    if (query_.replanner == Replanner::ScratchAll) {
        const auto isWanted = [&](const Membership& subGraphs) {
            return !pricesOwnSubGraphOnly_ || shareSubGraph(graph_.start().subGraphs, subGraphs);
        };
        if (isWanted(graph_.goal().subGraphs)) {
            state_.toPriceFirst.push_back(goalNode);
        }
        world().graph().nodes().forEach([&](NodeId id, const Node& node) {
            if ((node.reverse.valid() || !graph_.pricer().takesPointArcs()) &&
                isWanted(world().graph().siteOf(id).subGraphs)) {
                state_.toPriceFirst.push_back(id);
            }
        });
        std::ranges::reverse(state_.toPriceFirst);
    }
}

Waypoint Planner::waypointAt(NodeId node) {
    if (node == goalNode) {
        return {graph_.goal().view.surfacePoint(), &graph_.goal().view};
    }
    const Graph& shared = world().graph();
    const Site& site = shared.siteOf(node);
    Waypoint waypoint{site.view.surfacePoint(), &site.view};
    waypoint.opening = graph_.profile().openingAt(node).value_or(AngleRange{});
    if (graph_.pricer().radius() > 0) {
        waypoint.place = graph_.surfacePointOf(node).value_or(waypoint.place);
        waypoint.wedge = nullptr;
        waypoint.outwards = shared.node(node).position.offset;
    } else {
        waypoint.outwards =
            shared.node(site.nodes.front()).position.offset + shared.node(site.nodes.back()).position.offset;
    }
    return waypoint;
}

const std::vector<Waypoint>& Planner::graphWaypoints() {
    waypoints_.clear();
    if (status() != Status::Found) {
        return waypoints_;
    }
    waypoints_.push_back({graph_.start().view.surfacePoint(), &graph_.start().view});
    NodeId previous;
    for (NodeId node = state_.next; node.valid(); node = state_.stateOf(node).via) {
        Waypoint waypoint = waypointAt(node);
        waypoint.link = graph_.linkTaken(previous, node);
        if (!waypoint.link.valid()) {
            const std::vector<SurfacePoint> bent = graph_.squeezedWalk(previous, node);
            for (std::size_t i = 1; i + 1 < bent.size(); ++i) {
                waypoints_.push_back({.place = bent[i], .isSqueezed = true});
            }
            if (!bent.empty()) {
                waypoint = {.place = bent.back(), .opening = waypoint.opening, .isSqueezed = true};
            }
        }
        // For an agent of radius 0, a corner's nodes all stand on one spot.
        const bool isRepeat = waypoint.wedge != nullptr && waypoint.wedge == waypoints_.back().wedge;
        if (!isRepeat) {
            waypoints_.push_back(waypoint);
        }
        previous = node;
    }
    return waypoints_;
}

bool Planner::isSqueezed() {
    NodeId previous;
    for (NodeId node = state_.next; node.valid() && graph_.pricer().radius() > 0; node = state_.stateOf(node).via) {
        if (!graph_.linkTaken(previous, node).valid() && !graph_.squeezedWalk(previous, node).empty()) {
            return true;
        }
        previous = node;
    }
    return false;
}

std::vector<std::string> Planner::warnings() const {
    // An end that projects farther than this gets a warning. It is more than a stair's step, and more than the height
    // above the floor at which a game may give an agent's centre.
    constexpr double farDrop = 1;
    std::vector<std::string> found;
    for (const auto& [name, end] : {std::pair{"start", &graph_.start()}, {"goal", &graph_.goal()}}) {
        if (!end->place) {
            continue;
        }
        const double rise = world().surface().height(*end->place) - end->requested.y;
        if (std::abs(rise) > farDrop) {
            found.push_back(std::string("the ") + name + " lands " + toText(std::abs(rise)) +
                            (rise > 0 ? " above" : " below") + " the given point");
        }
        if (end->hasChangedSides) {
            found.push_back(std::string("the ") + name +
                            " has no room on its own side, and snaps through a wall or an obstacle");
        }
    }
    return found;
}

Route Planner::route() {
    Route route;
    readRoute(route);
    return route;
}

void Planner::readRoute(Route& route) {
    if (status() != Status::Found) {
        clear(route);
        return;
    }
    if (const auto costs = evenGroundOfRoute(); costs && !isSqueezed() && !mayTakeShortcut()) {
        if constexpr (checksInvariants) {
            draped_.drape(graph_.pricer(), graphWaypoints());
            assertWalkable(graph_.pricer(), draped_);
        }
        traceNodes(route, *costs);
    } else {
        traceRefined(route);
    }
}

std::optional<RegionId> Planner::evenGroundOfRoute() {
    const TripEnd& start = graph_.start();
    const RegionId costs = world().terrain().groundAt(start.view.surfacePoint()).costs;
    if (!world().layout().hasAllEdges()) {
        return std::nullopt;
    }
    if (world().terrain().isUniform()) {
        return costs;
    }
    // A slope or other ground would show in the cost of some leg.
    const QueryFilter& filter = graph_.filter();
    if (start.height != graph_.goal().height || !filter.isKnownByRate(world().costs(), costs)) {
        return std::nullopt;
    }
    Vec2 here = start.view.point;
    Cost toGoal = state_.startRhs;
    NodeId previous;
    for (NodeId node = state_.next; node.valid(); node = state_.stateOf(node).via) {
        const Vec2 next = graph_.pointOf(node);
        const Cost leg = toGoal - state_.stateOf(node).g;
        if (leg != filter.toEdgeCost(filter.rate(costs) * distance(here, next)) ||
            graph_.linkTaken(std::exchange(previous, node), node).valid()) {
            return std::nullopt;
        }
        here = next;
        toGoal -= leg;
    }
    return costs;
}

bool Planner::mayTakeShortcut() {
    if (!query_.refine || world().terrain().hasOneGround()) {
        return false;
    }
    Vec2 beforeGoal = graph_.start().view.point;
    for (NodeId node = state_.next; node != goalNode; node = state_.stateOf(node).via) {
        beforeGoal = graph_.pointOf(node);
    }
    return borderFinder_.mayBeatLeg(graph_.pricer(), graph_.start().view.surfacePoint(), graph_.pointOf(state_.next)) ||
           borderFinder_.mayBeatLeg(graph_.pricer(), graph_.goal().view.surfacePoint(), beforeGoal);
}

void Planner::traceNodes(Route& route, RegionId costs) {
    RouteTracer tracer(graph_.pricer(), amounts_, route, atHeight(graph_.start().view.point, graph_.start().height));
    NodeId previous;
    for (NodeId node = state_.next; node.valid(); node = state_.stateOf(node).via) {
        const LinkId link = graph_.linkTaken(std::exchange(previous, node), node);
        if (link.valid()) {
            tracer.takeLink(link, *graph_.surfacePointOf(node));
        } else {
            tracer.addLevelLeg(graph_.pointOf(node));
        }
    }
    tracer.chargeLevelLegs(costs);
    tracer.finish();
}

void Planner::traceRefined(Route& route) {
    LegPricer& pricer = graph_.pricer();
    draped_.drape(pricer, graphWaypoints());
    const double unrefined = draped_.cost();
    refiner_.refine(pricer, draped_, query_.refine);
    assertWalkable(pricer, draped_);
    RouteTracer tracer(pricer, amounts_, route, atHeight(graph_.start().view.point, graph_.start().height));
    tracer.follow(draped_);
    tracer.finish();
    if (std::ranges::any_of(waypoints_, &Waypoint::isSqueezed)) {
        // The search can charge a squeezed leg a little more than its true cost.
        route.graphCost = graph_.toNumber(state_.startRhs);
    } else if (unrefined < infinity) {
        route.graphCost += std::max(0.0, unrefined - draped_.cost());
    }
}

} // namespace sightline
