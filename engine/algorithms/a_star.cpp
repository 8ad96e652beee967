// A* (Hart, Nilsson and Raphael, 1968) on the cells of a grid.
#include "algorithms/best_first.hpp"
#include "algorithms/registry.hpp"

namespace sightline {

const Algorithm& aStarAlgorithm() {
    static const BestFirstAlgorithm algorithm({
        .name = "astar",
        .title = "A*",
        .takesHeuristic = true,
        .pseudoCode =
            {
                "open the start, with G = 0",
                "while any cell is open:",
                "  S := the lowest F = G + H",
                "  close S; end at the goal",
                "  each neighbour not closed:",
                "    if new: open; parent := S",
                "    if cheaper through S:",
                "      lower G; parent := S",
                "trace the parents back",
            },
        .scores = {{"F", [](double g, double h) { return g + h; }},
                   {"G", [](double g, double) { return g; }},
                   {"H", [](double, double h) { return h; }}},
        .scoresKey = "F on top, G left, H right",
        .scoresKeyFromAfar = "Zoom in for G and H",
        .hasPriority = "has F =",
        .referenceHeuristic = Heuristic::Zero,
        .referenceTitle = "Dijkstra",
    });
    return algorithm;
}

} // namespace sightline
