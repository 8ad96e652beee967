#include "support/quality.hpp"

#include <numeric>

namespace sightline::test {
namespace {

WeightedPatch randomPatch(Random& random, Vec2 half, double rate, const Box& centres = {{25, 25}, {75, 75}}) {
    const Vec2 centre = random.pointIn(centres);
    double angle = 0;
    if (!random.chance(0.3)) {
        angle = random.between(0, pi);
    }
    WeightedPatch patch{rectangle(-half.x, -half.z, half.x, half.z), rate};
    for (Vec2& corner : patch.outline) {
        corner = centre + rotated(corner, angle);
    }
    return patch;
}

void record(const Route& route, double reference, Excesses& refined, Excesses& onGraph) {
    refined.values.push_back(route.points.empty() ? infinity : route.cost / reference - 1);
    onGraph.values.push_back(route.graphCost / reference - 1);
}

} // namespace

double Excesses::mean() const {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double Excesses::percentile(double percent) const {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(std::ceil(percent / 100 * static_cast<double>(sorted.size() - 1)))];
}

double Excesses::shareOver(double excess) const {
    return static_cast<double>(std::ranges::count_if(values, [&](double value) { return value > excess; })) /
           static_cast<double>(values.size());
}

std::vector<WeightedPatch> randomCountry(std::uint64_t seed) {
    Random random(seed);
    return {randomPatch(random, {20, 15}, 3), randomPatch(random, {10, 10}, 2), randomPatch(random, {90, 5}, 4),
            randomPatch(random, {45, 2}, 0.5), randomPatch(random, {30, 1.5}, 0.7)};
}

std::vector<WeightedPatch> randomYard(std::uint64_t seed) {
    constexpr Box centres{{13, 13}, {27, 27}};
    Random random(seed);
    std::vector<WeightedPatch> patches;
    for (int pair = 0; pair < 3; ++pair) {
        patches.push_back(randomPatch(random, {1, 12}, 0.5, centres));
        patches.push_back(randomPatch(random, {3, 8}, 4, centres));
    }
    return patches;
}

MapContents contentsOf(const std::vector<WeightedPatch>& patches) {
    MapContents contents;
    for (const WeightedPatch& patch : patches) {
        const std::string name = "patch" + std::to_string(contents.zones.size());
        contents.regions[name].costs = {{"distance", patch.rate}};
        contents.zones.push_back({name, name, areaOf(patch.outline)});
    }
    return contents;
}

void measureWeighted(std::uint64_t seed, int trips, double referenceSpacing, Excesses& refined, Excesses& onGraph) {
    const std::vector<WeightedPatch> patches = randomCountry(seed);
    const World world = build(squareFloor(100, 20), contentsOf(patches));
    const WeightedReference reference(100, patches, referenceSpacing);
    Random random(seed);
    for (int i = 0; i < trips; ++i) {
        const Vec2 from = random.pointIn({{0, 0}, {100, 100}});
        const Vec2 to = random.pointIn({{0, 0}, {100, 100}});
        record(findRoute(world, trip(atHeight(from, 0), atHeight(to, 0))).route, reference.bestCost(from, to), refined,
               onGraph);
    }
}

void measureYard(std::uint64_t seed, int trips, Excesses& refined) {
    const std::vector<WeightedPatch> patches = randomYard(seed);
    const World world = build(squareFloor(40, 40), contentsOf(patches));
    const WeightedReference reference(40, patches, 0.5);
    Random random(seed);
    Excesses onGraph;
    for (int i = 0; i < trips; ++i) {
        const Vec2 from = random.pointIn({{8, 8}, {32, 32}});
        const Vec2 to = random.pointIn({{8, 8}, {32, 32}});
        record(findRoute(world, trip(atHeight(from, 0), atHeight(to, 0))).route, reference.bestCost(from, to), refined,
               onGraph);
    }
}

void measureHills(std::uint64_t seed, int trips, std::optional<double> interiorSpacing, Excesses& refined,
                  Excesses& onGraph) {
    const Mesh mesh = rollingHills(seed);
    MapContents contents;
    contents.graph.interiorSpacing = interiorSpacing;
    const World world = build(mesh, contents);
    const TerrainReference reference(mesh, 10);
    Random random(seed);
    const auto anyVertex = [&] {
        return mesh.vertices[static_cast<std::size_t>(random.below(static_cast<int>(mesh.vertices.size())))];
    };
    for (int done = 0; done < trips;) {
        const Vec3 from = anyVertex();
        const Vec3 to = anyVertex();
        if (distance(from, to) > 20) {
            record(findRoute(world, trip(from, to)).route, reference.shortestLength(from, to), refined, onGraph);
            ++done;
        }
    }
}

} // namespace sightline::test
