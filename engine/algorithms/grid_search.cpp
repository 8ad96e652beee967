#include "algorithms/grid_search.hpp"

namespace sightline {

Vec3 middleOfCellAt(const Lattice& lattice, Vec3 point) {
    if (const auto cell = lattice.cellAt(xz(point))) {
        return atHeight(lattice.middleOf(*cell), 0);
    }
    return point;
}

BestFirstSearch::Ends GridSearch::placeEnds(const Query& query) {
    const Lattice& lattice = cells_.lattice();
    ends_ = {middleOfCellAt(lattice, query.from), middleOfCellAt(lattice, query.to)};
    const auto [status, start, end] = cells_.endsOf(query.from, query.to);
    goal_ = end;
    return {status, placeOf(start), placeOf(end), lattice.size()};
}

void GridSearch::expand(NodeSlot slot) {
    const double g = visits()[slot].g;
    forEachNeighbour(slot, [&](Place next, double cost) { offer(next, slot, g + cost); });
}

Route GridSearch::routeThrough(std::span<const Visit> way) {
    std::vector<Cell> passed;
    std::ranges::transform(way, std::back_inserter(passed), [&](const Visit& visit) { return cellAt(visit.place); });
    return cells_.routeThrough(passed);
}

} // namespace sightline
