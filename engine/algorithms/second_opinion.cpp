#include "algorithms/second_opinion.hpp"

#include "algorithms/grid_search.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {

Result<std::string> verifyAgainst(const AlgorithmChoice& reference, const SearchSetting& setting, Searcher& checked,
                                  bool mayBeCheaper) {
    const std::string_view title = reference.algorithm->info().title;
    if (checked.advance(0) == Status::Pending) {
        return fmt::format("This search has no result to hold against {}.", title);
    }
    const auto costOf = [](Searcher& searcher) {
        return searcher.advance(Search::toTheEnd) == Status::Found ? searcher.route().graphCost : infinity;
    };
    const double cost = costOf(checked);
    const double best = costOf(*beginSearch(reference, setting, checked.query()).value());
    if (cost == best || std::abs(cost - best) <= 1e-6 * std::min(cost, best)) {
        return fmt::format("Verified: a fresh {} also finds {}.", title,
                           best < infinity ? "a cost of " + scoreText(best) : "no route");
    }
    if (mayBeCheaper && cost < best && best < infinity) {
        return fmt::format("Verified: {} is less than the {} that {} finds from cell to cell.", scoreText(cost),
                           scoreText(best), title);
    }
    return failure(fmt::format("The search gives {}, but {} gives {}", scoreText(cost), title, scoreText(best)));
}

std::string reasonOnGrid(Status status, std::size_t cellsReached) {
    if (status == Status::StartBlocked || status == Status::GoalBlocked) {
        const std::string end = status == Status::StartBlocked ? "the start" : "the goal";
        return end + " is not on a cell where the agent can stand";
    }
    if (status == Status::NoPath && cellsReached > 0) {
        return "none of the " + std::to_string(cellsReached) + " cells that can be reached is the goal's";
    }
    return status == Status::NoPath ? "no way leads from the start's cell to the goal's" : "";
}

Failure explainFailureOnGrid(const SearchSetting& setting, Searcher& failed) {
    if (failed.advance(0) == Status::NoPath) {
        Query query = failed.query();
        query.from = middleOfCellAt(*setting.lattice, query.from);
        query.to = middleOfCellAt(*setting.lattice, query.to);
        if (const auto onGraph = beginSearch({}, setting, query);
            onGraph && (*onGraph)->advance(Search::toTheEnd) == Status::NoPath) {
            return (*onGraph)->explainFailure();
        }
    }
    return {{failed.reason(), {}}};
}

} // namespace sightline
