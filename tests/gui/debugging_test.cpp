#include "gui_support/driven_window.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace sightline::test {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Debugging : testing::Test, DrivenWindow {};

/// The example game, with its live link on a free port.
class RunningGame {
public:
    explicit RunningGame(TemporaryFolder& folder) : folder_(folder) {
        folder.write("game.txt", "");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder / "game.txt").c_str(), O_WRONLY, 0);
        std::array<std::string, 4> words{SIGHTLINE_EXAMPLE_GAME, "--live", "0", "sesame"};
        const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(),
                                             nullptr};
        EXPECT_EQ(posix_spawn(&process_, arguments[0], &actions, nullptr, arguments.data(), environ), 0);
        posix_spawn_file_actions_destroy(&actions);
    }
    RunningGame(const RunningGame&) = delete;
    RunningGame(RunningGame&&) = delete;
    RunningGame& operator=(const RunningGame&) = delete;
    RunningGame& operator=(RunningGame&&) = delete;
    ~RunningGame() {
        if (process_ > 0) {
            kill(process_, SIGTERM);
            waitpid(process_, nullptr, 0);
        }
    }

    [[nodiscard]] bool hasSaid(const std::string& words) const {
        return folder_.read("game.txt").find(words) != std::string::npos;
    }
    [[nodiscard]] std::string port() const {
        const std::string said = folder_.read("game.txt");
        return std::to_string(std::stoi(said.substr(said.find("port ") + 5)));
    }

private:
    TemporaryFolder& folder_;
    pid_t process_ = 0;
};

TEST_F(Debugging, AGuardsReplanIsSteppedAndADoorIsShutWhileTheGameRuns) {
    const RunningGame game(folder);
    openCopyOf("tiny");
    waitUntil([&] { return game.hasSaid("\n"); });
    clickOn("File");
    clickOn("Attach to a running game...");
    clickOn("the game's address");
    type(game.port());
    clickOn("the game's token");
    type("sesame");
    press("Return");
    waitForWords("  Live");

    // Pause on the next replan of a guard, and step it.
    waitUntil([&] { return !editor().workspace().crowd().walkers().empty(); });
    clickOn("Crowd");
    clickOn("guard #3");
    waitUntil([&] { return debugger().replan()->search == "guard #3"; });
    press("p");
    waitForWords("Go live");
    EXPECT_EQ(debugger().replan()->search, "guard #3");
    EXPECT_EQ(debugger().cursor().step, 0U);
    const std::size_t framesAtPause = session().player()->log().crowd().end();
    const Cursor paused = debugger().cursor();
    ASSERT_GT(debugger().replan()->stepCount(), 0U);
    press("Right");
    waitUntil([&] { return session().player()->log().crowd().end() > framesAtPause + 2; });
    EXPECT_EQ(debugger().cursor(), (Cursor{paused.replan, 1}));

    press("p");
    clickOn("Objects");
    clickOn("yard gate\tobstacle");
    EXPECT_FALSE(game.hasSaid("round the barn"));
    clickOn("Blocks the way");
    waitUntil([&] { return game.hasSaid("the sentry has to go round the barn"); });
    const ReplanLog& log = session().player()->log();
    waitUntil([&] {
        const LoggedReplan* trip = log.lastTripOf("sentry #17", log.end());
        return trip != nullptr && trip->request.expect.graphCost > 25;
    });
    EXPECT_TRUE(session().player()->isKeepingUp());
    EXPECT_EQ(log.mismatchCount(), 0U);
}

TEST_F(Debugging, TheSlowestOfTenThousandReplansIsTwoClicksAway) {
    expectDone(saveMapFile(openSample("tiny")->map(), folder / "tiny.sightline.json"));
    std::string script = R"({"format": "sightline-replay", "version": 1, "map": "tiny.sightline.json"})";
    for (int i = 0; i < 10'000; ++i) {
        script += "\n{\"search\": \"guard " + std::to_string(i % 50) + "\", " +
                  (i < 50 ? R"("op": "plan", "to": [3,0,1], "from": [1,0,)" : R"("op": "move", "to": [1,0,)") +
                  std::to_string(1 + i % 3) + R"(], "in_game": {"steps": 2, "micros": )" + (i == 7341 ? "2500" : "10") +
                  "}}";
    }
    folder.write("long.jsonl", script);
    open(folder / "long.jsonl");
    waitForWords("10000 of 10000");
    clickOn("time");
    clickOn("7342");
    waitForWords("Replan 7342 of 10000");
    EXPECT_EQ(debugger().replan()->search, "guard 41");
    EXPECT_THAT(screenText(), testing::HasSubstr("timeline of 15 replans"));
}

TEST_F(Debugging, ARepairIsTalliedAndItsReportKeepsANote) {
    openCopyOf("outpost");
    press("F3");
    drag(session().trip().from, session().trip().from + Vec3{2, 0, 9});
    const Replan& replan = *debugger().replan();
    waitForWords("Repair: kept " + std::to_string(replan.repair->reuseAt(replan.stepCount()).kept) + ", redid 0,");
    EXPECT_THAT(screenText(), testing::HasSubstr("rhs(start)"));
    press("shift+Left Right ctrl+r");
    type((folder / "bug.jsonl").string());
    clickOn("the report's note");
    type("too slow");
    clickOn("Save");
    waitForWords("Saved");
    open(folder / "bug.jsonl");
    waitForWords("too slow");
    EXPECT_EQ(debugger().cursor(), (Cursor{1, 1}));
}

} // namespace
} // namespace sightline::test
