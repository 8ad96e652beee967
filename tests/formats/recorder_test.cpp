#include "app_support/command.hpp"
#include "search/planner.hpp"
#include "support/temporary_folder.hpp"

#include <sightline/read_map.hpp>
#include <sightline/recorder.hpp>

namespace sightline::test {
namespace {

using testing::HasSubstr;

TEST(Recorders, AGamesSearchesReplayWithTheSameResults) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh mesh = twoFloors();
        addPatch(mesh, {{40, 0}, {50, 40}}, 10, {}, "swamp");
        World world = build(mesh, withRegions());
        editAtRandom(world, random, false, true);
        const auto anywhere = [&] { return atHeight(random.pointIn({{0, 0}, {50, 40}}), 3.0 * random.below(2)); };
        std::map<std::string, Search> searches{{"", begin(world, {anywhere(), anywhere(), {}, 3})},
                                               {"\"tank\"", begin(world, {anywhere(), anywhere(), {0.8}, 3})}};
        Recorder recorder(world);
        for (int frame = 0; frame < 40; ++frame) {
            auto& [name, search] = *std::next(searches.begin(), frame == 0 ? 1 : random.below(2));
            if (random.chance(0.4)) {
                editAtRandom(world, random, false, true);
            }
            if (random.chance(0.1)) {
                expectDone(search.restart({anywhere(), anywhere(), {0.3, {{"mud", 2}}}, 3}));
            } else if (random.chance(0.3)) {
                search.moveStart(random.chance(0.1) ? Vec3{infinity, 0, 0} : anywhere());
            }
            search.advance(random.chance(0.3) ? 5 : Search::toTheEnd);
            recorder.note(search, name);
        }
        Search& tank = searches.at("\"tank\"");
        tank.moveStart({5, 0, 5});
        tank.advance();
        recorder.note(tank, "\"tank\"");

        const TemporaryFolder folder;
        expectDone(recorder.save(folder / "game.jsonl"));
        const Command replay({"replay", folder / "game.recorded.sightline.json", folder / "game.jsonl"});
        EXPECT_EQ(replay.status, 0) << replay.err;
        EXPECT_THAT(folder.read("game.jsonl"), HasSubstr("\"expect\""));

        const auto session = valueOf(openSessionFile(folder / "game.jsonl"));
        EXPECT_EQ(session->player()->log().searchNames().size(), searches.size());
        EXPECT_EQ(session->player()->log().mismatchCount(), 0U);
        EXPECT_NEAR(session->debugger().replan()->route.graphCost, tank.route().graphCost, 1e-5);
        EXPECT_EQ(valueOf(openSessionFile(folder / "game.jsonl", {}, ""))->debugger().replan()->query.to,
                  Planner::of(searches.at("")).query().to);
        EXPECT_THAT(errorOf(openSessionFile(folder / "game.jsonl", {}, "scout")), HasSubstr("no search \"scout\""));
    }
}

TEST(Recorders, ChangedCostsHolesAndMovedGoalsReplayAndCanBeRewound) {
    MapContents contents = withRegions();
    contents.zones = {{"band", "swamp", areaOf(rectangle(8, -1, 12, 41))}};
    World world = build(twoFloors(), contents);
    Search search = begin(world, trip({2, 0, 2}, {38, 0, 2}, 0.4));
    Recorder recorder(world);
    std::vector<double> costs;
    const auto note = [&] {
        search.advance();
        recorder.note(search);
        costs.push_back(search.route().cost);
    };
    note();
    for (const double rate : {5, 1, 2}) {
        expectDone(world.setRegionCosts("swamp", {{"distance", rate}}));
        note();
    }
    expectDone(world.setObstacle({.id = "span", .area = areaOf(rectangle(15, 3, 25, 15), 3), .isHole = true}));
    search.moveGoal({20, 3, 8});
    note();
    EXPECT_EQ(search.route().points.back().y, 0);

    const TemporaryFolder folder;
    expectDone(recorder.save(folder / "game.jsonl"));
    const Command replay({"replay", folder / "game.recorded.sightline.json", folder / "game.jsonl"});
    EXPECT_EQ(replay.status, 0) << replay.err;
    const auto session = valueOf(openSessionFile(folder / "game.jsonl"));
    Debugger& debugger = session->debugger();
    ASSERT_EQ(debugger.timeline().size(), costs.size());
    for (std::size_t i = costs.size(); i-- > 0;) {
        debugger.seek({i, 0});
        EXPECT_NEAR(debugger.replan()->route.cost, costs[i], 1e-6);
        EXPECT_EQ(errorOf(debugger.verify()), "no error") << "replan " << i;
    }
}

TEST(Recorders, AnIdleSearchAddsNothingAndFailuresAreNamed) {
    const World world = build(squareFloor(10, 10));
    Search search = begin(world, trip({1, 0, 1}, {9, 0, 9}));
    Recorder recorder(world);
    const TemporaryFolder folder;
    EXPECT_THAT(errorOf(recorder.save(folder / "a.jsonl")), HasSubstr("nothing to save"));
    for (int frame = 0; frame < 5; ++frame) {
        search.advance();
        recorder.note(search);
    }
    EXPECT_THAT(errorOf(recorder.save(folder / "a.txt")), HasSubstr(".jsonl"));
    EXPECT_THAT(errorOf(recorder.save(folder / "missing/a.jsonl")), HasSubstr("cannot write"));
    expectDone(recorder.save(folder / "a.jsonl"));
    EXPECT_EQ(std::ranges::count(folder.read("a.jsonl"), '\n'), 2);

    const MapData map = valueOf(readMap(folder / "a.recorded.sightline.json"));
    EXPECT_EQ(build(map.mesh, map.contents).summary().area, 100);
}

TEST(Recordings, OpenAsWindowsSavesThem) {
    TemporaryFolder folder;
    folder.write("maps/room.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nf 1 2 3\n");
    const auto script =
        folder.write("a.jsonl", "\xEF\xBB\xBF"
                                R"({"format": "sightline-replay", "version": 1, "map": "maps\\room.obj", "titel": "x"})"
                                "\r\n\r\n"
                                R"({"op": "plan", "from": [2, 1], "to": [8, 1]})"
                                "\r\n");
    const auto session = valueOf(openSessionFile(script));
    EXPECT_EQ(session->debugger().replan()->route.cost, 6);
    EXPECT_THAT(session->takeMessages(), testing::Contains(HasSubstr("did you mean \"title\"")));
}

TEST(Recorders, ANewSearchUnderAnOldNameIsAPlanAndAMovedOneIsNot) {
    const World world = build(squareFloor(10, 10));
    Recorder recorder(world);
    const auto noted = [&](Search search) {
        search.advance();
        recorder.note(search, "guard");
        return search;
    };
    noted(begin(world, trip({1, 0, 1}, {9, 0, 9})));
    noted(begin(world, trip({1, 0, 1}, {9, 0, 9})));
    Search last = noted(begin(world, trip({2, 0, 1}, {9, 0, 9})));
    last.moveStart({3, 0, 1});
    noted(last);

    const TemporaryFolder folder;
    expectDone(recorder.save(folder / "a.jsonl"));
    Warnings warnings;
    const ReplayScript script = valueOf(parseReplayScript(folder.read("a.jsonl"), warnings));
    std::vector<std::string_view> actions;
    actions.reserve(script.operations.size());
    for (const Operation& operation : script.operations) {
        actions.push_back(actionNames[operation.action.index()]);
    }
    EXPECT_THAT(actions, testing::ElementsAre("plan", "plan", "plan", "move"));
}

} // namespace
} // namespace sightline::test
