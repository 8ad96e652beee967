// Jump point search (Harabor and Grastien, 2011), with the pruning rules of their 2012 paper for diagonals that cut no
// corner. It is A* that scans along each line and opens only the cells at which a best route may have to turn.

#include "algorithms/best_first.hpp"
#include "algorithms/grid_search.hpp"
#include "algorithms/registry.hpp"

namespace sightline {
namespace {

/// The rules rest on every order of the same moves costing the same. Empty if that holds.
std::string_view whyJumpsFail(CellGraph& cells) {
    if (cells.lattice().layout == Lattice::Layout::Hexagonal) {
        return "cells with four sides";
    }
    if (!cells.options().hasDiagonals || cells.options().cutsCorners) {
        return "8 neighbours, and diagonals that cut no corner";
    }
    if (!cells.hasOneRate()) {
        return "ground that costs the same everywhere";
    }
    return cells.hasWallsBetweenCells() ? "walls that fill whole cells, and an agent that fits in one" : "";
}

/// It works in spots, in which a move is the same step from every cell.
class JumpPointSearch final : public GridSearch {
public:
    explicit JumpPointSearch(CellGraph graph) : GridSearch(std::move(graph)), lack_(whyJumpsFail(cells())) {}

    [[nodiscard]] std::vector<std::string> warnings() const override {
        if (lack_.empty()) {
            return {};
        }
        return {"jump point search needs " + std::string(lack_) + ", so here it cannot jump, and runs as plain A*"};
    }

protected:
    void expand(NodeSlot slot) override {
        if (!lack_.empty()) {
            GridSearch::expand(slot);
            return;
        }
        goalSpot_ = lattice().spotOf(goal());
        const Visit here = visits()[slot];
        const Cell spot = spotAt(here.place);
        const Move* arrival = here.parent == noSlot ? nullptr : &moveBetween(spotAt(visits()[here.parent].place), spot);
        for (const Move& move : cells().moves()) {
            if (const int count = arrival == nullptr || mayFollow(spot, *arrival, move) ? scan(spot, move) : 0;
                count > 0) {
                offer(placeOf(lattice().cellAtSpot(plus(spot, move.by, count))), slot,
                      here.g + count * cells().costOf(cellAt(here.place), move));
            }
        }
    }

    /// With the cells that were jumped over.
    Route routeThrough(std::span<const Visit> way) override {
        std::vector<Cell> passed{cellAt(way.front().place)};
        for (const Visit& next : way.subspan(1)) {
            const Cell by = moveBetween(lattice().spotOf(passed.back()), spotAt(next.place)).by;
            while (passed.back() != cellAt(next.place)) {
                passed.push_back(lattice().moved(passed.back(), by));
            }
        }
        return cells().routeThrough(passed);
    }

private:
    using Move = Lattice::Move;

    static Cell plus(Cell spot, Cell by, int times = 1) {
        return {spot.column + times * by.column, spot.row + times * by.row};
    }
    static std::array<Cell, 2> sidesOf(Cell by) { return {{{by.row, -by.column}, {-by.row, by.column}}}; }

    const Lattice& lattice() { return cells().lattice(); }
    Cell spotAt(Place place) { return lattice().spotOf(cellAt(place)); }
    bool isFree(Cell spot) { return cells().rateOf(lattice().cellAtSpot(spot)) < infinity; }

    /// Whether a straight scan has just passed the end of a wall on this side.
    bool isForced(Cell spot, Cell by, Cell side) {
        return !isFree(plus(plus(spot, side), by, -1)) && isFree(plus(spot, side));
    }

    /// How many moves lead to the next jump point, or 0 if the scan ends at a wall.
    int scanStraight(Cell spot, Cell by) {
        const auto [left, right] = sidesOf(by);
        for (int count = 1; isFree(spot = plus(spot, by)); ++count) {
            if (spot == goalSpot_ || isForced(spot, by, left) || isForced(spot, by, right)) {
                return count;
            }
        }
        return 0;
    }

    int scan(Cell spot, const Move& move) {
        if (!move.flanks) {
            return scanStraight(spot, move.by);
        }
        const auto [first, second] = *move.flanks;
        for (int count = 1; isFree(plus(spot, first)) && isFree(plus(spot, second)) && isFree(plus(spot, move.by));
             ++count) {
            spot = plus(spot, move.by);
            if (spot == goalSpot_ || scanStraight(spot, first) > 0 || scanStraight(spot, second) > 0) {
                return count;
            }
        }
        return 0;
    }

    const Move& moveBetween(Cell from, Cell to) {
        const Cell apart = plus(to, from, -1);
        return *std::ranges::find_if(cells().moves(), [&](const Move& move) {
            return move.by.column * apart.row == move.by.row * apart.column &&
                   move.by.column * apart.column + move.by.row * apart.row > 0;
        });
    }

    /// Whether a best route that arrives by one move can leave by the other.
    bool mayFollow(Cell spot, const Move& arrival, const Move& move) {
        if (move.by == arrival.by) {
            return true;
        }
        if (arrival.flanks) {
            return std::ranges::count(*arrival.flanks, move.by) > 0;
        }
        return std::ranges::any_of(sidesOf(arrival.by), [&](Cell side) {
            return (move.by == side || move.by == plus(arrival.by, side)) && isForced(spot, arrival.by, side);
        });
    }

    std::string_view lack_;
    Cell goalSpot_;
};

} // namespace

const Algorithm& jumpPointAlgorithm() {
    using enum BestFirstLine;
    static const BestFirstAlgorithm algorithm({
        .name = "jps",
        .title = "Jump point search",
        .reads = {.heuristic = true, .weight = true, .ties = true},
        .hasLongEdges = true,
        .pseudoCode = {{OpenStart, "open the start, with G = 0"},
                       {Loop, "while any cell is open:"},
                       {Close, "  S := the lowest F = G + H"},
                       {Close, "  close S; end at the goal"},
                       {Expand, "  each direction not pruned:"},
                       {Expand, "    scan on to a jump point"},
                       {Open, "    if new: open; parent := S"},
                       {Lower, "    if cheaper through S:"},
                       {Lower, "      lower G; parent := S"},
                       {Finish, "trace the parents back"}},
        .scores = {fScore, gScore, hScore},
        .successor = "jump point",
        .makeSearch = searchCells<JumpPointSearch>,
    });
    return algorithm;
}

} // namespace sightline
