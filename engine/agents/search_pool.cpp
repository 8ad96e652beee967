#include "agents/search_pool.hpp"

#include "search/diagnosis/reachability.hpp"

namespace sightline {

SharedSearch* SearchPool::match(const Query& query) const {
    const auto found = std::ranges::find_if(searches_, [&](const std::unique_ptr<SharedSearch>& search) {
        return isSameSearch(search->planner.query(), query);
    });
    return found != searches_.end() ? found->get() : nullptr;
}

SharedSearch* SearchPool::matchLastGoal(const CrowdMember& member, Query query) const {
    const std::optional<Vec3>& last = member.searchedGoal();
    if (!last || distance(*last, query.to) > distance(query.from, query.to) / 4) {
        return nullptr;
    }
    query.to = *last;
    SharedSearch* search = match(query);
    return search != nullptr && !search->isHeld ? search : nullptr;
}

SharedSearch& SearchPool::begin(const CrowdMember& member, const Query& query) {
    constexpr std::size_t mostKept = 128;
    const auto oldest = std::ranges::min_element(searches_, {}, [](const std::unique_ptr<SharedSearch>& search) {
        return std::pair(search->isHeld, search->lastUse);
    });
    if (searches_.size() < mostKept || (*oldest)->isHeld) {
        return *searches_.emplace_back(std::make_unique<SharedSearch>(member.footwork().plannerFor(query)));
    }
    // Restarting reuses the memory. It is refused if a region has come to cost this agent nothing.
    if (!(*oldest)->planner.restart(query)) {
        (*oldest)->planner = member.footwork().plannerFor(query);
    }
    return **oldest;
}

SharedSearch* SearchPool::take(const CrowdMember& member, const Query& query) {
    SharedSearch* search = match(query);
    if (search != nullptr && search->isHeld) {
        return nullptr;
    }
    if (search == nullptr) {
        search = matchLastGoal(member, query);
    }
    if (search == nullptr) {
        search = &begin(member, query);
    }
    search->planner.moveGoal(query.to);
    search->planner.moveStart(query.from);
    search->isHeld = true;
    search->lastUse = ++uses_;
    return search;
}

void SearchPool::release(SharedSearch& search) {
    constexpr std::size_t mostFailures = 4;
    search.isHeld = false;
    std::erase(failures_, &search);
    if (search.planner.status() == Status::NoPath) {
        failures_.insert(failures_.begin(), &search);
        failures_.resize(std::min(failures_.size(), mostFailures));
    }
}

const SharedSearch* SearchPool::proofOfFailure(const Planner& planner) {
    const TripEnd& start = planner.graph().start();
    const TripEnd& goal = planner.graph().goal();
    // An end that has been snapped has other places to try.
    if (!start.isFree() || !goal.isFree() || start.movedFrom || goal.movedFrom) {
        return nullptr;
    }
    const auto proof = std::ranges::find_if(failures_, [&](SharedSearch* failure) {
        Planner& failed = failure->planner;
        if (failed.status() != Status::NoPath || failed.query().agent != planner.query().agent) {
            return false;
        }
        // A route to this goal could go on to the other one.
        GoalReachability other(failed.graph(), failed.state());
        if (!other.leadsToGoal(*goal.place) || other.leadsToGoal(*start.place)) {
            return false;
        }
        failure->lastUse = ++uses_;
        return true;
    });
    return proof != failures_.end() ? *proof : nullptr;
}

} // namespace sightline
