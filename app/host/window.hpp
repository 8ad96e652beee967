#pragma once

#include <sightline/result.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace sightline::host {

struct KeyPress {
    /// GLFW's codes, on every platform. A letter goes by what is printed on its key. A key of 0 is none.
    int key = 0;
    int modifiers = 0;

    friend bool operator==(const KeyPress&, const KeyPress&) = default;
};

/// What has happened to the window, besides what ImGui is told.
struct WindowEvents {
    /// Whether anything has, so that the window must be drawn again.
    bool hasAny = false;
    bool wantsToClose = false;
    /// Of a key that is held, only the arrows repeat.
    std::vector<KeyPress> keys;
    /// Files that were dropped on it or, in a browser, picked.
    std::vector<std::filesystem::path> files;
    /// Set when it has moved to a screen on which the interface should have another size.
    std::optional<float> scale;
};

/// A window with an OpenGL context, which feeds and draws ImGui. There can be one at a time.
class Window {
public:
    /// An ImGui context must be current, and outlive the window.
    static Result<std::unique_ptr<Window>> open();

    Window() = default;
    Window(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(const Window&) = delete;
    Window& operator=(Window&&) = delete;
    virtual ~Window() = default;

    /// Adds to `events`. If there is none, it waits up to this long for one, except in a browser.
    virtual void poll(double seconds) = 0;
    /// The screen's pixels for each of ImGui's.
    [[nodiscard]] virtual float density() const = 0;
    /// Call before ImGui's NewFrame.
    virtual void beginFrame() = 0;
    virtual void showFrame() = 0;
    virtual void setTitle(const std::string& title) = 0;

    /// The reader clears what it has dealt with.
    WindowEvents events;
};

/// The size of the interface that suits a screen of this many pixels, given what the system suggests.
float usualScale(int width, int height, float suggested);

} // namespace sightline::host
