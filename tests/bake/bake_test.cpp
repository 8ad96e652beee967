#include "bake/audit.hpp"
#include "bake/islands.hpp"
#include "geometry/number_text.hpp"
#include "inspect/surface_view.hpp"
#include "levels.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::uint64_t placings = 8;

/// The agent is nearly as wide as a cell, so the least flaw in a seam or a corner would stop it.
void expectSameWaysAsTheCells(const BoxLevel& boxes, const BakedLevel& baked, const Body& body, Random& random) {
    constexpr double radius = 0.23;
    const std::vector<BoxLevel::Spot> spots = boxes.spotsFor(body);
    const auto isOnSurface = [&](const BoxLevel::Spot& spot) {
        const Outcome stay = baked.walk(spot.position, spot.position, radius, body);
        return stay.status == Status::Found && distance(stay.route.points[0], baked.placed(spot.position)) < 0.1;
    };
    for (const BoxLevel::Spot& spot : spots) {
        // A top that is buried is in the same place as no other floor, unless that is within a step of it.
        if (spot.island || spot.headroom < -0.2 || spot.headroom > 0.2) {
            ASSERT_EQ(isOnSurface(spot), spot.island.has_value()) << toText(spot.position);
        }
    }
    for (int count = 0; count < 30; ++count) {
        const auto anySpot = [&] {
            return spots[static_cast<std::size_t>(random.below(static_cast<int>(spots.size())))];
        };
        const BoxLevel::Spot from = anySpot();
        const BoxLevel::Spot to = anySpot();
        if (!from.island || !to.island) {
            continue;
        }
        SCOPED_TRACE(toText(from.position) + " to " + toText(to.position));
        const Outcome outcome = baked.walk(from.position, to.position, radius, body);
        ASSERT_EQ(outcome.status == Status::Found, from.island == to.island);
        if (from.island == to.island) {
            ASSERT_EQ(baked.walk(from.position, to.position, 0, body).status, Status::Found) << "as a point";
        }
        const RouteFaults faults = auditOnLevel(baked.level, outcome.route, body.height.value_or(0));
        ASSERT_FALSE(faults.throughGeometry);
        ASSERT_LT(faults.offTheGround, 0.1);
    }
}

// A ledge overhangs the side of the stairs a little, and is too low for all but the first tread.
TEST(Bake, NoFaceAtTheSideOfStairsPassesUnderATread) {
    constexpr double step = 1.0 / 6;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Mesh level;
        addSheet(level, {{-3, -3}, {0, 3}}, 0);
        for (int i = 1; i <= 5; ++i) {
            addBlock(level, {{-3, -3}, {0, step - i * step}}, (i - 1) * step, i * step);
        }
        addBlock(level, {{0, -3}, {1, 3}}, -1, 2 + step);
        addBlock(level, {{-0.008, -3}, {1, 3}}, 2 + step, 5);
        level = Placing(seed)(level);
        const Mesh surface = valueOf(bake(level, {})).mesh;
        for (const MeshFace& face : surface.faces) {
            Route side;
            for (const std::uint32_t vertex : face.vertices) {
                side.points.push_back(surface.vertices[vertex]);
            }
            side.points.push_back(side.points.front());
            ASSERT_FALSE(auditOnLevel(level, side, 2).throughGeometry) << "seed " << seed;
        }
    }
}

TEST(Bake, JoinsExactlyTheFloorsThatABodyCanWalkBetween) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        const BoxLevel boxes(seed);
        const BakeSettings settings{1.72, 0.37};
        const BakedLevel baked(boxes.mesh(), seed, settings);
        EXPECT_THAT(baked.baked.report.flaws, IsEmpty());
        Random random(seed);
        expectSameWaysAsTheCells(boxes, baked, settings.body(), random);
    }
}

TEST(Bake, OneSurfaceGivesEachBodyItsOwnWays) {
    const std::vector<Body> bodies{{1.72, 0.37, 45}, {0.67, 0.22, 45}, {1.12, 0.07, 45}, {2.32, 0.52, 45}};
    for (std::uint64_t seed = 100; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        const BoxLevel boxes(seed);
        const BakedLevel baked(boxes.mesh(), seed, {1.72, 0.37}, bodies);
        EXPECT_THAT(baked.baked.report.flaws, IsEmpty());
        Random random(seed);
        for (const Body& body : bodies) {
            SCOPED_TRACE(body.height.value_or(0));
            expectSameWaysAsTheCells(boxes, baked, body, random);
        }
    }
}

TEST(Bake, KitTilesWithGapsAreOneFloorAndAreCrossedStraight) {
    for (std::uint64_t seed = 0; seed < 3 * placings; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh level;
        addSheet(level, {{0, 0}, {8, 8}}, -0.25);
        const double most = std::array{0.001, 0.02, 0.05}[seed % 3];
        for (int x = 0; x < 8; x += 2) {
            for (int z = 0; z < 8; z += 2) {
                const Vec2 low{1.0 * x, 1.0 * z};
                const Box jitter{{}, {most, most}};
                addBlock(level, {low + random.pointIn(jitter), low + Vec2{2, 2} - random.pointIn(jitter)}, -0.25,
                         random.between(0, most / 2));
            }
        }
        const BakedLevel baked(level, seed);
        EXPECT_THAT(baked.baked.report.flaws, IsEmpty());
        // The agent passes over three crossings of gaps, and is too wide to go round them.
        const Outcome outcome = baked.walk({1.2, 0, 1.2}, {6.8, 0, 6.8}, 1.05);
        EXPECT_NEAR(lengthInPlan(outcome), 5.6 * std::sqrt(2), 0.05);
        EXPECT_LT(outcome.route.length, 5.6 * std::sqrt(2) + 0.15);
    }
}

/// Adds a turned box somewhere on a floor of 20 by 20, and returns its outline.
Polygon addAnyBox(Mesh& level, Random& random, double height) {
    const Vec2 size = random.pointIn({{0.05, 0.05}, {2, 2}});
    const Vec2 corner = random.pointIn({{3, 3}, {17, 17}});
    const double angle = random.between(0, 2 * pi);
    const std::size_t first = level.vertices.size();
    addBlock(level, {{}, size}, random.chance(0.5) ? 0 : -0.1, height);
    for (Vec3& vertex : std::span(level.vertices).subspan(first)) {
        vertex = atHeight(corner + rotated(xz(vertex), angle), vertex.y);
    }
    Polygon outline;
    std::ranges::transform(std::span(level.vertices).subspan(first, 4), std::back_inserter(outline), xz);
    return outline;
}

TEST(Bake, LowSlabsThatOverlapAtAnyAngleLeaveNoWallAmongThem) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh level;
        addSheet(level, {{0, 0}, {20, 20}}, 0);
        std::vector<Polygon> solids{rectangle(0, 0, 20, 20)};
        for (int count = 0; count < 40; ++count) {
            solids.push_back(addAnyBox(level, random, 3));
            addAnyBox(level, random, random.between(0.01, 0.18));
        }
        const BakedSurface baked = valueOf(bake(level, BakeSettings::forAPerson()));
        EXPECT_THAT(baked.report.flaws, IsEmpty());
        const World world = build(baked.mesh);
        const SurfaceView surface(world);
        for (const VertexId vertex : IdRange<VertexId>{surface.vertices().size()}) {
            const auto isBeside = [&](const Polygon& solid) {
                return isNearOutline(solid, xz(surface.vertex(vertex)), 0.25);
            };
            ASSERT_TRUE(!surface.isOnWall(vertex) || std::ranges::any_of(solids, isBeside))
                << toText(surface.vertex(vertex));
        }
    }
}

TEST(Bake, AWideGapOrAWallInAGapIsNotBridged) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        for (const double gap : {0.08, 0.2}) {
            Mesh level;
            addSheet(level, {{0, 0}, {5, 6}}, 0);
            addSheet(level, {{5 + gap, 0}, {10, 6}}, 0);
            addPolygon(level, {{5.04, 0, -1}, {5.04, 3, -1}, {5.04, 3, 4}, {5.04, 0, 4}});
            const double length = lengthInPlan(BakedLevel(level, seed).walk({2, 0, 0.5}, {8.08, 0, 0.5}, 0));
            EXPECT_THAT(length, testing::DoubleNear(gap < 0.1 ? 2 * std::hypot(3.04, 3.5) : infinity, 0.1)) << seed;
        }
    }
}

TEST(Bake, LimitsAreNotRoundedAgainstTheUser) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        const auto passes = [&](double width, double headroom, double step) {
            Mesh level;
            addSheet(level, {{0, 0}, {10, 6}}, 0);
            addBlock(level, {{5, 0}, {5.25, 2}}, 0, 4);
            addBlock(level, {{5, 2 + width}, {5.25, 6}}, 0, 4);
            addBlock(level, {{5, 2}, {5.25, 2 + width}}, headroom, 4);
            addBlock(level, {{7, 0}, {10, 6}}, 0, step);
            return BakedLevel(level, seed).walk({1, 0, 1}, {9, step, 5}, 0.4).status == Status::Found;
        };
        EXPECT_TRUE(passes(0.83, 2, 0.4)) << seed;
        EXPECT_FALSE(passes(0.799, 2, 0.4)) << seed;
        EXPECT_FALSE(passes(0.83, 1.995, 0.4)) << seed;
        EXPECT_FALSE(passes(0.83, 2, 0.405)) << seed;
    }
}

TEST(Bake, ABevelIsAStepButALongBankIsNot) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        for (const double degrees : {45.0, 50.0, 70.0, 84.0}) {
            for (const double rise : {0.35, 1.5}) {
                const double top = 4 + rise / std::tan(degrees * pi / 180);
                Mesh level;
                addSheet(level, {{0, 0}, {4, 4}}, 0);
                addPolygon(level, {{4, 0, 0}, {4, 0, 4}, {top, rise, 4}, {top, rise, 0}});
                addSheet(level, {{top, 0}, {10, 4}}, rise);
                EXPECT_THAT(lengthInPlan(BakedLevel(level, seed).walk({1.7, 0, 2}, {8, rise, 2}, 1.5)),
                            testing::DoubleNear(rise < 1 || degrees == 45 ? 6.3 : infinity, 0.01))
                    << seed << ", " << degrees << ", " << rise;
            }
        }
    }
}

TEST(Bake, TheStraightSideOfSomeStairsHasNoCorners) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        Mesh level;
        for (int step = 0; step < 10; ++step) {
            addBlock(level, {{0.3 * step, 0}, {0.3 * step + 0.3, 2}}, -1, 0.18 * step);
        }
        EXPECT_EQ(BakedLevel(level, seed).world.summary().nodes, 0U) << seed;
    }
}

TEST(Bake, ASkirtingBoardIsNoStepEvenFromItsEnd) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        Mesh level;
        addSheet(level, {{0, 0}, {10, 10}}, 0);
        addBlock(level, {{5, 0}, {10, 10}}, 0, 0.7);
        addBlock(level, {{4.92, 3}, {5, 7}}, 0, 0.35);
        EXPECT_EQ(BakedLevel(level, seed).walk({2, 0, 5}, {8, 0.7, 5}, 0).status, Status::NoPath) << seed;
    }
}

TEST(Bake, TheSideOfARampIsAStepOnlyWhereItIsLow) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        Mesh level;
        addSheet(level, {{0, 0}, {12, 8}}, 0);
        addPolygon(level, {{2, 0, 4}, {2, 0, 8}, {12, 1, 8}, {12, 1, 4}});
        addPolygon(level, {{2, 0, 4}, {12, 1, 4}, {12, 0, 4}});
        // The side is 0.4 high at x = 6. Welding the ramp's foot may lower it by what is flush, and so move that by
        // 0.2.
        EXPECT_NEAR(lengthInPlan(BakedLevel(level, seed).walk({10, 0, 1}, {10, 0.8, 7}, 0)), 10, 0.33) << seed;
    }
}

TEST(Bake, AMaterialOnOrJustAboveAFloorSetsItsRegion) {
    for (std::uint64_t seed = 0; seed < placings; ++seed) {
        for (const double lift : {0.0, 0.003, 0.022, 0.06}) {
            Mesh level{.regionNames = {"stone", "mud"}};
            addSheet(level, {{0, 0}, {20, 6}}, 0, 0);
            addSheet(level, {{8, 0}, {12, 6}}, lift, 1);
            const BakedLevel baked(level, seed, {}, {}, {.regions = {{"mud", {{{"distance", 3}}}}}});
            EXPECT_NEAR(baked.walk({2, 0, 3}, {18, 0, 3}, 0.4).route.cost, 24, 0.05 + 6 * lift) << seed << ", " << lift;
        }
    }
}

TEST(Bake, RoomsAndStoreysAreNotTakenForSolids) {
    Mesh level;
    addBlock(level, {{0, 0}, {6, 6}}, 0, 3);
    std::ranges::for_each(level.faces, [](MeshFace& face) { std::ranges::reverse(face.vertices); });
    addSheet(level, {{0, 0}, {6, 6}}, 4);
    addSheet(level, {{0, 0}, {6, 6}}, 8);
    addBlock(level, {{1, 1}, {3, 3}}, 8, 12);
    const World world = build(valueOf(bake(level, {})).mesh);
    EXPECT_THAT(world.floorHeights({2, 2.1}), testing::ElementsAre(0, 4, 12));
}

TEST(Bake, GivesTheSameSurfaceOnAnyNumberOfThreads) {
    Mesh level = rollingHills(1);
    std::ranges::for_each(level.faces, [](MeshFace& face) { std::ranges::reverse(face.vertices); });
    addBlock(level, {{40, 40}, {50, 45}}, -20, 20);
    const Mesh alone = valueOf(bake(level, {}, {}, {1})).mesh;
    const Mesh shared = valueOf(bake(level, {}, {}, {3})).mesh;
    EXPECT_EQ(alone.vertices, shared.vertices);
    EXPECT_TRUE(std::ranges::equal(alone.faces, shared.faces, {}, &MeshFace::vertices, &MeshFace::vertices));
}

TEST(Bake, ItsAuditFindsASurfaceThatIsUntrue) {
    const Scenery scenery(hallWithTable(), 45);
    const Limits limits(BakeSettings::forAPerson(), {});
    Mesh untrue;
    addPolygon(untrue, {{3, 0, 1}, {3, 0, 3}, {6, 0, 2}});
    addPolygon(untrue, {{7, 0.5, 1}, {7, 0.5, 3}, {9, 0.5, 2}});
    BakeFlaws flaws;
    const Workers workers;
    Audit audit(scenery, limits, workers, flaws);
    audit.checkFloors(findFloors(scenery, limits, workers), untrue);
    audit.checkFaces(untrue);
    EXPECT_THAT(flaws[BakeFlaw::MissingFloor], testing::Not(IsEmpty()));
    ASSERT_EQ(flaws[BakeFlaw::Obstructed].size(), 1U);
    EXPECT_NEAR(flaws[BakeFlaw::Obstructed][0].x, 4.5, 0.51);
    ASSERT_EQ(flaws[BakeFlaw::OffTheGround].size(), 1U);
    EXPECT_NEAR(flaws[BakeFlaw::OffTheGround][0].y, 0.5, 1e-9);
}

TEST(Bake, WarnsOfFloorsThatFaceDownAndRefusesTheAbsurd) {
    Mesh level;
    addSheet(level, {{0, 0}, {20, 10}}, 0);
    std::ranges::reverse(level.faces[0].vertices);
    const BakedSurface baked = valueOf(bake(level, {}));
    EXPECT_NEAR(build(baked.mesh).summary().area, 200, 1e-9);
    EXPECT_THAT(baked.warnings, testing::ElementsAre(HasSubstr("face downwards")));
    EXPECT_THAT(errorOf(bake(level, {0, 0})), HasSubstr("headroom"));
    EXPECT_THAT(errorOf(bake(level, {}, std::array{Body{.maxSlope = 90}})), HasSubstr("max_slope"));
    level.vertices[0].x = 1e6;
    EXPECT_THAT(errorOf(bake(level, {})), HasSubstr("check the scale"));
}

} // namespace
} // namespace sightline::test
