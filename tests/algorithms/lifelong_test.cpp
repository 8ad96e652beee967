// LPA* and D* Lite, through edits and moves.
#include "app_support/sessions.hpp"
#include "debugger/recording.hpp"
#include "document/grid_edits.hpp"
#include "document/samples.hpp"
#include "random_grid.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

/// Puts a box or a zone on a cell, or takes it off again, in the world and in the plain table.
void toggleCell(RandomGrid& grid, std::span<const double> bare, Random& random) {
    const auto index = static_cast<std::size_t>(random.below(static_cast<int>(bare.size())));
    const std::string id = std::to_string(index);
    const Area area = areaOf(grid.lattice.outlineOf(grid.lattice.cellOf(index)));
    World& world = grid.world.value();
    double& rate = grid.rates[index];
    if (rate != bare[index]) {
        expectDone(rate == infinity ? world.removeObstacle(id) : world.removeZone(id));
        rate = bare[index];
    } else if (rate == 1) {
        rate = std::array{infinity, infinity, 3.0, 0.5}[static_cast<std::size_t>(random.below(4))];
        expectDone(rate == infinity ? world.setObstacle({id, area})
                                    : world.setZone({id, RandomGrid::regionOf(rate), area}));
    }
}

class Lifelong : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Grid, Lifelong, testing::Values("lpa", "dstar-lite"));

TEST_P(Lifelong, GivesTheBestCostAfterEveryEditAndMoveEvenIfItWasInterrupted) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        RandomGrid grid(random, seed % 2 == 0);
        const std::vector<double> bare = grid.rates;
        const GridOptions options = RandomGrid::anyOptions(random);
        std::size_t start = 0;
        std::size_t goal = 60;
        const auto search = grid.search(GetParam(), options, start, goal);
        for (int round = 0; round < 40; ++round) {
            toggleCell(grid, bare, random);
            if (random.chance(0.3)) {
                search->moveStart(grid.middleOf(start = static_cast<std::size_t>(random.below(81))));
            }
            if (random.chance(0.15)) {
                expectDone(search->moveGoal(grid.middleOf(goal = static_cast<std::size_t>(random.below(81)))));
            }
            if (random.chance(0.3)) {
                search->advance(static_cast<std::size_t>(random.below(8)));
                continue;
            }
            const double best = grid.costsFrom(start, grid.moves(options))[goal];
            ASSERT_EQ(search->advance(Search::toTheEnd) == Status::Found, best < infinity) << seed << ' ' << round;
            ASSERT_NEAR(search->route().cost, best < infinity ? best : 0, 1e-7) << seed << ' ' << round;
            ASSERT_EQ(search->findBrokenInvariant(), std::nullopt);
            found += best < infinity ? 1 : 0;
        }
    }
    EXPECT_GT(found, 200U);
}

TEST_P(Lifelong, RepairsAfterAWallIsPaintedAndSoDoesItsRecording) {
    const auto session = valueOf(openSession(valueOf(blankGrid()), std::nullopt));
    session->edit("Choose", [](MapFile& map) { map.trip->search = {findAlgorithm(SearchSpace::Grid, GetParam())}; });
    session->edit("Paint", [](MapFile& map) { paintCell(map, {2, 0}, {true, ""}); });
    finishRebuild(*session);
    EXPECT_EQ(session->debugger().replan()->stepCount(), 0U);
    session->edit("Paint", [](MapFile& map) {
        for (int row = 3; row < 7; ++row) {
            paintCell(map, {14, row}, {true, ""});
        }
    });
    finishRebuild(*session);
    const TemporaryFolder folder;
    expectDone(saveRecording(session->debugger().timeline(), folder / "a.jsonl"));
    const auto recorded = valueOf(openSessionFile(folder / "a.jsonl"));
    for (Debugger* debugger : {&session->debugger(), &recorded->debugger()}) {
        const Replan& replan = *debugger->replan();
        ASSERT_FALSE(replan.isNewPlan);
        EXPECT_GT(replan.repair->reuseAt(replan.stepCount()).kept, 0U);
        EXPECT_EQ(replan.stepCount(), session->debugger().replan()->stepCount());
        EXPECT_EQ(errorOf(debugger->verify()), "no error");
    }
}

TEST(DStarLite, ExpandsNothingAsTheAgentFollowsItsRouteButLpaStartsAgain) {
    Random random(3);
    const RandomGrid grid(random, true);
    for (const std::string name : {"dstar-lite", "lpa"}) {
        const std::vector<double> costs = grid.costsFrom(0, grid.moves({}));
        const auto farthest =
            std::ranges::max_element(costs, {}, [](double cost) { return cost < infinity ? cost : 0; });
        const auto search = grid.search(name, {}, 0, static_cast<std::size_t>(farthest - costs.begin()));
        const Trace first = search->record(Search::toTheEnd);
        search->moveStart(first.route.points.at(2));
        const Trace second = search->record(Search::toTheEnd);
        EXPECT_EQ(second.effortUpTo(second.stepCount()).expanded == 0, name == "dstar-lite");
        EXPECT_EQ(second.first->figures().at("km") > 0, name == "dstar-lite");
    }
}

} // namespace
} // namespace sightline::test
