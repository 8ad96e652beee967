#include "ui/shell/editor_window.hpp"

#include "teaching/lesson_files.hpp"
#include "ui/dialogs/progress_dialog.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/imgui_compat.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

namespace sightline::ui {
namespace {

/// ImGui lays some things out a frame or two after the event that caused them.
constexpr int framesToSettle = 4;
constexpr double watchSeconds = 0.5;
constexpr double secondsBetweenLooksAtGame = 0.03;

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

class GlfwWindow final : public EditorWindow {
public:
    GlfwWindow() = default;
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow(GlfwWindow&&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;
    GlfwWindow& operator=(GlfwWindow&&) = delete;

    ~GlfwWindow() override {
        editor_.dialogs.exporting.reset();
        renderers_.reset();
        if (ImGui::GetCurrentContext() != nullptr) {
            ImGui_ImplOpenGL3_Shutdown();
            ImGui_ImplGlfw_Shutdown();
            ImGui::DestroyContext();
        }
        glfwTerminate();
    }

    Result<> create() {
        if (glfwInit() == GLFW_FALSE) {
            return failure("the editor needs a display (" + lastGlfwError() + "); the commands in --help do not");
        }
        return createWindow().and_then([] { return loadOpenGl(glfwGetProcAddress); }).and_then([&] {
            return Renderer::create(!isSoftwareRenderer()).map([&](Renderer renderer) {
                renderers_ = std::make_unique<Renderers>(std::move(renderer));
                startImGui();
                editor_.notifyIfFailed(editor_.preferences.load());
            });
        });
    }

    /// Shows the task's progress in the empty window until it is done. Returns false if the user gives up first.
    bool waitFor(const OpeningTask& task) {
        setTitle("Sightline: " + task.label());
        bool isCancelled = false;
        while (!isCancelled && !task.isDone(std::chrono::milliseconds(40))) {
            glfwPollEvents();
            const bool isEscapePressed =
                std::ranges::count(std::exchange(keys_, {}), GLFW_KEY_ESCAPE, &Shortcut::key) > 0;
            paint([&] {
                ImGui::GetBackgroundDrawList()->AddRectFilled({}, ImGui::GetIO().DisplaySize,
                                                              ImGui::GetColorU32(ImGuiCol_WindowBg));
                isCancelled = drawProgressDialog(task.label(), task.monitor(), isEscapePressed);
            });
            isCancelled = isCancelled || editor_.frame.wantsToQuit;
        }
        if (!isCancelled && hasPainted()) {
            paint(closeProgressDialog);
        }
        return !isCancelled;
    }

    void showFirstMap(std::unique_ptr<OpenMap> map) {
        editor_.opener.setFirstMap(std::move(map));
        editor_.syncLayers();
        editor_.notices.tieAllTo(editor_.session().document().revision());
        adviseOnImport(editor_);
        editor_.dialogs.recoverable = editor_.recovery.findAbandoned();
    }

    Editor& editor() override { return editor_; }

    bool drawFrame(bool waits) override {
        if (waits && framesOwed_ == 0) {
            waitForNews();
            lastTime_ = glfwGetTime();
        }
        glfwPollEvents();
        watchMesh();
        const double seconds = std::min(glfwGetTime() - lastTime_, 0.25);
        lastTime_ = glfwGetTime();
        bool isMoving = true;
        try {
            isMoving = updateAndPaint(seconds);
        } catch (const std::bad_alloc&) {
            if (!giveUpOpening(editor_)) {
                throw;
            }
            renderers_->main.forget();
            abandonFrame();
        }
        const bool isBusy = isMoving || hasNewLetters() || std::exchange(editor_.frame.needsAnother, false) ||
                            editor_.opener.task() || editor_.recovery.isWriting() ||
                            (editor_.windows.study && editor_.windows.study->task);
        if (isBusy) {
            framesOwed_ = framesToSettle;
        } else if (framesOwed_ > 0) {
            --framesOwed_;
        }
        if (framesOwed_ == 0) {
            editor_.opener.dropPrevious();
        }
        if (!ImGui::IsAnyMouseDown()) {
            editor_.notifyIfFailed(editor_.preferences.store());
        }
        if (editor_.frame.wantsToQuit) {
            editor_.recovery.forget();
        }
        return !editor_.frame.wantsToQuit;
    }

private:
    static GlfwWindow& of(GLFWwindow* window) {
        GlfwWindow& self = *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
        self.framesOwed_ = framesToSettle;
        return self;
    }

    [[nodiscard]] bool hasPainted() const { return shown_.has_value(); }

    /// Returns whether anything is moving.
    bool updateAndPaint(double seconds) {
        const bool hasOpened = collectResults(editor_);
        if (hasOpened) {
            renderers_->main.forget();
            framesOwed_ = framesToSettle;
        }
        editor_.syncLayers();
        // Keys wait for a new map's first frame, after which the opener's follow-up may choose a tool of its own.
        editor_.frame.isEscapePressed = editor_.frame.isEnterPressed = false;
        if (!hasOpened) {
            applyKeys();
        }
        // An export relies on the replan that is shown, which a walk would replace.
        const bool isMoving = !editor_.dialogs.exporting && editor_.workspace().tick(seconds);
        paint([&] { drawWorkbench(editor_, *renderers_); });
        const Document& document = editor_.session().document();
        setTitle((document.hasUnsavedWork() ? "*" : "") + document.title() + " - Sightline");
        if (hasOpened) {
            editor_.opener.runFollowUp();
        }
        // Going back now would lose work, or leave a dialog with the wrong map.
        if (document.hasUnsavedWork() || editor_.hasDialog()) {
            editor_.opener.dropPrevious();
        }
        return isMoving;
    }

    void waitForNews() {
        do {
            const Attachment* game = editor_.session().attachment();
            glfwWaitEventsTimeout(game != nullptr && game->isConnected() ? secondsBetweenLooksAtGame : watchSeconds);
            watchMesh();
            if (game != nullptr && game->hasNews()) {
                framesOwed_ = framesToSettle;
            }
            // A text field's cursor blinks.
        } while (framesOwed_ == 0 && !ImGui::GetIO().WantTextInput);
    }

    void watchMesh() {
        if (glfwGetTime() - lastWatch_ < 0.9 * watchSeconds || editor_.hasDialog() ||
            editor_.map().interaction.isPressed()) {
            return;
        }
        lastWatch_ = glfwGetTime();
        if (editor_.map().meshWatch.poll()) {
            editor_.notices.clear();
            editor_.notify("The mesh changed on disk, and is read again.", false);
            framesOwed_ = framesToSettle;
        }
    }

    Result<> createWindow() {
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        glm::ivec2 screen{1280, 720};
        float scale = 1;
        if (monitor != nullptr) {
            glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
            glfwGetMonitorContentScale(monitor, &scale, nullptr);
        }
        editor_.preferences.appearance.scale = usualScale(screen.x, screen.y, scale);
        const glm::ivec2 size =
            glm::min(screen, glm::ivec2(glm::vec2(1600, 950) * editor_.preferences.appearance.scale));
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

    void startImGui() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
        ImGui::GetIO().ConfigDragClickToInputText = true;
        glfwSetWindowUserPointer(window_, this);
        // ImGui chains to the callbacks that are already set. These only keep frames coming.
        glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double, double) { of(window); });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int, int, int) { of(window); });
        glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double) { of(window); });
        glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int) { of(window); });
        glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { of(window); });
        glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { of(window); });
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
        ImGui_ImplOpenGL3_Init("#version 330 core");
        glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
            GlfwWindow& self = of(window);
            self.keyRelay_.onKey(window, key, keyOnLayout(key, scancode), scancode, action, modifiers);
            const bool isArrow = key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP;
            if (action == GLFW_PRESS || (action == GLFW_REPEAT && isArrow)) {
                self.keys_.push_back(
                    {keyOnLayout(key, scancode), modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT)});
            }
        });
        glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
            if (Editor& editor = of(window).editor_; count > 0 && editor.opener.hasMap() && !editor.hasDialog()) {
                openFile(editor, *paths);
            }
        });
        glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { quit(of(window).editor_); });
    }

    void applyKeys() {
        Interaction& interaction = editor_.map().interaction;
        for (const Shortcut& key : std::exchange(keys_, {})) {
            const bool isTaken = editor_.hasDialog() || ImGui::GetIO().WantTextInput;
            if (key.key == GLFW_KEY_ESCAPE) {
                // It backs out of one thing at a time: a menu, a field's text, a dialog, and last a tool.
                const bool hasClosedMenu = !ImGui::GetIO().WantTextInput && closeMenus();
                editor_.frame.isEscapePressed = !hasClosedMenu;
                if (!isTaken && !hasClosedMenu) {
                    interaction.escape();
                }
            } else if (key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_KP_ENTER) {
                editor_.frame.isEnterPressed = !ImGui::GetIO().WantTextInput;
                if (!isTaken) {
                    interaction.confirm();
                }
            } else if (isTaken && !editor_.hasDialog() && key == Shortcut{GLFW_KEY_S, GLFW_MOD_CONTROL}) {
                // The field hands its text over as it loses the focus, so the save waits for that.
                leavesTextField_ = true;
                keys_.push_back(key);
            } else if (!isTaken && key.key > 0 && !interaction.isPressed() && !editor_.session().isPreviewing()) {
                runShortcut(editor_, key);
            }
        }
    }

    void paint(const std::function<void()>& drawContents) {
        glm::ivec2 size;
        glm::ivec2 pixels;
        glfwGetWindowSize(window_, &size.x, &size.y);
        glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
        ImGui_ImplOpenGL3_NewFrame();
        if (shown_ != editor_.preferences.appearance || hasNewLetters()) {
            shown_ = editor_.preferences.appearance;
            applyAppearance(editor_.preferences.appearance,
                            std::max(1.0F, static_cast<float>(pixels.x) / static_cast<float>(std::max(size.x, 1))));
            // Making all the back end's objects again would leave its buffers with no storage.
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        if (std::exchange(leavesTextField_, false)) {
            leaveTextField();
        }
        drawContents();
        ImGui::Render();
        clearWindow();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window_);
        keyRelay_.afterFrame(window_);
    }

    void setTitle(std::string title) {
        if (title != title_) {
            title_ = std::move(title);
            glfwSetWindowTitle(window_, title_.c_str());
        }
    }

    Editor editor_;
    GLFWwindow* window_ = nullptr;
    std::unique_ptr<Renderers> renderers_;
    KeyRelay keyRelay_;
    std::vector<Shortcut> keys_;
    std::optional<Appearance> shown_;
    std::string title_;
    bool leavesTextField_ = false;
    int framesOwed_ = framesToSettle;
    double lastTime_ = 0;
    double lastWatch_ = 0;
};

Result<std::unique_ptr<OpenMap>> firstMap(LaunchOptions options, TaskMonitor* monitor) {
    options.import.monitor = monitor;
    Result<std::unique_ptr<OpenMap>> map;
    if (options.game) {
        map = openGame({*options.game, options.token}, monitor);
    } else if (options.map.empty()) {
        map = openUnsaved(loadSample(samples().front()), monitor);
    } else {
        map = openAnyFile(options.map, options.import, options.followed);
    }
    if (map && options.textbook) {
        (*map)->wantedKind = (*map)->wantedKind.value_or(WorkspaceKind::Debug);
        (*map)->workspace.session().edit("Turn textbook mode on",
                                         [](MapFile& file) { file.contents.graph.textbook = true; });
    }
    return map;
}

} // namespace

Result<std::unique_ptr<EditorWindow>> EditorWindow::open(const LaunchOptions& options) {
    const std::string unnamed = options.game ? "the game" : "the sample";
    OpeningTask task("Opening " + (options.map.empty() ? unnamed : options.map.filename().string()),
                     [options](TaskMonitor* monitor) { return firstMap(options, monitor); });
    // Most maps are ready or refused in a moment, and no window should flash up for one that is refused.
    std::optional<Result<std::unique_ptr<OpenMap>>> map;
    if (task.isDone(std::chrono::milliseconds(150))) {
        map = task.take();
    }
    if (map && !*map) {
        return failure(map->error().message);
    }
    auto window = std::make_unique<GlfwWindow>();
    if (const auto created = window->create(); !created) {
        return failure(created.error().message);
    }
    if (!map && !window->waitFor(task)) {
        return nullptr;
    }
    if (!map) {
        map = task.take();
    }
    return std::move(*map).map([&](std::unique_ptr<OpenMap> opened) {
        window->showFirstMap(std::move(opened));
        if (!options.map.empty()) {
            rememberFile(window->editor(), options.map);
        }
        return std::unique_ptr<EditorWindow>(std::move(window));
    });
}

Result<> runEditor(const LaunchOptions& options) {
    return EditorWindow::open(options).map([](const std::unique_ptr<EditorWindow>& window) {
        while (window && window->drawFrame(true)) {
        }
    });
}

} // namespace sightline::ui
