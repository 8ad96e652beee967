// What the debugger relies on in every algorithm. A new one is tested here as soon as it is in the registry.

#include "app_support/command.hpp"
#include "app_support/sessions.hpp"
#include "debugger/recording.hpp"
#include "document/grid_edits.hpp"
#include "document/samples.hpp"
#include "support/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace sightline::test {
namespace {

std::vector<const Algorithm*> allAlgorithms() {
    std::vector<const Algorithm*> all = algorithmsFor(SearchSpace::Graph);
    std::ranges::copy(algorithmsFor(SearchSpace::Grid), std::back_inserter(all));
    return all;
}

/// A grid with scattered walls and mud, searched by this algorithm.
std::unique_ptr<Session> scatteredGrid(const Algorithm* algorithm, std::uint64_t seed) {
    Random random(seed);
    auto session = valueOf(openSession(valueOf(blankGrid()), std::nullopt));
    session->edit("Scatter", [&](MapFile& map) {
        ensureRegion(map, "mud");
        for (int i = 0; i < 40; ++i) {
            const bool isWall = random.chance(0.7);
            paintCell(map, {8 + random.below(12), random.below(10)}, {isWall, isWall ? "" : "mud"});
        }
        map.trip->search = {algorithm};
    });
    finishRebuild(*session);
    return session;
}

void expectSoundStep(const Debugger& debugger) {
    const AlgorithmInfo& info = debugger.replan()->algorithm().info();
    const Explanation explanation = debugger.replan()->explain(debugger.cursor().step);
    EXPECT_THAT(explanation.sentence, testing::EndsWith("."));
    EXPECT_THAT(explanation.lines, testing::Each(testing::Lt(info.pseudoCode.size())));
    for (const TraceEvent& event : debugger.shownEvents()) {
        EXPECT_THAT(info.eventKinds, testing::Contains(event.kind));
    }
    ASSERT_EQ(debugger.snapshot().rows().size(), info.tables.size());
    for (std::size_t table = 0; table < info.tables.size(); ++table) {
        for (const NodeSlot slot : debugger.rowsOf(table)) {
            ASSERT_TRUE(debugger.snapshot().inkOf(slot));
            ASSERT_NE(info.tables[table].columns.front().textOf(debugger.snapshot(), slot), "");
        }
    }
}

TEST(EveryAlgorithm, ExplainsEachStepAndTakesANodeOfLowestPriority) {
    for (const Algorithm* algorithm : allAlgorithms()) {
        SCOPED_TRACE(algorithm->info().name);
        const auto session = scatteredGrid(algorithm, 1);
        Debugger& debugger = session->debugger();
        const Cursor end = debugger.cursor();
        ASSERT_EQ(debugger.replan()->choice.algorithm, algorithm);
        ASSERT_GT(end.step, 4U);
        for (std::size_t step = 0; step < end.step; step += 3) {
            debugger.seek({end.replan, step});
            expectSoundStep(debugger);
            const Snapshot& snapshot = debugger.snapshot();
            const double taken = snapshot.priorityOf(debugger.replan()->eventsOf(step + 1).front().node).value();
            for (NodeSlot slot = 0; slot < snapshot.nodeCount(); ++slot) {
                ASSERT_GE(snapshot.priorityOf(slot).value_or(infinity), taken - 1e-6) << "step " << step;
            }
        }
    }
}

TEST(EveryAlgorithm, ResumesFromAnyStepToTheSameResultAndPassesItsOwnCheck) {
    for (const Algorithm* algorithm : allAlgorithms()) {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            SCOPED_TRACE(std::string(algorithm->info().name) + ", seed " + std::to_string(seed));
            const auto session = scatteredGrid(algorithm, seed);
            addBox(*session, "box", rectangle(21, 2, 22, 8));
            Debugger& debugger = session->debugger();
            const Replan& replan = *debugger.replan();
            EXPECT_EQ(replan.isNewPlan, !algorithm->info().repairs);
            if (!algorithm->mayMissBest({}, session->source()->lattice.value())) {
                EXPECT_EQ(errorOf(debugger.verify()), "no error");
            }
            Searcher& searcher = debugger.searcherAt(replan.stepCount() / 2);
            EXPECT_EQ(searcher.advance(Search::toTheEnd), replan.status);
            EXPECT_EQ(searcher.route().points, replan.route.points);
        }
    }
}

TEST(EveryAlgorithm, IsKeptByMapFilesAndRecordings) {
    for (const Algorithm* algorithm : allAlgorithms()) {
        const TemporaryFolder folder;
        const auto session = scatteredGrid(algorithm, 2);
        expectDone(session->document().save(folder / "a.sightline.json"));
        expectDone(saveRecording(session->debugger().timeline(), folder / "a.jsonl"));
        for (const char* file : {"a.sightline.json", "a.jsonl"}) {
            const auto opened = valueOf(openSessionFile(folder / file));
            EXPECT_EQ(opened->debugger().replan()->choice.algorithm, algorithm) << file;
            EXPECT_EQ(opened->debugger().replan()->stepCount(), session->debugger().replan()->stepCount()) << file;
        }
    }
}

TEST(Dijkstra, ClosesEveryCellThatIsNearerThanTheGoalAndTakesNoHeuristic) {
    TemporaryFolder folder;
    const std::string map =
        folder.write("open.map", "type octile\nheight 5\nwidth 5\nmap\n.....\n.....\n.....\n.....\n.....\n");
    std::vector<std::string> arguments{"path",    map,           "--from",   "0.5,0.5", "--to",
                                       "4.5,4.5", "--json",      "--search", "grid",    "--neighbours",
                                       "4",       "--algorithm", "dijkstra"};
    const Json found = Command(arguments).objects().at(0);
    EXPECT_EQ(found.at("cost"), 8);
    EXPECT_EQ(found.at("expanded"), 25);
    arguments.insert(arguments.end(), {"--heuristic", "manhattan"});
    EXPECT_THAT(Command(arguments).err, testing::HasSubstr("Dijkstra, which has no heuristic"));
}

} // namespace
} // namespace sightline::test
