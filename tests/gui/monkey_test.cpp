#include "formats/text.hpp"
#include "gui_support/driven_window.hpp"
#include "script/world_edits.hpp"
#include "x_input.hpp"

namespace sightline::test {
namespace {

long long settingOr(const char* name, long long byDefault) {
    const char* text = std::getenv(name);
    return text != nullptr ? parseInteger(text).value() : byDefault;
}

/// Clicks, drags and keys, anywhere in the window and with no sense to them.
// NOLINTNEXTLINE(misc-multiple-inheritance): the benchmarks drive the same window without GoogleTest.
class Monkey : public testing::Test, public DrivenWindow {
protected:
    void SetUp() override {
        // Dialogs start in these folders, and the monkey saves wherever it finds itself.
        setenv("HOME", home.c_str(), 1);
        openCopyOf("outpost");
        std::filesystem::current_path(home);
    }

    void TearDown() override { std::filesystem::current_path("/"); }

    void step() {
        drawFrame();
        editor().frame.wantsToQuit = false;
        if (editor().dialogs.fileDialog && !editor().dialogs.fileDialog->folder().string().starts_with(home.string())) {
            editor().dialogs.fileDialog.reset();
        }
    }

    void moveSomewhere() {
        const int place = random.below(10);
        const bool isInMenus = place == 0;
        const bool isInViewport = place > 5;
        input.moveTo(isInMenus      ? Vec2{random.between(0, 420), random.between(0, random.chance(0.5) ? 22 : 330)}
                     : isInViewport ? random.pointIn({{260, 80}, {960, 460}})
                                    : random.pointIn({{0, 0}, {1279, 719}}));
        step();
    }

    void setButton(unsigned button, bool isDown) {
        input.setButton(button, isDown);
        step();
    }

    void pressAKey() {
        static const std::vector<std::string_view> keys =
            words("a b c d e f g h i j k l m n o p q r s t u v w x y z z z 0 1 2 3 5 9 minus period comma space space "
                  "Return Return Escape Escape Escape Delete BackSpace Tab Left Right Left Right Up Down Home End "
                  "F1 F2 F2 F3 F4 F5 F9 F11 Page_Up Page_Down");
        input.tap(std::string(keys[static_cast<std::size_t>(random.below(static_cast<int>(keys.size())))]));
        step();
    }

    void act() {
        const int kind = random.below(20);
        const std::string modifier = random.chance(0.85) ? "" : random.chance(0.6) ? "Control_L" : "Shift_L";
        input.setKey(modifier, true);
        if (kind < 7) {
            pressAKey();
        } else {
            const unsigned button = kind < 17 ? 1 : static_cast<unsigned>(2 + random.below(4));
            moveSomewhere();
            setButton(button, true);
            for (int moves = kind % 2 == 0 ? 1 + random.below(2) : 0; moves > 0; --moves) {
                random.chance(0.1) ? pressAKey() : moveSomewhere();
            }
            setButton(button, false);
        }
        input.setKey(modifier, false);
    }

    void expectSound() {
        ASSERT_TRUE(editsBetween(session().world().contents(), mapAt(debugger().replan()->revision).contents).empty());
        const MapFile& map = session().document().map();
        Warnings warnings;
        const std::string text = mapFileText(map, home);
        ASSERT_EQ(mapFileText(valueOf(parseMapFile(text, home, warnings)), home), text);
        const Status status = debugger().replan()->status;
        if (!debugger().replan()->choice.isOnGrid() && (status == Status::Found || status == Status::NoPath)) {
            ASSERT_EQ(errorOf(debugger().verify()), "no error") << text;
        }
    }

    std::filesystem::path home = (folder / "").parent_path();
    Random random{static_cast<std::uint64_t>(settingOr("SIGHTLINE_MONKEY_SEED", 1))};
    XInput input;
};

TEST_F(Monkey, BreaksNothing) {
    const long long events = settingOr("SIGHTLINE_MONKEY_EVENTS", 300);
    std::set<std::string> causes;
    for (long long event = 0; event < events && !HasFailure(); ++event) {
        SCOPED_TRACE("event " + std::to_string(event));
        setRasterising(event % 20 == 0);
        act();
        causes.insert(debugger().replan()->cause);
        if (event % 10 == 0) {
            expectSound();
        }
    }
    std::cout << events << " events, " << causes.size() << " different causes of a replan\n";
    EXPECT_GT(causes.size(), 3U) << "the events never reached the map";
}

} // namespace
} // namespace sightline::test
