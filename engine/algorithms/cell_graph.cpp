#include "algorithms/cell_graph.hpp"

#include "geometry/number_text.hpp"

namespace sightline {
namespace {

/// Sums of these are exact in any order, so cells that tie by hand tie here too.
double quantised(double cost) {
    return std::round(cost * 0x1p32) * 0x1p-32;
}

double spanOf(const Lattice& lattice, Cell by) {
    return length(Vec2{by.column * lattice.pitch.x, by.row * lattice.pitch.z});
}

/// The cost over open hexagons.
double hexDistance(const Lattice& lattice, Cell apart, double rate) {
    if (!lattice.staggersColumns) {
        std::swap(apart.column, apart.row);
    }
    // Each move to the next staggered line also goes half a cell along the lines. Moves along one cover the rest.
    const int lines = std::abs(apart.column);
    const int along = std::max(0, std::abs(apart.row) - lines) / 2;
    const Cell alongLine = lattice.staggersColumns ? Cell{0, 2} : Cell{2, 0};
    return lines * quantised(rate * spanOf(lattice, {1, 1})) + along * quantised(rate * spanOf(lattice, alongLine));
}

/// The share of the line at which it leaves the cell.
double exitFrom(const Lattice& lattice, Cell cell, const Segment& line) {
    double exit = infinity;
    for (std::size_t i = 0; i < lattice.shape.size(); ++i) {
        const auto [corner, next] = sideOf(lattice.shape, i);
        const Vec2 normal = leftOf(next - corner);
        const Vec2 outwards = dot(normal, corner) > 0 ? normal : normal * -1;
        if (const double speed = dot(outwards, line.to - line.from); speed > 1e-9) {
            exit = std::min(exit, dot(outwards, lattice.middleOf(cell) + corner - line.from) / speed);
        }
    }
    return exit;
}

} // namespace

bool canOverestimate(const GridOptions& options, const Lattice& lattice) {
    const bool movesAslant = options.hasDiagonals || lattice.layout == Lattice::Layout::Hexagonal;
    return options.heuristic != Heuristic::Zero &&
           (options.weight > 1 || (options.heuristic == Heuristic::Manhattan && movesAslant));
}

CellGraph::CellGraph(const WorldState& world, const Lattice& lattice, QueryFilter filter, const GridOptions& options)
    : lattice_(&lattice), pricer_(world, std::move(filter)), options_(options),
      moves_(lattice.moves(options.hasDiagonals)), rates_(lattice.size(), -1) {}

Result<CellGraph> CellGraph::create(const WorldState& world, const Lattice& lattice, const AgentProfile& agent,
                                    const GridOptions& options) {
    if (std::isnan(options.weight) || options.weight < 0 || options.weight > GridOptions::maxWeight) {
        return failure("the heuristic's weight is " + toText(options.weight) + ", but must be from 0 to " +
                       toText(GridOptions::maxWeight));
    }
    return QueryFilter::create(world, agent).map([&](QueryFilter filter) {
        return CellGraph(world, lattice, std::move(filter), options);
    });
}

std::optional<SurfacePoint> CellGraph::placeOf(Cell cell) const {
    return pricer_.world().surface().project(atHeight(lattice_->middleOf(cell), 0));
}

double CellGraph::rateOf(Cell cell) {
    if (!lattice_->contains(cell)) {
        return infinity;
    }
    double& rate = rates_[lattice_->indexOf(cell)];
    if (rate < 0) {
        const Terrain& terrain = pricer_.world().terrain();
        const auto place = placeOf(cell);
        const bool isFree =
            place && placementAt(terrain, pricer_.meter(), *place, pricer_.filter().limits()) == Placement::Free;
        rate = isFree ? pricer_.filter().rate(terrain.groundAt(*place)) : infinity;
    }
    return rate;
}

std::size_t CellGraph::countWalkable() {
    std::size_t count = 0;
    for (std::size_t index = 0; index < rates_.size(); ++index) {
        if (rateOf(lattice_->cellOf(index)) < infinity) {
            ++count;
        }
    }
    return count;
}

double CellGraph::estimate(Cell cell, Cell goal) const {
    const Lattice& lattice = *lattice_;
    // It takes no links, so a cheap one must not lower H.
    const double rate = pricer_.filter().cheapestGround();
    const Cell apart{lattice.spotOf(goal).column - lattice.spotOf(cell).column,
                     lattice.spotOf(goal).row - lattice.spotOf(cell).row};
    const bool isTurned = lattice.layout == Lattice::Layout::Isometric || lattice.layout == Lattice::Layout::Staggered;
    const bool isHexagonal = lattice.layout == Lattice::Layout::Hexagonal;
    // Along the cells' own sides.
    const double first = std::abs(isTurned ? (apart.column + apart.row) / 2.0 : apart.column * lattice.pitch.x);
    const double second = std::abs(isTurned ? (apart.column - apart.row) / 2.0 : apart.row * lattice.pitch.z);
    switch (options_.heuristic) {
    case Heuristic::Manhattan:
        return (first + second) * quantised(rate);
    case Heuristic::Octile:
        if (isHexagonal) {
            return hexDistance(lattice, apart, rate);
        }
        return std::abs(first - second) * quantised(rate) +
               std::min(first, second) * quantised(rate * std::numbers::sqrt2);
    case Heuristic::Euclidean:
        return quantised(rate * spanOf(lattice, apart));
    default:
        return 0;
    }
}

bool CellGraph::isClear(Cell from, Vec2 to) {
    const auto place = placeOf(from);
    return place && pricer_.meter().isClear(pricer_.world().terrain(), *place, to,
                                            std::max(pricer_.radius(), smallestRadius(pricer_.world().surface())));
}

double CellGraph::costOf(Cell from, const Lattice::Move& move) {
    const Cell to = lattice_->moved(from, move.by);
    int walls = 0;
    Cell openFlank = from;
    if (move.flanks) {
        for (const Cell by : *move.flanks) {
            if (const Cell flank = lattice_->moved(from, by); rateOf(flank) == infinity) {
                ++walls;
            } else {
                openFlank = flank;
            }
        }
    }
    if (rateOf(from) == infinity || rateOf(to) == infinity || walls > (options_.cutsCorners ? 1 : 0)) {
        return infinity;
    }
    // A wall can be thinner than a cell, and a wide agent can clip what its middle misses.
    if (pricer_.radius() == 0 && walls == 1 && hasThinWalls()) {
        // The move touches the corner that it cuts, so it is tested by way of a point just beside that.
        const Vec2 corner = lerp(lattice_->middleOf(from), lattice_->middleOf(to), 0.5);
        const Vec2 beside = lerp(corner, lattice_->middleOf(openFlank), 0.01);
        if (!isClear(from, beside) || !isClear(to, beside)) {
            return infinity;
        }
    } else if ((pricer_.radius() > 0 || hasThinWalls()) && !isClear(from, lattice_->middleOf(to))) {
        return infinity;
    }
    return quantised(spanOf(*lattice_, move.by) * (rateOf(from) + rateOf(to)) / 2);
}

CellGraph::Ends CellGraph::endsOf(Vec3 from, Vec3 to) {
    const auto start = lattice_->cellAt(xz(from));
    const auto goal = lattice_->cellAt(xz(to));
    if (!start || rateOf(*start) == infinity) {
        return {Status::StartBlocked};
    }
    if (!goal || rateOf(*goal) == infinity) {
        return {Status::GoalBlocked};
    }
    return {Status::Pending, *start, *goal};
}

bool CellGraph::hasThinWalls() const {
    return lattice_->hasCutCells || !pricer_.world().obstacleIds().empty();
}

bool CellGraph::hasOneRate() {
    double first = infinity;
    for (std::size_t index = 0; !pricer_.world().terrain().isUniform() && index < rates_.size(); ++index) {
        const double rate = rateOf(lattice_->cellOf(index));
        first = first < infinity ? first : rate;
        if (rate < infinity && rate != first) {
            return false;
        }
    }
    return true;
}

bool CellGraph::hasWallsBetweenCells() {
    for (std::size_t index = 0; (hasThinWalls() || pricer_.radius() > 0) && index < rates_.size(); ++index) {
        const Cell cell = lattice_->cellOf(index);
        const auto isFree = [&](Cell by) { return rateOf(lattice_->moved(cell, by)) < infinity; };
        const auto isBarred = [&](const Lattice::Move& move) {
            return isFree(move.by) && (!move.flanks || std::ranges::all_of(*move.flanks, isFree)) &&
                   costOf(cell, move) == infinity;
        };
        if (isFree({}) && std::ranges::any_of(moves_, isBarred)) {
            return true;
        }
    }
    return false;
}

std::vector<CellGraph::Stretch> CellGraph::stretchesOf(Cell from, Cell to) const {
    const Segment line{lattice_->middleOf(from), lattice_->middleOf(to)};
    const double whole = distance(line.from, line.to);
    const auto leadsThere = [&](const Lattice::Move& move) { return lattice_->moved(from, move.by) == to; };
    if (pricer_.world().terrain().isUniform() || std::ranges::any_of(moves_, leadsThere)) {
        return {{from, whole / 2}, {to, whole / 2}};
    }
    // Looking a little beyond each side also steps over the two cells that a line only touches at a corner.
    const double beyond = 1e-6 / whole;
    std::vector<Stretch> stretches;
    std::optional<Cell> cell = from;
    double done = 0;
    while (cell && done < 1) {
        const double exit = std::min(1.0, std::max(exitFrom(*lattice_, *cell, line), done + beyond));
        stretches.push_back({*cell, (exit - done) * whole});
        done = exit;
        cell = lattice_->cellAt(line.at(done + beyond));
    }
    return stretches;
}

double CellGraph::lineCost(Cell from, Cell to) {
    if (!isClear(from, lattice_->middleOf(to))) {
        return infinity;
    }
    const std::vector<Stretch> stretches = stretchesOf(from, to);
    double cost = stretches.back().cell == to ? 0 : infinity;
    for (const Stretch& stretch : stretches) {
        cost += stretch.length * rateOf(stretch.cell);
    }
    return quantised(cost);
}

Route CellGraph::routeThrough(std::span<const Cell> cells) const {
    const WorldState& world = pricer_.world();
    Route route;
    std::vector<Stretch> stretches{{cells.front(), 0}};
    for (std::size_t i = 1; i < cells.size(); ++i) {
        // Each line begins in the cell that the last one ended in.
        const std::vector<Stretch> onward = stretchesOf(cells[i - 1], cells[i]);
        stretches.back().length += onward.front().length;
        stretches.insert(stretches.end(), onward.begin() + 1, onward.end());
    }
    for (const Stretch& stretch : stretches) {
        const CostVector& costs =
            world.costs().regions()[world.terrain().groundAt(placeOf(stretch.cell).value()).costs].costs;
        for (std::size_t component = 0; component < costs.size(); ++component) {
            const double cost = stretch.length * costs[component] * pricer_.filter().weights()[component];
            route.costByComponent[world.costs().components()[component]] += cost;
            route.cost += cost;
        }
        route.length += stretch.length;
    }
    std::ranges::transform(cells, std::back_inserter(route.points), [&](Cell cell) { return positionOf(cell); });
    route.graphCost = route.cost;
    return route;
}

} // namespace sightline
