#pragma once

#include "app_support/sessions.hpp"
#include "support/temporary_folder.hpp"
#include "ui/shell/editor.hpp"
#include "ui/shell/editor_window.hpp"
#include "ui/widgets/shown_words.hpp"

namespace sightline::test {

/// The real window, given real events through the X server. The test draws its frames, so it can see its state.
class DrivenWindow {
public:
    /// Keeps the user's own settings out of it.
    DrivenWindow();

    /// Opens a copy of "outpost" or "tiny".
    void openCopyOf(const std::string& sample);
    void open(const std::filesystem::path& map);

    /// Whether the map's triangles reach OpenGL. Without them a software renderer takes little of a frame.
    static void setRasterising(bool isOn);
    /// The next time that something is sent to the graphics card, std::bad_alloc is thrown instead.
    static void runOutOfMemoryOnce();
    void drawFrame();
    /// A program and its arguments.
    static void run(std::vector<std::string> arguments);
    void xdotool(std::vector<std::string> arguments);
    [[nodiscard]] Pixel pixelOf(Vec3 point) const;
    void movePointer(Pixel pixel);
    void moveTo(Vec3 point) { movePointer(pixelOf(point)); }
    void click(Vec3 point);
    void drag(Vec3 from, Vec3 to);
    /// In xdotool's words, such as "ctrl+s Right".
    void press(const std::string& keys);
    void type(const std::string& text);
    /// Draws frames until the condition holds. Fails the test if it never does.
    void waitUntil(const std::function<bool()>& condition);

    /// Draws a frame, and returns the words in it.
    std::vector<ui::ShownWords> readScreen();
    /// The same, one to a line.
    std::string screenText();
    void waitForWords(const std::string& words);
    /// On the control with exactly these words or, failing that, the first whose words contain them.
    void clickOn(const std::string& words);
    /// Replaces the text of the field with this name.
    void typeInto(const std::string& field, const std::string& text);

    ui::Editor& editor() const { return window->editor(); }
    Session& session() const { return editor().session(); }
    Debugger& debugger() const { return session().debugger(); }

    /// The processor time that each frame has taken.
    std::vector<double> frameMilliseconds;
    TemporaryFolder folder;
    std::unique_ptr<ui::EditorWindow> window;
};

} // namespace sightline::test
