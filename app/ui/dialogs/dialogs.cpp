#include "ui/dialogs/progress_dialog.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {
namespace {

bool askAboutUnsavedWork(Editor& editor) {
    paragraph("Save the changes to " + editor.session().document().title() + '?');
    ImGui::Spacing();
    const bool saves = ImGui::Button("Save", {em(6), 0}) || editor.frame.isEnterPressed;
    ImGui::SameLine();
    const bool discards = ImGui::Button("Discard", {em(6), 0});
    ImGui::SameLine();
    if (!ImGui::Button("Cancel", {em(6), 0}) && !editor.frame.isEscapePressed && !saves && !discards) {
        return false;
    }
    const std::function<void()> then = std::exchange(editor.dialogs.afterUnsavedWork, nullptr);
    if (saves) {
        save(editor, then);
    } else if (discards) {
        then();
    }
    return true;
}

void drawFileDialog(Editor& editor, FileDialog& dialog) {
    if (dialog.draw(editor.frame.isEscapePressed)) {
        editor.frame.needsAnother = editor.frame.needsAnother || dialog.isWaitingForSystem();
        return;
    }
    const FileDialog closed = std::move(dialog);
    editor.dialogs.fileDialog.reset();
    if (const auto& path = closed.chosen()) {
        closed.request().onChosen(*path);
    }
}

bool offerRecovery(Editor& editor) {
    const RecoveryFile copy = editor.dialogs.recoverable.front();
    paragraph("Sightline stopped while " + copy.title + " had changes that were not saved.");
    ImGui::Spacing();
    const bool recovers = ImGui::Button("Recover", {em(6), 0}) || editor.frame.isEnterPressed;
    ImGui::SameLine();
    const bool discards = ImGui::Button("Discard", {em(6), 0});
    ImGui::SameLine();
    if (!ImGui::Button("Ask next time") && !editor.frame.isEscapePressed && !recovers && !discards) {
        return false;
    }
    editor.dialogs.recoverable.erase(editor.dialogs.recoverable.begin());
    if (recovers) {
        editor.dialogs.recoverable.clear();
        recover(editor, copy);
    } else if (discards) {
        Recovery::discard(copy);
    }
    return true;
}

bool carryOnExporting(Editor& editor, Exporter& exporter) {
    editor.frame.needsAnother = true;
    const Result<> done = exporter.work();
    const bool isCancelled =
        drawProgress("Writing " + editor.dialogs.exportPlan.path.filename().string(),
                     "Frame " + std::to_string(exporter.framesDone()) + " of " + std::to_string(exporter.frameCount()),
                     static_cast<double>(exporter.framesDone()) / static_cast<double>(exporter.frameCount())) ||
        editor.frame.isEscapePressed;
    if (!done || exporter.isDone()) {
        editor.notify(
            done ? "Exported to " + shownName(editor.dialogs.exportPlan.pathOfFrame(1)) : done.error().message, !done);
    } else if (!isCancelled) {
        return false;
    }
    editor.dialogs.exporting.reset();
    return true;
}

void drawImportDialog(Editor& editor, ImportDialog& dialog) {
    editor.frame.needsAnother = editor.frame.needsAnother || dialog.isReading();
    const ImportDialog::Outcome outcome = dialog.draw(editor.frame.isEscapePressed, editor.frame.isEnterPressed);
    if (outcome == ImportDialog::Outcome::Accepted) {
        finishImport(editor, dialog);
    } else if (outcome == ImportDialog::Outcome::Cancelled) {
        editor.dialogs.importDialog.reset();
    }
}

} // namespace

void drawDialogs(Editor& editor) {
    if (editor.dialogs.fileDialog) {
        drawFileDialog(editor, *editor.dialogs.fileDialog);
    } else if (editor.dialogs.afterUnsavedWork) {
        modal("Unsaved work", 24, [&] { return askAboutUnsavedWork(editor); });
    } else if (const auto& opening = editor.opener.task()) {
        if (drawProgressDialog(opening->label(), opening->monitor(), editor.frame.isEscapePressed)) {
            editor.opener.cancel();
        }
    } else if (const auto& rebuild = editor.session().rebuild()) {
        if (drawProgressDialog(rebuild->task.label(), rebuild->task.monitor(), editor.frame.isEscapePressed)) {
            editor.session().cancelRebuild();
        }
    } else if (auto& writing = editor.dialogs.writing) {
        editor.frame.needsAnother = true;
        if (drawProgressDialog(writing->label(), writing->monitor(), editor.frame.isEscapePressed)) {
            writing.reset();
        }
    } else if (isProgressDialogOpen()) {
        closeProgressDialog();
    } else if (editor.dialogs.exporting) {
        modal("Exporting", 24, [&] { return carryOnExporting(editor, *editor.dialogs.exporting); });
    } else if (editor.dialogs.pageEdit) {
        drawPageDialog(editor);
    } else if (editor.dialogs.showsHomework) {
        drawHomeworkDialog(editor);
    } else if (editor.dialogs.showsAttach) {
        drawAttachDialog(editor);
    } else if (editor.dialogs.showsExport) {
        drawExportDialog(editor);
    } else if (editor.dialogs.showsSurfaceExport) {
        drawSurfaceExportDialog(editor);
    } else if (editor.dialogs.importDialog) {
        drawImportDialog(editor, *editor.dialogs.importDialog);
    } else if (!editor.dialogs.recoverable.empty()) {
        modal("Recover unsaved work", 24, [&] { return offerRecovery(editor); });
    }
}

} // namespace sightline::ui
