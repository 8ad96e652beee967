// Hashes of what the command line prints and the editor shows. See tests/search/pinned_test.cpp for their purpose.
#include "saved_files.hpp"

#include "app_support/mouse.hpp"

#include "debugger/recording.hpp"
#include "document/samples.hpp"
#include "embedded/assets.hpp"
#include "support/result_hash.hpp"

namespace sightline::test {
namespace {

/// The map, the recording, and what the debugger says of every step on the timeline.
void addSession(ResultHash& hash, Session& session) {
    hash.add(mapFileText(session.map(), {}));
    const Debugger& debugger = session.debugger();
    hash.add(replayScriptText({"", "", operationsOf(debugger.timeline())}));
    for (std::size_t index = 0; index < debugger.timeline().size(); ++index) {
        const Replan& replan = *debugger.timeline().at(index);
        for (std::size_t step = 0; step <= replan.stepCount(); ++step) {
            hash.add(replan.explain(step).sentence);
        }
    }
}

TEST_F(Release, PinnedOutputOfTheCommands) {
    ResultHash hash;
    for (const Json& run : linesOf("commands.jsonl")) {
        const auto arguments = run.at("arguments").get<std::vector<std::string>>();
        // One prints times, and the other needs OpenGL, which the browser's build has only in a page.
        if (arguments.front() == "experiment" || arguments.front() == "render") {
            continue;
        }
        for (Json printed : Command(arguments).objects()) {
            printed.erase("micros");
            printed.erase("build_ms");
            // These were added later, and have tests of their own.
            for (const char* key : {"line", "op", "search", "kept", "redone"}) {
                printed.erase(arguments.front() == "replay" ? key : "");
            }
            hash.add(printed.dump());
        }
    }
    EXPECT_EQ(hash.value(), 0xFFF845D2CB868D59U);
}

/// These go through Clipper, whose result depends on how its sorting breaks ties.
TEST_F(Release, PinnedBakeAndShrunkSurface) {
    folder.write("outpost.sightline.json", asset("outpost.sightline.json"));
    std::filesystem::copy(SIGHTLINE_TESTS "/reported/spiral", folder / "spiral");
    ASSERT_EQ(Command({"convert", "outpost.sightline.json", "shrunk.obj", "--agent", "tank"}).status, 0);
    ASSERT_EQ(Command({"convert", "spiral/level.obj", "baked.json", "--bake"}).status, 0);
    ResultHash hash;
    hash.add(folder.read("shrunk.obj"));
    hash.add(folder.read("baked.json"));
    EXPECT_EQ(hash.value(), 0x66BA7700049FF326U);
}

TEST(Pinned, EditsUndoAndRewindingInTheEditor) {
    ResultHash hash;
    for (const char* sample : {"tiny", "outpost"}) {
        Random random(5);
        const std::unique_ptr<Session> session = openSample(sample);
        for (int round = 0; round < 24; ++round) {
            if (random.chance(0.2)) {
                const Timeline& timeline = session->debugger().timeline();
                const int moments = static_cast<int>(timeline.positionOf(timeline.end())) + 1;
                session->debugger().seek(timeline.cursorAt(static_cast<std::size_t>(random.below(moments))));
            }
            editAtRandom(*session, random);
            if (random.chance(0.3)) {
                session->undo();
            }
            if (random.chance(0.2)) {
                session->redo();
            }
        }
        addSession(hash, *session);
    }
    EXPECT_EQ(hash.value(), 0x4C512F479718543CU);
}

TEST(Pinned, AClickAndADragWithEachTool) {
    ResultHash hash;
    for (const bool isGrid : {false, true}) {
        Mouse mouse(valueOf(openSession(valueOf(isGrid ? blankGrid() : blankMap()), std::nullopt)));
        Random random(9);
        const Box floor{{1, 1}, {19, 9}};
        for (const char* tool : {"Box", "Zone", "Agent", "Goal", "Link", "Sub-graph", "Floor", "Ramp", "Ruler", "Walls",
                                 "Select", "Paint", "Send"}) {
            mouse.interaction.choose(tool);
            hash.add(mouse.interaction.hint());
            const Vec3 from = atHeight(random.pointIn(floor), 0);
            mouse.drag(from, atHeight(random.pointIn(floor), 0));
            finishRebuild(mouse.session());
            mouse.interaction.choose(tool);
            mouse.click(atHeight(random.pointIn(floor), 0));
            finishRebuild(mouse.session());
            addSession(hash, mouse.session());
        }
    }
    EXPECT_EQ(hash.value(), 0x05C38F5AC5C27F55U);
}

} // namespace
} // namespace sightline::test
