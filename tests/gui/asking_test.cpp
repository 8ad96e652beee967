// The questions of the Design workspace, each asked as a user would.
#include "gui_support/driven_window.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Asking : testing::Test, DrivenWindow {
    Asking() { openCopyOf("outpost"); }

    [[nodiscard]] const Answers& answers() const { return editor().workspace().answerer().answers(); }

    void shutTheGate() {
        press("b");
        drag({55, 0, 35}, {57, 0, 38});
    }
};

TEST_F(Asking, TheFirstScreenInvitesADragAndThenShowsTheRepair) {
    EXPECT_THAT(screenText(), testing::AllOf(HasSubstr("Drag soldier off its path"), Not(HasSubstr("CLOSED"))));
    drag(session().trip().from, {6, 0, 4});
    waitForWords("Repaired in");
    clickOn("Watch the repair");
    EXPECT_TRUE(editor().isIn(WorkspaceKind::Debug));
    EXPECT_THAT(screenText(), HasSubstr("CLOSED"));
}

TEST_F(Asking, WhereCanTheTankGo) {
    clickOn("tank   r");
    clickOn("Where can tank go?");
    waitForWords("area that it reaches");
    const double before = answers().reach->area();
    EXPECT_NEAR(answers().reach->cutOffArea(), 4, 0.01) << "the lookout, less its radius";

    shutTheGate();
    waitUntil([&] { return answers().reach->cutOffArea() > 300; });
    EXPECT_LT(answers().reach->area(), before - 300);

    press("Escape Escape");
    clickOn("##compared with");
    clickOn("scout");
    waitForWords("only scout");
    EXPECT_NEAR(answers().sharedReach->area, answers().reach->area(), 0.01);
}

TEST_F(Asking, WhichDoorsStopWhom) {
    clickOn("Which doors stop whom?");
    waitForWords("0.8  scout only");
    EXPECT_THAT(screenText(), HasSubstr("cuts off\n0.8\nscout only\n"));
    clickOn("width");
    clickOn("width");
    EXPECT_THAT(screenText(), HasSubstr("cuts off\n4.2\nall\n"));

    shutTheGate();
    waitUntil([&] { return answers().gaps->front().cutOff() > 300; });
    EXPECT_THAT(answers().gaps->front().whoPasses(), Not(HasSubstr("all")));
}

TEST_F(Asking, WhyThisDetour) {
    clickOn("tank   r");
    drag(lerp(debugger().replan()->route.points[0], debugger().replan()->route.points[1], 0.6), {42.2, 0, 14});
    waitForWords(R"(The gap between "north wall" and "west wall" is 0.8 wide, and tank needs 3.)");
    EXPECT_THAT(screenText(), testing::AllOf(HasSubstr("Widening it by 2.2"), HasSubstr("\n0.8 wide, needs 3\n")));
    clickOn("soldier   r");
    click({22, 0, 19});
    waitForWords("marsh");
}

TEST_F(Asking, WhatDidMyEditBreak) {
    shutTheGate();
    waitForWords(R"(Box 1 broke "tank gets in")");
    EXPECT_NEAR(editor().workspace().breakWatch().breakages().front().before.route.cost, 68.83, 0.01);
    clickOn("Show");
    waitForWords("seals the way");
    EXPECT_THAT(screenText(), Not(testing::ContainsRegex("seals the way at \\(")));
    clickOn("Undo");
    waitUntil([&] { return editor().workspace().breakWatch().breakages().empty(); });
    EXPECT_EQ(session().document().undoLabel(), "");
}

TEST_F(Asking, WhereDoesTrafficGo) {
    clickOn("tank   r");
    clickOn("Where does traffic go?");
    waitForWords("Choke points");
    EXPECT_NEAR(answers().traffic->chokePoints().front().gap.width(), 4, 1e-6) << "the gate";
    clickOn("##trips");
    clickOn("the saved trips");
    waitForWords("1 of the 2 trips have a route.");
}

TEST_F(Asking, TheExportOpensAgainWithTheSameRoute) {
    const double cost = debugger().replan()->route.cost;
    press("ctrl+shift+e");
    clickOn("Export...");
    press("Return");
    waitUntil([&] { return !editor().hasDialog() && std::filesystem::exists(folder / "outpost.glb"); });
    open(folder / "outpost.glb");
    EXPECT_NEAR(debugger().replan()->route.cost, cost, 1e-3);
    EXPECT_EQ(session().map().agents.size(), 3U);
}

} // namespace
} // namespace sightline::test
