#include "random_grid.hpp"

#include <gmock/gmock.h>

namespace sightline::test {
namespace {

/// Infinite if a step of the route is no move.
double costAlong(const RandomGrid& grid, const Neighbours& moves, const Route& route) {
    double cost = 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const auto& onward = moves[grid.indexAt(route.points[i - 1])];
        const auto move =
            std::ranges::find(onward, grid.indexAt(route.points[i]), [](const auto& each) { return each.first; });
        cost += move != onward.end() ? move->second : infinity;
    }
    return cost;
}

std::unique_ptr<Searcher> finishedAStar(const World& world, const Lattice& lattice, const GridOptions& options,
                                        Vec3 from, Vec3 to) {
    auto searcher =
        beginSearch({algorithmsFor(SearchSpace::Grid).front(), options}, {&world, &lattice}, {from, to}).value();
    searcher->advance(Search::toTheEnd);
    return searcher;
}

class MovingSearches : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Grid, MovingSearches,
                         testing::Values("bfs", "dijkstra", "greedy", "astar", "jps", "lpa", "dstar-lite"));

TEST_P(MovingSearches, FindARouteOfMovesThatIsTheBestUnlessTheySayThatItMayNotBe) {
    const Algorithm& algorithm = *findAlgorithm(SearchSpace::Grid, GetParam());
    int worseRoutes = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const RandomGrid grid(random, seed % 2 == 0);
        const GridOptions options = RandomGrid::anyOptions(random);
        const Neighbours moves = grid.moves(options);
        const std::vector<double> best = grid.costsFrom(0, moves);
        for (std::size_t goal = 0; goal < best.size(); goal += 7) {
            const auto search = grid.search(GetParam(), options, 0, goal);
            while (search->advance(3) == Status::Pending) {
            }
            ASSERT_EQ(search->advance(0) == Status::Found, best[goal] < infinity) << seed;
            const Route route = search->route();
            ASSERT_NEAR(route.cost, costAlong(grid, moves, route), 1e-7) << seed;
            const bool isWorse = route.cost > best[goal] + 1e-7;
            ASSERT_TRUE(!isWorse || algorithm.mayMissBest(options, grid.lattice)) << seed;
            worseRoutes += isWorse ? 1 : 0;
        }
    }
    EXPECT_EQ(worseRoutes > 0, algorithm.mayMissBest({.weight = 6}, Lattice{}));
}

TEST(BreadthFirst, TakesTheFewestMovesAndSaysWhereThatIsNotTheCheapest) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const RandomGrid grid(random, seed % 2 == 0);
        const GridOptions options = RandomGrid::anyOptions(random);
        Neighbours moves = grid.moves(options);
        std::ranges::for_each(moves,
                              [](auto& onward) { std::ranges::for_each(onward, [](auto& move) { move.second = 1; }); });
        const std::vector<double> fewest = grid.costsFrom(0, moves);
        for (std::size_t goal = 1; goal < fewest.size(); goal += 7) {
            const auto search = grid.search("bfs", options, 0, goal);
            if (search->advance(Search::toTheEnd) == Status::Found) {
                ASSERT_EQ(search->route().points.size() - 1, fewest[goal]) << seed;
            }
            ASSERT_EQ(search->warnings().empty(), seed % 2 == 1 && !options.hasDiagonals) << seed;
        }
    }
}

TEST(Greedy, ClosesWhatAPlainListByDistanceToTheGoalWould) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const RandomGrid grid(random, false);
        const std::size_t goal = grid.rates.size() - 1;
        const auto toGoal = [&](std::size_t cell) { return 17 - grid.middleOf(cell).x - grid.middleOf(cell).z; };
        std::vector<std::size_t> open{0};
        std::set<std::size_t> seen{0};
        const Trace trace = grid.search("greedy", {false, false, Heuristic::Manhattan, 1, TieBreak::Oldest}, 0, goal)
                                ->record(Search::toTheEnd);
        for (std::size_t step = 1; step <= trace.stepCount(); ++step) {
            const std::size_t nearest = *std::ranges::min_element(open, {}, toGoal);
            ASSERT_EQ(grid.indexAt(trace.first->positionAt(trace.eventsOf(step).front().node)), nearest) << seed;
            std::erase(open, nearest);
            const auto [column, row] = grid.lattice.cellOf(nearest);
            for (const Cell next : {Cell{column, row - 1}, {column - 1, row}, {column, row + 1}, {column + 1, row}}) {
                if (grid.rateAt(next.column, next.row) < infinity && seen.insert(grid.lattice.indexOf(next)).second) {
                    open.push_back(grid.lattice.indexOf(next));
                }
            }
        }
    }
}

TEST(JumpPoints, AreOptimalWithFewerExpansionsAndSayWhereTheyCannotJump) {
    std::size_t jumping = 0;
    std::size_t stepping = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const RandomGrid grid(random, false, 16);
        const auto start = static_cast<std::size_t>(random.below(256));
        const std::vector<double> best = grid.costsFrom(start, grid.moves({}));
        for (std::size_t goal = 0; goal < best.size(); goal += 5) {
            const auto search = grid.search("jps", {.ties = static_cast<TieBreak>(seed % 3)}, start, goal);
            const auto plain = grid.search("astar", {}, start, goal);
            ASSERT_EQ(search->advance(Search::toTheEnd), plain->advance(Search::toTheEnd)) << seed;
            ASSERT_NEAR(search->route().cost, best[goal] < infinity ? best[goal] : 0, 1e-7) << seed;
            ASSERT_THAT(search->warnings(), testing::IsEmpty());
            jumping += search->effort().expanded;
            stepping += plain->effort().expanded;
        }
    }
    EXPECT_LT(jumping, 3 * stepping / 4);
    Random random(1);
    EXPECT_THAT(RandomGrid(random, true).search("jps", {}, 0, 1)->warnings().at(0),
                testing::HasSubstr("costs the same"));
    RandomGrid even(random, false);
    EXPECT_THAT(even.search("jps", {false}, 0, 1)->warnings().at(0), testing::HasSubstr("8 neighbours"));
    ASSERT_TRUE(even.world.value().setObstacle({"fence", areaOf(rectangle(3.9, 0, 4.1, 9))}));
    EXPECT_THAT(even.search("jps", {}, 0, 1)->warnings().at(0), testing::HasSubstr("whole cells"));
}

/// By many samples along each leg. It is infinite if one falls in a wall.
double sampledCost(const RandomGrid& grid, const Route& route) {
    constexpr int samples = 4000;
    double cost = 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 point = lerp(route.points[i - 1], route.points[i], (sample + 0.371) / samples);
            cost += grid.rates[grid.indexAt(point)] * distance(route.points[i - 1], route.points[i]) / samples;
        }
    }
    return cost;
}

TEST(ThetaStar, PaysForTheGroundUnderItsLinesAndIsNeverDearerThanTheBestMoves) {
    int cheaperRoutes = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const RandomGrid grid(random, seed % 2 == 0);
        const GridOptions options = RandomGrid::anyOptions(random);
        const std::vector<double> best = grid.costsFrom(0, grid.moves(options));
        for (std::size_t goal = 1; goal < best.size(); goal += 7) {
            const auto search = grid.search("theta", options, 0, goal);
            ASSERT_EQ(search->advance(Search::toTheEnd) == Status::Found, best[goal] < infinity) << seed;
            const Route route = search->route();
            ASSERT_LE(route.cost, best[goal] + 1e-6) << seed;
            ASSERT_NEAR(route.cost, sampledCost(grid, route), 0.03) << seed;
            cheaperRoutes += best[goal] < infinity && route.cost < best[goal] - 0.01 ? 1 : 0;
        }
    }
    EXPECT_GT(cheaperRoutes, 50);
}

TEST(GraphAStar, FindsTheShortestRouteAmongTurnedBoxesAndWhatTheIncrementalSearchFinds) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        FlatScene scene{40, {}};
        std::generate_n(std::back_inserter(scene.solids), 8, [&] { return randomBox(random, 40, false); });
        const MapContents contents = withObstacles(scene.solids);
        const World world = build(seed % 3 == 2 ? rollingHills(seed) : squareFloor(40, 10), contents);
        const Box floor{{2, 2}, {38, 38}};
        const Query query =
            trip(atHeight(random.pointIn(floor), 0), atHeight(random.pointIn(floor), 0), seed % 3 == 0 ? 0 : 0.45);
        const auto search = beginSearch({findAlgorithm(SearchSpace::Graph, "astar")}, {&world}, query).value();
        const Outcome usual = findRoute(world, query);
        ASSERT_EQ(search->advance(Search::toTheEnd), usual.status) << seed;
        ASSERT_NEAR(search->route().graphCost, usual.route.graphCost, 1e-5) << seed;
        ASSERT_EQ(search->reason().empty(), usual.status == Status::Found) << seed;
        if (usual.status == Status::Found && query.agent.radius == 0) {
            ASSERT_NEAR(search->route().cost, shortestLength(scene, xz(query.from), xz(query.to), 0), 1e-6) << seed;
        }
    }
}

TEST(GridSearches, TheNewestOfEqualCellsRunsStraightOn) {
    const World world = build(squareFloor(10, 10));
    const Lattice lattice = Lattice::squares(10, 10);
    for (const auto& [ties, closed] :
         {std::pair{TieBreak::Newest, 19U}, {TieBreak::LowestH, 19U}, {TieBreak::Oldest, 100U}}) {
        const GridOptions options{false, false, Heuristic::Manhattan, 1, ties};
        EXPECT_EQ(finishedAStar(world, lattice, options, {0.5, 0, 0.5}, {9.5, 0, 9.5})->effort().expanded, closed);
    }
}

TEST(GridSearches, AnObstacleThinnerThanACellStillBlocks) {
    const World world = build(squareFloor(4, 4), withObstacles({rectangle(1.9, -1, 2.1, 3)}));
    const Lattice lattice = Lattice::squares(4, 4);
    EXPECT_EQ(finishedAStar(world, lattice, {false}, {1.5, 0, 0.5}, {2.5, 0, 0.5})->route().cost, 7);
}

TEST(GridSearches, ACutCornerDoesNotPassThroughAThinObstacle) {
    const World world = build(squareFloor(2, 2), withObstacles({rectangle(1, 0, 2, 1), rectangle(0.9, 0.5, 1.1, 3)}));
    const Lattice lattice = Lattice::squares(2, 2);
    EXPECT_EQ(finishedAStar(world, lattice, {true, true}, {0.5, 0, 0.5}, {1.5, 0, 1.5})->advance(0), Status::NoPath);
}

TEST(GridSearches, ALinkThatTheyCannotTakeDoesNotLowerH) {
    MapContents contents;
    contents.links.push_back({"portal", {0.5, 0, 0.5}, {9.5, 0, 9.5}, {{"distance", 0.1}}});
    const World world = build(squareFloor(10, 10), contents);
    const Lattice lattice = Lattice::squares(10, 10);
    const Trace trace = finishedAStar(world, lattice, {}, {0.5, 0, 0.5}, {7.5, 0, 0.5})->record(Search::toTheEnd);
    EXPECT_EQ(trace.first->figuresOf(0).at("H"), 7);
    EXPECT_EQ(trace.stepCount(), 8U);
}

} // namespace
} // namespace sightline::test
