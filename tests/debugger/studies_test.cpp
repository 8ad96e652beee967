#include "analysis/analysis.hpp"
#include "analysis/comparison.hpp"
#include "analysis/experiment_maps.hpp"
#include "analysis/experiments.hpp"
#include "app_support/sessions.hpp"

#include <numeric>

namespace sightline::test {
namespace {

TEST(Experiments, TheMapsHaveThePapersSizes) {
    for (const int blocks : {8, 17, 35}) {
        LoadedMap map = valueOf(yardMap(blocks));
        // Each right-angled corner has two nodes.
        EXPECT_EQ(valueOf(buildWorld(map)).summary().nodes, 2U * static_cast<std::size_t>(4 * blocks + 1));
    }
    LoadedMap continents = valueOf(continentsMap());
    EXPECT_EQ(valueOf(buildWorld(continents)).summary().islands, 3U);
    EXPECT_EQ(4 * continents.file.contents.obstacles.size(), 68U);
}

TEST(Experiments, RepairExpandsLessAndLazinessPricesLess) {
    const std::vector<Chart> charts = valueOf(runReplanningExperiment());
    ASSERT_EQ(charts.size(), 3U);
    const auto total = [&](std::size_t chart, Replanner replanner) {
        const std::vector<double>& values = charts[chart].series[static_cast<std::size_t>(replanner)].values;
        EXPECT_EQ(values.size(), 16U);
        return std::accumulate(values.begin() + 1, values.end(), 0.0);
    };
    EXPECT_LT(total(0, Replanner::Incremental), total(0, Replanner::IncrementalAll));
    EXPECT_LT(total(1, Replanner::Incremental), total(1, Replanner::ScratchLazy) / 5);
    // The paper's baseline prices one of four sub-graphs, and that is still far more than V asks for.
    const Chart::Series& baseline = charts[0].series.at(4);
    EXPECT_EQ(baseline.name, "scratch-sub-graph");
    const double priced = std::accumulate(baseline.values.begin() + 1, baseline.values.end(), 0.0);
    EXPECT_LT(priced, total(0, Replanner::ScratchAll) / 2);
    EXPECT_GT(priced, 2 * total(0, Replanner::ScratchLazy));
    EXPECT_THAT(csvOf(charts), testing::StartsWith("measure,case,series,value\n"));
}

TEST(Charts, NamesStayTextInCsv) {
    EXPECT_THAT(csvOf({{"m", {"=A1, \"x\""}, {{"s", {1.5}}}}}), testing::EndsWith("m,\"'=A1, \"\"x\"\"\",s,1.5\n"));
}

TEST(Findings, TheSweepFlipsWhereAGapCloses) {
    const auto session = openSample("outpost");
    Analysis analysis(*session);
    while (!analysis.sweep({"", 3}).isDone()) {
    }
    std::vector<double> flips;
    for (const SweepSample& sample : analysis.sweep({"", 3}).samples()) {
        if (sample.flips) {
            flips.push_back(sample.value);
        }
    }
    // The postern is 0.8 wide, and the bridge 2.6.
    EXPECT_THAT(flips, testing::IsSupersetOf({testing::DoubleNear(0.425, 0.03), testing::DoubleNear(1.325, 0.03)}));
}

TEST(Findings, TheTightestGapIsBetweenSolidsOfOneFloor) {
    const auto session = openSample("outpost");
    Analysis analysis(*session);
    EXPECT_NEAR(analysis.tightestGap().value().width(), 2.6, 1e-9);
    session->edit("Choose", [](MapFile& map) { chooseAgent(map, "scout"); });
    EXPECT_NEAR(analysis.tightestGap().value().width(), 0.8, 1e-9);
}

TEST(Findings, ARouteThroughAWaypointCostsItsTwoHalves) {
    const auto session = openSample("tiny");
    Analysis analysis(*session);
    const Vec3 via{6, 0, 7};
    analysis.setVia(via);
    EXPECT_NEAR(analysis.detour().expected.cost,
                distance(session->trip().from, via) + distance(via, session->trip().to), 1e-9);
}

TEST(Findings, AFailureNamesWhatIsInTheWay) {
    const auto session = openSample("tiny");
    addBox(*session, "wall", rectangle(3, -1, 4, 9));
    Analysis analysis(*session);
    const Failure* failure = analysis.failure();
    ASSERT_NE(failure, nullptr);
    EXPECT_THAT(failure->cause.reason, testing::HasSubstr("wall"));
}

TEST(Studies, EveryReplannerHasTheSameHeuristic) {
    Warnings warnings;
    const ReplayScript script = valueOf(
        parseReplayScript(R"({"op": "plan", "from": [4, 0, 20], "to": [62, 0, 21], "agent": "soldier"})", warnings));
    const auto session = openSample("outpost");
    const Chart expanded = valueOf(compareReplanners(*session->source(), script.operations)).at(1);
    for (const auto& series : expanded.series) {
        EXPECT_EQ(series.values.at(0), session->debugger().expansionsFromScratch()) << series.name;
    }
}

TEST(Studies, ATimelineWithNoStepsHasNothingToCompare) {
    Warnings warnings;
    const ReplayScript script =
        valueOf(parseReplayScript(R"({"op": "plan", "from": [1, 4], "to": [9, 4], "steps": 0})", warnings));
    EXPECT_THAT(errorOf(compareReplanners(*openSample("tiny")->source(), script.operations)),
                testing::HasSubstr("nothing to compare"));
}

} // namespace
} // namespace sightline::test
