#pragma once

#include "geometry/polygon.hpp"

namespace sightline {

/// A cell's column and row, as the map's file numbers them. They can be negative in an infinite Tiled map.
struct Cell {
    int column = 0;
    int row = 0;

    friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// Where the cells of a grid or a tile map lie, and which are next to which. All are at Y = 0.
struct Lattice {
    enum class Layout : std::uint8_t { Square, Isometric, Staggered, Hexagonal };

    /// A step to a neighbouring cell, in spots (see spotOf). A diagonal step passes between two other cells, and
    /// `flanks` holds the steps to those.
    struct Move {
        Cell by;
        std::optional<std::array<Cell, 2>> flanks;

        [[nodiscard]] Move reversed() const {
            const auto back = [](Cell step) { return Cell{-step.column, -step.row}; };
            return {back(by), flanks ? std::optional(std::array{back((*flanks)[0]), back((*flanks)[1])}) : flanks};
        }
    };

    /// No cell's column or row is farther from 0 than this.
    static constexpr int maxSide = 16384;

    Layout layout = Layout::Square;
    Cell first;
    int columns = 0;
    int rows = 0;
    /// Whether every other column is shifted rather than every other row, and whether those are the even ones.
    bool staggersColumns = false;
    bool staggersEven = false;
    /// The middle of spot (0, 0), and the distance from one spot to the next.
    Vec2 origin{0.5, 0.5};
    Vec2 pitch{1, 1};
    /// Anticlockwise, round a cell's middle.
    Polygon shape{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    /// Whether walls take parts of some cells, so that a move between two open middles can still be barred.
    bool hasCutCells = false;

    static Lattice squares(int columns, int rows);

    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
    }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.column >= first.column && cell.row >= first.row && cell.column < first.column + columns &&
               cell.row < first.row + rows;
    }
    [[nodiscard]] std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.row - first.row) * static_cast<std::size_t>(columns) +
               static_cast<std::size_t>(cell.column - first.column);
    }
    [[nodiscard]] Cell cellOf(std::size_t index) const {
        return {first.column + static_cast<int>(index) % columns, first.row + static_cast<int>(index) / columns};
    }

    /// Converts a cell to its spot. Spots are a second pair of coordinates that run along X and Z, and count in half
    /// cells where rows or columns interlock. In spots, the step to a given neighbour is the same from every cell,
    /// whatever the layout.
    [[nodiscard]] Cell spotOf(Cell cell) const;
    [[nodiscard]] Cell cellAtSpot(Cell spot) const;
    [[nodiscard]] Cell moved(Cell cell, Cell spots) const;
    [[nodiscard]] Vec2 middleOf(Cell cell) const;
    [[nodiscard]] Polygon outlineOf(Cell cell) const;
    /// Holds every cell, with a little to spare.
    [[nodiscard]] Box bounds() const;
    /// Nothing outside the lattice.
    [[nodiscard]] std::optional<Cell> cellAt(Vec2 point) const;
    /// The cells that overlap the box, and perhaps a few more round them.
    [[nodiscard]] std::vector<Cell> cellsNear(const Box& box) const;
    /// Straight moves first: up, left, down, right. A hexagon always has six.
    [[nodiscard]] std::vector<Move> moves(bool hasDiagonals) const;
};

} // namespace sightline
