#pragma once

#include "geometry/lattice.hpp"
#include "inspect/algorithm_choice.hpp"
#include "search/leg_pricer.hpp"

#include <sightline/search.hpp>

namespace sightline {

/// Whether H can be more than the true cost, so that the route may not be the best.
bool canOverestimate(const GridOptions& options, const Lattice& lattice);

/// The cells of a grid and the moves between their middles, as one agent finds them. The world at a cell's middle
/// decides whether it can be entered, and its rate. A move costs its length times the mean of its two cells' rates.
/// It is out of date after any edit.
class CellGraph {
public:
    struct Ends {
        /// Pending if the agent can stand on both.
        Status status = Status::Pending;
        Cell start{};
        Cell goal{};
    };

    /// The world and the lattice must outlive it.
    static Result<CellGraph> create(const WorldState& world, const Lattice& lattice, const AgentProfile& agent,
                                    const GridOptions& options);

    [[nodiscard]] const Lattice& lattice() const { return *lattice_; }
    [[nodiscard]] const GridOptions& options() const { return options_; }
    [[nodiscard]] std::span<const Lattice::Move> moves() const { return moves_; }
    [[nodiscard]] Vec3 positionOf(Cell cell) const { return atHeight(lattice_->middleOf(cell), 0); }
    [[nodiscard]] double cheapestRate() const { return pricer_.filter().cheapestGround(); }

    Ends endsOf(Vec3 from, Vec3 to);
    /// Infinite for a wall, and outside the lattice.
    double rateOf(Cell cell);
    double costOf(Cell from, const Lattice::Move& move);
    /// Of the straight line between any two cells, which pays each cell's rate for the stretch that lies in it.
    double lineCost(Cell from, Cell to);
    /// The options' heuristic, without its weight.
    [[nodiscard]] double estimate(Cell cell, Cell goal) const;
    /// There must be at least one cell, and a move or a clear line from each to the next.
    [[nodiscard]] Route routeThrough(std::span<const Cell> cells) const;

    // These three may look at every cell.
    std::size_t countWalkable();
    bool hasOneRate();
    /// Whether some move is barred although the agent can stand on all the cells that it passes.
    bool hasWallsBetweenCells();

private:
    struct Stretch {
        Cell cell;
        double length = 0;
    };

    CellGraph(const WorldState& world, const Lattice& lattice, QueryFilter filter, const GridOptions& options);

    [[nodiscard]] std::optional<SurfacePoint> placeOf(Cell cell) const;
    [[nodiscard]] bool hasThinWalls() const;
    bool isClear(Cell from, Vec2 to);
    /// They stop short if the line leaves the lattice.
    [[nodiscard]] std::vector<Stretch> stretchesOf(Cell from, Cell to) const;

    const Lattice* lattice_;
    LegPricer pricer_;
    GridOptions options_;
    std::vector<Lattice::Move> moves_;
    /// Negative until it is looked up.
    std::vector<double> rates_;
};

} // namespace sightline
