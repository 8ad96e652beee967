#pragma once

#include "inspect/algorithm.hpp"
#include "support/references.hpp"

namespace sightline::test {

/// Walls and cells of rate 1, or also of rate 3 and 0.5, as a world and as a plain table.
struct RandomGrid {
    RandomGrid(Random& random, bool isWeighted, int side = 9) : lattice(Lattice::squares(side, side)) {
        MapContents contents;
        contents.regions = {{"dear", {{{"distance", 3}}, {}}}, {"cheap", {{{"distance", 0.5}}, {}}}};
        Mesh mesh;
        for (std::size_t index = 0; index < lattice.size(); ++index) {
            const auto kind = static_cast<std::size_t>(index == 0 ? 0 : random.below(8));
            const double rate = std::array{1.0, 1.0, 1.0, 1.0, 3.0, 0.5, infinity, infinity}[kind];
            rates.push_back(isWeighted || rate == infinity ? rate : 1);
            if (rate < infinity) {
                addPatch(mesh, boxOf(lattice.outlineOf(lattice.cellOf(index))), 1, {}, regionOf(rates.back()));
            }
        }
        world = build(mesh, contents);
    }

    static std::string regionOf(double rate) { return rate == 1 ? "" : rate > 1 ? "dear" : "cheap"; }
    static GridOptions anyOptions(Random& random) {
        return {random.chance(0.6), random.chance(0.5), static_cast<Heuristic>(random.below(4)),
                random.chance(0.3) ? 6.0 : 1.0, static_cast<TieBreak>(random.below(3))};
    }

    [[nodiscard]] double rateAt(int column, int row) const {
        return lattice.contains({column, row}) ? rates[lattice.indexOf({column, row})] : infinity;
    }
    [[nodiscard]] Vec3 middleOf(std::size_t index) const {
        return {lattice.cellOf(index).column + 0.5, 0, lattice.cellOf(index).row + 0.5};
    }
    [[nodiscard]] std::size_t indexAt(Vec3 point) const {
        return lattice.indexOf({static_cast<int>(point.x), static_cast<int>(point.z)});
    }

    [[nodiscard]] Neighbours moves(const GridOptions& options) const {
        Neighbours graph(lattice.size());
        for (std::size_t from = 0; from < lattice.size(); ++from) {
            for (std::size_t to = 0; to < lattice.size(); ++to) {
                const Cell a = lattice.cellOf(from);
                const Cell b = lattice.cellOf(to);
                const double span = std::hypot(a.column - b.column, a.row - b.row);
                const int walls =
                    (rateAt(a.column, b.row) == infinity ? 1 : 0) + (rateAt(b.column, a.row) == infinity ? 1 : 0);
                const bool isDiagonal =
                    span > 1 && span < 1.5 && options.hasDiagonals && walls <= (options.cutsCorners ? 1 : 0);
                if ((span == 1 || isDiagonal) && rates[from] + rates[to] < infinity) {
                    graph[from].emplace_back(to, span * (rates[from] + rates[to]) / 2);
                }
            }
        }
        return graph;
    }

    [[nodiscard]] std::vector<double> costsFrom(std::size_t start, const Neighbours& graph) const {
        std::vector<double> costs(lattice.size(), infinity);
        costs[start] = rates[start] < infinity ? 0 : infinity;
        return leastCosts(graph, costs);
    }

    [[nodiscard]] std::unique_ptr<Searcher> search(std::string_view name, const GridOptions& options, std::size_t start,
                                                   std::size_t goal) const {
        return beginSearch({findAlgorithm(SearchSpace::Grid, name), options}, {&world.value(), &lattice},
                           {middleOf(start), middleOf(goal)})
            .value();
    }

    Lattice lattice;
    std::vector<double> rates;
    std::optional<World> world;
};

} // namespace sightline::test
