#include "debugger/recording.hpp"
#include "formats/files.hpp"
#include "ui/actions.hpp"
#include "ui/preferences.hpp"

namespace sightline::ui {
namespace {

namespace fs = std::filesystem;

bool report(Editor& editor, const Result<>& outcome, const std::string& success) {
    editor.notify(outcome ? success : outcome.error().message, !outcome);
    return outcome.has_value();
}

fs::path besideTheMap(const Editor& editor, const std::string& ending) {
    std::string name = editor.session().document().suggestedPath().string();
    name.resize(name.size() - (hasEnding(name, mapFileEnding) ? mapFileEnding.size() : 0));
    return name + ending;
}

} // namespace

void save(Editor& editor, const std::function<void()>& then) {
    editor.session().commit();
    Document& document = editor.session().document();
    const std::optional<fs::path> path = document.path();
    if (document.hasChangedOnDisk()) {
        editor.notify(
            document.title() + " has been changed by something else since it was opened. Choose where to save.", true);
    }
    if (!path || document.hasChangedOnDisk()) {
        saveAs(editor, then);
    } else if (report(editor, document.save(*path), "Saved " + path->string()) && then) {
        then();
    }
}

void saveAs(Editor& editor, const std::function<void()>& then) {
    const auto write = [&editor, then](const fs::path& path) {
        if (!report(editor, editor.session().document().save(path), "Saved " + path.string())) {
            return;
        }
        rememberFile(editor, path);
        if (then) {
            then();
        }
    };
    editor.fileDialog.emplace(FileDialog::Request{
        "Save the map", {std::string(mapFileEnding)}, editor.session().document().suggestedPath(), true, write});
}

void saveRecording(Editor& editor) {
    const auto write = [&editor](const fs::path& path) {
        const Session& session = editor.session();
        const std::size_t first = firstRecordable(session.debugger().timeline());
        report(editor, saveRecording(session.debugger().timeline(), path),
               "Saved " + path.string() + ", and its map as " + mapPathOfRecording(path).filename().string() +
                   (first > 0
                        ? ". It starts at replan " + std::to_string(first + 1) + ", where the graph was last rebuilt."
                        : ""));
    };
    editor.fileDialog.emplace(
        FileDialog::Request{"Save the recording", {".jsonl"}, besideTheMap(editor, ".jsonl"), true, write});
}

void saveStudy(Editor& editor) {
    const auto write = [&editor,
                        csv = csvOf(editor.study ? editor.study->charts : std::vector<Chart>{})](const fs::path& path) {
        report(editor, writeFileAtomically(path, csv), "Saved " + path.string());
    };
    editor.fileDialog.emplace(
        FileDialog::Request{"Save the figures", {".csv"}, besideTheMap(editor, ".csv"), true, write});
}

void browseAndExport(Editor& editor) {
    const std::string ending = editor.exportPlan.kind == ExportPlan::Kind::Animation ? ".gif" : ".png";
    const auto begin = [&editor](const fs::path& path) {
        editor.session().playback().goTo(editor.session().debugger(), editor.session().debugger().cursor());
        editor.exportPlan.path = path;
        // The dialog has asked only about the name as typed.
        if (std::error_code ignored; editor.exportPlan.kind == ExportPlan::Kind::NumberedFrames &&
                                     fs::exists(editor.exportPlan.pathOfFrame(1), ignored)) {
            editor.notify(editor.exportPlan.pathOfFrame(1).string() + " is already there. Choose another name.", true);
            return;
        }
        std::ignore = Exporter::create(editor.workspace(), editor.exportPlan, editor.appearance.palette())
                          .map([&](Exporter exporter) { editor.exporting.emplace(std::move(exporter)); })
                          .map_error([&](const Error& error) { editor.notify(error.message, true); });
    };
    editor.fileDialog.emplace(FileDialog::Request{"Export to", {ending}, besideTheMap(editor, ending), true, begin});
}

} // namespace sightline::ui
