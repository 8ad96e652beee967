#include "app_support/sessions.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {
namespace {

std::string savedText(const Session& session) {
    return session.document().textOf(*session.document().state(), "/");
}

TEST(Documents, RandomEditsAllUndoneGiveTheSameFileAndGraph) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const auto session = openSample("outpost");
        const std::string original = savedText(*session);
        const std::size_t edges = session->world().summary().edges;
        for (int i = 0; i < 15; ++i) {
            editAtRandom(*session, random);
        }
        const std::string edited = savedText(*session);
        while (!session->document().undoLabel().empty()) {
            session->undo();
        }
        EXPECT_EQ(savedText(*session), original);
        EXPECT_EQ(session->world().summary().edges, edges);
        EXPECT_FALSE(session->document().hasUnsavedWork());
        while (!session->document().redoLabel().empty()) {
            session->redo();
        }
        EXPECT_EQ(savedText(*session), edited);
    }
}

TEST(Documents, SavingThenLoadingChangesNothing) {
    const TemporaryFolder folder;
    Random random(9);
    const auto session = openSample("outpost");
    for (int round = 0; round < 4; ++round) {
        for (int i = 0; i < 6; ++i) {
            editAtRandom(*session, random);
        }
        ASSERT_TRUE(session->document().save(folder / "a.sightline.json"));
        const auto loaded = valueOf(Session::openFile(folder / "a.sightline.json"));
        EXPECT_EQ(loaded->map(), session->map());
        EXPECT_NEAR(loaded->debugger().replan()->route.graphCost, session->debugger().replan()->route.graphCost, 1e-6);
    }
}

TEST(Documents, AFailedSaveLeavesTheWorkUnsaved) {
    const TemporaryFolder folder;
    const auto session = openSample("tiny");
    addBox(*session, "box", rectangle(1, 1, 2, 2));
    EXPECT_FALSE(session->document().save(folder / "no/a.sightline.json"));
    EXPECT_TRUE(session->document().hasUnsavedWork());
    EXPECT_FALSE(session->document().path());
}

TEST(Documents, ARefusedEditChangesNothingAndSaysWhy) {
    const auto session = openSample("tiny");
    const std::string original = savedText(*session);
    addBox(*session, "bow", {{0, 0}, {1, 1}, {1, 0}, {0, 1}});
    EXPECT_THAT(session->takeMessages(), testing::ElementsAre(testing::HasSubstr("bow")));
    EXPECT_EQ(savedText(*session), original);
    EXPECT_EQ(session->document().undoLabel() + session->document().redoLabel(), "");
}

TEST(Samples, TheOutpostSendsEachAgentItsOwnWay) {
    const auto session = openSample("outpost");
    const auto passes = [&](const std::string& agent, Vec3 landmark) {
        const Route route =
            plan(session->world(), {session->trip().from, session->trip().to, session->map().agents.at(agent)}).route;
        return std::ranges::any_of(route.points, [&](Vec3 point) { return distance(point, landmark) < 2.5; });
    };
    const std::map<std::string, Vec3> ways{{"scout", {42.4, 0, 14}}, {"soldier", {45, 3, 28}}, {"tank", {56, 0, 36.5}}};
    for (const auto& [agent, own] : ways) {
        for (const auto& [other, landmark] : ways) {
            EXPECT_EQ(passes(agent, landmark), agent == other) << agent << " on the way of " << other;
        }
    }
}

} // namespace
} // namespace sightline::test
