#include "platform/clock.hpp"
#include "search/diagnosis/diagnosis.hpp"
#include "search/diagnosis/partial_route.hpp"
#include "search/planner.hpp"

#include <sightline/search.hpp>

namespace sightline {

Search::Search(std::unique_ptr<Planner> planner) : planner_(std::move(planner)) {}
Search::Search(const Search& other) : planner_(std::make_unique<Planner>(*other.planner_)), name_(other.name_) {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

Search& Search::operator=(const Search& other) {
    if (this != &other) {
        planner_ = std::make_unique<Planner>(*other.planner_);
        partial_.reset();
        name_ = other.name_;
    }
    return *this;
}

Result<Search> Search::begin(const World& world, const Query& query) {
    return Planner::create(internalsOf(world), query).map([](Planner planner) {
        return Search(std::make_unique<Planner>(std::move(planner)));
    });
}

Result<> World::prepare(const AgentProfile& agent, unsigned threads) const {
    return QueryFilter::create(*state_, agent).map([&](const QueryFilter& filter) {
        LandmarkChoice::prepare(*state_, filter, {threads});
    });
}

Result<> Search::restart(const Query& query) {
    return planner_->restart(query);
}
void Search::moveStart(Vec3 position) {
    planner_->moveStart(position);
}
void Search::moveGoal(Vec3 position) {
    planner_->moveGoal(position);
}
Status Search::advance(std::size_t steps, SearchObserver* observer) {
    WorldWatcher* watcher = planner_->world().watcher();
    if (watcher == nullptr || !watcher->wantsSearches() || planner_->status() != Status::Pending) {
        return planner_->advance(steps, observer);
    }
    const std::size_t before = planner_->stepsTaken();
    const auto began = Clock::now();
    const Status status = planner_->advance(steps, observer);
    SearchTurn turn = planner_->turn(planner_->stepsTaken() - before);
    turn.micros = microsSince(began);
    watcher->onSearch(std::move(turn), name_);
    return status;
}
Route Search::route() {
    return planner_->route();
}
void Search::readRoute(Route& route) {
    planner_->readRoute(route);
}
Route Search::partialRoute() {
    if (!wantsPartialRoute(*planner_)) {
        return route();
    }
    advancePartialRoute(toTheEnd);
    return partial_->route();
}
bool Search::advancePartialRoute(std::size_t steps) {
    if (planner_->status() == Status::Pending) {
        const std::size_t before = planner_->stepsTaken();
        advance(steps);
        steps -= std::min(steps, planner_->stepsTaken() - before);
    }
    if (!wantsPartialRoute(*planner_)) {
        return planner_->status() != Status::Pending;
    }
    if (!partial_) {
        partial_ = std::make_unique<PartialSearch>();
    }
    return partial_->advance(*planner_, planner_.get(), steps);
}
std::string Search::reason() {
    return diagnose(*planner_).inFull();
}
std::vector<NoRouteCause> Search::causes() {
    return diagnose(*planner_).asData();
}
std::vector<std::string> Search::warnings() const {
    return planner_->warnings();
}

Effort Search::effort() const {
    return planner_->state().effort;
}

} // namespace sightline
