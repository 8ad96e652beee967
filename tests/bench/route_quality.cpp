#include "measures.hpp"
#include "support/quality.hpp"

#include <fmt/format.h>

namespace sightline::test {
namespace {

void printExcess(std::string_view name, const Excesses& excesses) {
    fmt::print("{:<34} {} trips: mean {:.2f}%, 99th percentile {:.2f}%, worst {:.2f}%, within 1%: {:.1f}%\n", name,
               excesses.values.size(), 100 * excesses.mean(), 100 * excesses.percentile(99),
               100 * excesses.percentile(100), 100 * (1 - excesses.shareOver(0.01)));
}

constexpr double countrySize = 400;

/// Sixteen squares of 100, each with its own river, roads, swamps and six boxes.
MapContents largeCountry() {
    std::vector<WeightedPatch> patches;
    std::vector<Polygon> boxes;
    Random random(1);
    for (int square = 0; square < 16; ++square) {
        const std::div_t cell = std::div(square, 4);
        const auto shifted = [&](Polygon outline) {
            for (Vec2& corner : outline) {
                corner = corner + Vec2{100.0 * cell.rem, 100.0 * cell.quot};
            }
            return outline;
        };
        for (const WeightedPatch& patch : randomCountry(static_cast<std::uint64_t>(square))) {
            patches.push_back({shifted(patch.outline), patch.rate});
        }
        for (int box = 0; box < 6; ++box) {
            boxes.push_back(shifted(randomBox(random, 100, false)));
        }
    }
    MapContents contents = contentsOf(patches);
    contents.obstacles = withObstacles(boxes).obstacles;
    return contents;
}

std::vector<SubGraph> tiling(int across) {
    std::vector<SubGraph> tiles;
    const double side = countrySize / across;
    for (int tile = 0; across > 1 && tile < across * across; ++tile) {
        const std::div_t cell = std::div(tile, across);
        tiles.push_back({std::to_string(tile), areaOf(rectangle(side * cell.rem, side * cell.quot,
                                                                side * (cell.rem + 1), side * (cell.quot + 1)))});
    }
    return tiles;
}

} // namespace

void reportWeighted() {
    Excesses refined;
    Excesses onGraph;
    for (std::uint64_t seed = 100; seed < 140; ++seed) {
        measureWeighted(seed, 25, 0.5, refined, onGraph);
    }
    printExcess("refined", refined);
    printExcess("on the graph", onGraph);
    Excesses inYards;
    for (std::uint64_t seed = 100; seed < 125; ++seed) {
        measureYard(seed, 200, inYards);
    }
    printExcess("in small yards", inYards);
}

void reportHills() {
    for (const std::optional<double> spacing : {std::optional<double>(), {20.0}, {10.0}}) {
        Excesses refined;
        Excesses onGraph;
        for (std::uint64_t seed = 100; seed < 105; ++seed) {
            measureHills(seed, 40, spacing, refined, onGraph);
        }
        printExcess(spacing ? fmt::format("interior nodes every {}", *spacing) : "no interior nodes", refined);
    }
}

void reportSubGraphs() {
    MapContents contents = largeCountry();
    std::vector<double> best;
    for (const int across : {1, 4, 8}) {
        contents.subGraphs = tiling(across);
        std::optional<World> world;
        const double building = millisecondsFor([&] { world = build(squareFloor(countrySize, 50), contents); });
        Random random(2);
        Excesses excesses;
        double searching = 0;
        constexpr std::size_t trips = 200;
        for (std::size_t i = 0; i < trips; ++i) {
            const Box box{{0, 0}, {countrySize, countrySize}};
            const Query query{atHeight(random.pointIn(box), 0), atHeight(random.pointIn(box), 0), {}, 20};
            double cost = 0;
            searching += millisecondsFor([&] { cost = findRoute(*world, query).route.cost; });
            best.resize(std::max(best.size(), i + 1), cost);
            excesses.values.push_back(cost / best[i] - 1);
        }
        fmt::print("{} by {}: {} nodes, {} edges, built in {:.0f} ms, {:.2f} ms a query\n", across, across,
                   world->summary().nodes, world->summary().edges, building, searching / trips);
        printExcess("  over one whole graph", excesses);
    }
}

} // namespace sightline::test
