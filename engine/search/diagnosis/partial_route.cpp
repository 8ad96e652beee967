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

void PartialSearch::follow(const Planner& failed, const Planner* proof) {
    const WorldState& world = failed.world();
    const Vec3 start = world.surface().position(failed.graph().start().view.surfacePoint());
    const bool isSameGoal = serial_ == failed.serial() && version_ == world.log().version();
    if (isSameGoal && start == start_) {
        return;
    }
    // Starting again for every edit would never finish in a world that is edited in every frame.
    if (serial_ == failed.serial() && start == start_ && stage_ != Stage::Finished && world.log().since(version_)) {
        version_ = world.log().version();
        ruleOutOnly(proof);
        return;
    }
    serial_ = failed.serial();
    version_ = world.log().version();
    start_ = start;
    const TripEnd& goal = failed.graph().goal();
    goal_ = goal.place ? world.surface().position(*goal.place) : goal.requested;
    // The planner is kept if it can be. It will often be asked for the same point again, and can then repair itself.
    if (!planner_ || &planner_->world() != &world || planner_->query().agent != failed.query().agent ||
        planner_->query().refine != failed.query().refine) {
        planner_.emplace(
            world, failed.graph().filter(),
            Query{.from = start, .to = start, .agent = failed.query().agent, .refine = failed.query().refine});
    }
    planner_->moveStart(start);
    // If the new start can reach the old answer, it can reach just the same places, unless some ways have no way back.
    if (isSameGoal && stage_ == Stage::Finished && !hasOneWayLinks(world)) {
        stage_ = Stage::TryingLastGoal;
    } else {
        beginChoosing(proof);
    }
}

void PartialSearch::beginChoosing(const Planner* proof) {
    ruleOutOnly(proof);
    scan_.emplace(planner_->world().terrain(), goal_, distance(start_, goal_), planner_->graph().filter().limits());
    stage_ = Stage::Choosing;
}

void PartialSearch::ruleOutOnly(const Planner* proof) {
    // This takes no steps. It brings the planner's graph up to date, for testing points with.
    planner_->advance(0);
    ruledOutNodes_.clear();
    ruledOutGoals_.clear();
    if (proof != nullptr && proof->status() == Status::NoPath) {
        ruleOutAllBehind(*proof);
    }
}

void PartialSearch::ruleOutAllBehind(const Planner& proof) {
    for (const NodeState& node : proof.state().nodes.values()) {
        if (node.isClosed()) {
            ruledOutNodes_.add(node.node);
        }
    }
    ruledOutGoals_.push_back(proof.graph().goal());
}

bool PartialSearch::isWorthASearch(const SurfacePoint& place) {
    AgentGraph& graph = planner_->graph();
    LegPricer& pricer = graph.pricer();
    const WorldState& world = graph.world();
    const bool isOnOwnIsland =
        world.surface().island(place.face) == world.surface().island(graph.start().view.surfacePoint().face);
    if ((!isOnOwnIsland && world.layout().links.size() == 0) ||
        placementAt(world.terrain(), pricer.meter(), place, pricer.filter().limits()) != Placement::Free) {
        return false;
    }
    moveEnd(probe_, place, pricer);
    findCandidates(probe_, EndRole::Start, pricer, scanner_);
    return std::ranges::none_of(probe_.candidates.all(),
                                [&](NodeId node) {
                                    return ruledOutNodes_.contains(node) && graph.priceLeg(probe_, node) < infiniteCost;
                                }) &&
           std::ranges::none_of(ruledOutGoals_,
                                [&](const TripEnd& goal) { return graph.priceLeg(probe_, goal) < infiniteCost; });
}

void PartialSearch::step(const Planner* proof) {
    if (stage_ == Stage::Choosing) {
        const std::optional<SurfacePoint> candidate = planner_->graph().start().isFree() ? scan_->next() : std::nullopt;
        if (!candidate) {
            scan_.reset();
        }
        if (!candidate || isWorthASearch(*candidate)) {
            planner_->moveGoal(candidate ? planner_->world().surface().position(*candidate) : start_);
            stage_ = Stage::Searching;
        }
        return;
    }
    const Status status = planner_->advance(1);
    if (status == Status::Pending) {
        return;
    }
    if (status != Status::Found && stage_ == Stage::TryingLastGoal) {
        beginChoosing(proof);
    } else if (status != Status::Found && scan_) {
        if (status == Status::NoPath) {
            ruleOutAllBehind(*planner_);
        }
        stage_ = Stage::Choosing;
    } else {
        stage_ = Stage::Finished;
    }
}

bool PartialSearch::advance(const Planner& failed, const Planner* proof, std::size_t steps) {
    follow(failed, proof);
    for (; stage_ != Stage::Finished && steps > 0; --steps) {
        step(proof);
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
    search.advance(planner, &planner, Search::toTheEnd);
    return search.route();
}

} // namespace sightline
