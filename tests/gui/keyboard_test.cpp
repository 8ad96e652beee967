#include "gui_support/driven_window.hpp"

namespace sightline::test {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
struct Keyboard : testing::Test, DrivenWindow {
    void openWithLayout(const std::string& layout) {
        // The server gives xdotool's keys a layout only once it has sent one.
        run({"xdotool", "key", "shift"});
        run({"setxkbmap", layout});
        openCopyOf("tiny");
    }

protected:
    void TearDown() override { run({"setxkbmap", "us"}); }
};

TEST_F(Keyboard, ControlASelectsAllOnAFrenchOne) {
    openWithLayout("fr");
    press("ctrl+a");
    EXPECT_EQ(editor().focus().selection.size(), 2U);
    EXPECT_FALSE(editor().frame.wantsToQuit) << "that key is Q on an American one";

    press("Escape");
    click({6, 0.6, 3});
    clickOn("name: crate");
    press("End ctrl+a");
    type("zinc");
    press("Return");
    EXPECT_EQ(session().map().contents.obstacles.front().id, "zinc");
}

TEST_F(Keyboard, TabMovesOnFromANewName) {
    openWithLayout("us");
    click({6, 0.6, 3});
    clickOn("name: crate");
    type("chest");
    press("Tab");
    type("loot");
    press("Return");
    EXPECT_EQ(listingOf(session().map(), {ObjectKind::Obstacle, "chest"}).group, "loot");
}

TEST_F(Keyboard, ControlMinusAndPlusScaleOnAGermanOne) {
    openWithLayout("de");
    press("ctrl+minus");
    EXPECT_EQ(editor().preferences.appearance.scale, 0.875F);
    press("ctrl+plus");
    EXPECT_EQ(editor().preferences.appearance.scale, 1);
}

} // namespace
} // namespace sightline::test
