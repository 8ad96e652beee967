// A* (Hart, Nilsson and Raphael, 1968) on the cells of a grid.
#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& aStarAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "astar",
        .title = "A*",
        .reads = {.heuristic = true, .weight = true, .ties = true},
        .pseudoCode = {{OpenStart, "open the start, with G = 0"},
                       {Loop, "while any cell is open:"},
                       {Close, "  S := the lowest F = G + H"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour not closed:"},
                       {Open, "    if new: open; parent := S"},
                       {Lower, "    if cheaper through S:"},
                       {Lower, "      lower G; parent := S"},
                       {Finish, "trace the parents back"}},
        .scores = {fScore, gScore, hScore},
        .makeSearch = searchCells<>,
    });
    return algorithm;
}

} // namespace sightline
