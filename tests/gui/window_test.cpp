#include "debugger/recording.hpp"
#include "embedded/assets.hpp"
#include "gui_support/driven_window.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/links.hpp"

#include <sys/wait.h>
#include <unistd.h>

namespace sightline::test {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Window : testing::Test, DrivenWindow {};

TEST_F(Window, DropsAnObstacleDragsTheAgentStepsAndSaves) {
    openCopyOf("tiny");
    const double before = debugger().replan()->route.cost;
    press("F3 b");
    drag({8, 0, 3}, {9, 0, 6.5});
    EXPECT_GT(debugger().replan()->route.cost, before + 0.1);

    press("Escape");
    drag({1, 0, 4}, {2, 0, 1});
    EXPECT_LT(distance(session().trip().from, {2, 0, 1}), 0.1);
    EXPECT_FALSE(debugger().replan()->isNewPlan);

    press("shift+Left Right");
    EXPECT_EQ(debugger().cursor(), (Cursor{2, 1}));

    press("ctrl+s");
    const auto saved = valueOf(openSessionFile(folder / "tiny.sightline.json"));
    EXPECT_EQ(saved->map().contents.obstacles.size(), 2U);
    EXPECT_NEAR(saved->debugger().replan()->route.cost, debugger().replan()->route.cost, 1e-9);
}

TEST_F(Window, RewindsAndStopsAtABreakpoint) {
    openCopyOf("tiny");
    press("F3");
    click({6, 0.6, 3});
    press("Delete shift+Left shift+Left");
    EXPECT_EQ(debugger().cursor(), (Cursor{0, 0}));
    EXPECT_EQ(session().world().contents().obstacles.size(), 1U);
    EXPECT_TRUE(session().document().map().contents.obstacles.empty());

    click({4.79, 0, 5.5});
    press("F9 space");
    waitUntil([&] { return !session().playback().isPlaying(); });
    EXPECT_EQ(session().playback().stopReason(), "Breakpoint on n3");
    EXPECT_EQ(debugger().cursor(), (Cursor{0, 5}));
    press("v");
    EXPECT_THAT(valueOf(editor().map().verification.value().outcome), testing::StartsWith("Verified"));
}

TEST_F(Window, SaysWhyThisRouteAndWhyNone) {
    openCopyOf("tiny");
    drag({3, 0, 4.79}, {6, 0, 1});
    Analysis& analysis = editor().workspace().analysis();
    EXPECT_GT(analysis.detour().expected.cost, debugger().replan()->route.cost + 1);

    press("Escape b");
    drag({9, 0, -0.3}, {9.5, 0, 7.4});
    ASSERT_NE(analysis.failure(), nullptr);
    EXPECT_THAT(analysis.failure()->cause.reason, testing::HasSubstr("radius 0.3"));
    EXPECT_LT(distance(analysis.failure()->cause.place.value(), {9.25, 0, 7.7}), 0.5);
}

TEST_F(Window, AsksBeforeLosingWork) {
    openCopyOf("tiny");
    press("b");
    click({9, 0, 7});
    press("ctrl+q");
    EXPECT_FALSE(editor().frame.wantsToQuit);
    press("Escape ctrl+s ctrl+q");
    EXPECT_TRUE(editor().frame.wantsToQuit);
}

TEST_F(Window, PaintsAWallStepsAStarAndWalksTheCharacter) {
    openCopyOf("tiny");
    press("ctrl+shift+n");
    waitUntil([&] { return editor().workspace().isGridShown(); });
    const double before = debugger().replan()->route.cost;
    drag({14.5, 0, 1.5}, {14.5, 0, 8.5});
    waitUntil([&] { return debugger().replan()->route.cost > before + 2; });
    press("shift+Left Right Right");
    EXPECT_EQ(debugger().rowsOf(1).size(), 2U);

    press("ctrl+z");
    ui::followLink(editor(), "sample=meadow");
    waitUntil([&] { return !editor().hasDialog(); });
    press("End");
    const Vec3 home = session().trip().from;
    click({11.5, 0, 9.5});
    EXPECT_EQ(debugger().replan()->status, Status::NoPath) << "that is the island";
    EXPECT_FALSE(session().walk().isActive());
    EXPECT_EQ(session().trip().from, home);
    click({4.5, 0, 14.5});
    waitUntil([&] { return session().trip().from == Vec3{4.5, 0, 14.5}; });
}

TEST_F(Window, FollowsTheLinkOfEverySampleAndOfALessonsPage) {
    openCopyOf("tiny");
    setRasterising(false);
    EXPECT_EQ(ui::linkTo(editor().map()), "");
    const auto linkReachedBy = [&](const std::string& link) {
        ui::followLink(editor(), link);
        waitUntil([&] { return !editor().hasDialog(); });
        return ui::linkTo(editor().map());
    };
    for (const char* name : {"outpost", "tiny", "meadow", "continents", "yard-33"}) {
        EXPECT_EQ(linkReachedBy(std::string("sample=") + name), std::string("sample=") + name);
    }
    EXPECT_EQ(linkReachedBy("source=mail&Page=3&lesson=A-Star"), "lesson=a-star&page=3");
    EXPECT_EQ(linkReachedBy("lesson=2"), "lesson=dijkstra&page=1");
    EXPECT_EQ(linkReachedBy("lesson=2&page=last"), "lesson=dijkstra&page=1");
    waitForWords("\"last\" is not a page number");
    setRasterising(true);
}

TEST_F(Window, OfFilesDroppedTogetherOpensTheOneThatNamesTheOthers) {
    openCopyOf("tiny");
    const auto map = folder.write("wall.sightline.json", asset("wall.sightline.json"));
    const auto lesson = folder.write("lesson.jsonl", asset("04-a-star.jsonl"));
    ui::openOneOf(editor(), std::array{folder / "notes.txt", map, lesson});
    waitUntil([&] { return editor().map().lesson != nullptr; });

    ui::openOneOf(editor(), std::array{map, folder / "tiny.sightline.json"});
    ASSERT_TRUE(editor().dialogs.fileDialog);
    EXPECT_EQ(editor().dialogs.fileDialog->folder(), map.parent_path());
}

TEST_F(Window, ABugReportOnASampleTakesItsFilesAlong) {
    openCopyOf("tiny");
    ui::followLink(editor(), "sample=meadow");
    waitUntil([&] { return !editor().hasDialog(); });
    EXPECT_FALSE(isInside(stateFolder(), session().document().suggestedPath()));
    ASSERT_TRUE(saveRecording(debugger().timeline(), folder / "report.jsonl"));
    std::filesystem::remove_all(stateFolder());
    EXPECT_EQ(valueOf(openSessionFile(folder / "report.jsonl"))->debugger().replan()->route.cost,
              debugger().replan()->route.cost);
    EXPECT_EQ(folder.read("report.recorded/meadow.png"), asset("meadow.png"));
}

TEST_F(Window, CompletesHalfAnEnding) {
    openCopyOf("tiny");
    press("ctrl+shift+s");
    type("v1.2.json");
    press("Return");
    EXPECT_EQ(session().document().title(), "v1.2.sightline.json");
}

TEST_F(Window, SavesWhatIsBeingTyped) {
    openCopyOf("tiny");
    click({6, 0.6, 3});
    clickOn("name: crate");
    type("chest");
    press("ctrl+s");
    waitUntil([&] { return folder.read("tiny.sightline.json").find("chest") != std::string::npos; });
}

TEST_F(Window, ImportsAMeshThatLiesOnItsSide) {
    openCopyOf("tiny");
    const auto mesh = folder.write("side.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n");
    press("ctrl+o");
    type("side.obj");
    press("Return");
    waitUntil([&] { return editor().dialogs.importDialog && editor().dialogs.importDialog->advice(); });
    press("Return");
    waitUntil([&] { return !editor().opener.task(); });
    ASSERT_TRUE(editor().dialogs.importDialog) << "nothing is walkable yet, so the dialog must stay";
    EXPECT_EQ(session().document().title(), "tiny.sightline.json");

    editor().dialogs.importDialog->followAdvice();
    press("Return");
    waitUntil([&] { return !editor().hasDialog(); });
    EXPECT_EQ(session().world().summary().area, 81);
    EXPECT_EQ(valueOf(loadSettings(configFolder() / "settings.json")).recentFiles.front(), mesh);
}

TEST_F(Window, OffersToImportOnlyTheNavmeshOfALevel) {
    openCopyOf("tiny");
    folder.write("both.obj", "o Level\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
                             "o NavMesh\nv 1 1 1\nv 1 1 8\nv 8 1 8\nv 8 1 1\nf 5 6 7 8\n");
    press("ctrl+o");
    type("both.obj");
    press("Return");
    waitUntil([&] { return editor().dialogs.importDialog && editor().dialogs.importDialog->advice(); });
    editor().dialogs.importDialog->followAdvice();
    waitUntil([&] { return !editor().dialogs.importDialog->advice(); });
    press("Return");
    waitUntil([&] { return !editor().hasDialog(); });
    EXPECT_EQ(session().world().summary().area, 49);
}

TEST_F(Window, OffersTheWorkOfAnEditorThatWasKilled) {
    const auto map = folder.write("tiny.sightline.json", asset("tiny.sightline.json"));
    const pid_t child = fork();
    if (child == 0) {
        open(map);
        press("b");
        click({9, 0, 7});
        waitUntil([&] { return !editor().recovery.isWriting(); });
        moveTo({6, 0.6, 3});
        xdotool({"mousedown", "1"});
        moveTo({7, 0.6, 3});
        std::ignore = raise(SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(folder.read("tiny.sightline.json"), asset("tiny.sightline.json"));

    open(map);
    xdotool({"mouseup", "1"});
    ASSERT_EQ(editor().dialogs.recoverable.size(), 1U);
    press("Return");
    waitUntil([&] { return !editor().hasDialog(); });
    EXPECT_EQ(session().map().contents.obstacles.size(), 2U);
    press("ctrl+s");
    EXPECT_THAT(folder.read("tiny.sightline.json"), testing::HasSubstr("box 1"));
    EXPECT_TRUE(std::filesystem::is_empty(stateFolder() / "recovery"));
}

TEST_F(Window, ExportsAWholeSearchWhileTheAgentWalksAndKeepsOldFrames) {
    openCopyOf("tiny");
    editor().dialogs.exportPlan = {.kind = ExportPlan::Kind::NumberedFrames, .path = {}, .width = 64, .height = 64};
    const auto exportFrames = [&] {
        ui::browseAndExport(editor());
        for (int frame = 0; frame < 3; ++frame) {
            drawFrame();
        }
        press("Return");
    };
    press("w");
    exportFrames();
    const std::size_t replans = debugger().timeline().size();
    const Vec3 place = editor().workspace().agentPosition();
    waitUntil([&] {
        EXPECT_TRUE(!editor().dialogs.exporting || editor().workspace().agentPosition() == place);
        return !editor().dialogs.exporting;
    });
    EXPECT_EQ(debugger().timeline().size(), replans);
    EXPECT_THAT(editor().notices.all().back().words, testing::HasSubstr("tiny-0001.png"));
    exportFrames();
    EXPECT_THAT(editor().notices.all().back().words, testing::HasSubstr("already there"));
}

TEST_F(Window, OffersAnotherNameThanTheTilesetsAndWillNotExportOverIt) {
    folder.write("meadow.png", asset("meadow.png"));
    open(folder.write("meadow.tmx", asset("meadow.tmx")));
    editor().dialogs.exportPlan.width = editor().dialogs.exportPlan.height = 64;
    press("ctrl+e Return");
    ASSERT_TRUE(editor().dialogs.fileDialog);
    EXPECT_EQ(editor().dialogs.fileDialog->request().start.filename(), "meadow-2.png");
    type("meadow.png");
    press("Return Return Return");
    ASSERT_TRUE(editor().dialogs.fileDialog);
    type("view");
    press("Return");
    waitUntil([&] { return !editor().hasDialog(); });
    EXPECT_EQ(folder.read("meadow.png"), asset("meadow.png"));
    EXPECT_THAT(folder.read("view.png"), testing::HasSubstr("PNG"));
}

TEST_F(Window, EscapeStopsTheWorkOfOpeningAMap) {
    openCopyOf("tiny");
    const auto hasStopped = std::make_shared<std::atomic<bool>>(false);
    const auto openOnceCancelled = [hasStopped](TaskMonitor* monitor) {
        while (!monitor->isCancelled()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        auto map = ui::openUnsaved(blankMap(), monitor);
        *hasStopped = !map;
        return map;
    };
    editor().opener.begin({"Opening", openOnceCancelled});
    press("Escape");
    waitUntil([&] { return hasStopped->load(); });
    EXPECT_FALSE(editor().hasDialog());
    EXPECT_EQ(session().document().title(), "tiny.sightline.json");
}

TEST_F(Window, KeepsItsMapAndWorkWhenThereIsNoMemoryForAnother) {
    openCopyOf("tiny");
    press("b");
    click({9, 0, 7});
    const auto expectKept = [&] {
        ASSERT_FALSE(editor().notices.all().empty());
        EXPECT_THAT(editor().notices.all().front().words, testing::HasSubstr("not enough memory"));
        EXPECT_EQ(session().map().contents.obstacles.size(), 2U);
        EXPECT_FALSE(std::filesystem::is_empty(stateFolder() / "recovery"));
    };
    editor().opener.begin({"Opening", []() -> std::unique_ptr<ui::OpenMap> { throw std::bad_alloc(); }});
    waitUntil([&] { return !editor().opener.task(); });
    expectKept();

    // These are built, but the first or the second frame cannot be drawn.
    for (const bool isDrawnOnce : {false, true}) {
        editor().notices.clear();
        editor().opener.begin({"Opening", [] { return ui::openUnsaved(blankMap(), nullptr); }});
        while (!editor().opener.task()->isDone(std::chrono::milliseconds(10))) {
        }
        if (isDrawnOnce) {
            drawFrame();
        }
        runOutOfMemoryOnce();
        drawFrame();
        drawFrame();
        expectKept();
    }
    press("ctrl+s");
    EXPECT_THAT(folder.read("tiny.sightline.json"), testing::HasSubstr("box 1"));
}

} // namespace
} // namespace sightline::test
