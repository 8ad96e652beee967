#include "search/diagnosis/partial_route.hpp"

namespace sightline {
namespace {

bool hasOneWayLinks(const WorldState& world) {
    return std::ranges::any_of(world.contents().links, &Link::oneWay);
}

} // namespace

bool wantsPartialRoute(const Planner& planner) {
    return planner.status() == Status::NoPath || planner.status() == Status::GoalBlocked;
}

void PartialSearch::follow(const Planner& failed) {
    const WorldState& world = failed.world();
    const Vec3 start = world.surface().position(failed.graph().start().view.surfacePoint());
    const bool isSameGoal = serial_ == failed.serial() && version_ == world.log().version();
    if (isSameGoal && start == start_) {
        return;
    }
    serial_ = failed.serial();
    version_ = world.log().version();
    start_ = start;
    // If the new start can reach the old answer, it can reach just the same places, unless some ways have no way back.
    if (isSameGoal && stage_ == Stage::Finished && planner_ && !hasOneWayLinks(world)) {
        planner_->moveStart(start);
        stage_ = Stage::TryingLastGoal;
        return;
    }
    const TripEnd& goal = failed.graph().goal();
    goal_ = goal.place ? world.surface().position(*goal.place) : goal.requested;
    Query query = failed.query();
    query.from = query.to = start;
    query.snap = 0;
    query.replanner = Replanner::Incremental;
    reachability_.reset();
    planner_.emplace(world, failed.graph().filter(), std::move(query));
    beginFlood();
}

void PartialSearch::beginFlood() {
    AgentGraph& graph = planner_->graph();
    graph.placeStart(start_, 0);
    graph.findStartCandidates();
    reachability_.emplace(graph, Reachability::Unflooded{});
    scan_.emplace(graph.world().terrain(), goal_, distance(start_, goal_), graph.filter().limits());
    stage_ = Stage::Flooding;
}

void PartialSearch::beginSearch(Vec3 goal) {
    reachability_.reset();
    scan_.reset();
    planner_->restartBetween(start_, goal);
    stage_ = Stage::Searching;
}

void PartialSearch::step() {
    if (stage_ == Stage::Flooding) {
        stage_ = reachability_->flood(1) ? Stage::Choosing : Stage::Flooding;
    } else if (stage_ == Stage::Choosing) {
        const std::optional<SurfacePoint> candidate = scan_->next();
        if (!candidate || reachability_->reaches(*candidate)) {
            beginSearch(candidate ? planner_->world().surface().position(*candidate) : start_);
        }
    } else if (const Status status = planner_->advance(1); status != Status::Pending) {
        if (stage_ == Stage::TryingLastGoal && status != Status::Found) {
            beginFlood();
        } else {
            stage_ = Stage::Finished;
        }
    }
}

bool PartialSearch::advance(const Planner& failed, std::size_t steps) {
    follow(failed);
    for (; stage_ != Stage::Finished && steps > 0; --steps) {
        step();
    }
    return stage_ == Stage::Finished;
}

Route PartialSearch::route() {
    return stage_ == Stage::Finished && planner_ ? planner_->route() : Route{};
}

Route partialRoute(Planner& planner) {
    if (!wantsPartialRoute(planner)) {
        return planner.route();
    }
    PartialSearch search;
    search.advance(planner, Search::toTheEnd);
    return search.route();
}

} // namespace sightline
