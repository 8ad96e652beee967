#include "app_support/mouse.hpp"
#include "debugger/recording.hpp"
#include "document/grid_edits.hpp"
#include "document/samples.hpp"
#include "support/temporary_folder.hpp"
#include "tools/side_by_side.hpp"

namespace sightline::test {
namespace {

TEST(GridDebugging, TheOpenListLeadsWithTheNextCellAndTheClosedListEndsWithTheLast) {
    for (const TieBreak ties : {TieBreak::Newest, TieBreak::Oldest, TieBreak::LowestH}) {
        const auto session = valueOf(openSession(valueOf(blankGrid()), std::nullopt));
        session->edit("Paint", [&](MapFile& map) {
            map.trip->search.grid.ties = ties;
            for (int row = 1; row < 9; ++row) {
                paintCell(map, {14, row}, {row > 2, row > 2 ? "" : "mud"});
            }
        });
        finishRebuild(*session);
        Debugger& debugger = session->debugger();
        EXPECT_EQ(errorOf(debugger.verify()), "no error");
        for (std::size_t step = 0; step < debugger.replan()->stepCount(); ++step) {
            debugger.seek({1, step});
            ASSERT_EQ(debugger.rowsOf(0).front(), debugger.replan()->eventsOf(step + 1).front().node);
            ASSERT_TRUE(step == 0 || debugger.rowsOf(1).back() == debugger.replan()->eventsOf(step).front().node);
        }
    }
}

TEST(GridDebugging, PlayingAfterAWalkShowsTheSearchThatLedToIt) {
    const auto session = valueOf(openSession(valueOf(blankGrid()), std::nullopt));
    sendAgentTo(*session, {25.5, 0, 8.5});
    const Cursor searched = session->debugger().cursor();
    while (tickWalk(*session, 0.5)) {
    }
    ASSERT_TRUE(session->debugger().replan()->isArrival());
    session->playback().togglePlay(session->debugger());
    EXPECT_EQ(session->debugger().cursor(), (Cursor{searched.replan, 0}));
    while (session->tick(0.5)) {
    }
    EXPECT_EQ(session->debugger().cursor(), searched);
}

AlgorithmChoice onGrid(std::string_view name) {
    return {findAlgorithm(SearchSpace::Grid, name)};
}

TEST(SideBySide, AnyTwoAlgorithmsKeepInStepThroughEditsAndUndo) {
    std::vector<const Algorithm*> all = algorithmsFor(SearchSpace::Grid);
    std::ranges::copy(algorithmsFor(SearchSpace::Graph), std::back_inserter(all));
    for (std::size_t pair = 0; pair < all.size() * all.size(); ++pair) {
        Workspace workspace(valueOf(openSession(valueOf(blankGrid()), std::nullopt)));
        Session& session = workspace.session();
        session.edit("Choose", [&](MapFile& map) { map.trip->search = {all[pair / all.size()]}; });
        expectDone(setVersus(workspace, AlgorithmChoice{all[pair % all.size()]}));
        const Debugger& other = workspace.versus->other().session().debugger();
        const double straight = other.replan()->route.cost;
        addBox(session, "box", rectangle(14, 2, 15, 8));
        expectDone(workspace.versus->sync());
        ASSERT_GT(other.replan()->route.cost, straight + 0.3) << pair;
        ASSERT_EQ(other.replan()->isNewPlan, !other.replan()->algorithm().info().repairs) << pair;
        Session& played = workspace.played();
        played.playback().goTo(played.debugger(), {played.debugger().cursor().replan, 2});
        expectDone(workspace.versus->sync());
        ASSERT_EQ(std::pair(session.debugger().cursor().step, other.cursor().step),
                  (std::pair<std::size_t, std::size_t>(2, 2)))
            << pair;
        session.undo();
        expectDone(workspace.versus->sync());
        ASSERT_TRUE(other.isAtResult());
        ASSERT_LT(other.replan()->route.cost, straight + 1e-6) << pair;
    }
}

TEST(SideBySide, TheTableHasEachOnesExpansionsCostAndExcess) {
    Workspace workspace(valueOf(openSession(valueOf(blankGrid()), std::nullopt)));
    workspace.session().edit("Aim", [](MapFile& map) {
        map.trip = Trip{{0.5, 0, 0.5}, {4.5, 0, 3.5}, "", {}, onGrid("astar")};
    });
    expectDone(setVersus(workspace, onGrid("theta")));
    // One straight move and three diagonals, against the long side of a 3-4-5 triangle.
    const TextTable table = workspace.versus->standings();
    EXPECT_THAT(table[1], testing::ElementsAre("A*", "5", "5.24", "4.9%"));
    EXPECT_THAT(table[2], testing::ElementsAre("Theta*", testing::_, "5", "0%"));
    workspace.versus->goTo(2);
    EXPECT_THAT(workspace.versus->standings()[1], testing::ElementsAre("A*", "2", "…", "…"));
}

TEST(GridDebugging, APaintedGridSavesAndRecords) {
    const TemporaryFolder folder;
    Mouse mouse(valueOf(openSession(valueOf(blankGrid()), std::nullopt)));
    mouse.session().edit("Add water", [](MapFile& map) { map.contents.regions = {{"water", plainRegion(map, 3)}}; });
    finishRebuild(mouse.session());
    for (const auto& [tool, x] : {std::pair{"Walls", 12.5}, {"Paint", 15.5}}) {
        mouse.interaction.choose(tool);
        mouse.drag({x, 0, 2.5}, {x, 0, 7.5});
        finishRebuild(mouse.session());
    }
    EXPECT_EQ(gridOf(mouse.session().map())->rows[4], "............#..w..............");
    ASSERT_TRUE(mouse.session().document().save(folder / "a.sightline.json"));
    ASSERT_TRUE(saveRecording(mouse.session().debugger().timeline(), folder / "a.jsonl"));
    for (const char* file : {"a.sightline.json", "a.jsonl"}) {
        const auto opened = valueOf(openSessionFile(folder / file));
        EXPECT_EQ(opened->debugger().replan()->route.points, mouse.session().debugger().replan()->route.points);
    }
}

} // namespace
} // namespace sightline::test
