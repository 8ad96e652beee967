#include "ui/shell/editor_window.hpp"

#include "host/opengl.hpp"
#include "host/window.hpp"
#include "platform/clock.hpp"
#include "teaching/lesson_files.hpp"
#include "ui/dialogs/progress_dialog.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/imgui_compat.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>

namespace sightline::ui {
namespace {

/// ImGui lays some things out a frame or two after the event that caused them.
constexpr int framesToSettle = 4;
constexpr double watchSeconds = 0.5;
constexpr double secondsBetweenLooksAtGame = 0.03;

class EditorInWindow final : public EditorWindow {
public:
    EditorInWindow() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
        ImGui::GetIO().ConfigDragClickToInputText = true;
    }
    EditorInWindow(const EditorInWindow&) = delete;
    EditorInWindow(EditorInWindow&&) = delete;
    EditorInWindow& operator=(const EditorInWindow&) = delete;
    EditorInWindow& operator=(EditorInWindow&&) = delete;

    ~EditorInWindow() override {
        editor_.dialogs.exporting.reset();
        renderers_.reset();
        window_.reset();
        ImGui::DestroyContext();
    }

    Result<> create() {
        return host::Window::open().and_then([&](std::unique_ptr<host::Window> window) {
            window_ = std::move(window);
            return Renderer::create(!host::isSoftwareRenderer()).map([&](Renderer renderer) {
                renderers_ = std::make_unique<Renderers>(std::move(renderer));
                editor_.notifyIfFailed(editor_.preferences.load());
            });
        });
    }

    /// Shows the task's progress in the empty window until it is done. Returns false if the user gives up first.
    bool waitFor(const OpeningTask& task) {
        setTitle("Sightline: " + task.label());
        bool isCancelled = false;
        while (!isCancelled && !task.isDone(std::chrono::milliseconds(40))) {
            takeEvents(0);
            const bool isEscapePressed =
                std::ranges::count(std::exchange(window_->events.keys, {}), GLFW_KEY_ESCAPE, &Shortcut::key) > 0;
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
    [[nodiscard]] bool isIdle() const override { return framesOwed_ == 0; }

    bool drawFrame(bool waits) override {
        if (isIdle()) {
            if (waits) {
                waitForNews();
            }
            // In a browser the page does the waiting.
            if (waits || isInBrowser) {
                lastFrame_ = Clock::now();
            }
        }
        takeEvents(0);
        watchMesh();
        const double seconds = std::min(microsSince(std::exchange(lastFrame_, Clock::now())) / 1e6, 0.25);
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
    /// Waits this long for one, and deals with all but the keys.
    void takeEvents(double seconds) {
        window_->poll(seconds);
        host::WindowEvents& events = window_->events;
        if (std::exchange(events.hasAny, false)) {
            framesOwed_ = framesToSettle;
        }
        if (const auto scale = std::exchange(events.scale, std::nullopt)) {
            editor_.preferences.followScreen(*scale);
        }
        if (const auto files = std::exchange(events.files, {}); !files.empty() && editor_.opener.hasMap()) {
            if (editor_.hasDialog()) {
                editor_.notify("Close the dialog first, and then drop the file again.", true);
            } else {
                openOneOf(editor_, files);
            }
        }
        if (std::exchange(events.wantsToClose, false)) {
            quit(editor_);
        }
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
            takeEvents(game != nullptr && game->isConnected() ? secondsBetweenLooksAtGame : watchSeconds);
            watchMesh();
            if (game != nullptr && game->hasNews()) {
                framesOwed_ = framesToSettle;
            }
            // A text field's cursor blinks.
        } while (framesOwed_ == 0 && !ImGui::GetIO().WantTextInput);
    }

    void watchMesh() {
        if (microsSince(lastWatch_) / 1e6 < 0.9 * watchSeconds || editor_.hasDialog() ||
            editor_.map().interaction.isPressed()) {
            return;
        }
        lastWatch_ = Clock::now();
        if (editor_.map().meshWatch.poll()) {
            editor_.notices.clear();
            editor_.notify("The mesh changed on disk, and is read again.", false);
            framesOwed_ = framesToSettle;
        }
    }

    void applyKeys() {
        Interaction& interaction = editor_.map().interaction;
        for (const Shortcut& key : std::exchange(window_->events.keys, {})) {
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
                window_->events.keys.push_back(key);
            } else if (!isTaken && key.key > 0 && !interaction.isPressed() && !editor_.session().isPreviewing()) {
                runShortcut(editor_, key);
            }
        }
    }

    void paint(const std::function<void()>& drawContents) {
        ImGui_ImplOpenGL3_NewFrame();
        if (const std::pair wanted(editor_.preferences.appearance, window_->density());
            shown_ != wanted || hasNewLetters()) {
            shown_ = wanted;
            applyAppearance(wanted.first, wanted.second);
            // Making all the back end's objects again would leave its buffers with no storage.
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
        window_->beginFrame();
        ImGui::NewFrame();
        if (std::exchange(leavesTextField_, false)) {
            leaveTextField();
        }
        drawContents();
        ImGui::Render();
        clearWindow();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        window_->showFrame();
    }

    void setTitle(std::string title) {
        if (title != title_) {
            title_ = std::move(title);
            window_->setTitle(title_);
        }
    }

    Editor editor_;
    std::unique_ptr<host::Window> window_;
    std::unique_ptr<Renderers> renderers_;
    /// With the screen's density.
    std::optional<std::pair<Appearance, float>> shown_;
    std::string title_;
    bool leavesTextField_ = false;
    int framesOwed_ = framesToSettle;
    Clock::time_point lastFrame_ = Clock::now();
    Clock::time_point lastWatch_ = Clock::now();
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
    auto window = std::make_unique<EditorInWindow>();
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
