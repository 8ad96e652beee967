#include "app_support/command.hpp"
#include "debugger/recording.hpp"
#include "support/temporary_folder.hpp"
#include "tools/workspace.hpp"

#include <sightline/recorder.hpp>

namespace sightline::test {
namespace {

using testing::ElementsAre;

void settle(Workspace& workspace) {
    for (int i = 0; i < 3 || workspace.session().player()->isBusy(); ++i) {
        workspace.tick(0.01);
    }
}

std::filesystem::path scriptOnTiny(TemporaryFolder& folder, const std::string& lines) {
    expectDone(saveMapFile(openSample("tiny")->map(), folder / "tiny.sightline.json"));
    folder.write("a.jsonl", R"({"format": "sightline-replay", "version": 1, "map": "tiny.sightline.json"})"
                            "\n" +
                                lines);
    return folder / "a.jsonl";
}

constexpr const char* twoSearches =
    R"({"op": "plan", "search": "rat", "from": [1,0,1], "to": [2,0,1], "in_game": {"steps": 2, "micros": 5}}
{"op": "plan", "search": "cat", "from": [1,0,2], "to": [3,0,2], "in_game": {"steps": 2, "micros": 900}}
{"op": "move_goal", "search": "rat", "to": [4,0,1], "expect": {"cost": 99}, "in_game": {"steps": 2, "micros": 70}}
{"op": "move", "search": "cat", "to": [-50,0,2], "in_game": {"steps": 0, "micros": 1}}
)";

TEST(ReplanList, SortsFiltersAndMarksAFailedExpectation) {
    TemporaryFolder folder;
    Workspace workspace(valueOf(openSessionFile(scriptOnTiny(folder, twoSearches))));
    LogPlayer& player = *workspace.session().player();
    const std::deque<ReplanRow>& rows = player.log().rows();
    EXPECT_THAT(player.log().searchNames(), ElementsAre("cat", "rat"));
    EXPECT_THAT(numbersListed(rows, {.column = ReplanColumn::Time, .isDescending = true}), ElementsAre(1, 2, 0, 3));
    EXPECT_THAT(numbersListed(rows, {.filter = "MOVED cat"}), ElementsAre(3));
    EXPECT_THAT(numbersListed(rows, {.onlyProblems = true}), ElementsAre(2, 3));
    const Debugger& debugger = workspace.session().debugger();
    EXPECT_EQ(debugger.replan()->mismatch, "expected the cost 99, but it is 3");
    EXPECT_FALSE(debugger.replan()->isNewPlan);

    player.showReplan(1);
    settle(workspace);
    EXPECT_EQ(debugger.replan()->search, "cat");
    EXPECT_EQ(debugger.replan()->route.cost, 2);
    EXPECT_EQ(debugger.timeline().size(), 2U);
}

TEST(ReplanList, TheCommandLineNamesEachResultAndListsTheSlowest) {
    TemporaryFolder folder;
    const std::string script = scriptOnTiny(folder, twoSearches).string();
    const Command slowest({"replay", folder / "tiny.sightline.json", script, "--json", "--slowest", "2"});
    EXPECT_EQ(slowest.status, 1);
    const std::vector<Json> results = slowest.objects();
    ASSERT_EQ(results.size(), 2U);
    EXPECT_EQ(
        Json({results[0]["line"], results[0]["op"], results[0]["search"], results[0]["kept"], results[0]["redone"]}),
        Json({3, "plan", "cat", 0, 0}));
    EXPECT_EQ(results[1]["op"], "move_goal");
}

TEST(ReplanList, ShowingAnotherReplanLosesNoneOfTheUsersWork) {
    TemporaryFolder folder;
    Workspace workspace(valueOf(openSessionFile(scriptOnTiny(folder, twoSearches))));
    Session& session = workspace.session();
    addBox(session, "mine", rectangle(1, 5, 2, 6));
    const MapContents mine = session.map().contents;
    session.player()->showReplan(1);
    settle(workspace);
    EXPECT_NE(session.map().contents, mine);
    session.undo();
    EXPECT_EQ(session.map().contents, mine);

    for (const std::size_t row : {1U, 2U, 1U}) {
        session.player()->showReplan(row);
        settle(workspace);
    }
    session.undo();
    EXPECT_EQ(session.map().contents, mine);
}

TEST(ReplanList, AfterSavingAnotherReplanIsAChangeThatCanBeUndone) {
    TemporaryFolder folder;
    Workspace workspace(valueOf(openSessionFile(scriptOnTiny(folder, twoSearches))));
    Session& session = workspace.session();
    addBox(session, "mine", rectangle(1, 5, 2, 6));
    expectDone(session.document().save(folder / "mine.sightline.json"));
    session.player()->showReplan(1);
    settle(workspace);
    EXPECT_TRUE(session.document().hasUnsavedWork());
    session.undo();
    EXPECT_FALSE(session.document().hasUnsavedWork());
}

TEST(ReplanList, DraggingARecordedAgentRepairsItsSearch) {
    TemporaryFolder folder;
    const auto session = valueOf(openSessionFile(scriptOnTiny(folder, twoSearches)));
    moveAgent(*session, {1.5, 0, 2});
    EXPECT_FALSE(session->debugger().replan()->isNewPlan);
    moveAgent(*session, {-0.1, 0, 2});
    EXPECT_EQ(session->debugger().replan()->status, Status::Found);
}

TEST(ReplanList, AScriptMayUseTheNewerKeysForSomethingElse) {
    TemporaryFolder folder;
    scriptOnTiny(folder, "");
    folder.write("a.jsonl",
                 R"({"format": "sightline-replay", "version": 1, "report": {"note": 5}}
{"op": "plan", "from": [1,0,1], "to": [2,0,1], "in_game": {"frame": 12}, "cause": 3, "expect": {"cost": 1}})");
    const Command replay({"replay", folder / "tiny.sightline.json", folder / "a.jsonl"});
    EXPECT_EQ(replay.status, 0);
    EXPECT_THAT(replay.err, testing::HasSubstr("the bug report was ignored, because report.note"));
}

TEST(ReplanList, EditsThatNothingShowsAreFreed) {
    ReplanLog log(valueOf(BuiltMap::build(LoadedMap(*openSample("tiny")->source()))), {});
    const auto edit = [&](Action action) { expectDone(log.add({0, std::move(action), {}, 0, {}}, {})); };
    edit(op::Add<Obstacle>{{"door", areaOf(rectangle(1, 5, 2, 6))}});
    const std::weak_ptr early = log.present();
    for (int i = 0; i < 2001; ++i) {
        edit(op::Replace<Obstacle>{{"door", areaOf(rectangle(1, 5, 2, 6)), i % 2 == 1}});
    }
    EXPECT_TRUE(early.expired());
    EXPECT_EQ(mapAt(log.present()).contents, log.contents());
}

TEST(BugReports, KeepTheNoteTheStepAndTheBreakpointsAcrossARebuild) {
    const TemporaryFolder folder;
    const auto session = openSample("outpost");
    Debugger& debugger = session->debugger();
    addBox(*session, "wagon", rectangle(30, 20, 32, 22));
    const auto placeOfBreakpoint = [](Session& each) {
        const NodeNumber name = *each.playback().breakpoints.nodes.begin();
        return WorldView(each.world()).node(each.debugger().names().idOf(name)).value().origin;
    };
    const NodeId corner = WorldView(session->world()).nodeAt({30, 0, 20}, {-1, -std::tan(pi / 8)});
    session->playback().breakpoints.nodes = {debugger.names().nameOf(corner), goalNumber};
    session->playback().breakpoints.kinds = {debugger.replan()->algorithm().info().eventKinds[1]};
    session->edit("Textbook", [](MapFile& map) { map.contents.graph.textbook = true; });
    finishRebuild(*session);
    EXPECT_EQ(placeOfBreakpoint(*session), (Vec2{30, 20}));
    session->goToPresent();
    moveAgent(*session, session->trip().from + Vec3{1, 0, 5});
    debugger.seek({2, 7});
    const std::string note = "100% wrong ## \"here\"";
    expectDone(
        saveRecording(debugger.timeline(), folder / "bug.jsonl", bookmarkOf(debugger, session->playback(), note)));

    const auto opened = valueOf(openSessionFile(folder / "bug.jsonl"));
    EXPECT_EQ(opened->note, note);
    EXPECT_EQ(opened->debugger().cursor(), (Cursor{2, 7}));
    EXPECT_EQ(opened->debugger().timeline().size(), 4U);
    EXPECT_EQ(opened->debugger().replan()->stepCount(), debugger.replan()->stepCount());
    EXPECT_EQ(placeOfBreakpoint(*opened), (Vec2{30, 20}));
    EXPECT_TRUE(opened->playback().breakpoints.nodes.contains(goalNumber));
    EXPECT_EQ(opened->playback().breakpoints.kinds, session->playback().breakpoints.kinds);
    const Command replay({"replay", folder / "bug.recorded.sightline.json", folder / "bug.jsonl", "--json"});
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_EQ(replay.objects().size(), 4U);
}

/// A guard walks through a doorway. The player stands in it for the first 4 seconds, and it is then walled up.
std::filesystem::path recordGuard(const TemporaryFolder& folder, std::map<double, Vec3>& guardByTime) {
    World world = build(squareFloor(20, 1), withObstacles({rectangle(9, -1, 10, 9.5), rectangle(9, 10.5, 10, 21)}));
    Crowd crowd(world);
    Recorder recorder(world);
    const AgentId guard = valueOf(crowd.add({{6, 0, 10}, {18, 0, 10}, {0.4}}, 2));
    const AgentId player = valueOf(crowd.add({{9.5, 0, 10}, {9.5, 0, 10}, {0.4}}, 2));
    expectDone(crowd.setLabel(guard, {"guard", 0xFF8800}));
    for (int frame = 1; frame <= 80; ++frame) {
        expectDone(crowd.drive(player, {9.5, 0, 10}, {}));
        if (frame == 65) {
            expectDone(world.setObstacle({"wall", areaOf(rectangle(11, -1, 12, 21))}));
        }
        crowd.update(0.0625, {});
        recorder.note(crowd);
        guardByTime[0.0625 * frame] = crowd.agent(guard)->position;
    }
    expectDone(recorder.save(folder / "crowd.jsonl"));
    return folder / "crowd.jsonl";
}

TEST(RecordedCrowds, RewindWithTheirNamesColoursAndMap) {
    const TemporaryFolder folder;
    std::map<double, Vec3> guardByTime;
    Workspace workspace(valueOf(openSessionFile(recordGuard(folder, guardByTime))));
    CrowdControl& crowd = workspace.crowd();
    for (const std::size_t frame : {79U, 10U, 64U, 63U, 0U}) {
        crowd.rewindTo(frame);
        settle(workspace);
        const Walker& guard = crowd.walkers()[0];
        EXPECT_EQ(std::tie(guard.who->name, guard.who->colour), std::tuple("guard #1", 0xFF8800U));
        EXPECT_LT(distance(guard.position, guardByTime.at(crowd.log().at(frame).seconds)), 1e-4);
        EXPECT_EQ(workspace.session().map().contents.obstacles.size(), frame >= 64 ? 3U : 2U) << frame;
    }
    EXPECT_EQ(Command({"replay", folder / "crowd.recorded.sightline.json", folder / "crowd.jsonl"}).status, 0);
}

TEST(RecordedCrowds, StopAtTheirBreakpoints) {
    const TemporaryFolder folder;
    std::map<double, Vec3> guardByTime;
    Workspace workspace(valueOf(openSessionFile(recordGuard(folder, guardByTime))));
    CrowdControl& crowd = workspace.crowd();
    crowd.breakpoints = {.onNoRoute = true, .onStuck = true};
    const auto play = [&] {
        for (crowd.setRunning(true); crowd.isRunning();) {
            workspace.tick(0.2);
        }
        settle(workspace);
        return crowd.stopReason();
    };
    crowd.rewindTo(0);
    EXPECT_EQ(play(), "Breakpoint: guard #1 has been stuck for 2 s");
    EXPECT_NEAR(crowd.walkers()[0].secondsHeldUp, 2, 0.07);
    EXPECT_EQ(play(), "Breakpoint: guard #1 has no route");
    EXPECT_EQ(crowd.shownFrame(), 64U);
    EXPECT_THAT(crowd.reasonOf(crowd.walkers()[0]), testing::HasSubstr("\"wall\""));
    EXPECT_EQ(play(), "");
}

TEST(EditorsCrowd, RewindsAndThenRunsOn) {
    Workspace workspace(openSample("outpost"));
    CrowdControl& crowd = workspace.crowd();
    crowd.spawn(20);
    std::vector<Vec3> positions;
    for (int frame = 0; frame < 20; ++frame) {
        if (frame == 10) {
            addBox(workspace.session(), "wagon", rectangle(30, 20, 32, 22));
        }
        workspace.tick(0.05);
        positions.resize(crowd.shownFrame() + 1);
        positions.back() = crowd.walkers()[3].position;
    }
    const std::size_t boxes = workspace.session().map().contents.obstacles.size();
    crowd.rewindTo(3);
    workspace.tick(0.05);
    EXPECT_EQ(crowd.walkers()[3].position, positions[3]);
    EXPECT_EQ(workspace.session().map().contents.obstacles.size(), boxes - 1);
    crowd.setRunning(true);
    for (int frame = 0; frame < 30; ++frame) {
        workspace.tick(0.05);
    }
    EXPECT_GT(crowd.shownFrame(), positions.size());
    EXPECT_EQ(workspace.session().map().contents.obstacles.size(), boxes);
    EXPECT_GE(crowd.walkers()[3].replans, 1U);
}

} // namespace
} // namespace sightline::test
