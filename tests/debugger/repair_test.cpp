#include "app_support/command.hpp"
#include "debugger/recording.hpp"
#include "support/temporary_folder.hpp"
#include "tools/scene.hpp"

namespace sightline::test {
namespace {

/// Follows CLOSED through a search's public events alone. That is enough while no edit renumbers the nodes.
struct ClosedSet final : SearchObserver {
    void onEvent(const SearchEvent& event) override {
        if (event.kind == SearchEvent::Kind::Settled) {
            closed.insert(event.node);
            expanded.insert(event.node);
        }
    }

    std::set<NodeNumber> closed;
    std::set<NodeNumber> expanded;
};

TEST(Repairs, AMoveKeepsWhatThePublicEventsSayWasClosed) {
    const auto session = openSample("outpost");
    session->edit("Textbook", [](MapFile& map) { map.contents.graph.textbook = true; });
    finishRebuild(*session);
    for (const Replanner replanner : {Replanner::Incremental, Replanner::ScratchLazy}) {
        session->planAgain(replanner);
        Search search = valueOf(Search::begin(session->world(), session->debugger().replan()->query));
        ClosedSet events;
        search.advance(Search::toTheEnd, &events);
        const std::set<NodeNumber> before = events.closed;
        events.expanded.clear();
        moveAgent(*session, session->trip().from + Vec3{2, 0, 9});
        search.moveStart(session->trip().from);
        search.advance(Search::toTheEnd, &events);
        const auto redone = static_cast<std::size_t>(
            std::ranges::count_if(before, [&](NodeNumber node) { return events.expanded.contains(node); }));
        const Replan& replan = *session->debugger().replan();
        ASSERT_GT(before.size(), 20U);
        EXPECT_EQ(replan.repair->reuseAt(replan.stepCount()),
                  (Reuse{replanner == Replanner::Incremental ? before.size() : 0, redone}));
        EXPECT_EQ(replan.repair->addedAt(replan.stepCount()), events.expanded.size() - redone);
        session->undo();
    }
}

TEST(Repairs, TheEditorAndTheCommandLineCountAlikeAfterAnyEdit) {
    std::size_t redone = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const TemporaryFolder folder;
        Random random(seed);
        const auto session = openSample(seed % 3 == 0 ? "outpost" : "tiny");
        // Without landmarks, the two take the very same steps.
        session->edit("Textbook", [](MapFile& map) { map.contents.graph.textbook = true; });
        finishRebuild(*session);
        for (int i = 0; i < 8; ++i) {
            editAtRandom(*session, random);
        }
        const Timeline& timeline = session->debugger().timeline();
        expectDone(saveRecording(timeline, folder / "a.jsonl"));
        const Command replay({"replay", folder / "a.recorded.sightline.json", folder / "a.jsonl", "--json"});
        ASSERT_EQ(replay.status, 0) << replay.err;
        std::map<std::size_t, Json> byLine;
        for (const Json& result : replay.objects()) {
            byLine[result["line"]] = result;
        }
        const auto opened = valueOf(openSessionFile(folder / "a.jsonl"));
        for (std::size_t index = 1; index < timeline.size(); ++index) {
            const Replan& replan = *timeline.at(index);
            const std::size_t line = opened->player()->log().find(index)->line;
            // The command line reports on each operation of a batch.
            if (line == opened->player()->log().find(index - 1)->line + 1) {
                const Reuse shown = replan.repair ? replan.repair->reuseAt(replan.stepCount()) : Reuse{};
                EXPECT_EQ(byLine[line]["kept"], shown.kept) << seed << ": " << replan.cause;
                EXPECT_EQ(byLine[line]["redone"], shown.redone) << seed << ": " << replan.cause;
                redone += shown.redone;
            }
        }
    }
    EXPECT_GT(redone, 0U);
}

TEST(Repairs, AnEditShowsInTheEdgesTheHistoryAndTheTally) {
    Workspace workspace(openSample("outpost"));
    Session& session = workspace.session();
    const Route old = session.debugger().replan()->route;
    const Vec3 spot = lerp(old.points.back(), old.points[old.points.size() - 2], 0.5);
    addBox(session, "wagon", rectangle(spot.x - 1, spot.z - 1, spot.x + 1, spot.z + 1));
    Debugger& debugger = session.debugger();
    const SearchRepair& repair = *debugger.replan()->repair;
    EXPECT_TRUE(std::ranges::any_of(repair.changedEdges(), [&](const SearchRepair::ChangedEdge& edge) {
        return edge.isLost && edge.to == old.points.back();
    }));

    debugger.seek({1, 0});
    const NodeNumber stale = debugger.snapshot().nameAt(*std::ranges::find(
        debugger.rowsOf(0), Ink::Stale, [&](NodeSlot slot) { return debugger.snapshot().inkOf(slot); }));
    const HistoryEntry last = debugger.timeline().historyOf(stale, {1, 0}, 1).at(0);
    EXPECT_EQ(last.cursor, (Cursor{1, 0}));
    EXPECT_THAT(last.text, testing::StartsWith("rhs rises from"));

    workspace.layers() = Layers::usualFor(WorkspaceKind::Debug);
    const Scene scene = updateScene(workspace);
    EXPECT_EQ(scene.oldRoute->points, old.points);
    const std::size_t fromScratch = scene.repair.value().fromScratch;
    session.planAgain(Replanner::Incremental);
    EXPECT_EQ(fromScratch, debugger.replan()->effortUpTo(debugger.replan()->stepCount()).expanded);
    EXPECT_FALSE(updateScene(workspace).repair);
}

} // namespace
} // namespace sightline::test
