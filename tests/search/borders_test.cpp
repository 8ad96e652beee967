// Routes that begin near a border, or that need a point where two borders cross. Each expected cost is worked out from
// Snell's law.
#include "support/quality.hpp"

#include <gmock/gmock.h>

namespace sightline::test {
namespace {

/// Turns a scene about the middle of a floor of 100.
struct Turn {
    double angle = 0;

    Vec2 operator()(Vec2 point) const { return Vec2{50, 50} + rotated(point, angle); }
    Polygon operator()(Polygon outline) const {
        std::ranges::transform(outline, outline.begin(), *this);
        return outline;
    }
};

constexpr std::array turns{Turn{0}, Turn{0.37}, Turn{2.1}, Turn{4.4}};

void expectCostBothWays(const World& world, Vec2 a, Vec2 b, double cost) {
    for (const double radius : {0.0, 0.4}) {
        EXPECT_NEAR(findRoute(world, trip(atHeight(a, 0), atHeight(b, 0), radius)).route.cost, cost, 1e-4);
        EXPECT_NEAR(findRoute(world, trip(atHeight(b, 0), atHeight(a, 0), radius)).route.cost, cost, 1e-4);
    }
}

/// What it costs to step out of dear ground at the critical angle, beyond walking along the border from the foot.
double stepOut(double depth, double dear, double cheap) {
    return depth * std::sqrt(dear * dear - cheap * cheap);
}

TEST(Borders, ARouteStepsOutOfASwampAndGoesRoundItsCorner) {
    for (const Turn turn : turns) {
        const World world = build(squareFloor(100, 20), contentsOf({{turn(rectangle(0, 0, 8, 8)), 4}}));
        expectCostBothWays(world, turn({0.7, 0.03}), turn({-3, 4}), stepOut(0.03, 4, 1) + 0.7 + 5);
    }
}

TEST(Borders, TheSameHoldsForARegionOfTheMesh) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {60, 60}}, 6);
    mesh.regionNames.emplace_back("swamp");
    for (MeshFace& face : mesh.faces) {
        const auto isInSwamp = [&](std::uint32_t i) { return mesh.vertices[i].x >= 30 && mesh.vertices[i].z >= 30; };
        if (std::ranges::all_of(face.vertices, isInSwamp)) {
            face.region = static_cast<std::uint32_t>(mesh.regionNames.size() - 1);
        }
    }
    expectCostBothWays(build(mesh, withRegions()), {30.7, 30.03}, {27, 34}, stepOut(0.03, 3, 1) + 0.7 + 5);
}

TEST(Borders, AShortTripUsesARoadBetweenTwoOfItsNodes) {
    for (const Turn turn : turns) {
        const World world = build(squareFloor(100, 20), contentsOf({{turn(rectangle(0, -2, 24, 0)), 0.5}}));
        expectCostBothWays(world, turn({3.2, 0.1}), turn({4.3, 0.2}), stepOut(0.1 + 0.2, 1, 0.5) + 0.5 * 1.1);
    }
}

TEST(Borders, ARouteBendsWhereTwoRoadsCross) {
    for (const Turn turn : turns) {
        const World world =
            build(squareFloor(100, 20),
                  contentsOf({{turn(rectangle(-12.7, -0.2, 11, 0)), 0.1}, {turn(rectangle(-0.2, -12.7, 0, 11)), 0.1}}));
        Query query = trip(atHeight(turn({9, -0.1}), 0), atHeight(turn({-0.1, 9}), 0));
        query.refine = false;
        EXPECT_NEAR(findRoute(world, query).route.cost, 0.2 * std::hypot(9, 0.1), 1e-4);
    }
}

TEST(Borders, ARouteBendsWhereAZoneCrossesARegionOfTheMesh) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {60, 30}}, 30, {}, "road");
    addPatch(mesh, {{0, 30}, {60, 60}}, 30, {}, "swamp");
    MapContents contents = withRegions();
    contents.zones = {{"lane", "road", areaOf(rectangle(31.1, 17.3, 31.3, 55))}};
    Query query = trip({40, 0, 29.9}, {31.2, 0, 50});
    query.refine = false;
    EXPECT_NEAR(findRoute(build(mesh, contents), query).route.cost, 0.5 * (std::hypot(8.7, 0.1) + std::hypot(0.1, 20)),
                1e-4);
}

TEST(Borders, RoutesAreNearTheReferenceAmongOverlappingPatches) {
    Excesses excesses;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        measureYard(seed, 60, excesses);
    }
    EXPECT_LE(excesses.shareOver(0.01), 0.01);
}

TEST(Borders, RoutesDoNotDependOnTheSizeOfTheFloor) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const MapContents contents = contentsOf(randomYard(seed));
        const World small = build(squareFloor(40, 40), contents);
        const World large = build(squareFloor(1000, 1000), contents);
        Random random(seed);
        for (int i = 0; i < 20; ++i) {
            const Box middle{{8, 8}, {32, 32}};
            const Vec3 from = atHeight(random.pointIn(middle), 0);
            const Query query = trip(from, atHeight(random.pointIn(middle), 0));
            const double cost = findRoute(large, query).route.cost;
            ASSERT_NEAR(findRoute(small, query).route.cost, cost, 1e-3 * cost) << "seed " << seed << ", trip " << i;
        }
    }
}

} // namespace
} // namespace sightline::test
