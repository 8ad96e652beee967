#include "watched_crowd.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

void expectAllGetThrough(const DoorwayPlan& plan, double mostSeconds) {
    SCOPED_TRACE(testing::Message() << "width " << plan.width << ", seed " << plan.seed);
    const CrowdScene scene = doorwayScene(plan);
    const World world = build(scene.mesh, scene.contents);
    WatchedCrowd crowd(world);
    for (const Query& query : scene.trips) {
        crowd.add(query);
    }
    EXPECT_LT(crowd.runToTheEnd(mostSeconds), infinity);
    EXPECT_EQ(crowd.count(Progress::Arrived), scene.trips.size());
    EXPECT_GE(crowd.nearest, 0.7);
    crowd.run(5);
    for (std::size_t i = 0; i < scene.trips.size(); ++i) {
        EXPECT_LT(distance(crowd[crowd.ids[i]].position, scene.trips[i].to), 5 * plan.radius) << "agent " << i;
    }
}

TEST(CrowdBodies, TwoStreamsGetThroughADoorwayOfAnyWidth) {
    std::uint64_t seed = 0;
    for (const double width : {0.63, 0.75, 0.9, 1.2, 1.8}) {
        expectAllGetThrough({.width = width, .seed = ++seed}, 60);
    }
}

TEST(CrowdBodies, TwoStreamsTakeTurnsInACorridorThatFitsOnlyOne) {
    expectAllGetThrough({.width = 0.8, .depth = 6, .agentsEachWay = 8, .seed = 1}, 60);
    expectAllGetThrough({.radius = 1.1, .width = 2.7, .depth = 9, .agentsEachWay = 6, .seed = 2}, 150);
}

TEST(CrowdBodies, ARingSwapsSidesWithoutTouching) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    for (int i = 0; i < 24; ++i) {
        const Vec2 spoke = rotated({10, 0}, 2 * pi * i / 24);
        crowd.add(trip(atHeight(Vec2{15, 15} + spoke, 0), atHeight(Vec2{15, 15} - spoke, 0), i % 3 == 0 ? 0.7 : 0.35));
    }
    EXPECT_LT(crowd.runToTheEnd(30), infinity);
    EXPECT_GE(crowd.nearest, 0.7);
}

TEST(CrowdBodies, AGroupSettlesRoundItsGoalAndComesToRest) {
    const World world = build(rollingHills(2));
    const auto onGround = [&](Vec2 point) { return atHeight(point, world.floorHeights(point).at(0)); };
    const Vec3 goal = onGround({50.3, 47.9});
    WatchedCrowd crowd(world);
    for (int i = 0; i < 20; ++i) {
        crowd.add(trip(onGround({30.0 + 1.5 * (i % 5), 40 + 0.3 * i}), goal, 0.4));
    }
    EXPECT_LT(crowd.runToTheEnd(30), infinity);
    crowd.run(3);
    Vec2 sum;
    for (const AgentId id : crowd.ids) {
        EXPECT_EQ(crowd[id].progress, Progress::Arrived);
        EXPECT_LT(length(crowd[id].velocity), 1e-3);
        // Twenty discs pack into a circle of 5.1 radii.
        EXPECT_LT(distance(xz(crowd[id].position), xz(goal)), 7.5 * 0.4);
        sum = sum + xz(crowd[id].position);
    }
    EXPECT_LT(distance(sum * (1.0 / 20), xz(goal)), 3 * 0.4);
    EXPECT_GE(crowd.nearest, 0.7);
    EXPECT_GE(crowd.separation(), 0.9);
}

TEST(CrowdBodies, ThoseThatAreAddedOnOneSpotPart) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    for (int i = 0; i < 30; ++i) {
        crowd.add(trip({15, 0, 15}, {15, 0, 15}, 0.4));
    }
    crowd.run(8);
    EXPECT_GE(crowd.separation(), 0.9);
}

TEST(CrowdBodies, AWalkerGoesRoundASentryInTheOpen) {
    const World world = build(squareFloor(20, 10));
    WatchedCrowd crowd(world);
    const AgentId sentry = crowd.add(trip({10, 0, 10}, {10, 0, 10}, 0.5));
    crowd.add(trip({2, 0, 10}, {18, 0, 10}, 0.5));
    EXPECT_LT(crowd.runToTheEnd(20), 8.5);
    EXPECT_GE(crowd.nearest, 0.97);
    EXPECT_EQ(crowd[sentry].position, (Vec3{10, 0, 10}));
}

TEST(CrowdBodies, ASentryInADoorwayMakesWayAndGoesBackUnlessItOutranksTheWalker) {
    const World world =
        build(squareFloor(20, 10), withObstacles({rectangle(9, -1, 11, 9.4), rectangle(9, 10.6, 11, 21)}));
    for (const int priority : {0, 1}) {
        WatchedCrowd crowd(world);
        const AgentId sentry = crowd.add(trip({10, 0, 10}, {10, 0, 10}, 0.5), {.speed = 2, .priority = priority});
        const AgentId walker = crowd.add(trip({2, 0, 10}, {18, 0, 10}, 0.5));
        crowd.run(20);
        EXPECT_EQ(crowd[walker].progress, priority == 0 ? Progress::Arrived : Progress::Travelling);
        EXPECT_EQ(crowd[walker].secondsHeldUp > 10, priority == 1);
        EXPECT_EQ(crowd[sentry].progress, Progress::Arrived);
        EXPECT_LT(distance(crowd[sentry].position, {10, 0, 10}), 1e-5);
        EXPECT_GE(crowd.nearest, 0.7);
    }
}

TEST(CrowdBodies, AWalkerFindsTheOpenSideOfThoseThatItMayNotPush) {
    const World world = build(squareFloor(20, 10), withObstacles({rectangle(-1, 14, 12, 21)}));
    struct Scene {
        Query trip;
        std::vector<Vec3> blockers;
    };
    // Near a wall, at a corner, and in a row with gaps that are too narrow.
    for (const Scene& scene :
         {Scene{trip({2, 0, 0.5}, {18, 0, 0.5}, 0.4), {{10, 0, 0.9}}},
          Scene{trip({2, 0, 13.5}, {12.5, 0, 19}, 0.4), {{12.6, 0, 13.4}}},
          Scene{trip({2, 0, 7.1}, {18, 0, 7}, 0.4), {{10, 0, 5.5}, {10, 0, 6.5}, {10, 0, 7.6}, {9.5, 0, 8.6}}}}) {
        for (const double acceleration : {infinity, 5.0}) {
            WatchedCrowd crowd(world);
            for (const Vec3 post : scene.blockers) {
                crowd.add(trip(post, post, 0.4), {.priority = 1});
            }
            const AgentId walker = crowd.add(scene.trip, {.speed = 3, .acceleration = acceleration});
            EXPECT_LT(crowd.runToTheEnd(12), infinity) << scene.blockers.front().z;
            EXPECT_EQ(crowd[walker].position, scene.trip.to);
            EXPECT_GE(crowd.nearest, 0.7);
        }
    }
}

TEST(CrowdBodies, OneThatIsBuriedIsInNobodysWay) {
    World world = build(squareFloor(20, 10), withObstacles({rectangle(9, -1, 11, 9.4), rectangle(9, 10.6, 11, 21)}));
    WatchedCrowd crowd(world);
    const AgentId buried = crowd.add(trip({10, 0, 10}, {10, 0, 10}, 0.55));
    crowd.step();
    ASSERT_TRUE(world.setObstacle({"plank", areaOf(rectangle(9, 9.3, 11, 9.6))}));
    crowd.add(trip({2, 0, 10}, {18, 0, 10}, 0.3));
    EXPECT_LT(crowd.runToTheEnd(10), infinity);
    EXPECT_EQ(crowd[buried].progress, Progress::Failed);
}

TEST(CrowdBodies, OneThatWasPushedWhileItWaitedForARouteStaysAtItsGoal) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    crowd.add(trip({2, 0, 10}, {8, 0, 10}, 0.4), {.speed = 2, .priority = 1});
    crowd.step();
    const AgentId waiter = crowd.add(trip({4, 0, 10}, {25, 0, 20}, 0.4));
    for (int frame = 0; frame < 40; ++frame) {
        crowd.crowd.update(WatchedCrowd::frameSeconds, {0});
    }
    crowd.run(20);
    EXPECT_EQ(crowd[waiter].position, (Vec3{25, 0, 20}));
}

TEST(CrowdBodies, OneThatStoppedShortClosesTheGapWhenItIsSentAgain) {
    const World world = build(squareFloor(20, 10));
    WatchedCrowd crowd(world);
    const Vec3 goal{10, 0, 10};
    const AgentId first = crowd.add(trip(goal, goal, 0.4));
    const AgentId second = crowd.add(trip({2, 0, 10}, goal, 0.4));
    crowd.run(6);
    ASSERT_TRUE(crowd.crowd.send(second, goal));
    EXPECT_EQ(crowd[second].progress, Progress::Arrived);
    ASSERT_TRUE(crowd.crowd.warp(first, {1, 0, 1}) && crowd.crowd.stop(first));
    crowd.step();
    ASSERT_TRUE(crowd.crowd.send(second, goal));
    crowd.run(2);
    EXPECT_EQ(crowd[second].position, goal);
}

TEST(CrowdBodies, OneOfHigherPriorityKeepsItsLineAndItsSpeed) {
    const World world = build(squareFloor(30, 10));
    WatchedCrowd crowd(world);
    for (int i = 0; i < 8; ++i) {
        crowd.add(trip({8.0 + 2 * i, 0, 15.05}, {i % 2 == 0 ? 8.0 + 2 * i : 2.0, 0, 15.05}, 0.4));
    }
    const AgentId king = crowd.add(trip({4, 0, 15}, {28, 0, 15}, 0.4), {.speed = 2, .priority = 5});
    for (int frame = 0; frame < 365; ++frame) {
        crowd.step();
        ASSERT_NEAR(crowd[king].position.z, 15, 0.1) << "frame " << frame;
    }
    EXPECT_EQ(crowd[king].progress, Progress::Arrived);
    EXPECT_GE(crowd.nearest, 0.7);
}

TEST(CrowdBodies, ThoseOnOtherFloorsDoNotCount) {
    const World world = build(spiral(2));
    const Vec2 spot{6, 1.5};
    const std::vector<double> floors = world.floorHeights(spot);
    ASSERT_EQ(floors.size(), 2U);
    WatchedCrowd crowd(world);
    for (const double y : floors) {
        crowd.add(trip(atHeight(spot, y), atHeight(spot, y), 1.3));
    }
    crowd.run(1);
    EXPECT_EQ(xz(crowd[crowd.ids[0]].position), spot);
    EXPECT_EQ(xz(crowd[crowd.ids[1]].position), spot);
}

} // namespace
} // namespace sightline::test
