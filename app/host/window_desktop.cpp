#include "host/window.hpp"

#include "host/opengl.hpp"
#include "platform/system.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace sightline::host {
namespace {

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "unknown error";
}

/// The key by its letter on this layout, not by its place on a US keyboard.
int keyOnLayout(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    const std::string_view letter = name != nullptr ? name : "";
    // A letter of another script keeps its place, so that a Russian keyboard has the usual shortcuts.
    if (letter.size() != 1) {
        return key;
    }
    if (letter == "-" || letter == "+" || letter == "=") {
        return letter == "-" ? GLFW_KEY_MINUS : GLFW_KEY_EQUAL;
    }
    // A French keyboard has signs on the row of digits.
    const bool isDigit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
    return isDigit ? key : std::toupper(letter.front());
}

/// Before 1.87 ImGui looks at the keys once a frame, and misses one that goes down and up between two frames.
/// This holds each release back until a frame has seen the press.
class KeyRelay {
public:
    void onKey(GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        constexpr bool queuesItsOwnInput = IMGUI_VERSION_NUM >= 18700;
        key = queuesItsOwnInput ? key : keyOnLayout(key, scancode);
        if (!queuesItsOwnInput && action == GLFW_RELEASE && pressedUnseen_.contains(key)) {
            releasesHeld_.insert(key);
            return;
        }
        if (action == GLFW_PRESS) {
            pressedUnseen_.insert(key);
            releasesHeld_.erase(key);
        }
        ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
    }

    void afterFrame(GLFWwindow* window) {
        for (const int key : releasesHeld_) {
            ImGui_ImplGlfw_KeyCallback(window, key, 0, GLFW_RELEASE, 0);
        }
        releasesHeld_.clear();
        pressedUnseen_.clear();
    }

private:
    std::set<int> pressedUnseen_;
    std::set<int> releasesHeld_;
};

class GlfwWindow final : public Window {
public:
    GlfwWindow() = default;
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow(GlfwWindow&&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;
    GlfwWindow& operator=(GlfwWindow&&) = delete;

    ~GlfwWindow() override {
        if (feedsImGui_) {
            ImGui_ImplOpenGL3_Shutdown();
            ImGui_ImplGlfw_Shutdown();
        }
        glfwTerminate();
    }

    Result<> create() {
        if (glfwInit() == GLFW_FALSE) {
            return failure("the editor needs a display (" + lastGlfwError() + "); the commands in --help do not");
        }
        return createWindow().and_then([] { return loadOpenGl(glfwGetProcAddress); }).map([&] { listen(); });
    }

    void poll(double seconds) override {
        if (seconds > 0) {
            glfwWaitEventsTimeout(seconds);
        } else {
            glfwPollEvents();
        }
    }

    [[nodiscard]] float density() const override {
        int width = 0;
        int pixels = 0;
        glfwGetWindowSize(window_, &width, nullptr);
        glfwGetFramebufferSize(window_, &pixels, nullptr);
        return std::max(1.0F, static_cast<float>(pixels) / static_cast<float>(std::max(width, 1)));
    }

    void beginFrame() override {
        const ImVec2 before = ImGui::GetIO().DisplaySize;
        ImGui_ImplGlfw_NewFrame();
        // Windows gives a minimised window no size, and the panes would shrink to fit that.
        if (ImGui::GetIO().DisplaySize.x <= 0) {
            ImGui::GetIO().DisplaySize = before.x > 0 ? before : ImVec2(640, 400);
        }
    }

    void showFrame() override {
        glfwSwapBuffers(window_);
        keyRelay_.afterFrame(window_);
    }

    void setTitle(const std::string& title) override { glfwSetWindowTitle(window_, title.c_str()); }

private:
    static GlfwWindow& woken(GLFWwindow* window) {
        GlfwWindow& self = *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
        self.events.hasAny = true;
        return self;
    }

    Result<> createWindow() {
        glm::ivec2 screen{1280, 720};
        float suggested = 1;
        if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
            glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
            glfwGetMonitorContentScale(monitor, &suggested, nullptr);
        }
        const float scale = usualScale(screen.x, screen.y, suggested);
        events.scale = scale;
        glm::ivec2 size = glm::min(screen, glm::ivec2(glm::vec2(1600, 950) * scale));
        if constexpr (isOnWindows) {
            // There the window is resized for each screen that it is moved to, and nothing else keeps it on the first.
            glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
            glfwWindowHint(GLFW_MAXIMIZED, static_cast<int>(size.x == screen.x || size.y == screen.y));
            size = glm::vec2(glm::min(size, screen * 9 / 10)) / suggested;
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "sightline");
        window_ = glfwCreateWindow(size.x, size.y, "Sightline", nullptr, nullptr);
        if (window_ == nullptr) {
            return failure("the editor needs OpenGL 3.3 (" + lastGlfwError() + ')');
        }
        glfwSetWindowSizeLimits(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
        glfwMakeContextCurrent(window_);
        glfwSwapInterval(1);
        return {};
    }

    void listen() {
        glfwSetWindowUserPointer(window_, this);
        // ImGui chains to the callbacks that are already set. These only keep frames coming.
        glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double, double) { woken(window); });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int, int, int) { woken(window); });
        glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double) { woken(window); });
        glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int) { woken(window); });
        glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { woken(window); });
        glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { woken(window); });
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
        ImGui_ImplOpenGL3_Init("#version 330 core");
        feedsImGui_ = true;
        glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
            GlfwWindow& self = woken(window);
            self.keyRelay_.onKey(window, key, scancode, action, modifiers);
            const bool isArrow = key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP;
            if (action == GLFW_PRESS || (action == GLFW_REPEAT && isArrow)) {
                self.events.keys.push_back(
                    {keyOnLayout(key, scancode), modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT)});
            }
        });
        glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
            const std::span dropped(paths, static_cast<std::size_t>(count));
            woken(window).events.files.assign(dropped.begin(), dropped.end());
        });
        glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { woken(window).events.wantsToClose = true; });
        glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* window, float scale, float) {
            woken(window).events.scale = usualScale(0, 0, scale);
        });
    }

    GLFWwindow* window_ = nullptr;
    KeyRelay keyRelay_;
    bool feedsImGui_ = false;
};

} // namespace

Result<std::unique_ptr<Window>> Window::open() {
    auto window = std::make_unique<GlfwWindow>();
    return window->create().map([&] { return std::unique_ptr<Window>(std::move(window)); });
}

float usualScale(int width, int height, float suggested) {
    // X11 often suggests 1 on a 4K screen. The shorter side decides, since a screen may stand on its end.
    const float least = !isOnWindows && std::min(width, height) >= 2000 ? 2 : 1;
    return std::clamp(std::round(8 * std::max(suggested, least)) / 8, 1.0F, 3.0F);
}

} // namespace sightline::host
