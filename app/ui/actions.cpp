#include "ui/actions.hpp"

#include "debugger/comparison.hpp"
#include "debugger/experiment_maps.hpp"
#include "debugger/recording.hpp"
#include "formats/files.hpp"

namespace sightline::ui {
namespace {

namespace fs = std::filesystem;

void notify(Editor& editor, std::string words, bool isProblem) {
    std::erase_if(editor.notices, [&](const Notice& notice) { return !notice.isProblem || notice.words == words; });
    editor.notices.push_back({std::move(words), isProblem});
}

bool report(Editor& editor, const Result<>& outcome, const std::string& success) {
    notify(editor, outcome ? success : outcome.error().message, !outcome);
    return outcome.has_value();
}

void onceWorkIsSafe(Editor& editor, std::function<void()> action) {
    if (editor.map) {
        editor.session().commit();
    }
    if (editor.map && editor.session().document().hasUnsavedWork()) {
        editor.afterUnsavedWork = std::move(action);
    } else {
        action();
    }
}

template <class Open>
void openInBackground(Editor& editor, const std::string& name, Open open) {
    onceWorkIsSafe(editor, [&editor, name, open] { editor.opening.emplace("Opening " + name, open); });
}

Result<std::unique_ptr<Session>> openUnsaved(Result<LoadedMap> map) {
    return std::move(map).and_then([](LoadedMap loaded) { return Session::open(std::move(loaded), std::nullopt); });
}

fs::path besideTheMap(const Editor& editor, const std::string& ending) {
    std::string name = editor.session().document().suggestedPath().string();
    name.resize(name.size() - (hasEnding(name, mapFileEnding) ? mapFileEnding.size() : 0));
    return name + ending;
}

} // namespace

void openFile(Editor& editor, const fs::path& path) {
    openInBackground(editor, path.filename().string(), [path] { return Session::openFile(path); });
}

void openSample(Editor& editor, const Sample& sample) {
    openInBackground(editor, std::string(sample.title), [sample] { return openUnsaved(loadSample(sample)); });
}

void openContinents(Editor& editor) {
    openInBackground(editor, "Continents", [] { return openUnsaved(continentsMap()); });
}

void browseAndOpen(Editor& editor) {
    editor.fileDialog.emplace(FileDialog::Request{"Open a map or a recording",
                                                  {std::string(mapFileEnding), ".obj", ".map", ".jsonl"},
                                                  editor.session().document().suggestedPath().parent_path(),
                                                  false,
                                                  [&editor](const fs::path& path) { openFile(editor, path); }});
}

void quit(Editor& editor) {
    onceWorkIsSafe(editor, [&editor] { editor.wantsToQuit = true; });
}

void save(Editor& editor, const std::function<void()>& then) {
    editor.session().commit();
    Document& document = editor.session().document();
    const std::optional<fs::path> path = document.path();
    if (!path) {
        saveAs(editor, then);
    } else if (report(editor, document.save(*path), "Saved " + path->string()) && then) {
        then();
    }
}

void saveAs(Editor& editor, const std::function<void()>& then) {
    const auto write = [&editor, then](const fs::path& path) {
        if (report(editor, editor.session().document().save(path), "Saved " + path.string()) && then) {
            then();
        }
    };
    editor.fileDialog.emplace(FileDialog::Request{
        "Save the map", {std::string(mapFileEnding)}, editor.session().document().suggestedPath(), true, write});
}

void saveRecording(Editor& editor) {
    const auto write = [&editor](const fs::path& path) {
        const Session& session = editor.session();
        report(editor, saveRecording(session.debugger().timeline(), session.document(), path),
               "Saved " + path.string() + ", and its map as " + mapPathOfRecording(path).filename().string());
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

void startComparison(Editor& editor) {
    const Session& session = editor.session();
    const Timeline& timeline = session.debugger().timeline();
    Study& study = editor.study.emplace();
    study.title = "The four replanners on this timeline";
    study.job.emplace("Playing the timeline with each replanner",
                      [mesh = session.document().mesh(), map = timeline.at(0)->map,
                       operations = operationsOf(timeline)] { return compareReplanners(*mesh, *map, operations); });
}

void startExperiment(Editor& editor, const Experiment& experiment) {
    Study& study = editor.study.emplace();
    study.title = experiment.title;
    study.job.emplace("Running the experiment", experiment.run);
}

bool collectResults(Editor& editor) {
    bool hasOpened = false;
    if (editor.opening && editor.opening->isDone(std::chrono::milliseconds(10))) {
        auto opened = std::exchange(editor.opening, std::nullopt).value().take();
        hasOpened = opened.has_value();
        if (opened) {
            editor.map = std::make_unique<OpenMap>(std::move(*opened));
            editor.notices.clear();
        } else {
            notify(editor, opened.error().message, true);
        }
    }
    if (Study* study = editor.study ? &*editor.study : nullptr;
        study != nullptr && study->job && study->job->isDone()) {
        if (auto charts = std::exchange(study->job, std::nullopt).value().take()) {
            study->charts = std::move(*charts);
        } else {
            notify(editor, charts.error().message, true);
            editor.study.reset();
        }
    }
    for (std::string& message : editor.session().takeMessages()) {
        notify(editor, std::move(message), true);
    }
    return hasOpened;
}

} // namespace sightline::ui
