// Dijkstra's algorithm (1959) on the cells of a grid, stopped when it closes the goal. It is A* with no heuristic.

#include "algorithms/best_first.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& dijkstraAlgorithm() {
    static const BestFirstAlgorithm algorithm({
        .name = "dijkstra",
        .title = "Dijkstra",
        .takesHeuristic = false,
        .pseudoCode =
            {
                "open the start, with G = 0",
                "while any cell is open:",
                "  S := the lowest G",
                "  close S; end at the goal",
                "  each neighbour not closed:",
                "    if new: open; parent := S",
                "    if cheaper through S:",
                "      lower G; parent := S",
                "trace the parents back",
            },
        .scores = {{"G", [](double g, double) { return g; }}},
        .scoresKey = "G on top",
        .scoresKeyFromAfar = "G on top",
        .hasPriority = "has G =",
        // A straight line is never longer than a way over cells, so this heuristic cannot overestimate.
        .referenceHeuristic = Heuristic::Euclidean,
        .referenceTitle = "A*",
    });
    return algorithm;
}

} // namespace sightline
