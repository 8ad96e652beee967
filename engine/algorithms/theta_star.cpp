// Basic Theta* (Nash, Daniel, Koenig and Felner, 2007), between the middles of cells. It is A* in which a cell may take
// its parent's parent, if a straight line leads there.

#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {
namespace {

class ThetaStarSearch final : public GridSearch {
public:
    using GridSearch::GridSearch;

protected:
    void expand(NodeSlot slot) override {
        // Rounding must not keep a cell on the route that lies exactly on the line.
        constexpr double slack = 1e-8;
        const Visit here = visits()[slot];
        forEachNeighbour(slot, [&](Place next, double cost) {
            double straight = infinity;
            if (here.parent != noSlot) {
                const Visit& parent = visits()[here.parent];
                straight = parent.g + cells().lineCost(cellAt(parent.place), cellAt(next));
            }
            // On ground of several costs, the straight line can be the dearer.
            if (straight <= here.g + cost + slack) {
                offer(next, here.parent, straight);
            } else {
                offer(next, slot, here.g + cost);
            }
        });
    }
};

} // namespace

const Algorithm& thetaStarAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "theta",
        .title = "Theta*",
        // Any other heuristic overestimates a straight line.
        .reads = {.ties = true, .fixedHeuristic = Heuristic::Euclidean},
        .isAnyAngle = true,
        .hasLongEdges = true,
        .pseudoCode = {{OpenStart, "open the start, with G = 0"},
                       {Loop, "while any cell is open:"},
                       {Close, "  S := the lowest F = G + H"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour N not closed:"},
                       {Expand, "    P := S"},
                       {Bypass, "    if parent of S sees N, no dearer:"},
                       {Bypass, "      P := parent of S"},
                       {Open, "    if N is new: open; parent := P"},
                       {Lower, "    if cheaper through P:"},
                       {Lower, "      lower G; parent := P"},
                       {Finish, "trace the parents back"}},
        .scores = {fScore, gScore, hScore},
        .makeSearch = searchCells<ThetaStarSearch>,
    });
    return algorithm;
}

} // namespace sightline
