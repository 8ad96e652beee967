#include "analysis/problems.hpp"
#include "analysis/query_checker.hpp"
#include "app_support/sessions.hpp"
#include "document/settings.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

std::optional<Problem> problemOf(const Session& session, const std::string& kind) {
    const std::vector<Problem> problems = findProblems(session.world(), session.map(), *session.source());
    const auto found = std::ranges::find(problems, kind, &Problem::kind);
    return found == problems.end() ? std::nullopt : std::optional(*found);
}

void expectFixable(Session& session, const std::string& kind, std::optional<Vec3> place) {
    const Problem problem = problemOf(session, kind).value();
    EXPECT_LT(place ? distance(problem.places.at(0), *place) : 0, 0.1) << kind;
    session.edit(problem.remedy, problem.fix);
    finishRebuild(session);
    EXPECT_FALSE(problemOf(session, kind)) << kind;
}

TEST(Problems, EachIsFoundInItsPlaceAndItsFixCuresIt) {
    TemporaryFolder folder;
    folder.write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 9.02 0 2\nv 9.02 0 6\nv 15 0 6\nv 15 0 2\nusemtl "
                          "Mud\nf 1 2 3 4\nf 5 6 7 8\n");
    const auto session =
        valueOf(openSessionFile(folder.write("a.sightline.json", R"({"format": "sightline", "version": 1,
        "surface": {"mesh": "a.obj"}, "regions": {"mud": {"costs": {"distance": 2}}},
        "links": [{"id": "jump", "from": [1, 0, 1], "to": [-0.8, 0, 8]}]})")));
    EXPECT_GT(problemOf(*session, "island").value().places.at(0).x, 9);
    expectFixable(*session, "crack", Vec3{9, 0, 4});
    EXPECT_FALSE(problemOf(*session, "island"));
    expectFixable(*session, "link_end", Vec3{-0.8, 0, 8});
    expectFixable(*session, "unknown_region", Vec3{});
    expectFixable(*session, "unused_region", std::nullopt);
}

TEST(Problems, EveryRepairIsReportedWithItsPlace) {
    TemporaryFolder folder;
    const auto session = valueOf(openSessionFile(folder.write("a.obj", R"(v 0 0 0
v 0 0 4
v 4 0 4
v 4 0 0
v 4.0005 0 0
v 4 0 2
v 8 0 1
v 0 3 0
v 0 0 4
f 1 2 3 4
f 4 3 2 1
f 5 7 6
f 1 9 8
f 1 1 2)")));
    const std::map<std::string, Vec3> expected{{"welded_vertex", {4, 0, 0}},       {"repeated_vertex", {0, 0, 4}},
                                               {"t_junction", {4, 0, 2}},          {"doubled_face", {2, 0, 2}},
                                               {"flipped_face", {16.0 / 3, 0, 1}}, {"steep_face", {0, 1, 4.0 / 3}},
                                               {"empty_face", {0, 0, 2}}};
    for (const auto& [kind, place] : expected) {
        const std::vector<Vec3> places = problemOf(*session, kind).value_or(Problem{}).places;
        ASSERT_EQ(places.size(), 1U) << kind;
        EXPECT_LT(distance(places[0], place), 1e-9) << kind;
    }
}

TEST(Problems, ADoorIsNamedForThoseWhoCannotPass) {
    const Problem problem = problemOf(*openSample("outpost"), "narrow_gap").value();
    EXPECT_THAT(problem.words, testing::HasSubstr("soldier"));
    EXPECT_TRUE(std::ranges::any_of(problem.places, [](Vec3 place) { return distance(place, {42.4, 0, 14}) < 0.5; }));
}

TEST(SavedQueries, TurnRedAndGreenWithEdits) {
    const auto session = openSample("outpost");
    QueryChecker checker;
    const auto verdicts = [&] {
        const std::vector<QueryVerdict> all = checker.check(session->world(), session->map(), true);
        return std::pair{all.at(0).holds, all.at(1).holds};
    };
    EXPECT_EQ(verdicts(), std::pair(true, true));
    addBox(*session, "gate", rectangle(53, 36, 59, 37));
    session->edit("Open", [](MapFile& map) { remove(map, {ObjectKind::Zone, "stores"}); });
    EXPECT_EQ(verdicts(), std::pair(false, false));
    session->undo();
    session->undo();
    EXPECT_EQ(verdicts(), std::pair(true, true));
    session->edit("Slip", [](MapFile& map) { map.queries[1].trip.to.x = 500; });
    EXPECT_FALSE(verdicts().second) << "a goal off the map proves nothing";
}

TEST(Autosave, ARunningEditorsCopyIsNoOrphan) {
    const TemporaryFolder folder;
    const auto session = openSample("tiny");
    addBox(*session, "box", rectangle(1, 1, 2, 2));
    std::optional<Recovery> running(std::in_place, folder / "recovery");
    ASSERT_TRUE(running->keep(session->document()));
    const Recovery other(folder / "recovery");
    EXPECT_TRUE(other.findAbandoned().empty());
    running.reset();
    const auto recovered = valueOf(recoverSession(other.findAbandoned().at(0)));
    EXPECT_EQ(recovered->map(), session->map());
    EXPECT_TRUE(recovered->document().hasUnsavedWork());
}

TEST(SettingsFiles, KeepUnknownKeysAndLeaveABrokenFileAlone) {
    TemporaryFolder folder;
    const auto file = folder.write("settings.json", R"({"later": [1], "interface": {"scale": 2}})");
    Settings settings = valueOf(loadSettings(file));
    settings.noteRecent("/a");
    settings.noteRecent("/b");
    settings.noteRecent("/a");
    ASSERT_TRUE(saveSettings(settings, file));
    EXPECT_EQ(valueOf(loadSettings(file)), (Settings{{{"scale", 2}}, {absolutePath("/a"), absolutePath("/b")}}));
    EXPECT_THAT(folder.read("settings.json"), testing::HasSubstr("later"));
    EXPECT_FALSE(saveSettings(settings, folder.write("settings.json", "{oops")));
    EXPECT_EQ(folder.read("settings.json"), "{oops");
}

} // namespace
} // namespace sightline::test
