#include "gui_support/driven_window.hpp"

#include "embedded/assets.hpp"
#include "formats/text.hpp"

#include <glad/gl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sightline::test {

DrivenWindow::DrivenWindow() {
    setenv("XDG_CONFIG_HOME", (folder / "config").c_str(), 1);
    setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1);
    // The user's desktop would show its file dialog on the real screen.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
}

void DrivenWindow::openCopyOf(const std::string& sample) {
    const std::string name = sample + std::string(mapFileEnding);
    open(folder.write(name, asset(name)));
}

void DrivenWindow::open(const std::filesystem::path& map) {
    window.reset();
    window = valueOf(ui::EditorWindow::open({map, {}, false}));
    // With no window manager, keys go to the window that the pointer is in.
    xdotool({"mousemove", "700", "10"});
}

void DrivenWindow::setRasterising(bool isOn) {
    static const PFNGLDRAWARRAYSPROC real = glad_glDrawArrays;
    const PFNGLDRAWARRAYSPROC nothing = [](GLenum, GLint, GLsizei) {};
    glad_glDrawArrays = isOn ? real : nothing;
}

void DrivenWindow::runOutOfMemoryOnce() {
    static const PFNGLBUFFERDATAPROC real = glad_glBufferData;
    glad_glBufferData = [](GLenum, GLsizeiptr, const void*, GLenum) {
        glad_glBufferData = real;
        throw std::bad_alloc();
    };
}

void DrivenWindow::drawFrame() {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
    };
    const double began = now();
    window->drawFrame(false);
    frameMilliseconds.push_back(now() - began);
}

void DrivenWindow::run(std::vector<std::string> arguments) {
    std::vector<char*> pointers;
    std::ranges::transform(arguments, std::back_inserter(pointers), [](std::string& word) { return word.data(); });
    pointers.push_back(nullptr);
    pid_t child = 0;
    int status = -1;
    ASSERT_EQ(posix_spawnp(&child, pointers.front(), nullptr, nullptr, pointers.data(), environ), 0);
    waitpid(child, &status, 0);
    ASSERT_EQ(status, 0);
}

void DrivenWindow::xdotool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    run(std::move(arguments));
    for (int frame = 0; frame < 3; ++frame) {
        drawFrame();
    }
}

Pixel DrivenWindow::pixelOf(Vec3 point) const {
    const ImVec2 corner = editor().frame.viewportCorner;
    return editor().workspace().camera().project(point).value() + Pixel{corner.x, corner.y};
}

void DrivenWindow::movePointer(Pixel pixel) {
    xdotool({"mousemove", std::to_string(std::lround(pixel.x)), std::to_string(std::lround(pixel.y))});
}

void DrivenWindow::click(Vec3 point) {
    moveTo(point);
    xdotool({"mousedown", "1"});
    xdotool({"mouseup", "1"});
}

void DrivenWindow::drag(Vec3 from, Vec3 to) {
    moveTo(from);
    xdotool({"mousedown", "1"});
    moveTo(lerp(from, to, 0.5));
    moveTo(to);
    xdotool({"mouseup", "1"});
}

void DrivenWindow::press(const std::string& keys) {
    for (const std::string_view key : words(keys)) {
        xdotool({"key", std::string(key)});
    }
}

void DrivenWindow::type(const std::string& text) {
    xdotool({"type", "--", text});
    // From version 1.87, ImGui takes a burst of keys one frame at a time.
    for (std::size_t frame = 0; frame < 2 * text.size(); ++frame) {
        drawFrame();
    }
}

std::vector<ui::ShownWords> DrivenWindow::readScreen() {
    std::vector<ui::ShownWords> shown;
    ui::shownWordsLog() = &shown;
    drawFrame();
    ui::shownWordsLog() = nullptr;
    return shown;
}

std::string DrivenWindow::screenText() {
    std::string text = "\n";
    for (ui::ShownWords& shown : readScreen()) {
        std::ranges::replace(shown.words, '\n', ' ');
        text += shown.words + '\n';
    }
    return text;
}

void DrivenWindow::waitForWords(const std::string& words) {
    for (int frame = 0; frame < 400; ++frame) {
        if (screenText().find(words) != std::string::npos) {
            return;
        }
    }
    FAIL() << "never shown: " << words << screenText();
}

void DrivenWindow::clickOn(const std::string& words) {
    const std::vector<ui::ShownWords> shown = readScreen();
    auto control = std::ranges::find(shown, words, &ui::ShownWords::words);
    if (control == shown.end()) {
        control = std::ranges::find_if(
            shown, [&](const ui::ShownWords& each) { return each.words.find(words) != std::string::npos; });
    }
    ASSERT_NE(control, shown.end()) << "nothing says: " << words << screenText();
    movePointer({control->place.x, control->place.y});
    xdotool({"mousedown", "1"});
    xdotool({"mouseup", "1"});
}

void DrivenWindow::typeInto(const std::string& field, const std::string& text) {
    clickOn(field + ": ");
    type(text);
    press("Return");
}

void DrivenWindow::waitUntil(const std::function<bool()>& condition) {
    for (int frame = 0; frame < 400 && !condition(); ++frame) {
        drawFrame();
    }
    ASSERT_TRUE(condition());
}

} // namespace sightline::test
