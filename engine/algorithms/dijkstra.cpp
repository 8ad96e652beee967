// Dijkstra's algorithm (1959) on the cells of a grid, stopped when it closes the goal. It is A* with no heuristic.

#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& dijkstraAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "dijkstra",
        .title = "Dijkstra",
        .reads = {.ties = true},
        .pseudoCode = {{OpenStart, "open the start, with G = 0"},
                       {Loop, "while any cell is open:"},
                       {Close, "  S := the lowest G"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour not closed:"},
                       {Open, "    if new: open; parent := S"},
                       {Lower, "    if cheaper through S:"},
                       {Lower, "      lower G; parent := S"},
                       {Finish, "trace the parents back"}},
        .scores = {gScore},
        .makeSearch = searchCells<>,
    });
    return algorithm;
}

} // namespace sightline
