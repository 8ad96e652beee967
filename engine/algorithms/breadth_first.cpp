// Breadth-first search (Moore, 1959) on the cells of a grid. It finds the route of fewest moves.

#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {
namespace {

/// Every move counts 1 and the oldest of equals goes first, which makes the open list a first-in, first-out queue.
class BreadthFirstSearch final : public GridSearch {
public:
    explicit BreadthFirstSearch(CellGraph graph)
        : GridSearch(std::move(graph)),
          areMovesAlike_(
              std::ranges::none_of(cells().moves(), [](const auto& move) { return move.flanks.has_value(); }) &&
              cells().hasOneRate()) {}

    [[nodiscard]] std::vector<std::string> warnings() const override {
        if (areMovesAlike_) {
            return {};
        }
        return {"breadth-first search counts moves, but here some cost more than others, so its route may not be the "
                "cheapest"};
    }

protected:
    void expand(NodeSlot slot) override {
        const double depth = visits()[slot].g;
        forEachNeighbour(slot, [&](Place next, double) { offer(next, slot, depth + 1); });
    }

private:
    bool areMovesAlike_;
};

} // namespace

const Algorithm& breadthFirstAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "bfs",
        .title = "Breadth-first",
        .reads = {.fixedTies = TieBreak::Oldest},
        .pseudoCode = {{OpenStart, "queue the start, at depth 0"},
                       {Loop, "while the queue is not empty:"},
                       {Close, "  S := the front of the queue"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each neighbour that is new:"},
                       {Open, "    depth := depth of S + 1"},
                       {Open, "    parent := S"},
                       {Open, "    add it at the back"},
                       {Finish, "trace the parents back"}},
        .scores = {{"depth", gScore.of}},
        .openTitle = "Queue",
        .isInexact = true,
        .caveat = "",
        .makeSearch = searchCells<BreadthFirstSearch>,
    });
    return algorithm;
}

} // namespace sightline
