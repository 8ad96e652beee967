#include "support/references.hpp"
#include "support/turned_scenes.hpp"

#include <gtest/gtest.h>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

/// Turned boxes on a square floor, half of which are added after the query is made.
struct BoxField {
    explicit BoxField(std::uint64_t seed)
        : random(seed), radius(seed % 3 == 0 ? 0 : random.between(0.1, 0.9)), world(withFirstBoxes(seed % 4 == 0)),
          query(SpatialQuery::create(world, {.radius = radius}).value()) {
        for (int i = 0; i < 6; ++i) {
            scene.solids.push_back(randomBox(random, scene.size, seed % 4 == 0));
            EXPECT_TRUE(world.setObstacle({"later " + std::to_string(i), areaOf(scene.solids.back())}));
        }
    }

    World withFirstBoxes(bool onLattice) {
        std::generate_n(std::back_inserter(scene.solids), 6, [&] { return randomBox(random, scene.size, onLattice); });
        return build(squareFloor(scene.size, 5), withObstacles(scene.solids));
    }

    [[nodiscard]] double clearanceAlong(Vec3 from, Vec3 to) const { return clearanceOf(scene, std::array{from, to}); }
    Vec3 anyPoint() { return atHeight(random.pointIn({{0, 0}, {scene.size, scene.size}}), 0); }

    Vec3 freePoint() {
        Vec3 point = anyPoint();
        while (clearanceAlong(point, point) <= radius + 1e-3) {
            point = anyPoint();
        }
        return point;
    }

    Random random;
    FlatScene scene{20, {}};
    double radius;
    World world;
    SpatialQuery query;
};

/// A turned and sloped level with locks and ladders, and an agent that fits through its narrowest way or does not.
struct TurnedLevel {
    explicit TurnedLevel(std::uint64_t seed)
        : random(seed), scene(LatticeScene::atRandom(random)), transform(SceneTransform::atRandom(random)),
          radius(scene.step * std::array{0.0, 0.3, 0.6}[seed % 3]),
          world(build(scene.mesh(transform), scene.contents(transform))),
          query(SpatialQuery::create(world, {.radius = radius}).value()) {}

    Vec3 anyPoint() {
        std::array<int, 2> cell{};
        while (!scene.hasFloorAt(cell = {random.below(LatticeScene::cells), random.below(LatticeScene::cells)})) {
        }
        return transform.place(scene.middleOf(cell) + random.pointIn({{-0.15, -0.15}, {0.15, 0.15}}) * scene.step);
    }

    [[nodiscard]] Outcome route(Vec3 from, Vec3 to) const { return findRoute(world, trip(from, to, radius)); }

    Random random;
    LatticeScene scene;
    SceneTransform transform;
    double radius;
    World world;
    SpatialQuery query;
};

TEST(SpatialQueries, WhatConnectsRemembersAgreesWithSeparateSearches) {
    std::array<std::size_t, 2> answers{};
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        TurnedLevel level(seed);
        for (int i = 0; i < 120; ++i) {
            if (i == 80) {
                const Polygon band = level.scene.outlineOf({{5, 0}, {6, LatticeScene::cells}});
                ASSERT_TRUE(level.world.setObstacle({"band", level.transform.place(band)}));
            }
            const Vec3 from = level.anyPoint();
            const Vec3 to = level.anyPoint();
            const bool isFound = level.route(from, to).status == Status::Found;
            ASSERT_EQ(level.query.connects(from, to), isFound) << "seed " << seed << ", pair " << i;
            ++answers.at(isFound ? 1 : 0);
        }
    }
    EXPECT_GT(std::ranges::min(answers), 300U);
}

TEST(SpatialQueries, OverASlopeTheNearestPointIsUphillOfTheOneBelow) {
    Mesh mesh;
    addPatch(mesh, {{0, 0}, {10, 10}}, 2, [](Vec2 point) { return 0.75 * point.x; });
    const World world = build(mesh);
    const Vec3 above{4, 5.5, 5};
    EXPECT_NEAR(distance(SpatialQuery::create(world, {0.4})->nearestPoint(above, 2.2).value(), above), 2, 1e-9);
}

TEST(SpatialQueries, TheDrawnGraphIsClearAndHoldsTheCornersOfRoutes) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        BoxField field(seed);
        const GraphDrawing graph = field.query.graph();
        ASSERT_GT(graph.edges.size(), 0U);
        for (const auto [from, to] : graph.edges) {
            // A squeezed edge is drawn straight, and so passes a little nearer.
            ASSERT_GE(field.clearanceAlong(graph.nodes.at(from), graph.nodes.at(to)), 0.8 * field.radius - 1e-6)
                << seed;
        }
        const Route route = findRoute(field.world, trip(field.freePoint(), field.freePoint(), field.radius)).route;
        for (std::size_t i = 1; route.points.size() > 3 && i + 1 < route.points.size(); ++i) {
            const auto gapTo = [&](Vec3 node) { return distance(node, route.points[i]); };
            EXPECT_LE(gapTo(std::ranges::min(graph.nodes, {}, gapTo)), field.radius + 1e-9) << seed;
        }
    }
}

TEST(SpatialQueries, ARaycastStopsWhereTheDiscFirstTouchesASolid) {
    std::size_t hits = 0;
    for (std::uint64_t seed = 1; seed <= 36; ++seed) {
        BoxField field(seed);
        for (int i = 0; i < 60; ++i) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", ray " << i);
            const Vec3 from = field.freePoint();
            const Vec3 to = atHeight(field.random.pointIn({{-3, -3}, {23, 23}}), 0);
            const Raycast cast = field.query.raycast(from, to).value();
            ASSERT_GE(field.clearanceAlong(from, cast.end), field.radius - 1e-6);
            ASSERT_LT(squaredDistance(Segment{xz(from), xz(to)}, xz(cast.end)), 1e-16);
            if (!cast.contact) {
                ASSERT_EQ(cast.end, to);
                continue;
            }
            ++hits;
            const Contact& contact = *cast.contact;
            ASSERT_NEAR(field.clearanceAlong(cast.end, cast.end), field.radius, 1e-5);
            ASSERT_LT(distance(xz(contact.point) + contact.normal * field.radius, xz(cast.end)), 1e-5);
            ASSERT_LT(dot(contact.normal, xz(to - from)), 0);
            ASSERT_NEAR(contact.distance, distance(from, cast.end), 1e-9);
            const auto& obstacles = field.world.contents().obstacles;
            const auto named = std::ranges::find(obstacles, contact.id, &Obstacle::id);
            ASSERT_EQ(named != obstacles.end(), contact.kind == Contact::Kind::Obstacle);
            ASSERT_TRUE(isNearOutline(named != obstacles.end() ? named->area.outline : rectangle(0, 0, 20, 20),
                                      xz(contact.point), 2e-3));
        }
    }
    EXPECT_GT(hits, 1000U);
}

TEST(SpatialQueries, EveryLegOfARouteIsClearAndARayEndsWhereARouteLeads) {
    std::size_t legs = 0;
    std::size_t locks = 0;
    for (std::uint64_t seed = 1; seed <= 120; ++seed) {
        TurnedLevel level(seed);
        for (int i = 0; i < 15; ++i) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << i);
            const Vec3 from = level.anyPoint();
            const Vec3 to = level.anyPoint();
            const Outcome outcome = level.route(from, to);
            const auto cast = level.query.raycast(from, to);
            ASSERT_EQ(cast.has_value(), outcome.status != Status::StartBlocked);
            ASSERT_EQ(level.query.connects(from, to), outcome.status == Status::Found);
            if (cast) {
                ASSERT_EQ(level.route(from, cast->end).status, Status::Found);
                ASSERT_EQ(level.route(from, level.query.moveAlongSurface(from, to).value()).status, Status::Found);
                locks += cast->contact && cast->contact->kind == Contact::Kind::LockedGround ? 1U : 0U;
            }
            const std::vector<Vec3>& points = outcome.route.points;
            for (std::size_t leg = 1; outcome.route.links.empty() && leg < points.size(); ++leg, ++legs) {
                ASSERT_LT(distance(level.query.raycast(points[leg - 1], points[leg]).value().end, points[leg]), 2e-3)
                    << "leg " << leg;
            }
        }
    }
    EXPECT_GT(legs, 1000U);
    EXPECT_GT(locks, 20U);
}

TEST(SpatialQueries, ARayStaysOnItsOwnFloorAndNamesALockedZone) {
    MapContents contents = withRegions();
    contents.zones.push_back({"stores", "vault", areaOf(rectangle(4, 1, 6, 3))});
    const World world = build(twoFloors(), contents);
    SpatialQuery query = SpatialQuery::create(world, {.radius = 0.2}).value();
    const Contact lock = query.raycast({1, 0, 2}, {9, 0, 2}).value().contact.value();
    EXPECT_EQ(lock.kind, Contact::Kind::LockedGround);
    EXPECT_EQ(lock.id, "stores");
    EXPECT_NEAR(lock.distance, 3, 1e-4) << "regions stop only the centre";
    EXPECT_EQ(lock.normal, (Vec2{-1, 0}));
    EXPECT_LT(distance(query.moveAlongSurface({3, 0, 1.5}, {5, 0, 2.5}).value(), {4, 0, 2.5}), 1e-3);

    const GroundSample ground = query.groundAt({5, 1, 2}).value();
    EXPECT_EQ(std::tie(ground.region, ground.zone, ground.rate), std::tuple("vault", "stores", infinity));
    EXPECT_EQ(query.groundAt({1, 0, 2}).value().rate, 1);
    EXPECT_FALSE(query.groundAt({-1, 0, 2}));

    std::size_t stacked = 0;
    for (int i = 0; i < 1600; ++i) {
        const Vec2 point{i % 40 + 0.5, std::floor(i / 40.0) + 0.5};
        const std::vector<double> floors = world.floorHeights(point);
        for (std::size_t floor = 0; floors.size() == 2 && floor < 2; ++floor, ++stacked) {
            const auto cast = query.raycast(atHeight(point, floors[floor]), atHeight(point + Vec2{0.1, 0.1}, 1.5));
            EXPECT_NEAR(cast.value().end.y, floors[floor], 0.1);
        }
    }
    EXPECT_GT(stacked, 10U);
}

TEST(SpatialQueries, SlidingNeverEntersASolidEvenWithPositionsKeptAsFloats) {
    for (std::uint64_t seed = 1; seed <= 18; ++seed) {
        BoxField field(seed);
        Vec3 here = field.freePoint();
        Vec2 step;
        for (int frame = 0; frame < 600; ++frame) {
            step = frame % 60 == 0 ? rotated({0.3, 0}, field.random.between(0, 2 * pi)) : step;
            const auto next = field.query.moveAlongSurface(here, here + atHeight(step, 0));
            ASSERT_TRUE(next) << "seed " << seed << ", frame " << frame;
            ASSERT_GE(field.clearanceAlong(*next, *next), field.radius - 1e-6)
                << "seed " << seed << ", frame " << frame;
            ASSERT_LE(distance(here, *next), 0.301);
            here = {static_cast<float>(next->x), 0, static_cast<float>(next->z)};
        }
    }
}

TEST(SpatialQueries, SlidingKeepsThePartOfAStepThatRunsAlongTheWall) {
    for (const double radius : {0.0, 0.5}) {
        const SceneTransform turned{.angle = 0.7, .tilt = {0.2, 0.1}};
        LatticeScene room;
        room.floors = {{{{0, 0}, {10, 10}}, ""}};
        const World world = build(room.mesh(turned));
        SpatialQuery query = SpatialQuery::create(world, {.radius = radius}).value();
        Vec3 here = turned.place(Vec2{2, 1});
        for (int step = 0; step < 10; ++step) {
            here = query.moveAlongSurface(here, turned.place(turned.drawnAt(here) + Vec2{0.5, -1})).value();
        }
        EXPECT_LT(distance(here, turned.place(Vec2{7, radius})), 1e-3) << radius;
        here = query.moveAlongSurface(here, turned.place(Vec2{14, -3})).value();
        EXPECT_LT(distance(here, turned.place(Vec2{10 - radius, radius})), 1e-3) << "the corner, at " << radius;
    }
}

TEST(SpatialQueries, TheNearestWallAndTheNearestPointAreTheNearest) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        BoxField field(seed);
        std::vector<Vec3> free;
        std::generate_n(std::back_inserter(free), 1500, [&] { return field.freePoint(); });
        for (std::size_t i = 0; i < 40; ++i) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", point " << i);
            const double clearance = field.clearanceAlong(free[i], free[i]);
            ASSERT_NEAR(field.query.nearestWall(free[i], SpatialQuery::anyDistance).value().distance, clearance, 2e-3);
            ASSERT_FALSE(field.query.nearestWall(free[i], clearance - 2e-3));

            const Vec3 point = atHeight(field.random.pointIn({{-2, -2}, {22, 22}}), field.random.between(-1, 1));
            const Vec3 nearest = field.query.nearestPoint(point, SpatialQuery::anyDistance).value();
            ASSERT_GE(field.clearanceAlong(nearest, nearest), field.radius - 2e-3);
            const auto gapTo = [&](Vec3 other) { return distance(other, point); };
            ASSERT_LE(gapTo(nearest), gapTo(std::ranges::min(free, {}, gapTo)));
            ASSERT_FALSE(field.query.nearestPoint(point, gapTo(nearest) - 2e-3));
        }
    }
}

TEST(SpatialQueries, TheBestGoalIsTheCheapestOfSeparateSearches) {
    std::size_t found = 0;
    for (std::uint64_t seed = 1; seed <= 120; ++seed) {
        TurnedLevel level(seed);
        for (int i = 0; i < 4; ++i) {
            const Vec3 from = level.anyPoint();
            std::vector<Vec3> goals;
            std::vector<double> costs;
            for (int count = level.random.below(6); count > 0; --count) {
                const Outcome outcome = level.route(from, goals.emplace_back(level.anyPoint()));
                costs.push_back(outcome.status == Status::Found ? outcome.route.graphCost : infinity);
            }
            const double least = costs.empty() ? infinity : std::ranges::min(costs);
            const auto best = level.query.bestGoal(from, goals);
            ASSERT_EQ(best.has_value(), least < infinity) << "seed " << seed << ", start " << i;
            if (best) {
                ++found;
                ASSERT_NEAR(costs.at(best->index), least, 1e-6 * least) << "seed " << seed << ", start " << i;
                ASSERT_NEAR(best->cost, least, 1e-6 * least) << "seed " << seed << ", start " << i;
            }
        }
    }
    EXPECT_GT(found, 100U);
}

TEST(SpatialQueries, RandomPointsCanBeReachedAndRepeat) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        TurnedLevel level(seed);
        const Vec3 from = level.anyPoint();
        for (std::uint64_t draw = 0; draw < 8; ++draw) {
            const double within = draw % 2 == 0 ? 3 * level.scene.step : SpatialQuery::anyDistance;
            const auto point = level.query.randomPoint(from, draw, within);
            ASSERT_EQ(level.route(from, point.value_or(from)).status, point ? Status::Found : Status::StartBlocked)
                << "seed " << seed << ", draw " << draw;
            ASSERT_LE(distance(from, point.value_or(from)), within + 0.01);
            ASSERT_EQ(SpatialQuery::create(level.world, {.radius = level.radius})->randomPoint(from, draw, within),
                      point);
        }
    }
}

TEST(SpatialQueries, RandomPointsSpreadEvenlyOverWhatCanBeReached) {
    const World world = build(squareFloor(20, 10), withObstacles({rectangle(10, -1, 11, 21), rectangle(-1, 9, 8, 11)}));
    SpatialQuery query = SpatialQuery::create(world, {}).value();
    std::array<int, 2> halves{};
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        const Vec3 point = query.randomPoint({1, 0, 1}, seed).value();
        ASSERT_LE(point.x, 10);
        ++halves[point.z > 10 ? 1 : 0];
    }
    EXPECT_NEAR(halves[0], 1000, 80);
}

TEST(SpatialQueries, NumbersThatMakeNoSenseGiveNothing) {
    const World world = build(squareFloor(20, 10));
    EXPECT_FALSE(SpatialQuery::create(world, {.radius = -1}));
    SpatialQuery query = SpatialQuery::create(world, {.radius = 0.5}).value();
    const Vec3 fine{5, 0, 5};
    for (const double bad : {std::nan(""), infinity, -infinity}) {
        const Vec3 lost{bad, 0, 5};
        EXPECT_FALSE(query.groundAt(lost) || query.nearestPoint(lost, 5) || query.nearestWall(lost, 5) ||
                     query.raycast(lost, fine) || query.raycast(fine, lost) || query.moveAlongSurface(fine, lost) ||
                     query.connects(fine, lost) || query.connects(fine, fine, bad) || query.randomPoint(lost, 1) ||
                     query.bestGoal(fine, std::array{lost}) || query.bestGoal(lost, std::array{fine}))
            << bad;
    }
    EXPECT_FALSE(query.nearestPoint(fine, std::nan("")) || query.randomPoint(fine, 1, -1));
    EXPECT_NEAR(query.raycast(fine, {1e300, 0, 5}).value().end.x, 19.5, 1e-6);
}

} // namespace
} // namespace sightline::test
