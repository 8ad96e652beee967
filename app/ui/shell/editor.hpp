#pragma once

#include "analysis/chart.hpp"
#include "document/recovery.hpp"
#include "render/exporter.hpp"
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
    std::optional<Exporter> exporting;
    /// What to do once the user has said what becomes of the unsaved work.
    std::function<void()> afterUnsavedWork;
    /// The recovery files that the user has yet to be asked about.
    std::vector<RecoveryFile> recoverable;

    [[nodiscard]] bool isAnyOpen() const {
        return fileDialog || importDialog || showsAttach || showsExport || showsSurfaceExport || exporting ||
               afterUnsavedWork || !recoverable.empty();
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

    [[nodiscard]] OpenMap& map() const { return opener.map(); }
    [[nodiscard]] Workspace& workspace() const { return map().workspace; }
    [[nodiscard]] Session& session() const { return workspace().session(); }
    [[nodiscard]] Focus& focus() const { return map().interaction.focus(); }

    [[nodiscard]] Arrangement& panes() { return preferences.arrangement(); }
    [[nodiscard]] bool isIn(WorkspaceKind kind) const { return preferences.workspace == kind; }
    /// Gives the map the layers of the workspace that is shown if it lacks them, and otherwise remembers the map's.
    void syncLayers() {
        preferences.workspace = std::exchange(map().wantedKind, std::nullopt).value_or(preferences.workspace);
        Layers& layers = workspace().layers();
        if (std::exchange(map().shownKind, preferences.workspace) == preferences.workspace) {
            panes().layers = layers;
            return;
        }
        // Comparing a grid search with the graph belongs to the map, and not to the workspace.
        panes().layers.rival = layers.rival;
        layers = panes().layers;
    }
    void switchTo(WorkspaceKind kind) {
        syncLayers();
        preferences.workspace = kind;
        syncLayers();
        if (kind == WorkspaceKind::Design) {
            // Design has no timeline to get back to the present by.
            session().goLive();
            workspace().quiz.reset();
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
