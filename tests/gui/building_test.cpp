// Making and changing objects in the Design workspace.
#include "document/doors.hpp"
#include "gui_support/driven_window.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Building : testing::Test, DrivenWindow {
    void openFloors(const std::string& polygons, const std::string& trip) {
        open(folder.write("floors.sightline.json", R"({"format": "sightline", "version": 1, "trip": )" + trip +
                                                       R"(, "surface": {"polygons": [)" + polygons + "]}}"));
    }

    [[nodiscard]] const std::vector<Obstacle>& obstacles() const { return session().map().contents.obstacles; }
    [[nodiscard]] Box crate() const { return boxOf(obstacles().front().area.outline); }
    [[nodiscard]] Status status() const { return debugger().replan()->status; }

    void finishBuilding() {
        waitUntil([&] { return !editor().hasDialog(); });
    }
};

TEST_F(Building, AWallGetsADoorThatShutsAndLocks) {
    openCopyOf("tiny");
    press("t x");
    drag({9, 0, -0.2}, {9, 0, 8.2});
    EXPECT_EQ(status(), Status::NoPath);
    press("5");
    click({9, 0, 6});
    EXPECT_EQ(status(), Status::Found);
    ASSERT_TRUE(isDoor(session().map(), {ObjectKind::Obstacle, "door 1"}));
    click({9, 0, 6});
    EXPECT_EQ(status(), Status::NoPath);
    click({9, 0, 6});
    EXPECT_EQ(status(), Status::Found);
    typeInto("length", "3");
    EXPECT_EQ(findRoute(session().world(), trip({7.9, 0, 6.5}, {10.5, 0, 6}, 0.9)).status, Status::Found);
    typeInto("needs", "key=1");
    finishBuilding();
    EXPECT_EQ(status(), Status::NoPath);
    EXPECT_THAT(screenText(), HasSubstr("key"));
}

TEST_F(Building, SizesAndAnglesAreTypedForOneObjectOrSeveral) {
    openCopyOf("tiny");
    click({6, 0.6, 3});
    typeInto("length", "4");
    EXPECT_NEAR(crate().size().x, 4, 1e-9);
    typeInto("angle", "90");
    EXPECT_NEAR(crate().size().z, 4, 1e-9);
    EXPECT_NEAR(crate().size().x, 3, 1e-9);

    press("b");
    click({10, 0, 7});
    press("Escape");
    xdotool({"keydown", "shift"});
    click({6, 0.6, 3});
    xdotool({"keyup", "shift"});
    EXPECT_THAT(screenText(), HasSubstr("length: mixed"));
    typeInto("length", "0.5");
    for (const Obstacle& obstacle : obstacles()) {
        EXPECT_NEAR(distance(obstacle.area.outline[0], obstacle.area.outline[1]), 0.5, 1e-4) << obstacle.id;
    }
}

TEST_F(Building, HandlesNudgesAndTheMenuWorkAsInOtherEditors) {
    openCopyOf("tiny");
    press("t");
    click({6, 0, 3});
    moveTo({7, 0, 3.5});
    xdotool({"mousedown", "1"});
    moveTo({7.5, 0, 3.5});
    moveTo({8, 0, 3.5});
    EXPECT_THAT(screenText(), HasSubstr("\n3 × 3\n"));
    xdotool({"mouseup", "1"});
    EXPECT_EQ(obstacles().front().area.outline, rectangle(5, 2, 8, 5));

    press("Right");
    EXPECT_GT(crate().low.x, 5);
    EXPECT_EQ(crate().low.z, 2);

    press("f");
    waitUntil([&] { return distance(xz(editor().workspace().camera().target()), crate().centre()) < 0.01; });

    moveTo({6, 0, 3});
    xdotool({"click", "3"});
    clickOn("Duplicate");
    EXPECT_EQ(obstacles().size(), 2U);
}

TEST_F(Building, AToolStaysActive) {
    openCopyOf("tiny");
    press("b");
    click({9, 0, 7});
    click({2, 0, 7});
    EXPECT_EQ(obstacles().size(), 3U);
}

TEST_F(Building, TheObjectListSearchesGroupsHidesAndLocks) {
    openCopyOf("outpost");
    clickOn("Objects");
    clickOn("Search the objects");
    type("PIER");
    EXPECT_THAT(screenText(), testing::AllOf(HasSubstr("west pier\t"), Not(HasSubstr("barracks"))));
    clickOn("west pier\t");
    xdotool({"keydown", "ctrl"});
    clickOn("east pier\t");
    xdotool({"keyup", "ctrl"});
    typeInto("group", "piers");
    clickOn("Hide piers");
    EXPECT_TRUE(listingOf(session().map(), {ObjectKind::Obstacle, "east pier"}).isHidden);

    clickOn("Search the objects");
    press("ctrl+a");
    type("barr");
    clickOn("Lock barracks");
    click({51, 2.4, 10});
    EXPECT_FALSE(editor().focus().isSelected({ObjectKind::Obstacle, "barracks"}));

    press("ctrl+s");
    const auto saved = valueOf(openSessionFile(folder / "outpost.sightline.json"));
    EXPECT_EQ(saved->map().looks.listings, session().map().looks.listings);
    EXPECT_EQ(saved->map().looks.listings.size(), 3U);
}

TEST_F(Building, EscapeCancelsTypingAndClosesMenus) {
    openCopyOf("tiny");
    click({6, 0.6, 3});
    clickOn("name: crate");
    type("chest");
    press("Escape");
    EXPECT_EQ(obstacles().front().id, "crate");
    EXPECT_EQ(editor().focus().selection.size(), 1U);

    clickOn("File");
    EXPECT_THAT(screenText(), HasSubstr("Save as..."));
    press("Escape");
    EXPECT_THAT(screenText(), Not(HasSubstr("Save as...")));
}

TEST_F(Building, ABoxDraggedInFromTheVoidLandsOnTheFloorThatItCrosses) {
    openFloors(R"({"id": "cellar", "points": [[0, 0, 0], [20, 0, 0], [20, 0, 6], [0, 0, 6]]},
                  {"id": "gallery", "points": [[0, 10, 12], [20, 10, 12], [20, 10, 14], [0, 10, 14]]})",
               R"({"from": [1, 0, 3], "to": [19, 0, 3]})");
    press("t b");
    drag({9, 10, 11}, {11, 10, 15});
    ASSERT_EQ(obstacles().size(), 1U);
    EXPECT_EQ(obstacles().back().area.y, 10);
    drag({9, 0, 7}, {11, 0, 4});
    EXPECT_EQ(obstacles().back().area.y, 0);
}

TEST_F(Building, ARampIsDrawnUnderTheCutAwayAndItsRiseIsChangedLater) {
    openCopyOf("outpost");
    clickOn("storey 1");
    ASSERT_LT(editor().workspace().camera().cutHeight, 3);
    press("t k");
    const std::size_t before = floorsOf(session().map())->size();
    drag({12, 0, 5}, {18, 0, 5});
    finishBuilding();
    ASSERT_EQ(floorsOf(session().map())->size(), before + 1);
    press("Escape");
    typeInto("rise", "1.5");
    finishBuilding();
    EXPECT_EQ(riseOf(cornersOf(session().map(), editor().focus().selection.at(0))), 1.5);
}

TEST_F(Building, AQuickPaintStrokeSkipsNoThinFace) {

    std::string obj;
    for (int i = 0; i <= 200; ++i) {
        obj += "v " + std::to_string(0.05 * i) + " 0 0\nv " + std::to_string(0.05 * i) + " 0 6\n";
    }
    for (int i = 0; i < 200; ++i) {
        obj += "f";
        for (const int corner : {1, 2, 4, 3}) {
            obj += ' ' + std::to_string(2 * i + corner);
        }
        obj += '\n';
    }
    open(folder.write("strips.obj", obj));
    press("t n");
    drag({1, 0, 3}, {9, 0, 3});
    finishBuilding();
    for (int i = 22; i < 178; ++i) {
        const Vec2 middle{0.05 * i + 0.02, 3};
        ASSERT_TRUE(std::ranges::any_of(
            session().map().contents.zones,
            [&](const Zone& zone) { return containment(zone.area.outline, middle) == Containment::Inside; }))
            << "strip " << i;
    }
}

} // namespace
} // namespace sightline::test
