#include "saved_files.hpp"

#include "document/settings.hpp"
#include "teaching/lesson_files.hpp"

namespace sightline::test {
namespace {

TEST_F(Release, MapsOpenAndAreSavedAgainWithNothingLost) {
    const std::map<std::string, double> areas{{"keep", 436}, {"cellar", 80}, {"baked", 80}, {"field", 7},
                                              {"maze", 10},  {"rooms", 12},  {"square", 64}};
    for (const auto& [name, area] : areas) {
        SCOPED_TRACE(name);
        const std::string file = name + ".sightline.json";
        const auto session = valueOf(openSessionFile(file));
        EXPECT_NEAR(session->world().summary().area, area, 1e-3);
        EXPECT_EQ(session->map().unknownKeys.size(), name == "keep" ? 2U : 0U) << "the keep has two notes of its own";
        expectDone(session->document().save("again.sightline.json"));
        EXPECT_EQ(lossFrom(jsonIn(file), jsonIn("again.sightline.json")), "");
    }
}

TEST_F(Release, ScriptsOpenAndAreWrittenAgainWithNothingLost) {
    const std::map<std::string, std::pair<std::size_t, double>> replansAndLastCost{
        {"editor.jsonl", {2, 4 + 2 * std::sqrt(45)}}, {"game.jsonl", {3, 13}}, {"every-operation.jsonl", {13, 15}}};
    for (const auto& [file, expected] : replansAndLastCost) {
        SCOPED_TRACE(file);
        const auto session = valueOf(openSessionFile(file));
        EXPECT_EQ(session->debugger().timeline().size(), expected.first);
        EXPECT_NEAR(session->debugger().replan()->route.cost, expected.second, 1e-6);

        Warnings warnings;
        const ReplayScript script = valueOf(parseReplayScript(folder.read(file), warnings));
        EXPECT_THAT(warnings, testing::IsEmpty());
        EXPECT_EQ(checkMapHash(script, script.map), std::nullopt);
        folder.write("again.jsonl", replayScriptText(script));
        EXPECT_EQ(lossFrom(linesOf(file), linesOf("again.jsonl")), "");
    }
    EXPECT_NEAR(valueOf(openSessionFile("game.jsonl", {}, "porter"))->debugger().replan()->route.cost, 14, 1e-6);
}

TEST_F(Release, LessonsOpenAtEveryPageWithTheFiguresThatTheyQuote) {
    const std::map<std::string, std::size_t> pageCounts{{"1-grid", 5}, {"5-costs", 4}, {"6-repair", 7}};
    for (const auto& [name, pages] : pageCounts) {
        const Lesson lesson = valueOf(loadLesson("lessons/" + name + ".jsonl")).value();
        ASSERT_EQ(lesson.pages.size(), pages) << name;
        for (std::size_t page = 0; page < pages; ++page) {
            EXPECT_EQ(valueOf(sessionAtPage(lesson, page))->debugger().cursor(), lesson.pages[page].cursor) << name;
        }
    }
}

TEST_F(Release, TheGraphIsExportedWithTheSameKeys) {
    ASSERT_EQ(Command({"convert", "keep.sightline.json", "now.json"}).status, 0);
    const Json then = jsonIn("keep-graph.json");
    const Json now = jsonIn("now.json");
    EXPECT_EQ(lossFrom(then, now, {"nodes", "edges"}), "");
    // The graph may be made otherwise, but must still have an item of each shape.
    const std::set<std::string> numbers{"position", "offset", "from", "to", "costs", "other_side_costs", "max_radius"};
    for (const char* list : {"nodes", "edges"}) {
        for (const Json& item : then.at(list)) {
            const auto isAlike = [&](const Json& other) { return lossFrom(item, other, numbers).empty(); };
            EXPECT_TRUE(std::any_of(now.at(list).begin(), now.at(list).end(), isAlike)) << item.dump();
        }
    }
}

TEST_F(Release, SettingsAreReadAndKept) {
    const Json then = jsonIn("settings.json");
    const Settings settings = valueOf(loadSettings("settings.json"));
    EXPECT_EQ(settings.values, (std::map<std::string, double>{{"bottom_pane", 0}, {"scale", 1.125}}));
    EXPECT_THAT(settings.recentFiles, testing::ElementsAre(then.at("recent").at(0).get<std::string>()));
    expectDone(saveSettings(settings, folder / "settings.json"));
    EXPECT_EQ(lossFrom(then, jsonIn("settings.json")), "");
}

TEST_F(Release, UnsavedWorkIsRecoveredWhole) {
    const std::vector<RecoveryFile> orphans = Recovery(folder / "recovery").findAbandoned();
    ASSERT_EQ(orphans.size(), 1U);
    const auto session = valueOf(recoverSession(orphans.front()));
    EXPECT_TRUE(session->document().hasUnsavedWork());
    EXPECT_EQ(session->document().path().value().filename(), "keep.sightline.json");
    EXPECT_EQ(session->document().stamp().size, folder.read("keep.sightline.json").size());

    MapFile recovered = session->map();
    ASSERT_EQ(recovered.contents.obstacles.back().id, "box 1");
    recovered.contents.obstacles.pop_back();
    EXPECT_EQ(recovered, valueOf(loadMap("keep.sightline.json")).file);
}

} // namespace
} // namespace sightline::test
