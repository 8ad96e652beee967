#pragma once

#include "analysis/chart.hpp"
#include "document/recovery.hpp"
#include "render/exporter.hpp"
#include "teaching/homework.hpp"
#include "teaching/lesson_draft.hpp"
#include "tools/side_by_side.hpp"
#include "ui/dialogs/file_dialog.hpp"
#include "ui/dialogs/import_dialog.hpp"
#include "ui/shell/map_opener.hpp"
#include "ui/shell/notices.hpp"
#include "ui/shell/preferences.hpp"

namespace sightline::ui {

/// Charts that are being worked out, or have been.
struct Study {
    std::string title;
    std::optional<Task<std::vector<Chart>>> task;
    std::vector<Chart> charts;
    bool isLogarithmic = true;
};

/// The panels that the user can call up, and put away again.
struct Windows {
    bool showsTips = true;
    bool showsCrowd = false;
    bool showsTuning = false;
    bool showsShortcuts = false;
    std::optional<Study> study;
    /// Brings the map pane's Check tab to the front, once.
    bool wantsCheckTab = false;
};

/// A page of the lesson that is being written, while its dialog is open.
struct PageEdit {
    DraftPage page;
    /// Nothing for a new one.
    std::optional<std::size_t> index{};
    /// The labels to highlight, as typed.
    std::string highlights{};
    std::string problem{};
};

/// The modal dialogs. One is shown at a time, and drawDialogs says which comes first.
struct Dialogs {
    std::optional<FileDialog> fileDialog;
    std::optional<ImportDialog> importDialog;
    bool showsAttach = false;
    GameAddress game;
    bool showsExport = false;
    bool showsSurfaceExport = false;
    /// The agent that the surface is shrunk for. Empty for none.
    std::string exportedAgent;
    bool exportsObj = false;
    ExportPlan exportPlan;
    bool exportsSvg = false;
    bool exportsPage = true;
    std::optional<Exporter> exporting;
    std::optional<PageEdit> pageEdit;
    bool showsHomework = false;
    HomeworkPlan homework;
    std::size_t exerciseSteps = 5;
    /// Writes files, and returns what to tell the user.
    std::optional<Task<std::string>> writing;
    /// What to do once the user has said what becomes of the unsaved work.
    std::function<void()> afterUnsavedWork;
    /// The recovery files that the user has yet to be asked about.
    std::vector<RecoveryFile> recoverable;

    [[nodiscard]] bool isAnyOpen() const {
        return fileDialog || importDialog || showsAttach || showsExport || showsSurfaceExport || exporting ||
               pageEdit || showsHomework || writing || afterUnsavedWork || !recoverable.empty();
    }
};

/// What the window and the panels tell each other in the course of a frame.
struct FrameState {
    /// For dialogs to close on. Enter does not count in a text field.
    bool isEscapePressed = false;
    bool isEnterPressed = false;
    /// The viewport's top left corner in the window.
    ImVec2 viewportCorner;
    /// What a panel has under the pointer in this frame, to highlight everywhere in the next.
    std::optional<Pick> panelHover;
    /// The node whose row in a queue has just been clicked.
    std::optional<NodeNumber> clickedRow;
    /// Set by a panel that has more to work out, so that frames keep coming.
    bool needsAnother = false;
    bool wantsToQuit = false;
};

/// The parts of the editor that the panels share. Each panel is a function of it.
struct Editor {
    MapOpener opener;
    Recovery recovery{stateFolder() / "recovery"};
    Preferences preferences;
    Windows windows;
    Dialogs dialogs;
    Notices notices;
    FrameState frame;
    /// It outlives the open map, since its pages can be on several.
    std::optional<LessonDraft> draft;

    [[nodiscard]] OpenMap& map() const { return opener.map(); }
    [[nodiscard]] Workspace& workspace() const { return map().workspace; }
    [[nodiscard]] Session& session() const { return workspace().session(); }
    [[nodiscard]] Focus& focus() const { return map().interaction.focus(); }

    [[nodiscard]] Arrangement& panes() {
        return preferences.appearance.isPresenting ? preferences.presenting : preferences.arrangement();
    }
    /// A page says for itself what it shows. On a projector, the lecturer does.
    [[nodiscard]] bool doesPageChoosePanes() const { return map().lesson && !preferences.appearance.isPresenting; }
    [[nodiscard]] bool isIn(WorkspaceKind kind) const { return preferences.workspace == kind; }
    /// Gives the map the layers of the workspace that is shown if it lacks them, and otherwise remembers the map's.
    void syncLayers() {
        preferences.workspace = std::exchange(map().wantedKind, std::nullopt).value_or(preferences.workspace);
        Layers& layers = workspace().layers();
        if (std::exchange(map().shownKind, preferences.workspace) == preferences.workspace) {
            preferences.arrangement().layers = layers;
            return;
        }
        // Comparing a grid search with the graph belongs to the map, and not to the workspace.
        preferences.arrangement().layers.rival = layers.rival;
        layers = preferences.arrangement().layers;
    }
    /// Leaves the map as it is, with nothing hidden.
    void closeLesson() const {
        if (std::exchange(map().lesson, nullptr)) {
            map().page = 0;
            map().answers.reset();
            workspace().quiz.reset();
            workspace().hidden.clear();
            workspace().highlights.clear();
        }
    }
    void switchTo(WorkspaceKind kind) {
        // A page hides things, and outside Teach nothing would say why.
        if (kind != WorkspaceKind::Teach) {
            closeLesson();
        }
        syncLayers();
        preferences.workspace = kind;
        syncLayers();
        if (kind == WorkspaceKind::Design) {
            // Design has no timeline to get back to the present by.
            session().goLive();
            workspace().quiz.reset();
            workspace().versus.reset();
            focus().selectedNode = noNode;
        } else if (workspace().question != Question::Detour) {
            workspace().question = Question::None;
        }
    }

    /// Counts the progress dialogs of opening and rebuilding too.
    [[nodiscard]] bool hasDialog() const {
        return dialogs.isAnyOpen() || opener.task() || (opener.hasMap() && session().rebuild());
    }
    void notify(std::string words, bool isProblem) {
        notices.add({std::move(words), isProblem, opener.hasMap() ? session().document().revision() : nullptr});
    }
    void notifyIfFailed(const Result<>& outcome) {
        if (!outcome) {
            notify(outcome.error().message, true);
        }
    }
};

} // namespace sightline::ui
