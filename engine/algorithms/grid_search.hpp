#pragma once

#include "algorithms/best_first_search.hpp"
#include "algorithms/cell_graph.hpp"

namespace sightline {

/// A best-first search from the middle of one cell to the middle of another, by moves between neighbours.
class GridSearch : public BestFirstSearch {
public:
    explicit GridSearch(CellGraph cells, bool isGreedy = false)
        : BestFirstSearch(cellEvents, {cells.options().ties, isGreedy}), cells_(std::move(cells)) {}

    [[nodiscard]] NodeNumber nameOf(Place place) const override { return nameOfCell(cellAt(place)); }
    Vec3 positionOf(Place place) override { return cells_.positionOf(cellAt(place)); }
    std::size_t countNodes() override { return cells_.countWalkable(); }
    std::pair<Vec3, Vec3> ends() override { return ends_; }

protected:
    Ends placeEnds(const Query& query) override;
    double estimate(Place place) override { return cells_.options().weight * cells_.estimate(cellAt(place), goal_); }
    void expand(NodeSlot slot) override;
    Route routeThrough(std::span<const Visit> way) override;

    [[nodiscard]] CellGraph& cells() { return cells_; }
    [[nodiscard]] Cell goal() const { return goal_; }
    [[nodiscard]] Cell cellAt(Place place) const { return cells_.lattice().cellOf(place); }
    [[nodiscard]] Place placeOf(Cell cell) const { return static_cast<Place>(cells_.lattice().indexOf(cell)); }

    /// Calls `visit(neighbour, cost)` for each move that the agent can make to a cell that is not closed.
    template <class Visitor>
    void forEachNeighbour(NodeSlot slot, const Visitor& visit) {
        const Cell here = cellAt(visits()[slot].place);
        for (const Lattice::Move& move : cells_.moves()) {
            const Cell next = cells_.lattice().moved(here, move.by);
            if (!cells_.lattice().contains(next) || isClosed(placeOf(next))) {
                continue;
            }
            if (const double cost = cells_.costOf(here, move); cost < infinity) {
                visit(placeOf(next), cost);
            }
        }
    }

private:
    CellGraph cells_;
    Cell goal_;
    std::pair<Vec3, Vec3> ends_;
};

/// For BestFirstInfo::makeSearch. The kind of search is made from the cells and the further arguments.
template <class Kind = GridSearch>
Result<std::unique_ptr<BestFirstSearch>> searchCells(const SearchSetting& setting, const GridOptions& options,
                                                     const Query& query, auto... arguments) {
    return CellGraph::create(internalsOf(*setting.world), *setting.lattice, query.agent, options)
        .map([&](CellGraph cells) -> std::unique_ptr<BestFirstSearch> {
            return std::make_unique<Kind>(std::move(cells), arguments...);
        });
}

/// The point itself, if it is in no cell.
Vec3 middleOfCellAt(const Lattice& lattice, Vec3 point);

} // namespace sightline
