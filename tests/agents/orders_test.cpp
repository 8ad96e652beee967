#include "watched_crowd.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

World fieldWithAWall() {
    return build(squareFloor(30, 10), withObstacles({rectangle(14, -1, 15, 20)}));
}

/// Two floors, and a lift between them.
World twoLedges() {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {10, 10}}, 5);
    addPatch(mesh, {{20, 0}, {30, 10}}, 5, [](Vec2) { return 4; });
    MapContents contents;
    contents.links = {{"lift", {9, 0, 5}, {21, 4, 5}, {{"distance", 5}}}};
    return build(mesh, contents);
}

TEST(CrowdOrders, ALoneAgentWalksItsRouteAtItsSpeedAndSaysWhatIsLeft) {
    const World world = fieldWithAWall();
    const Query query = trip({2, 0, 2}, {28, 0, 2}, 0.4);
    const double span = findRoute(world, query).route.length;
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(query);
    crowd.run(5);
    EXPECT_NEAR(crowd[id].distanceLeft, span - 10, 1e-6);
    const std::vector<Vec3> left = crowd.crowd.routeLeft(id).value();
    EXPECT_EQ(left.front(), crowd[id].position);
    EXPECT_EQ(left.back(), query.to);
    EXPECT_NEAR(crowd.runToTheEnd(60), span / 2 - 5, 0.1);
    EXPECT_TRUE(crowd.crowd.routeLeft(id)->empty());
}

TEST(CrowdOrders, StopResumeAndWarp) {
    const World world = fieldWithAWall();
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(trip({2, 0, 2}, {28, 0, 2}, 0.4));
    crowd.run(1);
    ASSERT_TRUE(crowd.crowd.stop(id));
    const Vec3 halt = crowd[id].position;
    crowd.run(1);
    EXPECT_EQ(crowd[id].progress, Progress::Stopped);
    EXPECT_EQ(crowd[id].position, halt);

    EXPECT_FALSE(crowd.crowd.warp(id, {14.5, 0, 5}));
    EXPECT_EQ(crowd[id].position, halt);
    ASSERT_TRUE(crowd.crowd.warp(id, {20, 0, 2}));
    crowd.run(1);
    EXPECT_EQ(crowd[id].position, (Vec3{20, 0, 2}));
    ASSERT_TRUE(crowd.crowd.resume(id));
    EXPECT_NEAR(crowd.runToTheEnd(60), 4, 0.05);
}

TEST(CrowdOrders, AccelerationLimitsEveryChangeOfVelocityInTheOpen) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(trip({2, 0, 2}, {28, 0, 2}, 0.4), {.speed = 4, .acceleration = 3});
    double fastest = 0;
    for (int frame = 0; frame < 600 && crowd[id].progress == Progress::Travelling; ++frame) {
        if (frame == 90) {
            ASSERT_TRUE(crowd.crowd.send(id, {12, 0, 5}));
        }
        const Vec2 before = crowd[id].velocity;
        crowd.step();
        fastest = std::max(fastest, length(crowd[id].velocity));
        // The last step lands on the goal exactly.
        const double slack = crowd[id].progress == Progress::Arrived ? 4 : 1.001;
        ASSERT_LE(distance(before, crowd[id].velocity), slack * 3 * WatchedCrowd::frameSeconds) << "frame " << frame;
    }
    EXPECT_NEAR(fastest, 4, 1e-6);
    EXPECT_EQ(crowd[id].position, (Vec3{12, 0, 5}));
}

TEST(CrowdOrders, TheStoppingDistanceIsMeasuredAlongTheRoute) {
    const World world = fieldWithAWall();
    WatchedCrowd crowd(world);
    // The goal is nearer than that at first, but through the wall.
    const AgentId id = crowd.add(trip({13, 0, 2}, {16, 0, 2}, 0.4), {.speed = 2, .stoppingDistance = 4});
    crowd.runToTheEnd(60);
    EXPECT_EQ(crowd[id].progress, Progress::Arrived);
    EXPECT_NEAR(distance(crowd[id].position, {16, 0, 2}), 4, 0.07);
    EXPECT_GT(crowd[id].position.x, 15);
    ASSERT_TRUE(crowd.crowd.setMotion(id, {.speed = 2}));
    crowd.runToTheEnd(60);
    EXPECT_EQ(crowd[id].position, (Vec3{16, 0, 2}));
}

TEST(CrowdOrders, AChaserKeepsItsStoppingDistanceFromAGoalThatSways) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(trip({2, 0, 10}, {15, 0, 10}, 0.4), {.speed = 3, .stoppingDistance = 4});
    for (int frame = 0; frame < 600; ++frame) {
        ASSERT_TRUE(crowd.crowd.send(id, {15, 0, 10 + 0.6 * std::sin(0.1 * frame)}));
        crowd.step();
    }
    EXPECT_NEAR(crowd[id].position.x, 11, 0.15);
}

TEST(CrowdOrders, AnAgentCutsNoCornerOfCostlyGround) {
    MapContents contents = withRegions();
    contents.zones = {{"lava", "swamp", areaOf(rectangle(10, 3, 20, 31))}};
    const World world = build(squareFloor(30, 10), contents);
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add({{5, 0, 10}, {25, 0, 10}, {0.4, {{"mud", 100}}}});
    for (int frame = 0; frame < 450; ++frame) {
        crowd.step();
        const Vec3 position = crowd[id].position;
        ASSERT_FALSE(position.x > 10.01 && position.x < 19.99 && position.z > 3.01) << "frame " << frame;
    }
    EXPECT_EQ(crowd[id].progress, Progress::Arrived);
}

TEST(CrowdOrders, AMotionThatMakesNoSenseIsRefused) {
    const World world = fieldWithAWall();
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(trip({2, 0, 2}, {5, 0, 2}, 0.4));
    for (const Motion& motion :
         {Motion{.speed = 0}, {.speed = infinity}, {.acceleration = std::nan("")}, {.stoppingDistance = -1}}) {
        EXPECT_FALSE(crowd.crowd.setMotion(id, motion));
    }
    EXPECT_EQ(crowd.crowd.motion(id).value(), Motion{.speed = 2});
    EXPECT_FALSE(crowd.crowd.drive(id, {1, 0, 1}, {infinity, 0}));
    EXPECT_FALSE(crowd.crowd.finishLink(id));
}

TEST(CrowdOrders, OthersAvoidADrivenAgentAndGatherRoundIt) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    const AgentId player = crowd.add(trip({3, 0, 15}, {3, 0, 15}, 0.4));
    for (int i = 0; i < 6; ++i) {
        crowd.add(trip({10.0 + 2 * i, 0, 15.1}, {10.0 + 2 * i, 0, 15.1}, 0.4), {.speed = 3});
    }
    Vec3 position{3, 0, 15};
    for (int frame = 0; frame < 360; ++frame) {
        position.x += 2 * WatchedCrowd::frameSeconds;
        ASSERT_TRUE(crowd.crowd.drive(player, position, {2, 0}));
        crowd.step();
        ASSERT_EQ(crowd[player].position, position);
    }
    EXPECT_EQ(crowd[player].progress, Progress::Driven);
    ASSERT_TRUE(crowd.crowd.drive(player, position, {}));
    for (const AgentId guard : std::span(crowd.ids).subspan(1)) {
        ASSERT_TRUE(crowd.crowd.send(guard, position));
    }
    EXPECT_LT(crowd.runToTheEnd(15), infinity);
    EXPECT_GE(crowd.nearest, 0.7);
    ASSERT_TRUE(crowd.crowd.send(player, {3, 0, 3}));
    crowd.runToTheEnd(30);
    EXPECT_EQ(crowd[player].position, (Vec3{3, 0, 3}));
}

TEST(CrowdOrders, OneThatTakesPartialRoutesWaitsAtTheDoorUntilItOpens) {
    MapContents contents = withObstacles({rectangle(14, -1, 15, 10), rectangle(14, 12, 15, 31)});
    contents.obstacles.push_back({"door", areaOf(rectangle(14, 10, 15, 12))});
    World world = build(squareFloor(30, 10), contents);
    WatchedCrowd crowd(world);
    const AgentId eager = crowd.add(trip({2, 0, 2}, {20, 0, 11}, 0.4), {.speed = 2, .takesPartialRoutes = true});
    const AgentId idle = crowd.add(trip({2, 0, 20}, {20, 0, 20}, 0.4));
    crowd.run(1);
    EXPECT_TRUE(crowd[eager].isRoutePartial);
    crowd.runToTheEnd(30);
    EXPECT_EQ(crowd.count(Progress::Failed), 2U);
    EXPECT_LT(distance(crowd[eager].position, {13.6, 0, 11}), 1e-4);
    EXPECT_EQ(crowd[idle].position, (Vec3{2, 0, 20}));
    EXPECT_EQ(crowd.crowd.causes(eager)->at(0).kind, NoRouteCause::Kind::SealedByObstacle);

    ASSERT_TRUE(world.switchObstacle("door", false));
    crowd.run(15);
    EXPECT_EQ(crowd.count(Progress::Arrived), 2U);
    EXPECT_FALSE(crowd[eager].isRoutePartial);
}

TEST(CrowdLinks, AnAnimatedLinkHoldsItsAgentUntilTheGameIsDone) {
    const World world = twoLedges();
    WatchedCrowd crowd(world);
    const AgentId id =
        crowd.add(trip({1, 0, 5}, {29, 4, 5}, 0.4), {.speed = 2, .linkCrossing = LinkCrossing::Animated});
    EXPECT_FALSE(crowd.crowd.link(id).value());
    crowd.run(20);
    EXPECT_TRUE(crowd[id].isOnLink);
    const LinkRide ride = crowd.crowd.link(id)->value();
    EXPECT_EQ(std::tie(ride.id, ride.from, ride.to), std::tuple("lift", Vec3{9, 0, 5}, Vec3{21, 4, 5}));
    ASSERT_TRUE(crowd.crowd.finishLink(id));
    crowd.step();
    EXPECT_TRUE(crowd[id].hasLeftLink && !crowd[id].isOnLink);
    EXPECT_EQ(crowd[id].position, ride.to);
    EXPECT_NEAR(crowd.runToTheEnd(20), 4, 0.05);
}

TEST(CrowdLinks, AnInstantLinkTakesNoTime) {
    const World world = twoLedges();
    WatchedCrowd crowd(world);
    const AgentId id = crowd.add(trip({1, 0, 5}, {29, 4, 5}, 0.4), {.speed = 2, .linkCrossing = LinkCrossing::Instant});
    int crossings = 0;
    for (int frame = 0; frame < 243; ++frame) {
        crowd.step();
        ASSERT_FALSE(crowd[id].isOnLink);
        ASSERT_LT(length(crowd[id].velocity), 2.001);
        crossings += crowd[id].hasLeftLink ? 1 : 0;
    }
    EXPECT_EQ(crossings, 1);
    EXPECT_EQ(crowd[id].progress, Progress::Arrived);
}

TEST(CrowdLinks, TwoStreamsShareALinkAndNobodyLandsOnAnother) {
    const World world = twoLedges();
    for (const LinkCrossing crossing : {LinkCrossing::Straight, LinkCrossing::Instant}) {
        WatchedCrowd crowd(world);
        for (int i = 0; i < 8; ++i) {
            crowd.add(trip({2, 0, 1.0 + i}, {28, 4, 1.0 + i}, 0.4), {.speed = 2, .linkCrossing = crossing});
            crowd.add(trip({26, 4, 1.0 + i}, {4, 0, 1.0 + i}, 0.4), {.speed = 2, .linkCrossing = crossing});
        }
        EXPECT_LT(crowd.runToTheEnd(60), infinity);
        EXPECT_GE(crowd.nearest, 0.7);
    }
}

TEST(CrowdLinks, TwoStreamsShareALinkWhoseEndsFitOnlyOne) {
    Mesh mesh;
    for (const double x : {0, 26}) {
        addPatch(mesh, {{x, 0}, {x + 10, 10}}, 1);
    }
    for (const double x : {10, 22}) {
        addPatch(mesh, {{x, 5}, {x + 4, 6}}, 1);
    }
    MapContents contents;
    contents.links = {{"plank", {13.5, 0, 5.5}, {22.5, 0, 5.5}, {{"distance", 9}}}};
    const World world = build(mesh, contents);
    for (const LinkCrossing crossing : {LinkCrossing::Straight, LinkCrossing::Instant}) {
        for (const int count : {2, 8}) {
            WatchedCrowd crowd(world);
            for (int i = 0; i < count; ++i) {
                crowd.add(trip({7, 0, 1.0 + i}, {34, 0, 1.0 + i}, 0.4), {.speed = 3, .linkCrossing = crossing});
                crowd.add(trip({29, 0, 1.0 + i}, {2, 0, 1.0 + i}, 0.4), {.speed = 3, .linkCrossing = crossing});
            }
            EXPECT_LT(crowd.runToTheEnd(90), infinity) << count;
            EXPECT_GE(crowd.nearest, 0.7);
        }
    }
}

TEST(CrowdLinks, ARiderStepsOffBesideAPlayerWhoStandsOnTheExit) {
    const World world = twoLedges();
    WatchedCrowd crowd(world);
    ASSERT_TRUE(crowd.crowd.drive(crowd.add(trip({25, 4, 5}, {25, 4, 5}, 0.4)), {21, 4, 5}, {}));
    crowd.add(trip({1, 0, 5}, {29, 4, 5}, 0.4));
    EXPECT_LT(crowd.runToTheEnd(15), infinity);
    EXPECT_GE(crowd.nearest, 0.7);
}

TEST(CrowdSearches, AgentsWithOneGoalAndProfileShareTheWork) {
    Random random(5);
    std::vector<Polygon> solids;
    std::generate_n(std::back_inserter(solids), 60, [&] { return randomBox(random, 80, false); });
    solids.push_back(rectangle(60, -1, 61, 75));
    const World world = build(squareFloor(80, 20), withObstacles(solids));
    ASSERT_TRUE(world.prepare({0.3}));
    const auto workWith = [&](double spread) {
        Crowd crowd(world);
        for (int i = 0; i < 50; ++i) {
            crowd.add({{1, 0, 1.0 + 0.7 * i}, {79, 0, 1 + spread * i}, {0.3}, 5}, 2).value();
        }
        return crowd.update(0, {}).work;
    };
    EXPECT_LT(workWith(0), workWith(1e-3) * 2 / 3);
}

} // namespace
} // namespace sightline::test
