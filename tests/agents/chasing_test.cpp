#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <sightline/crowd.hpp>

namespace sightline::test {
namespace {

constexpr double chaseFrameSeconds = 1.0 / 30;

TEST(Chasers, KeepWalkingAndCloseInThoughTheGoalMovesEveryFrame) {
    Random random(3);
    std::vector<Polygon> solids;
    std::generate_n(std::back_inserter(solids), 40, [&] { return randomBox(random, 80, false); });
    const World world = build(squareFloor(80, 20), withObstacles(solids));
    Crowd crowd(world);
    const auto playerAt = [](int frame) { return Vec3{70 + 0.004 * frame, 0, 70 + std::sin(0.01 * frame)}; };
    std::vector<AgentId> guards;
    guards.reserve(20);
    for (int i = 0; i < 20; ++i) {
        guards.push_back(crowd.add({{2, 0, 2 + 2.0 * i}, playerAt(0), {0.3}, 8}, 3).value());
    }
    std::size_t walking = 0;
    std::size_t counted = 0;
    for (int frame = 0; frame < 1400; ++frame) {
        for (const AgentId guard : guards) {
            ASSERT_TRUE(crowd.send(guard, playerAt(frame)));
        }
        // That is less than one search needs.
        crowd.update(chaseFrameSeconds, {.steps = 40});
        for (std::size_t i = 0; frame >= 150 && frame < 600 && i < guards.size(); ++i) {
            ++counted;
            walking += length(crowd.agent(guards[i])->velocity) > 1.5 ? 1U : 0U;
        }
    }
    EXPECT_GT(walking, counted * 95 / 100);
    for (const AgentId guard : guards) {
        EXPECT_LT(distance(crowd.agent(guard)->position, playerAt(1400)), 9);
    }
}

TEST(Chasers, FitThroughADoorHoweverLargeTheMapIs) {
    const World world =
        build(squareFloor(20000, 10000), withObstacles({rectangle(10, -1, 11, 5), rectangle(10, 6, 11, 20001)}));
    Crowd crowd(world);
    const AgentId guard = crowd.add({{5, 0, 5.5}, {15, 0, 5.5}, {0.4}}, 3).value();
    for (int frame = 0; frame < 150; ++frame) {
        crowd.update(chaseFrameSeconds, {});
    }
    EXPECT_EQ(crowd.agent(guard)->progress, Progress::Arrived);
}

TEST(Chasers, TakeALinkAndThenArriveOnceTheGoalRests) {
    MapContents contents = withObstacles({rectangle(9, -1, 11, 21)});
    contents.links.push_back({"vault", {8, 0, 10}, {12, 0, 10}, {{"distance", 4}}});
    const World world = build(squareFloor(20, 10), contents);
    Crowd crowd(world);
    const AgentId guard = crowd.add({{2, 0, 3}, {18, 0, 3}, {0.3}}, 3).value();
    for (int frame = 0; frame < 400; ++frame) {
        ASSERT_TRUE(crowd.send(guard, {18, 0, 3 + 0.01 * frame}));
        crowd.update(chaseFrameSeconds, {.steps = 1});
    }
    EXPECT_GT(crowd.agent(guard)->position.x, 12);
    for (int frame = 0; frame < 200; ++frame) {
        crowd.update(chaseFrameSeconds, {});
    }
    EXPECT_EQ(crowd.agent(guard)->progress, Progress::Arrived);
    EXPECT_LT(distance(crowd.agent(guard)->position, {18, 0, 6.99}), 1e-6);
}

} // namespace
} // namespace sightline::test
