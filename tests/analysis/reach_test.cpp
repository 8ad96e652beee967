#include "analysis/heat_map.hpp"
#include "analysis/reach.hpp"
#include "app_support/sessions.hpp"
#include "support/references.hpp"
#include "support/turned_scenes.hpp"

namespace sightline::test {
namespace {

std::shared_ptr<const Reach> reachOf(const World& world, const Query& query) {
    return ReachFinder().find(world, query, Deadline::never());
}

bool isInReach(const World& world, const Reach& reach, Vec3 point) {
    const auto component = reach.space->componentAt(SurfaceView(world).project(point));
    return component && reach.isReached[*component];
}

TEST(Reaches, TheFreeSpaceIsWhereADiscClearsEverySolid) {
    for (std::uint64_t seed = 1; seed <= 15; ++seed) {
        Random random(seed);
        FlatScene scene{20, {}};
        std::generate_n(std::back_inserter(scene.solids), 12, [&] { return randomBox(random, 20, seed % 3 == 0); });
        const World world = build(squareFloor(20, 5), withObstacles(scene.solids));
        const double radius = random.between(0.1, 1.2);
        const auto space = FreeSpaceFinder().find(world, {.radius = radius}, Deadline::never());
        for (int i = 0; i < 400; ++i) {
            const Vec3 point = atHeight(random.pointIn({{0, 0}, {20, 20}}), 0);
            const double clearance = clearanceOf(scene, std::array{point, point});
            // Arcs are drawn as tangents, which lie a little outside them.
            if (clearance < radius || clearance > 1.01 * radius) {
                ASSERT_EQ(space->componentAt(SurfaceView(world).project(point)).has_value(), clearance > radius)
                    << "seed " << seed << ", clearance " << clearance << ", radius " << radius;
            }
        }
    }
}

TEST(Reaches, HoldWhatTheSearchGetsToOnTurnedAndSlopedLevelsWithLocksAndLadders) {
    std::array<std::size_t, 2> outcomes{};
    for (std::uint64_t seed = 1; seed <= 80; ++seed) {
        Random random(seed);
        const LatticeScene scene = LatticeScene::atRandom(random);
        const SceneTransform transform = SceneTransform::atRandom(random);
        const World world = build(scene.mesh(transform), scene.contents(transform));
        const auto anyCell = [&] {
            std::array<int, 2> cell{};
            while (!scene.hasFloorAt(cell = {random.below(LatticeScene::cells), random.below(LatticeScene::cells)})) {
            }
            return transform.place(scene.middleOf(cell));
        };
        Query query = trip(anyCell(), {}, scene.step * std::array{0.0, 0.3, 0.6}[seed % 3]);
        const auto reach = reachOf(world, query);
        for (int i = 0; i < 25 && reach->hasStart; ++i) {
            query.to = anyCell();
            const bool isFound = findRoute(world, query).status == Status::Found;
            ASSERT_EQ(isInReach(world, *reach, query.to), isFound) << "seed " << seed << ", trip " << i;
            ++outcomes[isFound ? 1 : 0];
        }
    }
    EXPECT_GT(outcomes[0], 200U);
    EXPECT_GT(outcomes[1], 200U);
}

TEST(Reaches, TheFreeSpaceIsWhereTheSearchCanStandOnRampsOverOtherFloors) {
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        Random random(seed);
        World world = seed % 3 == 0 ? copyToTry(openSample("outpost")->world())
                                    : build(seed % 3 == 1 ? twoFloors() : spiral(3), withRegions());
        for (int edit = 0; edit < 10 && seed % 3 == 1; ++edit) {
            editAtRandom(world, random, false, false);
        }
        const double radius = random.between(0.2, 1.2);
        const auto space = FreeSpaceFinder().find(world, {.radius = radius}, Deadline::never());
        const SurfaceView surface(world);
        for (int i = 0; i < 1500; ++i) {
            // Every face is as likely, so that the small ones of the ramps get their share.
            const FaceId face{static_cast<std::uint32_t>(random.below(static_cast<int>(surface.faceCount())))};
            const auto [a, b, c] = surface.triangle(face);
            const SurfacePoint place{face, lerp(lerp(a, b, random.between(0, 1)), c, random.between(0, 1))};
            const auto stands = [&](double wide) {
                return findRoute(world, trip(surface.position(place), surface.position(place), wide)).status ==
                       Status::Found;
            };
            const bool isFree = space->componentAt(place).has_value();
            ASSERT_EQ(isFree, stands(isFree ? radius : 1.01 * radius))
                << "seed " << seed << " at " << place.point.x << ", " << surface.height(place) << ", " << place.point.z;
        }
    }
}

TEST(Reaches, AfterEditsAreThoseOfAFreshStart) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Random random(seed);
        World world = build(twoFloors(), withRegions());
        ReachFinder kept;
        Query query = trip({1, 0, 1}, {}, 0.4);
        query.snap = 5;
        for (int edit = 0; edit < 12; ++edit) {
            editAtRandom(world, random, seed % 2 == 0, true);
            const auto followed = kept.find(world, query, Deadline::never());
            const auto fresh = reachOf(world, query);
            ASSERT_NEAR(followed->area(), fresh->area(), 1e-6) << "seed " << seed << ", edit " << edit;
            ASSERT_NEAR(followed->cutOffArea(), fresh->cutOffArea(), 1e-6) << "seed " << seed << ", edit " << edit;
        }
    }
}

TEST(Reaches, TwoAgentsShareWhatBothReach) {
    const World world = build(squareFloor(10, 5), withObstacles({rectangle(4, -1, 6, 9)}));
    const auto narrow = reachOf(world, trip({2, 0, 5}, {}, 0));
    const auto wide = reachOf(world, trip({2, 0, 5}, {}, 1));
    EXPECT_NEAR(narrow->area(), 82, 1e-6);
    EXPECT_NEAR(wide->area(), 16, 1e-3);
    EXPECT_NEAR(wide->cutOffArea(), 16, 1e-3);
    EXPECT_NEAR(SharedReach::of(*narrow, *wide).area, 16, 1e-3);
}

TEST(HeatMaps, CoverTheFreeSpaceAndAgreeWithFreshSearches) {
    const auto session = openSample("outpost");
    const World& world = session->world();
    Query query = session->debugger().replan()->query;
    const auto reach = reachOf(world, query);
    HeatMap heat(world, query, reach->space);
    heat.work(Deadline::never());
    ASSERT_TRUE(heat.isDone());

    double area = 0;
    std::size_t count = 0;
    double wrongArea = 0;
    double triedArea = 0;
    heat.forEachPatch([&](const HeatMap::Patch& patch) {
        const auto& [a, b, c] = patch.outline;
        const double own = std::abs(cross(b - a, c - a)) / 2;
        area += own;
        if (count++ % 7 == 0) {
            query.from = SurfaceView(world).position({patch.face, (a + b + c) * (1.0 / 3)});
            const double drawn = (patch.costs[0] + patch.costs[1] + patch.costs[2]) / 3;
            triedArea += own;
            wrongArea +=
                std::abs(drawn - findRoute(world, query).route.graphCost) > 0.02 * heat.highestCost() ? own : 0;
        }
    });
    EXPECT_NEAR(area, reach->area(), 1e-3 * area);
    EXPECT_GT(triedArea, area / 20);
    EXPECT_LT(wrongArea, triedArea / 100);
}

} // namespace
} // namespace sightline::test
