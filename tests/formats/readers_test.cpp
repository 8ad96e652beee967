#include "app_support/sessions.hpp"
#include "formats/grid/grid_reader.hpp"
#include "formats/mesh/obj_reader.hpp"
#include "formats/replay/replay_script.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view fourVertices = "v 0 0 0\nv 4 0 0\nv 4 0 3\nv 0 0 3\n";

Result<ObjModel> objWith(const std::string& lines) {
    return parseObj(std::string(fourVertices) + lines, {});
}

TEST(ObjFiles, AFaceTakesItsMaterialElseItsGroup) {
    const Mesh mesh = valueOf(objWith("g hall\nf 1/1/1 2//1 3\nusemtl wet floor\nf -4 -2 -1\n")).mesh;
    ASSERT_EQ(mesh.faces.size(), 2U);
    EXPECT_EQ(mesh.regionNames.at(mesh.faces[0].region.value()), "hall");
    EXPECT_EQ(mesh.regionNames.at(mesh.faces[1].region.value()), "wet floor");
    EXPECT_EQ(mesh.faces[1].vertices, (std::vector<std::uint32_t>{0, 2, 3}));
    EXPECT_DOUBLE_EQ(build(mesh).summary().area, 12);
}

TEST(ObjFiles, FaultsAreGivenWithTheirLine) {
    for (const char* line : {"f 1 2 9", "f 1 2 0", "f 1 2 x", "v 1 2", "v 1 nan 2"}) {
        EXPECT_THAT(errorOf(objWith(line)), HasSubstr("line 5")) << line;
    }
}

TEST(GridFiles, TheMeshCoversExactlyTheOpenCells) {
    Random random(1);
    for (int trial = 0; trial < 20; ++trial) {
        GridSource grid{std::vector<std::string>(9, std::string(12, '.'))};
        for (int wall = 0; wall < 30; ++wall) {
            grid.rows[static_cast<std::size_t>(random.below(9))][static_cast<std::size_t>(random.below(12))] = '@';
        }
        const World world = build(valueOf(meshOfGrid(grid)));
        for (std::size_t row = 0; row < 9; ++row) {
            for (std::size_t column = 0; column < 12; ++column) {
                const Vec2 centre{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5};
                ASSERT_EQ(world.floorHeights(centre).size(), grid.rows[row][column] == '.' ? 1U : 0U);
            }
        }
    }
}

TEST(GridFiles, LessDataThanTheHeaderPromisesIsRefused) {
    EXPECT_THAT(errorOf(parseMovingAiMap("type octile\nheight 2\nwidth 3\nmap\n...\n..\n")), HasSubstr("line 6"));
    EXPECT_FALSE(parseMovingAiMap("type octile\nheight 3\nwidth 3\nmap\n...\n"));
    EXPECT_FALSE(parseMovingAiMap("type octile\nheight 99999999\nwidth 99999999\nmap\n"));
}

TEST(QueryTables, SeparatorsCaseAndExtraColumnsDoNotMatter) {
    for (const char* text :
         {"sx sy gx gy\n1.5 2 3 4\n", "# note\nGY,name,SX,SY,GX\n\n4,a,1.5,2,3\n", "sx;sy;gx;gy\n1,5;2;3;4\n"}) {
        const std::vector<QueryRow> rows = valueOf(parseQueries(text));
        ASSERT_EQ(rows.size(), 1U) << text;
        EXPECT_EQ(rows[0].from, (LoosePoint{{1.5, 2}, {}}));
        EXPECT_EQ(rows[0].to, (LoosePoint{{3, 4}, {}}));
    }
    EXPECT_THAT(errorOf(parseQueries("sx sy gx gy\n1 2 3\n")), HasSubstr("line 2"));
    EXPECT_THAT(errorOf(parseQueries("name sx sy gx gy\npatrol 2 1 1 9 9\n")), HasSubstr("6 columns"));
    EXPECT_TRUE(parseQueries("sx sy gx gy note\n1 1 9 9 the long way\n"));
    EXPECT_THAT(errorOf(parseQueries("sx,sy,gx,gy\n#DIV/0!,2,3,4\n")), HasSubstr("#DIV/0!"));
}

TEST(ReplayScripts, EveryOperationSurvivesWritingAndReading) {
    const std::string square = R"("outline": [[0, 0], [1, 0], [1, 1]], "y": 2)";
    const std::string text =
        R"({"op": "plan", "from": [1, 2], "to": [3, 0, 4], "agent": "a", "radius": 0.5, "search": "s"}
{"op": "move", "to": [1, 1], "steps": 3}
{"op": "step", "steps": 1, "expect": {"status": "found", "cost": 2, "tolerance": 0.1}}
{"op": "set_agent", "weights": {"mud": 2}}
{"op": "add_obstacle", "id": "o", )" +
        square + R"(}
{"op": "move_obstacle", "id": "o", )" +
        square + R"(}
{"op": "remove_obstacle", "id": "o"}
{"op": "add_zone", "id": "z", "region": "r", )" +
        square + R"(}
{"op": "move_zone", "id": "z", "region": "r", )" +
        square + R"(}
{"op": "remove_zone", "id": "z"}
{"op": "add_link", "id": "l", "from": [0, 0, 0], "to": [1, 1, 1], "one_way": true}
{"op": "remove_link", "id": "l"}
{"op": "set_costs", "region": "r", "costs": {"heat": 7}}
{"op": "move_goal", "to": [2, 2], "cause": "why", "in_game": {"steps": 4, "micros": 1.5}, "expect": {"graph_cost": 3}}
{"op": "add_agent", "crowd": 1, "id": 4, "name": "guard #4", "radius": 0.4, "colour": "#ff8800"}
{"op": "crowd", "crowd": 1, "time": 0.5, "agents": [[4, 1, 0, 2, "stopped", true, 0.25]]}
{"op": "note", "text": "look"}
{"op": "rebuild", "map": "b.sightline.json"}
{"op": "set_link", "id": "l", "enabled": false})";
    Warnings warnings;
    const ReplayScript script = valueOf(parseReplayScript(text, warnings));
    ASSERT_EQ(script.operations.size(), actionNames.size());
    const std::string written = replayScriptText(script);
    EXPECT_EQ(replayScriptText(valueOf(parseReplayScript(written, warnings))), written);
    EXPECT_THAT(warnings, testing::IsEmpty());
    for (const char* part : {R"("search": "s")", R"("steps": 3)", R"("tolerance": 0.1)", R"("mud": 2)",
                             R"("one_way": true)", R"("enabled": false)", R"("heat": 7)", R"("graph_cost": 3)",
                             R"("micros": 1.5)", R"("colour": "#ff8800")", R"([4, 1, 0, 2, "stopped", true, 0.25])"}) {
        EXPECT_THAT(written, HasSubstr(part));
    }
    EXPECT_THAT(errorOf(parseReplayScript(text + "\n{\"op\": \"fly\"}", warnings)),
                testing::AllOf(HasSubstr("line 20"), HasSubstr("fly")));
}

TEST(ReplayScripts, StepsAreAWholeNumberHoweverItIsWritten) {
    Warnings warnings;
    const auto planWith = [&](const std::string& steps) {
        return parseReplayScript(R"({"op": "plan", "from": [1, 2], "to": [3, 4], "steps": )" + steps + '}', warnings);
    };
    for (const char* steps : {"30", "30.0", "3e1"}) {
        EXPECT_EQ(valueOf(planWith(steps)).operations.front().steps, 30U) << steps;
    }
    for (const char* steps : {"1.5", "-1", "-1.0", "1e30", "\"3\""}) {
        EXPECT_THAT(errorOf(planWith(steps)), HasSubstr("a whole number")) << steps;
    }
}

TEST(ReplayScripts, AMisspeltExpectationIsRefused) {
    Warnings warnings;
    EXPECT_THAT(
        errorOf(parseReplayScript(R"({"op": "plan", "from": [1, 2], "to": [3, 4], "expects": {"cost": 1}})", warnings)),
        HasSubstr("misspelling"));
}

} // namespace
} // namespace sightline::test
