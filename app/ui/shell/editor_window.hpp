#pragma once

#include "formats/map/loader.hpp"

namespace sightline::ui {

struct Editor;

struct LaunchOptions {
    /// Empty for the first sample.
    std::filesystem::path map;
    ImportOptions import;
    bool textbook = false;
    /// Which of a recording's searches to show.
    std::optional<std::string> followed{};
    /// The address of a game to attach to instead, and its token.
    std::optional<std::string> game{};
    std::string token{};
};

/// The editor's window, its OpenGL context and its ImGui context. There can be one at a time.
class EditorWindow {
public:
    /// Returns once the map is open. If that is slow, the window shows its progress meanwhile, and the result is null
    /// if the user cancels. Fails if the map is refused, or if there is no display.
    static Result<std::unique_ptr<EditorWindow>> open(const LaunchOptions& options);

    EditorWindow() = default;
    EditorWindow(const EditorWindow&) = delete;
    EditorWindow(EditorWindow&&) = delete;
    EditorWindow& operator=(const EditorWindow&) = delete;
    EditorWindow& operator=(EditorWindow&&) = delete;
    virtual ~EditorWindow() = default;

    /// Takes in events and draws a frame. With `waits`, and nothing moving, it first sleeps until there is an event.
    /// Returns false once the user has quit.
    virtual bool drawFrame(bool waits) = 0;
    /// Whether nothing will change until the next event.
    [[nodiscard]] virtual bool isIdle() const = 0;
    virtual Editor& editor() = 0;
};

/// Runs the editor until the user quits.
Result<> runEditor(const LaunchOptions& options);
/// Only in a browser. It opens the editor and returns, and the page then asks for each frame.
void runInPage();

} // namespace sightline::ui
