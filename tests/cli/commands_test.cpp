#include "app_support/command.hpp"
#include "embedded/assets.hpp"
#include "formats/replay/replay_script.hpp"
#include "script/json_writer.hpp"
#include "support/open_scenes.hpp"
#include "support/temporary_folder.hpp"

#include <stb_image.h>

namespace sightline::test {
namespace {

using testing::HasSubstr;

class Commands : public testing::Test {
protected:
    TemporaryFolder folder;
    std::string tiny = folder.write("tiny.sightline.json", asset("tiny.sightline.json"));
    std::string outpost = folder.write("outpost.sightline.json", asset("outpost.sightline.json"));
};

TEST_F(Commands, InfoCountsTheMap) {
    const Json info = Command({"info", tiny, "--json"}).objects().at(0);
    EXPECT_EQ(info["area"], 96);
    EXPECT_EQ(info["islands"], 1);
    EXPECT_EQ(info["nodes"], 8);
}

TEST_F(Commands, InfoSaysWhenTheGraphIsBoundedAndTheFullOneCanBeHad) {
    MapFile file;
    file.surface = std::vector<FloorPolygon>{{"field", {{0, 0, 0}, {100, 0, 0}, {100, 0, 100}, {0, 0, 100}}, ""}};
    file.contents = puddles(80, 100, 1);
    const std::string open = folder.write("open.sightline.json", mapFileText(file, {}));
    file.contents.graph.full = true;
    const std::string full = folder.write("full.sightline.json", mapFileText(file, {}));
    EXPECT_THAT(Command({"info", open}).out, HasSubstr("too open for the full graph"));
    EXPECT_EQ(Command({"info", open, "--json"}).objects().at(0)["bounded"], true);
    EXPECT_EQ(Command({"info", open, "--json", "--full-graph"}).objects().at(0)["bounded"], false);
    EXPECT_EQ(Command({"info", full, "--json"}).objects().at(0)["bounded"], false);
}

TEST_F(Commands, NoRefineLeavesTheCrossingsWhereTheGraphHasThem) {
    const std::vector<std::string> path{"path", outpost, "--from", "4,14", "--to", "40,3", "--json"};
    std::vector<std::string> unrefined = path;
    unrefined.emplace_back("--no-refine");
    const Json plain = Command(unrefined).objects().at(0);
    EXPECT_NEAR(plain["cost"].get<double>(), plain["graph_cost"].get<double>(), 1e-9);
    EXPECT_LT(Command(path).objects().at(0)["cost"].get<double>(), plain["cost"].get<double>() - 1e-3);
}

TEST_F(Commands, ReplayNotesANearOptimalCostThatAnotherVersionRecorded) {
    const auto replay = [&](const std::string& map, const std::string& to, double share, const Json& header) {
        const double cost = Command({"path", map, "--from", "1,4", "--to", to, "--json"}).objects().at(0)["cost"];
        const Json plan{{"op", "plan"},
                        {"from", {1, 4}},
                        {"to", valueOf(parseJson('[' + to + ']'))},
                        {"expect", {{"cost", share * cost}}}};
        return Command({"replay", map, folder.write("script.jsonl", oneLine(header) + '\n' + oneLine(plan))});
    };
    const Json handWritten{{"format", "sightline-replay"}, {"version", 1}};
    Json older = handWritten;
    older["map_hash"] = "0";
    const Json current = valueOf(parseJson(replayScriptText({"", "0", {}})));

    const Command noted = replay(outpost, "40,20", 0.99, older);
    EXPECT_EQ(noted.status, 0);
    EXPECT_THAT(noted.err, HasSubstr("recorded by version \"1.0.0\""));
    EXPECT_EQ(replay(outpost, "40,20", 0.95, older).status, 1);
    EXPECT_EQ(replay(outpost, "40,20", 0.99, current).status, 1);
    EXPECT_EQ(replay(outpost, "40,20", 0.99, handWritten).status, 1);
    EXPECT_EQ(replay(tiny, "11,4", 0.99, older).status, 1) << "its routes are exact";
}

TEST_F(Commands, PathGivesTheRouteOrTheReason) {
    const Command found({"path", tiny, "--from", "1,4", "--to", "11,4", "--json"});
    EXPECT_EQ(found.status, 0);
    EXPECT_NEAR(found.objects().at(0)["cost"].get<double>(), 2 + 2 * std::sqrt(17), 1e-9);
    const Command refused(
        {"path", outpost, "--from", "4,20", "--to", "63,9", "--agent", "scout", "--partial", "--json"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.objects().at(0)["reason"].get<std::string>(), HasSubstr("security 2"));
    EXPECT_EQ(refused.objects().at(0)["partial"], true);
}

TEST_F(Commands, PathWarnsOfAnEndThatLandsFarFromItsPoint) {
    EXPECT_EQ(Command({"path", tiny, "--from", "1,5,4", "--to", "11,4", "--json"}).objects().at(0)["warnings"],
              Json::array({"the start lands 5 below the given point"}));
    EXPECT_THAT(Command({"path", tiny, "--from", "1,4", "--to", "11,-2,4"}).out,
                HasSubstr("warning: the goal lands 2 above the given point"));
    EXPECT_FALSE(
        Command({"path", tiny, "--from", "1,4", "--to", "11,4", "--json"}).objects().at(0).contains("warnings"));
}

TEST_F(Commands, BadUsageQuotesWhatWasWrong) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"path", outpost, "--from", "35,28", "--to", "1,20"}, "0, 3"},
        {{"path", tiny, "--from", "1,4", "--to", "11,4", "--radius", "-1"}, "--radius"},
        {{"path", tiny, "--from", "1,4", "--to", "11,4", "--agent", "ghost"}, "ghost"},
        {{"pth"}, "pth"},
        {{"info", folder / "none.obj"}, "none.obj"}};
    for (const auto& [arguments, part] : cases) {
        const Command command(arguments);
        EXPECT_EQ(command.status, 2);
        EXPECT_EQ(command.out, "");
        EXPECT_THAT(command.err, HasSubstr(part));
    }
}

TEST_F(Commands, ReplayFailsOnAWrongExpectation) {
    const auto replay = [&](const std::string& cost) {
        return Command({"replay", tiny,
                        folder.write("a.jsonl", R"({"op": "plan", "from": [1, 4], "to": [11, 4], "steps": 1}
{"op": "remove_obstacle", "id": "crate", "expect": {"cost": )" +
                                                    cost + "}}"),
                        "--json"});
    };
    EXPECT_EQ(replay("10").status, 0);
    EXPECT_EQ(replay("10").objects().at(0)["status"], "pending");
    EXPECT_EQ(replay("11").status, 1);
    EXPECT_THAT(replay("11").err, HasSubstr("line 2"));
}

TEST_F(Commands, CheckFailsOnABrokenExpectation) {
    EXPECT_EQ(Command({"check", outpost}).status, 0);
    std::string text = folder.read("outpost.sightline.json");
    const Command command(
        {"check",
         folder.write("dear.sightline.json", text.replace(text.find("\"max_cost\": 80"), 14, "\"max_cost\": 60")),
         "--json"});
    EXPECT_EQ(command.status, 1);
    EXPECT_THAT(command.out, HasSubstr(R"({"query": "tank gets in", "passed": false)"));
    EXPECT_EQ(command.objects().back()["failures"], 1);
}

TEST_F(Commands, ConvertWritesAMapOrTheGraphAndReplacesNoTuning) {
    const std::string mesh = folder.write("art/level.obj", "v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3\n");
    const std::string map = folder / "level.sightline.json";
    EXPECT_EQ(Command({"convert", mesh, map, "--up", "z", "--scale", "0.01"}).status, 0);
    EXPECT_EQ(Command({"info", map, "--json"}).objects().at(0)["area"], 40.5);
    EXPECT_THAT(Command({"convert", tiny, map}).err, HasSubstr("--force"));

    EXPECT_EQ(Command({"convert", tiny, folder / "graph.json"}).status, 0);
    const Json graph = valueOf(parseJson(folder.read("graph.json")));
    EXPECT_EQ(graph["nodes"].size(), 8U);
    double total = 0;
    for (const Json& edge : graph["edges"]) {
        total += edge["costs"][0].get<double>();
    }
    EXPECT_EQ(total, 10) << "the edges go once round the crate";
}

TEST_F(Commands, RenderDrawsTheRouteWithNoDisplay) {
    const auto yellowPixels = [&](std::vector<std::string> arguments) {
        const std::string picture = folder / "a.png";
        arguments.insert(arguments.begin(), {"render", tiny, "-o", picture, "--width", "300", "--height", "200"});
        EXPECT_EQ(Command(arguments).err, "");
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(stbi_load(picture.c_str(), &width, &height, nullptr, 3),
                                                              stbi_image_free);
        EXPECT_EQ(width * height, 60000);
        int count = 0;
        for (int i = 0; i < 3 * width * height; i += 3) {
            count += bytes.get()[i + 1] > 200 && bytes.get()[i + 2] < 120 ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(yellowPixels({}), 0);
    EXPECT_GT(yellowPixels({"--from", "1,4", "--to", "11,4"}), 200);
}

TEST_F(Commands, RenderAnimatesASearchAsAGifOrAsFrames) {
    ASSERT_EQ(Command({"render", tiny, "-o", folder / "a.gif", "--width", "200", "--height", "150"}).err, "");
    const std::string gif = folder.read("a.gif");
    const std::vector<stbi_uc> bytes(gif.begin(), gif.end());
    std::array<int, 4> shape{};
    int* delays = nullptr;
    const std::unique_ptr<stbi_uc, void (*)(void*)> frames(
        stbi_load_gif_from_memory(bytes.data(), static_cast<int>(bytes.size()), &delays, shape.data(), &shape[1],
                                  &shape[2], &shape[3], 3),
        stbi_image_free);
    stbi_image_free(delays);
    EXPECT_THAT(std::span(shape).first(3), testing::ElementsAre(200, 150, 9)) << "the search has 8 steps";

    EXPECT_EQ(Command({"render", tiny, "-o", folder / "f.png", "--frames", "--max-frames", "3", "--width", "99",
                       "--height", "99", "--json"})
                  .objects()
                  .at(0)["frames"],
              3);
    EXPECT_NE(folder.read("f-0001.png"), folder.read("f-0003.png"));
}

TEST_F(Commands, GridSearchNeedsCellsAndWarnsOfOverestimates) {
    const std::string grid = folder.write("wall.sightline.json", asset("wall.sightline.json"));
    const Command command({"path", grid, "--from", "1.5,2.5", "--to", "5.5,2.5", "--search", "grid", "--heuristic",
                           "manhattan", "--json"});
    EXPECT_NEAR(command.objects().at(0)["cost"].get<double>(), 4 + 2 * std::sqrt(2), 1e-9);
    EXPECT_THAT(command.err, HasSubstr("overestimate"));
    EXPECT_THAT(Command({"path", tiny, "--from", "1,1", "--to", "2,2", "--search", "grid"}).err,
                HasSubstr("is a mesh"));
}

TEST_F(Commands, AnExperimentWritesItsFigures) {
    EXPECT_EQ(Command({"experiment", "scaling", "--csv", folder / "a.csv"}).status, 0);
    EXPECT_THAT(folder.read("a.csv"), HasSubstr("microseconds,141 corners,search,"));
}

} // namespace
} // namespace sightline::test
