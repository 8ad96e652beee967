#include "graph/world_state.hpp"
#include "platform/parallel.hpp"
#include "search/planner.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

/// Enough faces and nodes that every stage of a build is shared out: strips of unlike steps meet in T-junctions, and
/// pillars stand in the gaps between patches.
Mesh colonnade() {
    Mesh mesh;
    for (int row = 0; row < 51; ++row) {
        for (int column = 0; column < 51; ++column) {
            const Vec2 low{2.0 * column, 2.0 * row};
            if (row % 2 == 0 || (column + row / 2) % 2 == 0) {
                addPatch(mesh, {low, low + Vec2{2, 2}}, row % 6 == 0 ? 1 : 2);
            }
        }
    }
    return mesh;
}

std::vector<std::array<std::uint32_t, 3>> arcsOf(const World& world) {
    std::vector<std::array<std::uint32_t, 3>> arcs;
    internalsOf(world).graph().nodes().forEach([&](NodeId id, const Node& node) {
        for (const Arc& arc : node.arcs) {
            arcs.push_back({id.index, arc.to.index, arc.edge.index});
        }
        for (const PointArc& arc : node.pointArcs) {
            arcs.push_back({id.index, arc.from.index, arc.edge.index});
        }
    });
    return arcs;
}

TEST(Threads, BuildTheSameGraphAsOne) {
    const World alone = World::build(colonnade(), {}, 1).value();
    ASSERT_GT(alone.summary().nodes, 4096U);
    ASSERT_GT(alone.summary().faces, 4096U);
    EXPECT_TRUE(arcsOf(alone) == arcsOf(World::build(colonnade(), {}, 4).value()));
}

TEST(Threads, SearchesBetweenEditsAgreeWithOneThread) {
    const auto routesOn = [](unsigned threads) {
        Random random(5);
        World world = build(twoFloors(), withRegions());
        std::vector<std::optional<Search>> searches(24);
        std::vector<std::vector<Vec3>> routes(searches.size());
        for (int round = 0; round < 6; ++round) {
            for (int edit = 0; edit < 3; ++edit) {
                editAtRandom(world, random, false, round > 2);
            }
            inParallel(searches.size(), 1, Workers{threads}, [&](std::size_t i) {
                const auto n = static_cast<double>(i);
                if (!searches[i]) {
                    searches[i] = begin(world, {{2, 0, 2 + n}, {38, 3, 38 - n}, {0.04 * n}, 3});
                }
                searches[i]->advance();
                std::ranges::copy(searches[i]->route().points, std::back_inserter(routes[i]));
                routes[i].push_back({static_cast<double>(searches[i]->reason().size()), 0, 0});
            });
        }
        return routes;
    };
    const auto alone = routesOn(1);
    EXPECT_GT(alone.front().size(), 12U);
    EXPECT_TRUE(routesOn(4) == alone);
}

TEST(Threads, SpatialQueriesAgreeWithOneThread) {
    const auto answersOn = [](unsigned threads) {
        Random random(3);
        World world = build(twoFloors(), withRegions());
        for (int edit = 0; edit < 8; ++edit) {
            editAtRandom(world, random, false, true);
        }
        std::vector<std::vector<Vec3>> answers(16);
        inParallel(answers.size(), 1, Workers{threads}, [&](std::size_t i) {
            SpatialQuery query = SpatialQuery::create(world, {.radius = 0.4}).value();
            const Vec3 from = query.nearestPoint({2, 0, 2 + 2 * static_cast<double>(i)}, 9).value();
            std::vector<Vec3>& points = answers[i];
            for (std::uint64_t seed = 0; seed < 4; ++seed) {
                points.push_back(query.randomPoint(from, seed).value());
            }
            points.push_back(points.at(query.bestGoal(from, points).value().index));
            points.push_back(query.moveAlongSurface(from, points.front()).value());
        });
        return answers;
    };
    EXPECT_TRUE(answersOn(4) == answersOn(1));
}

TEST(Threads, PreparingMayOverlapSearchesOfTheSameProfile) {
    const auto routesOn = [](unsigned threads) {
        Random random(2);
        World world = build(twoFloors(), withRegions());
        std::vector<std::vector<Vec3>> routes(12);
        for (int round = 0; round < 3; ++round) {
            for (int edit = 0; edit < 5; ++edit) {
                editAtRandom(world, random, false, true);
            }
            inParallel(routes.size(), 1, Workers{threads}, [&](std::size_t i) {
                const auto n = static_cast<double>(i);
                if (i == 3 && threads > 1) {
                    EXPECT_TRUE(world.prepare({0.4}, 2));
                }
                const Route route = findRoute(world, {{2, 0, 2 + n}, {38, 0, 38 - n}, {0.4}, 3}).route;
                std::ranges::copy(route.points, std::back_inserter(routes[i]));
            });
        }
        return routes;
    };
    const auto alone = routesOn(1);
    EXPECT_GT(alone.front().size(), 6U);
    EXPECT_TRUE(routesOn(4) == alone);
}

TEST(Threads, EachStopsWithinABatchOfBeingCancelled) {
    constexpr std::size_t batch = 8;
    constexpr unsigned threads = 4;
    TaskMonitor monitor;
    std::atomic<std::size_t> doneSince{0};
    const auto work = [&](std::size_t i) {
        doneSince += monitor.isCancelled() ? 1 : 0;
        if (i == 100) {
            monitor.cancel();
        }
        // No thread may run to the end while the one that is to cancel is asleep.
        while (i > 1000 && !monitor.isCancelled()) {
            std::this_thread::yield();
        }
    };
    EXPECT_THROW(inParallel(100'000, batch, Workers{threads, &monitor}, work), TaskMonitor::Cancelled);
    EXPECT_LE(doneSince, threads * batch);
}

TEST(Threads, ABuildStopsWhenItsWatcherCancelsIt) {
    const Mesh mesh = colonnade();
    // The build may win the race to its end, but not every time.
    Result<World> world = build(squareFloor(1, 1));
    for (int attempt = 0; attempt < 50 && world; ++attempt) {
        TaskMonitor monitor;
        const std::jthread watcher([&](const std::stop_token& stop) {
            while (!stop.stop_requested() && monitor.fraction() == 0) {
                std::this_thread::yield();
            }
            monitor.cancel();
        });
        world = WorldState::buildWorld(mesh, {}, {4, &monitor});
    }
    ASSERT_FALSE(world);
    EXPECT_EQ(world.error().message, "the build was cancelled");
}

TEST(Threads, NoTwoSearchesShareASerialNumberButACopyDoes) {
    const World world = build(squareFloor(10, 10));
    const Query query = trip({1, 0, 1}, {9, 0, 9});
    std::vector<std::uint64_t> serials(200);
    inParallel(serials.size() / 2, 1, Workers{4}, [&](std::size_t i) {
        Search search = begin(world, query);
        const Search copy = search;
        EXPECT_EQ(Planner::of(copy).serial(), Planner::of(search).serial());
        EXPECT_TRUE(search.restart(query));
        serials[2 * i] = Planner::of(copy).serial();
        serials[2 * i + 1] = Planner::of(search).serial();
    });
    EXPECT_EQ(std::set(serials.begin(), serials.end()).size(), serials.size());
}

} // namespace
} // namespace sightline::test
