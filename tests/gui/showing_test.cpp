// What the workspaces show, and that it is true.
#include "analysis/wording.hpp"
#include "document/colours.hpp"
#include "embedded/assets.hpp"
#include "gui_support/driven_window.hpp"
#include "host/window.hpp"
#include "render/painters/painters.hpp"
#include "ui/widgets/fonts.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Showing : testing::Test, DrivenWindow {
    void expectNothingClipped() {
        for (const ui::ShownWords& shown : readScreen()) {
            EXPECT_TRUE(shown.isWhole) << shown.words;
        }
    }
};

TEST_F(Showing, EachWorkspaceRemembersItsLayersAndPanes) {
    openCopyOf("outpost");
    EXPECT_FALSE(editor().workspace().layers().edges);
    clickOn("Others");
    clickOn("Debug");
    EXPECT_TRUE(editor().workspace().layers().edges);
    waitForWords("r ≤ ");
    clickOn("Nodes");
    press("2");

    open(folder / "outpost.sightline.json");
    EXPECT_TRUE(editor().isIn(WorkspaceKind::Debug));
    EXPECT_FALSE(editor().workspace().layers().nodes);
    EXPECT_FALSE(editor().panes().right.isShown);
    press("F2");
    EXPECT_FALSE(editor().workspace().layers().otherAgents);
    EXPECT_TRUE(editor().panes().right.isShown);
}

TEST_F(Showing, NoWordsAreClippedInAnyWorkspace) {
    openCopyOf("outpost");
    for (const char* key : {"F2", "F3", "F4"}) {
        press(key);
        expectNothingClipped();
    }
}

TEST_F(Showing, TheAgentListTellsTheTruthAboutLocksAndTheSlider) {
    openCopyOf("outpost");
    press("g");
    click({63, 0, 11.5});
    waitForWords("scout   r 0.3\tno route");
    EXPECT_THAT(screenText(), Not(HasSubstr("soldier   r 0.5\tno route")));

    clickOn("radius slider");
    const double tried = session().trip().radius.value();
    EXPECT_THAT(screenText(), HasSubstr("soldier   r " + shortNumber(tried) + '*'));
}

TEST_F(Showing, TheSweepSaysWhereItFlipsAndWhereThereIsNoRoute) {
    openCopyOf("outpost");
    clickOn("Where the route flips");
    waitForWords("The route flips at 0.4");
    addBox(session(), "fence", rectangle(7, -1, 8, 30));
    addBox(session(), "hedge", rectangle(-1, 29, 8, 30));
    waitForWords("There is no route at any of these values.");
    EXPECT_THAT(screenText(), Not(HasSubstr("same way")));
}

TEST_F(Showing, ColoursStayAsAgentsAndRegionsAreAdded) {
    openCopyOf("tiny");
    press("e");
    std::map<std::string, std::pair<std::optional<Rgb>, Rgb>> seen;
    for (const std::string name : {"m", "z", "a", "k", "b"}) {
        typeInto("New agent", name);
        typeInto("New region", name);
        waitUntil([&] { return !editor().hasDialog(); });
        ASSERT_TRUE(session().map().agents.contains(name) && session().map().contents.regions.contains(name)) << name;
        const MapColours colours(session().map());
        seen[name] = {colours.ofAgent(name), colours.ofRegion(name)};
        for (const auto& [earlier, first] : seen) {
            EXPECT_EQ(std::pair(colours.ofAgent(earlier), colours.ofRegion(earlier)), first) << earlier;
        }
    }
}

TEST_F(Showing, TuningAndCrowdLeaveTheRoutePaneInSight) {
    openCopyOf("outpost");
    press("e c");
    EXPECT_THAT(screenText(), HasSubstr("Length"));
    clickOn("Route");
    EXPECT_THAT(screenText(), Not(HasSubstr("Length"))) << "the click reached the pane";
    EXPECT_TRUE(editor().windows.showsTuning && editor().windows.showsCrowd);
}

TEST_F(Showing, ATileIsPickedOnTheMapAndItsNamesAreWholeAndInOrder) {
    folder.write("meadow.png", asset("meadow.png"));
    open(folder.write("meadow.tmx", asset("meadow.tmx")));
    press("F2 s");
    click({4.5, 0, 14.5});
    EXPECT_THAT(screenText(), HasSubstr("Column 4, row 14"));
    clickOn("Tiles");
    expectNothingClipped();
}

TEST_F(Showing, NamesInAnyScriptAndMathematicalSignsHaveLetters) {
    openCopyOf("tiny");
    session().edit("Name", [](MapFile& map) { map.agents["戦車 танк دبابة ∑≥"] = {}; });
    waitForWords("戦車");
    drawFrame();
    for (const char32_t letter : std::u32string_view(U"戦車т\uFE91∑≥")) {
        EXPECT_NE(ui::fontOf(ui::Font::Regular)->FindGlyphNoFallback(static_cast<ImWchar>(letter)), nullptr)
            << static_cast<int>(letter);
    }
    EXPECT_EQ(ui::forDisplay("אב"), "בא");
}

TEST_F(Showing, AScreenOnItsEndIsNotTakenForALargeOne) {
    EXPECT_EQ(host::usualScale(1440, 2560, 1), 1);
    EXPECT_EQ(host::usualScale(2160, 3840, 1), 2);
}

} // namespace
} // namespace sightline::test
