// The page's canvas as a window. app/web/input.js queues the browser's events, and this hands them to ImGui.
#include "host/window.hpp"

#include "host/page.hpp"
#include "platform/clock.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <array>
#include <deque>

namespace sightline::host {
namespace {

using emscripten::val;

struct NamedKey {
    std::string_view name;
    int key = 0;
    ImGuiKey inImGui = -1;
};

/// By the browser's names. A letter or a digit is its own code, and is here only if ImGui needs it.
constexpr auto namedKeys = std::to_array<NamedKey>({{"Tab", GLFW_KEY_TAB, ImGuiKey_Tab},
                                                    {"ArrowLeft", GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                    {"ArrowRight", GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                    {"ArrowUp", GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                    {"ArrowDown", GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                    {"PageUp", GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
                                                    {"PageDown", GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
                                                    {"Home", GLFW_KEY_HOME, ImGuiKey_Home},
                                                    {"End", GLFW_KEY_END, ImGuiKey_End},
                                                    {"Insert", GLFW_KEY_INSERT, ImGuiKey_Insert},
                                                    {"Delete", GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                    {"Backspace", GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                    {" ", GLFW_KEY_SPACE, ImGuiKey_Space},
                                                    {"Enter", GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                    {"Escape", GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                    {"A", GLFW_KEY_A, ImGuiKey_A},
                                                    {"C", GLFW_KEY_C, ImGuiKey_C},
                                                    {"V", GLFW_KEY_V, ImGuiKey_V},
                                                    {"X", GLFW_KEY_X, ImGuiKey_X},
                                                    {"Y", GLFW_KEY_Y, ImGuiKey_Y},
                                                    {"Z", GLFW_KEY_Z, ImGuiKey_Z},
                                                    {"+", GLFW_KEY_EQUAL},
                                                    {"F1", GLFW_KEY_F1},
                                                    {"F2", GLFW_KEY_F2},
                                                    {"F3", GLFW_KEY_F3},
                                                    {"F4", GLFW_KEY_F4},
                                                    {"F5", GLFW_KEY_F5},
                                                    {"F6", GLFW_KEY_F6},
                                                    {"F7", GLFW_KEY_F7},
                                                    {"F8", GLFW_KEY_F8},
                                                    {"F9", GLFW_KEY_F9}});

int keyNamed(std::string_view name) {
    if (const auto known = std::ranges::find(namedKeys, name, &NamedKey::name); known != namedKeys.end()) {
        return known->key;
    }
    return name.size() == 1 ? name.front() : 0;
}

/// In the order of ImGuiMouseCursor, from None.
constexpr std::array cursorNames{"none",      "default",     "text",        "move",    "ns-resize",
                                 "ew-resize", "nesw-resize", "nwse-resize", "pointer", "not-allowed"};

class CanvasWindow final : public Window {
public:
    CanvasWindow() {
        ImGuiIO& io = ImGui::GetIO();
        for (const NamedKey& named : namedKeys) {
            if (named.inImGui >= 0) {
                io.KeyMap[named.inImGui] = named.key;
            }
        }
        io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
        // A blinking cursor would keep an idle page drawing.
        io.ConfigInputTextCursorBlink = false;
        io.ClipboardUserData = &clipboard_;
        io.GetClipboardTextFn = [](void* text) { return static_cast<std::string*>(text)->c_str(); };
        io.SetClipboardTextFn = [](void* text, const char* copied) {
            page().call<void>("copy", *static_cast<std::string*>(text) = copied);
        };
        ImGui_ImplOpenGL3_Init("#version 300 es");
    }

    void poll(double /*seconds*/) override {
        std::ranges::move(emscripten::vecFromJSArray<val>(page().call<val>("takeInput")), std::back_inserter(queue_));
        events.hasAny = events.hasAny || !queue_.empty();
        // ImGui looks at its input once a frame. So that it misses nothing, a press or a release ends a frame's share,
        // and a click comes a frame after the move that led to it.
        bool hasMoved = false;
        for (bool isFull = false; !isFull && !queue_.empty(); queue_.pop_front()) {
            const auto kind = queue_.front()["kind"].as<std::string>();
            if (hasMoved && kind == "button") {
                break;
            }
            hasMoved = hasMoved || kind == "move";
            isFull = apply(kind, queue_.front());
        }
    }

    [[nodiscard]] float density() const override { return page().call<float>("density"); }

    void beginFrame() override {
        ImGuiIO& io = ImGui::GetIO();
        const val size = page().call<val>("fitCanvas");
        io.DisplayFramebufferScale = {density(), density()};
        io.DisplaySize = {size["width"].as<float>() / density(), size["height"].as<float>() / density()};
        io.DeltaTime = std::max(1e-4F, static_cast<float>(microsSince(std::exchange(lastFrame_, Clock::now())) / 1e6));
    }

    void showFrame() override {
        const std::string cursor = cursorNames.at(static_cast<std::size_t>(ImGui::GetMouseCursor() + 1));
        page().call<void>("showState", cursor, ImGui::GetIO().WantTextInput);
    }

    void setTitle(const std::string& title) override { page().call<void>("setTitle", title); }

private:
    /// Returns whether ImGui must see a frame before the next event.
    bool apply(const std::string& kind, const val& event) {
        ImGuiIO& io = ImGui::GetIO();
        if (const val held = event["held"]; !held.isUndefined()) {
            io.KeyCtrl = held["control"].as<bool>();
            io.KeyShift = held["shift"].as<bool>();
            io.KeyAlt = held["alt"].as<bool>();
        }
        if (kind == "move") {
            io.MousePos = {event["x"].as<float>(), event["y"].as<float>()};
        } else if (kind == "leave") {
            io.MousePos = {-FLT_MAX, -FLT_MAX};
        } else if (kind == "wheel") {
            io.MouseWheelH += event["x"].as<float>();
            io.MouseWheel += event["y"].as<float>();
        } else if (kind == "button") {
            io.MouseDown[event["button"].as<int>()] = event["isDown"].as<bool>();
            return true;
        } else if (kind == "key") {
            return applyKey(keyNamed(event["name"].as<std::string>()), event["isDown"].as<bool>());
        } else if (kind == "text") {
            io.AddInputCharactersUTF8(event["text"].as<std::string>().c_str());
        } else if (kind == "paste") {
            clipboard_ = event["text"].as<std::string>();
        } else if (kind == "files") {
            const auto paths = emscripten::vecFromJSArray<std::string>(event["paths"]);
            events.files.assign(paths.begin(), paths.end());
        } else if (kind == "blur") {
            std::ranges::fill(io.KeysDown, false);
            io.KeyCtrl = io.KeyShift = io.KeyAlt = false;
        }
        return false;
    }

    bool applyKey(int key, bool isDown) {
        ImGuiIO& io = ImGui::GetIO();
        if (key <= 0) {
            return false;
        }
        const bool wasDown = std::exchange(io.KeysDown[key], isDown);
        const bool isArrow = key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP;
        if (isDown && (!wasDown || isArrow)) {
            events.keys.push_back({key, (io.KeyCtrl ? GLFW_MOD_CONTROL : 0) | (io.KeyShift ? GLFW_MOD_SHIFT : 0) |
                                            (io.KeyAlt ? GLFW_MOD_ALT : 0)});
        }
        // Typing would lag if each letter took two frames.
        const bool isTyped = io.WantTextInput && !io.KeyCtrl && key <= GLFW_KEY_GRAVE_ACCENT;
        if (isTyped) {
            return false;
        }
        return wasDown != isDown;
    }

    std::deque<val> queue_;
    std::string clipboard_;
    Clock::time_point lastFrame_ = Clock::now();
};

} // namespace

Result<std::unique_ptr<Window>> Window::open() {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#editor", &wanted);
    if (context == 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS) {
        return failure("this browser did not give the page WebGL 2");
    }
    return std::make_unique<CanvasWindow>();
}

} // namespace sightline::host
