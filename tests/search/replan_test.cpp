#include "search/verification.hpp"
#include "support/audit.hpp"
#include "support/references.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

Vec3 anywhere(Random& random, bool onLattice) {
    Vec2 point;
    if (onLattice) {
        point = {1.0 * random.below(41), 1.0 * random.below(41)};
    } else {
        point = random.pointIn({{0, 0}, {40, 40}});
    }
    return atHeight(point, 3.0 * random.below(2));
}

/// Moves the goal, mostly by a little, and now and then changes what a region costs.
void stirAtRandom(World& world, Search& search, Vec3& goal, Random& random, bool onLattice) {
    goal = random.chance(0.2) ? anywhere(random, onLattice) : goal + atHeight(random.pointIn({{-1, -1}, {1, 1}}), 0);
    search.moveGoal(goal);
    if (random.chance(0.15)) {
        // Some of these make it the same as other ground.
        const NamedValues costs{{"distance", 0.5 * (1 + random.below(3))}, {"mud", 2.0 * random.below(2)}};
        ASSERT_TRUE(world.setRegionCosts(random.chance(0.5) ? "swamp" : "road", costs));
    }
}

void walkAtRandom(std::uint64_t seed, bool stirs = false) {
    Random random(seed);
    const bool onLattice = random.chance(0.5);
    const bool mixed = random.chance(0.6);
    const Mesh mesh = random.chance(0.6) ? twoFloors() : squareFloor(40, 10);
    MapContents contents = withRegions();
    contents.graph = {random.chance(0.2), 5, {}};
    if (random.chance(0.2)) {
        contents.subGraphs = {{"south", areaOf(rectangle(-1, 26, 41, 41))}};
    }
    World world = build(mesh, contents);
    Query query{anywhere(random, onLattice), anywhere(random, onLattice), {}};
    query.agent = {0.5 * random.below(3), {{"mud", random.between(0, 3)}}, {{"security", 2.0 * random.below(2)}}};
    query.snap = 3.0 * random.below(2);
    query.replanner = Replanner::Incremental;
    if (!random.chance(0.7)) {
        query.replanner = static_cast<Replanner>(random.below(3));
    }
    Search search = begin(world, query);
    for (int round = 0; round < 30 && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
        if (random.chance(0.4)) {
            search.moveStart(anywhere(random, onLattice));
        }
        if (stirs) {
            stirAtRandom(world, search, query.to, random, onLattice);
        }
        for (int edits = stirs && round > 8 && random.chance(0.8) ? 0 : random.below(3); edits > 0; --edits) {
            editAtRandom(world, random, onLattice, mixed);
        }
        if (seed % 3 == 0 && round % 10 == 4) {
            ASSERT_TRUE(world.prepare(query.agent));
        }
        if (random.chance(0.3)) {
            search.advance(static_cast<std::size_t>(random.below(12)));
        } else {
            ASSERT_NE(search.advance(3 * (world.summary().nodes + 1)), Status::Pending);
        }
        ASSERT_EQ(audit(search, mesh), "");
    }
}

class RandomReplans : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomReplans, MatchDijkstraAndARebuiltWorld) {
    for (std::uint64_t seed = 25 * GetParam(); seed < 25 * (GetParam() + 1); ++seed) {
        walkAtRandom(seed);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomReplans, testing::Range<std::uint64_t>(0, 4));

TEST(Replan, MovedGoalsAndChangedCostsMatchDijkstraAndARebuiltWorld) {
    for (std::uint64_t seed = 1000; seed < 1030; ++seed) {
        walkAtRandom(seed, true);
    }
}

TEST(Replan, AGoalThatMovesEveryStepStillLetsTheSearchFinish) {
    std::vector<Polygon> walls;
    walls.reserve(8);
    for (int i = 0; i < 8; ++i) {
        walls.push_back(rectangle(4.0 + 4 * i, i % 2 == 0 ? -1 : 6, 4.7 + 4 * i, i % 2 == 0 ? 34 : 41));
    }
    const World world = build(squareFloor(40, 10), withObstacles(walls));
    Search search = begin(world, trip({1, 0, 20}, {38, 0, 20}, 0.4));
    int frames = 0;
    while (search.advance(2) == Status::Pending && ++frames < 100) {
        search.moveGoal({38, 0, 20 + 0.01 * frames});
    }
    EXPECT_LT(frames, 100);

    const Effort before = search.effort();
    search.moveGoal({37, 0, 25});
    ASSERT_EQ(search.advance(), Status::Found);
    Search fresh = begin(world, trip({1, 0, 20}, {37, 0, 25}, 0.4));
    fresh.advance();
    EXPECT_NEAR(search.route().cost, fresh.route().cost, 1e-9);
    EXPECT_LT(4 * (search.effort().expanded - before.expanded), fresh.effort().expanded);
}

TEST(Replan, ASmallDriftExpandsNothing) {
    const World world = build(squareFloor(40, 10), withObstacles({rectangle(8, 0, 9, 30), rectangle(20, 10, 21, 40)}));
    Search search = begin(world, trip({1, 0, 20}, {39, 0, 20}));
    search.advance();
    const Effort first = search.effort();
    search.moveStart({2, 0, 22});
    EXPECT_EQ(search.advance(), Status::Found);
    EXPECT_EQ(first.expanded, 5U) << "the goal, and the two corners at the end of each wall";
    EXPECT_EQ(search.effort().expanded, first.expanded);
}

TEST(Replan, StepByStepIsTheSameAsAllAtOnce) {
    const World world = build(twoFloors());
    Search whole = begin(world, trip({20, 0, 8}, {20, 3, 8}, 0.5));
    Search sliced = whole;
    std::size_t steps = 1;
    for (; sliced.advance(1) == Status::Pending; ++steps) {
        EXPECT_TRUE(sliced.route().points.empty());
    }
    ASSERT_EQ(whole.advance(), Status::Found);
    EXPECT_EQ(steps, whole.effort().expanded + whole.effort().startEdgesPriced);
    EXPECT_EQ(sliced.route().points, whole.route().points);
}

TEST(Replan, ASearchThatFallsBehindTheLogStartsAgain) {
    World world = build(squareFloor(20, 20));
    Search search = begin(world, trip({2, 0, 10}, {18, 0, 10}));
    search.advance();
    ASSERT_TRUE(world.setObstacle({"crate", areaOf(rectangle(8, 5, 12, 15))}));
    for (int edit = 0; edit < 5000; ++edit) {
        ASSERT_TRUE(world.setObstacle({"far", areaOf(rectangle(30, 30, 31, 31))}));
    }
    search.advance();
    EXPECT_NEAR(search.route().cost, 2 * std::hypot(6, 5) + 4, 1e-9);
}

} // namespace
} // namespace sightline::test
