#include "algorithms/best_first_searcher.hpp"

#include "algorithms/best_first_lists.hpp"
#include "algorithms/registry.hpp"
#include "algorithms/second_opinion.hpp"
#include "platform/clock.hpp"
#include "search/planner.hpp"

namespace sightline {

Result<> BestFirstSearcher::readWorld(const Query& query) {
    return algorithm_->kind().makeSearch(setting_, options_, query).map([&](std::unique_ptr<BestFirstSearch> made) {
        search_ = std::move(made);
        version_ = internalsOf(*setting_.world).log().version();
    });
}

Result<> BestFirstSearcher::restart(const Query& query) {
    const bool isStale = !search_ || hasWorldChanged() || query.agent != query_.agent;
    return validateEnds(query).and_then([&] { return isStale ? readWorld(query) : Result<>{}; }).map([&] {
        query_ = query;
        hasBegun_ = false;
        expanded_ = 0;
    });
}

void BestFirstSearcher::moveStart(Vec3 position) {
    query_.from = position;
    hasBegun_ = false;
}

Status BestFirstSearcher::advance(std::size_t steps, std::vector<TraceEvent>* events) {
    if (hasWorldChanged()) {
        // The agent has been accepted before, and no edit changes the regions that decide that.
        if (const auto read = readWorld(query_); !read) {
            throw std::logic_error("an edit made the world refuse an agent: " + read.error().message);
        }
        hasBegun_ = false;
    }
    if (!hasBegun_) {
        search_->restart(query_);
        hasBegun_ = true;
    }
    const std::size_t before = search_->expanded();
    const Status status = search_->advance(steps, events);
    expanded_ += search_->expanded() - before;
    return status;
}

Trace BestFirstSearcher::record(std::size_t steps) {
    Trace trace;
    trace.query = query_;
    std::vector<TraceEvent> events;
    const auto began = Clock::now();
    hasBegun_ = false;
    trace.status = advance(steps, &events);
    trace.route = route();
    trace.micros = microsSince(began);
    trace.setEvents(std::move(events));
    std::tie(trace.start, trace.goal) = search_->ends();
    trace.warnings = warnings();

    BestFirstLists::Fixed fixed{&algorithm_->kind(), search_->order(), {}};
    std::vector<BestFirstSearch::Visit> visits;
    for (const BestFirstSearch::Visit& visit : search_->visits()) {
        // Before the first step, only the start has a G.
        visits.push_back({visit.place, visits.empty() ? 0 : infinity, visit.h});
        fixed.spots.push_back({search_->nameOf(visit.place), search_->positionOf(visit.place)});
    }
    trace.first =
        std::make_shared<BestFirstLists>(std::make_shared<BestFirstLists::Fixed>(std::move(fixed)), std::move(visits));
    return trace;
}

Result<> BestFirstSearcher::resume(const Trace& trace, std::size_t step) {
    return restart(trace.query).map([&] { advance(step); });
}

Result<std::string> BestFirstSearcher::verify() {
    AlgorithmChoice reference;
    if (isOnGrid()) {
        // A straight line is never longer than a way over cells, so this A* cannot overestimate.
        reference = {algorithm_ == &dijkstraAlgorithm() ? &aStarAlgorithm() : &dijkstraAlgorithm(),
                     {options_.hasDiagonals, options_.cutsCorners, Heuristic::Euclidean}};
    }
    return verifyAgainst(reference, setting_, *this, isOnGrid() && algorithm_->info().isAnyAngle);
}

std::unique_ptr<Searcher> BestFirstSearcher::finishedOnGraph() const {
    std::unique_ptr<Searcher> searcher = beginSearch({}, setting_, query_).value();
    searcher->advance(Search::toTheEnd);
    return searcher;
}

Route BestFirstSearcher::partialRoute() {
    return isOnGrid() ? Route{} : finishedOnGraph()->partialRoute();
}

Failure::Cause BestFirstSearcher::reasonAndPlace() {
    const Status status = advance(0);
    if (isOnGrid() || status == Status::Found || status == Status::Pending) {
        // A search that jumps has passed over cells without counting them.
        const bool countsCells = !algorithm_->kind().hasLongEdges;
        return {reasonOnGrid(status, countsCells ? search_->expanded() : 0), {}};
    }
    return finishedOnGraph()->reasonAndPlace();
}

Failure BestFirstSearcher::explainFailure() {
    return isOnGrid() ? explainFailureOnGrid(setting_, *this) : finishedOnGraph()->explainFailure();
}

} // namespace sightline
