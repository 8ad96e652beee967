#include "agents/crowd_state.hpp"
#include "support/references.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

constexpr double frameSeconds = 0.05;

bool isAnyoneTravelling(const CrowdState& crowd) {
    return std::ranges::any_of(crowd.members(),
                               [](const CrowdMember& member) { return member.progress() == Progress::Travelling; });
}

void addMember(CrowdState& crowd, Vec3 from, Vec3 to, double radius) {
    ASSERT_TRUE(crowd.add({from, to, {radius, {}, {}}, 6}, 3));
}

TEST(Crowds, FiveHundredArriveOrSayWhyWhileObstaclesDrop) {
    Random random(7);
    FlatScene scene{80, {}};
    for (int i = 0; i < 25; ++i) {
        scene.solids.push_back(randomBox(random, scene.size, i % 2 == 0));
    }
    World world = build(squareFloor(scene.size, 20), withObstacles(scene.solids));
    CrowdState crowd(world);
    const Box floor{{1, 1}, {79, 79}};
    for (int i = 0; i < 500; ++i) {
        addMember(crowd, atHeight(random.pointIn(floor), 0), atHeight(random.pointIn(floor), 0),
                  i % 10 == 0 ? 0.8 : 0.3);
    }
    for (int frame = 0; frame < 4000 && (frame < 400 || isAnyoneTravelling(crowd)); ++frame) {
        if (frame < 400 && frame % 20 == 19) {
            scene.solids.push_back(randomBox(random, scene.size, false));
            ASSERT_TRUE(world.setObstacle({"dropped " + std::to_string(frame), areaOf(scene.solids.back())}));
        }
        crowd.update(frameSeconds, {3000});
        if (frame % 5 != 4) {
            continue;
        }
        for (const CrowdMember& member : crowd.members()) {
            if (member.progress() != Progress::Failed) {
                ASSERT_GE(clearanceOf(scene, std::array{member.position(), member.position()}), member.radius() - 1e-5)
                    << "frame " << frame << ", member " << &member - crowd.members().data();
            }
        }
    }
    int arrived = 0;
    for (const CrowdMember& member : crowd.members()) {
        ASSERT_NE(member.progress(), Progress::Travelling);
        if (member.progress() == Progress::Arrived) {
            ++arrived;
            EXPECT_LE(distance(member.position(), member.query().to), 2 * member.query().snap);
        } else {
            Search search = begin(world, member.query());
            EXPECT_NE(search.advance(), Status::Found);
            EXPECT_FALSE(search.reason().empty());
        }
    }
    EXPECT_GT(arrived, 450);
}

TEST(Crowds, NoMemberIsMovedThroughAWall) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random(seed);
        World world = build(squareFloor(20, 10), withObstacles({rectangle(10, -1, 10.05, 21)}));
        CrowdState crowd(world);
        for (int i = 0; i < 30; ++i) {
            addMember(crowd, {random.between(9, 9.6), 0, random.between(6, 14)}, {9.6, 0, 10}, 0.4);
        }
        for (int frame = 0; frame < 60; ++frame) {
            if (frame == 10) {
                // Those beneath it are nearer to free ground beyond the wall than on their own side.
                ASSERT_TRUE(world.setObstacle({"crate", areaOf(rectangle(7, 7, 9.9, 13))}));
            }
            crowd.update(frameSeconds, {3000});
            for (const CrowdMember& member : crowd.members()) {
                ASSERT_LT(member.position().x, 10) << "seed " << seed << ", frame " << frame;
            }
        }
    }
}

TEST(Crowds, TwoThatMeetHeadOnPassEachOther) {
    const World world = build(squareFloor(20, 10));
    CrowdState crowd(world);
    addMember(crowd, {2, 0, 10}, {18, 0, 10}, 0.5);
    addMember(crowd, {18, 0, 10}, {2, 0, 10}, 0.5);
    double nearest = infinity;
    for (int frame = 0; frame < 400 && isAnyoneTravelling(crowd); ++frame) {
        crowd.update(frameSeconds, {100});
        nearest = std::min(nearest, distance(crowd.members()[0].position(), crowd.members()[1].position()));
    }
    EXPECT_FALSE(isAnyoneTravelling(crowd));
    EXPECT_GT(nearest, 0.9);
}

TEST(Crowds, ASmallBudgetStarvesNobodyAndTheRestKeepMoving) {
    Random random(3);
    std::vector<Polygon> boxes;
    boxes.reserve(30);
    for (int i = 0; i < 30; ++i) {
        boxes.push_back(randomBox(random, 60, false));
    }
    World world = build(squareFloor(60, 20), withObstacles(boxes));
    CrowdState crowd(world);
    for (int i = 0; i < 20; ++i) {
        addMember(crowd, {1, 0, 1.0 + 3 * i}, {59, 0, 59.0 - 3 * i}, 0.3);
    }
    EXPECT_GT(crowd.update(frameSeconds, {20}).waiting, 15U);
    for (int frame = 0; frame < 100; ++frame) {
        EXPECT_LT(crowd.update(0, {50}).work, 120U);
    }
    ASSERT_TRUE(std::ranges::none_of(crowd.members(), &CrowdMember::isWaiting));

    ASSERT_TRUE(world.setObstacle({"late", areaOf(rectangle(40, 20, 42, 40))}));
    const Vec3 before = crowd.members().back().position();
    EXPECT_GT(crowd.update(frameSeconds, {0}).waiting, 0U);
    EXPECT_NE(crowd.members().back().position(), before);
    EXPECT_EQ(crowd.update(0, {.time = {}}).work, 0U);
}

TEST(Crowds, AnObstacleThatComesOrGoesConcernsOnlyThoseWhoseRoutesItCouldChange) {
    World world = build(squareFloor(100, 20));
    CrowdState crowd(world);
    for (const double z : {10, 50, 90}) {
        addMember(crowd, {5, 0, z}, {95, 0, z}, 0.5);
    }
    crowd.update(frameSeconds, {});
    ASSERT_TRUE(world.setObstacle({"crate", areaOf(rectangle(40, 50.4, 42, 55))}));
    EXPECT_EQ(crowd.update(0, {0}).waiting, 1U);
    EXPECT_TRUE(crowd.members()[1].isWaiting());
    crowd.update(0, {});
    ASSERT_TRUE(world.removeObstacle("crate"));
    EXPECT_EQ(crowd.update(0, {0}).waiting, 1U);
    crowd.update(0, {});
    EXPECT_NEAR(crowd.members()[1].distanceLeft(), 95 - crowd.members()[1].position().x, 1e-9);
}

TEST(Crowds, AGameAddsRedirectsAndRemovesAgentsById) {
    const World world = build(squareFloor(30, 10), withObstacles({rectangle(20, -1, 21, 31)}));
    Crowd crowd(world);
    const AgentId leaver = crowd.add(trip({2, 0, 2}, {15, 0, 2}, 0.3), 3).value();
    const AgentId guard = crowd.add(trip({2, 0, 10}, {15, 0, 10}, 0.3), 3).value();
    const auto run = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            crowd.update(frameSeconds, {50});
        }
        return crowd.agent(guard).value();
    };
    EXPECT_NEAR(run(10).velocity.x, 3, 1e-6);
    ASSERT_TRUE(crowd.remove(leaver));
    EXPECT_EQ(crowd.agent(leaver).error().message, "the crowd has no agent 1");
    EXPECT_FALSE(crowd.send(guard, {infinity, 0, 0}));

    ASSERT_TRUE(crowd.send(guard, {25, 0, 10}));
    EXPECT_EQ(run(10).progress, Progress::Failed);
    EXPECT_NE(crowd.reason(guard).value().find("box0"), std::string::npos);
    for (const Vec3 goal : {Vec3{5, 0, 20}, {9, 0, 3}}) {
        ASSERT_TRUE(crowd.send(guard, goal));
        EXPECT_EQ(run(200).progress, Progress::Arrived);
        EXPECT_EQ(crowd.agent(guard)->position, goal);
    }
}

TEST(Crowds, AMemberTakesALinkAndWaitsForOneThatIsOff) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {10, 10}}, 5);
    addPatch(mesh, {{20, 0}, {30, 10}}, 5, [](Vec2) { return 4; });
    MapContents contents;
    contents.links = {{"lift", {9, 0, 5}, {21, 4, 5}, {{"distance", 5}}, {}, {}, false, false}};
    World world = build(mesh, contents);
    CrowdState crowd(world);
    addMember(crowd, {1, 0, 1}, {29, 4, 9}, 0.4);
    crowd.update(frameSeconds, {100});
    EXPECT_EQ(crowd.members()[0].progress(), Progress::Failed);

    contents.links[0].enabled = true;
    ASSERT_TRUE(world.setLink(contents.links[0]));
    for (int frame = 0; frame < 400; ++frame) {
        crowd.update(frameSeconds, {100});
    }
    EXPECT_EQ(crowd.members()[0].progress(), Progress::Arrived);
    EXPECT_EQ(crowd.members()[0].position(), (Vec3{29, 4, 9}));
}

TEST(Crowds, AnAgentStandsWhereverItsSearchPlacesIt) {
    World world = build(squareFloor(20, 10));
    CrowdState crowd(world);
    const auto walk = [&] {
        for (int frame = 0; frame < 400; ++frame) {
            crowd.update(frameSeconds, {});
        }
    };
    ASSERT_TRUE(crowd.add({{0.2, 5, 3}, {18, 0, 3}, {0.5}, 1}, 3));
    ASSERT_TRUE(crowd.add({{10, 0, 15}, {18, 0, 15}, {0.5}, 3}, 3));
    // The second is buried, and the one place that it could step out to is covered.
    ASSERT_TRUE(world.setObstacle({"lid", areaOf(rectangle(11.5, 11, 15, 19))}));
    ASSERT_TRUE(world.setObstacle({"heap", areaOf(rectangle(6, 11, 11.5, 19))}));
    walk();
    EXPECT_EQ(crowd.members()[0].progress(), Progress::Arrived);
    EXPECT_EQ(crowd.members()[1].progress(), Progress::Failed);
    ASSERT_TRUE(world.removeObstacle("lid"));
    walk();
    EXPECT_EQ(crowd.members()[1].progress(), Progress::Arrived);
}

} // namespace
} // namespace sightline::test
