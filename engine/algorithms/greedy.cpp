// Greedy best-first search (Doran and Michie, 1966) on the cells of a grid. It goes by the heuristic alone.

#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& greedyAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "greedy",
        .title = "Greedy best-first",
        .reads = {.heuristic = true, .ties = true},
        .pseudoCode = {{OpenStart, "open the start"},
                       {Loop, "while any cell is open:"},
                       {Close, "  S := the lowest H"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour that is new:"},
                       {Open, "    open it; parent := S"},
                       {Finish, "trace the parents back"}},
        .scores = {hScore},
        .isInexact = true,
        .caveat = "greedy search ignores the cost so far, so a route may not be the best",
        .makeSearch = [](const SearchSetting& setting, const GridOptions& options,
                         const Query& query) { return searchCells(setting, options, query, true); },
    });
    return algorithm;
}

} // namespace sightline
