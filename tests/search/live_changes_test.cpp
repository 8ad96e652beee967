#include "support/references.hpp"
#include "support/turned_scenes.hpp"

#include <gmock/gmock.h>
#include <sightline/crowd.hpp>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

TEST(Holes, AFallenBridgeIsGoneForRoutesAndQueriesUntilItIsPutBack) {
    World world = build(twoFloors());
    const Query across = trip({13, 3, 20}, {27, 3, 20}, 0.4);
    Search search = begin(world, across);
    SpatialQuery ground = SpatialQuery::create(world, across.agent).value();
    ASSERT_TRUE(world.setObstacle({.id = "span", .area = areaOf(rectangle(15, 3, 25, 25), 3), .isHole = true}));

    ASSERT_EQ(search.advance(), Status::Found);
    EXPECT_GT(search.route().length, 30);
    EXPECT_THAT(world.floorHeights({20, 20}), testing::ElementsAre(0));
    EXPECT_EQ(ground.groundAt({20, 3, 20})->point.y, 0);
    EXPECT_EQ(findRoute(world, trip({20, 3, 20}, {21, 0, 20})).route.length, 1);
    const Contact rim = ground.raycast(across.from, across.to)->contact.value();
    EXPECT_EQ(std::tie(rim.kind, rim.id), std::tuple(Contact::Kind::Wall, "span"));

    ASSERT_TRUE(world.switchObstacle("span", false));
    ASSERT_EQ(search.advance(), Status::Found);
    EXPECT_NEAR(search.route().length, 14, 1e-9);
    EXPECT_THAT(world.floorHeights({20, 20}), testing::ElementsAre(0, 3));
}

TEST(Holes, AnAgentOnAFallingBridgeLandsBeneathOrFails) {
    for (const bool hasFloorBeneath : {true, false}) {
        World world = build(hasFloorBeneath ? twoFloors() : squareFloor(40, 10));
        const double y = hasFloorBeneath ? 3 : 0;
        Crowd crowd(world);
        const AgentId id = crowd.add(trip({20, y, 20}, {20, y, 20}, 0.4), 2).value();
        const AgentId halted = crowd.add(trip({20, y, 22}, {2, 0, 2}, 0.4), 2).value();
        ASSERT_TRUE(crowd.stop(halted));
        crowd.update(0.1, {});
        ASSERT_TRUE(world.setObstacle({.id = "span", .area = areaOf(rectangle(15, 3, 25, 25), y), .isHole = true}));
        crowd.update(0.1, {});
        EXPECT_EQ(crowd.agent(id)->position, (Vec3{20, 0, 20}));
        EXPECT_EQ(crowd.agent(halted)->position.y, 0);
        EXPECT_EQ(crowd.agent(id)->progress, hasFloorBeneath ? Progress::Arrived : Progress::Failed);
    }
}

TEST(Holes, TheReasonNamesTheHole) {
    World world = build(squareFloor(20, 10));
    ASSERT_TRUE(world.setObstacle({.id = "chasm", .area = areaOf(rectangle(9, -1, 11, 21)), .isHole = true}));
    Search search = begin(world, trip({1, 0, 1}, {19, 0, 1}));
    EXPECT_EQ(search.advance(), Status::NoPath);
    EXPECT_THAT(search.reason(), testing::StartsWith("hole \"chasm\" cuts the way"));
}

TEST(RegionCosts, AChangeReachesSearchesQueriesAndCrowdsAndABadOneChangesNothing) {
    MapContents contents = withRegions();
    contents.zones = {{"band", "swamp", areaOf(rectangle(8, -1, 12, 16))}};
    World world = build(squareFloor(20, 10), contents);
    const Query query = trip({2, 0, 10}, {18, 0, 10}, 0.4);
    Search search = begin(world, query);
    SpatialQuery ground = SpatialQuery::create(world, query.agent).value();
    Crowd crowd(world);
    const AgentId id = crowd.add(query, 2).value();
    crowd.update(0, {});
    EXPECT_GT(crowd.agent(id)->distanceLeft, 20);

    ASSERT_TRUE(world.setRegionCosts("swamp", {{"distance", 1}}));
    EXPECT_EQ(world.setRegionCosts("lava", {{"distance", 1}}).error().code, ErrorCode::NotFound);
    for (const NamedValues& bad : {NamedValues{}, {{"distance", -1}}, {{"heat", 1}}}) {
        EXPECT_FALSE(world.setRegionCosts("swamp", bad));
    }
    search.advance();
    crowd.update(0, {});
    EXPECT_NEAR(search.route().cost, 16, 1e-9);
    EXPECT_EQ(ground.groundAt({10, 0, 10})->rate, 1);
    EXPECT_NEAR(crowd.agent(id)->distanceLeft, 16, 1e-9);
}

TEST(RegionCosts, ASearchThatIsUnderWayCopesWithGroundThatHasBecomeFree) {
    MapContents contents = withRegions();
    contents.zones = {{"band", "swamp", areaOf(rectangle(8, -1, 12, 21))}};
    World world = build(squareFloor(20, 10), contents);
    const Query query{{2, 0, 10}, {18, 0, 10}, {0.4, {{"mud", 0}}}};
    Search search = begin(world, query);
    ASSERT_TRUE(world.setRegionCosts("swamp", {{"mud", 1}}));
    ASSERT_EQ(search.advance(), Status::Found);
    EXPECT_NEAR(search.route().cost, 12, 0.01);
    EXPECT_FALSE(Search::begin(world, query));
}

TEST(Surfaces, TheDrawnSurfaceFacesUpAndBuildsTheSameWorld) {
    Mesh mesh = twoFloors();
    addPatch(mesh, {{40, 0}, {50, 40}}, 10, {}, "swamp");
    const World world = build(mesh, withRegions());
    const Mesh drawn = world.surface();
    for (const MeshFace& face : drawn.faces) {
        const auto corner = [&](std::size_t i) { return drawn.vertices.at(face.vertices.at(i)); };
        EXPECT_GT(cross(corner(1) - corner(0), corner(2) - corner(0)).y, 0);
    }
    const Query query = trip({20, 3, 6}, {48, 0, 35}, 0.5);
    EXPECT_NEAR(findRoute(build(drawn, withRegions()), query).route.cost, findRoute(world, query).route.cost, 1e-6);
}

/// Tries every point of a fine lattice, with a search of its own.
double nearestReachable(const World& world, Query query) {
    const Vec3 goal = query.to;
    double least = distance(query.from, goal);
    for (int i = 0; i < 40 * 40; ++i) {
        const std::div_t cell = std::div(i, 40);
        query.to = {0.25 + 0.5 * cell.rem, 0, 0.25 + 0.5 * cell.quot};
        if (distance(query.to, goal) < least && findRoute(world, query).status == Status::Found) {
            least = distance(query.to, goal);
        }
    }
    return least;
}

TEST(PartialRoute, InSlicesItEndsNoFartherFromTheGoalThanAnyPlaceThatASearchReaches) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        std::vector<Polygon> solids{{{9, -1}, {10, -1}, {12.3, 21}, {11.1, 21}}};
        std::generate_n(std::back_inserter(solids), 8, [&] { return randomBox(random, 20, false); });
        const World world = build(squareFloor(20, 10), withObstacles(solids));
        Query query{{0.5, 0, 0.5}, {19.5, 0, random.between(1, 19)}, {0.2 * static_cast<double>(seed % 3)}};
        Search search = begin(world, query);
        // The second start may or may not be able to reach the first.
        for (const Vec3 start : {query.from, Vec3{0.5, 0, 19.5}}) {
            search.moveStart(query.from = start);
            if (search.advance() == Status::StartBlocked) {
                continue;
            }
            int slices = 1;
            while (!search.advancePartialRoute(1)) {
                ++slices;
            }
            const Route route = search.partialRoute();
            EXPECT_TRUE(slices > 1 || route.points.size() <= 2);
            EXPECT_EQ(route.points.front(), start);
            EXPECT_GE(clearanceOf({20, solids}, route.points), query.agent.radius - 1e-6);
            EXPECT_LE(distance(route.points.back(), query.to), nearestReachable(world, query) + 1e-6);
        }
    }
}

TEST(PartialRoute, FinishesThoughTheWorldIsEditedBetweenItsSlices) {
    World world = build(squareFloor(40, 10),
                        withObstacles({rectangle(30, -1, 31, 41), rectangle(8, -1, 9, 30), rectangle(16, 10, 17, 41)}));
    Search search = begin(world, trip({2, 0, 2}, {35, 0, 5}, 0.4));
    int slices = 0;
    for (; !search.advancePartialRoute(12) && slices < 100; ++slices) {
        ASSERT_TRUE(world.setObstacle({"cart", areaOf(rectangle(34, 30 + 0.01 * slices, 36, 33))}));
    }
    ASSERT_LT(slices, 100);
    EXPECT_LT(distance(search.partialRoute().points.back(), {29.6, 0, 5}), 1e-4);
}

} // namespace
} // namespace sightline::test
