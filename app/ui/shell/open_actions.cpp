#include "ui/shell/actions.hpp"

#include "formats/mesh/mesh_file.hpp"
#include "platform/files.hpp"
#include "session/opening.hpp"
#include "teaching/lesson_files.hpp"
#include "ui/widgets/widgets.hpp"

namespace sightline::ui {
namespace {

namespace fs = std::filesystem;

void onceWorkIsSafe(Editor& editor, std::function<void()> action) {
    if (editor.opener.hasMap()) {
        editor.session().commit();
    }
    if (editor.opener.hasMap() && editor.session().document().hasUnsavedWork()) {
        editor.dialogs.afterUnsavedWork = std::move(action);
    } else {
        action();
    }
}

template <class Open>
void leavePage(Editor& editor, const std::string& label, const Open& open) {
    const auto leave = [&editor, label, open] { editor.opener.begin({label, open}); };
    // What the student changed on the page was only to try things out, unless it has been saved as a map.
    if (!editor.map().lesson || editor.session().document().path()) {
        onceWorkIsSafe(editor, leave);
    } else {
        leave();
    }
}

std::unique_ptr<OpenMap> withWorkspace(std::unique_ptr<Session> session) {
    auto map = std::make_unique<OpenMap>(std::move(session));
    const Session& opened = map->workspace.session();
    // A recording, a game and a search from cell to cell are there to be watched.
    if (opened.player() != nullptr || map->workspace.isGridShown()) {
        map->wantedKind = WorkspaceKind::Debug;
    }
    // A bug report opens at a step, whose queues are what matters.
    if (opened.player() != nullptr && opened.debugger().isAtEnd() && opened.note.empty()) {
        map->bottomTab = BottomTab::Replans;
    }
    return map;
}

std::vector<std::string> openableEndings() {
    std::vector<std::string> endings = mapEndings();
    endings.emplace_back(".jsonl");
    return endings;
}

/// A lesson or a recording names its map, and a map names its mesh. What nothing else names ranks highest.
int rankAmongFiles(const fs::path& path) {
    const auto isEnding = [&](std::string_view ending) { return hasEnding(path, ending); };
    if (isEnding(".jsonl")) {
        return 3;
    }
    if (isEnding(mapFileEnding)) {
        return 2;
    }
    return std::ranges::any_of(openableEndings(), isEnding) ? 1 : 0;
}

FileDialog::Request requestToOpen(Editor& editor, const fs::path& folder) {
    return {{"Open a map or a recording", openableEndings(), folder, false},
            [&editor](const fs::path& path) { openFile(editor, path); }};
}

} // namespace

void openInBackground(Editor& editor, const std::string& name,
                      const std::function<Result<std::unique_ptr<OpenMap>>(TaskMonitor*)>& open,
                      const std::function<void()>& then) {
    onceWorkIsSafe(editor, [&editor, name, open, then] { editor.opener.begin({"Opening " + name, open}, then); });
}

Result<std::unique_ptr<OpenMap>> openUnsaved(Result<LoadedMap> map, TaskMonitor* monitor) {
    return std::move(map)
        .and_then([&](LoadedMap loaded) { return openSession(std::move(loaded), std::nullopt, monitor); })
        .map(withWorkspace);
}

Result<std::unique_ptr<OpenMap>> openGame(const GameAddress& game, TaskMonitor* monitor) {
    return attachSession(game, monitor).map(withWorkspace);
}

void attachTo(Editor& editor, const GameAddress& game) {
    openInBackground(editor, "the game", [game](TaskMonitor* monitor) { return openGame(game, monitor); });
}

Result<std::unique_ptr<OpenMap>> openAnyFile(const std::filesystem::path& path, const ImportOptions& options,
                                             const std::optional<std::string>& followed) {
    if (hasEnding(path, ".jsonl")) {
        auto lesson = loadLesson(path, options.monitor);
        if (!lesson) {
            return failure(lesson.error().message);
        }
        if (*lesson) {
            return openPage(std::make_shared<const Lesson>(std::move(**lesson)), 0, {}, options.monitor);
        }
    }
    return openSessionFile(path, options, followed).map(withWorkspace);
}

void rememberFile(Editor& editor, const fs::path& path) {
    editor.notifyIfFailed(editor.preferences.rememberFile(path));
}

void openFile(Editor& editor, const fs::path& path) {
    if (isModelFile(path)) {
        MapFile map;
        map.surface = MeshSource{absolutePath(path)};
        editor.dialogs.importDialog.emplace(std::move(map), true);
        return;
    }
    openInBackground(
        editor, path.filename().string(),
        [path](TaskMonitor* monitor) {
            ImportOptions options;
            options.monitor = monitor;
            return openAnyFile(path, options);
        },
        [&editor, path] { rememberFile(editor, path); });
}

void openOneOf(Editor& editor, std::span<const fs::path> paths) {
    const int best = rankAmongFiles(std::ranges::max(paths, {}, rankAmongFiles));
    std::vector<fs::path> likely;
    std::ranges::copy_if(paths, std::back_inserter(likely),
                         [&](const fs::path& path) { return rankAmongFiles(path) == best; });
    const auto* mesh = std::get_if<MeshSource>(&editor.session().map().surface);
    if (isInBrowser && mesh != nullptr && likely.size() == 1 && likely.front() == mesh->path) {
        // A page cannot watch the user's disk, so this is how it is given a new export.
        editor.session().reloadMesh();
        editor.notify("The open map now uses this " + mesh->path.filename().string() + '.', false);
    } else if (likely.size() == 1 || best == 0) {
        openFile(editor, likely.front());
    } else {
        editor.dialogs.fileDialog.emplace(requestToOpen(editor, commonFolderOf(likely)), FileDialog::Kind::BuiltIn);
    }
}

void openBlank(Editor& editor) {
    openInBackground(editor, "a new map", [](TaskMonitor* monitor) { return openUnsaved(blankMap(), monitor); });
}

void openBlankGrid(Editor& editor) {
    openInBackground(
        editor, "a new grid", [](TaskMonitor* monitor) { return openUnsaved(blankGrid(), monitor); },
        [&editor] { editor.map().interaction.choose("Walls"); });
}

void openLesson(Editor& editor, const Sample& lesson, std::size_t page) {
    leavePage(editor, "Opening " + std::string(lesson.title), [lesson, page](TaskMonitor* monitor) {
        return loadLesson(lesson).and_then([&](Lesson loaded) -> Result<std::unique_ptr<OpenMap>> {
            if (page >= loaded.pages.size()) {
                return failure("it has only " + std::to_string(loaded.pages.size()) + " pages");
            }
            return openPage(std::make_shared<const Lesson>(std::move(loaded)), page, {}, monitor);
        });
    });
}

void turnToPage(Editor& editor, std::size_t page) {
    leavePage(editor, "Turning the page",
              [page, lesson = editor.map().lesson, answers = *editor.map().answers](TaskMonitor* monitor) {
                  return openPage(lesson, page, answers, monitor);
              });
}

void openNextLesson(Editor& editor) {
    leavePage(editor, "Opening the next lesson", [lesson = editor.map().lesson](TaskMonitor* monitor) {
        return loadNextLesson(*lesson, monitor).and_then([&](Lesson next) {
            return openPage(std::make_shared<const Lesson>(std::move(next)), 0, {}, monitor);
        });
    });
}

void recover(Editor& editor, const RecoveryFile& copy) {
    openInBackground(
        editor, copy.title, [copy](TaskMonitor* monitor) { return recoverSession(copy, monitor).map(withWorkspace); },
        [&editor, copy] {
            // The old copy goes only once there is a new one.
            if (editor.recovery.keepNow(editor.session().document())) {
                Recovery::discard(copy);
            }
        });
}

void changeImport(Editor& editor) {
    editor.dialogs.importDialog.emplace(editor.session().map(), false);
}

void finishImport(Editor& editor, const ImportDialog& dialog) {
    MapFile chosen = dialog.map();
    const MeshSource source = std::get<MeshSource>(chosen.surface);
    if (dialog.isNewMap()) {
        openInBackground(
            editor, source.path.filename().string(),
            [source, chosen](TaskMonitor* monitor) {
                MapFile asItIs;
                asItIs.surface = MeshSource{source.path};
                // An export of Sightline's that is read as it is brings its costs and links along.
                return openUnsaved(chosen == asItIs
                                       ? loadMap(source.path, {.monitor = monitor})
                                       : loadSurface(source.path.string(), chosen, monitor).map(withoutMeshTuning),
                                   monitor);
            },
            [&editor, source] { rememberFile(editor, source.path); });
        return;
    }
    editor.dialogs.importDialog.reset();
    editor.session().edit("Change the import settings", [&](MapFile& map) {
        // With another up axis or scale, the old trip's ends would miss the surface.
        const MeshSource& old = std::get<MeshSource>(map.surface);
        chosen.trip = map.trip;
        if (old.up != source.up || old.scale != source.scale) {
            chosen.trip.reset();
        }
        map = chosen;
    });
}

void adviseOnImport(Editor& editor) {
    const LoadedMap& map = *editor.session().source();
    if (map.tiles) {
        editor.notify(sentence(map.wallReport) + " Click a tile to change what it is.", false);
    }
    if (!isModelFile(map.name) || editor.dialogs.importDialog) {
        return;
    }
    if (const auto advice = adviseImport(map.scenery.faces.empty() ? map.mesh : map.scenery, map.file)) {
        editor.notify(advice->words + " See Import settings, in the File menu.", true);
    }
}

void browseAndOpen(Editor& editor) {
    editor.dialogs.fileDialog.emplace(requestToOpen(editor, editor.session().document().suggestedPath().parent_path()));
}

void quit(Editor& editor) {
    onceWorkIsSafe(editor, [&editor] { editor.frame.wantsToQuit = true; });
}

bool collectResults(Editor& editor) {
    bool hasOpened = false;
    keepAnswers(editor);
    if (auto& writing = editor.dialogs.writing; writing && writing->isDone()) {
        const Result<std::string> outcome = std::exchange(writing, std::nullopt).value().take();
        editor.notify(outcome ? *outcome : sentence(outcome.error().message), !outcome);
    }
    if (const auto& task = editor.opener.task(); task && task->isDone(std::chrono::milliseconds(60))) {
        const std::string label = task->label();
        const Result<> opened = editor.opener.finish();
        hasOpened = opened.has_value();
        if (opened) {
            editor.notices.clear();
            adviseOnImport(editor);
            editor.dialogs.importDialog.reset();
        } else if (editor.dialogs.importDialog) {
            editor.dialogs.importDialog->showProblem(opened.error().message);
        } else {
            const bool lacksFile = isInBrowser && opened.error().message.find("cannot open it") != std::string::npos;
            editor.notify(label + " failed: " + opened.error().message +
                              (lacksFile ? ". A page sees only the files that it is given. Pick or drop a map together "
                                           "with the files that it names, or drop their folder."
                                         : ""),
                          true);
        }
    }
    if (std::optional<Study>& study = editor.windows.study; study && study->task && study->task->isDone()) {
        if (auto charts = std::exchange(study->task, std::nullopt).value().take()) {
            study->charts = std::move(*charts);
        } else {
            editor.notify(charts.error().message, true);
            editor.windows.study.reset();
        }
    }
    for (std::string& message : editor.session().takeMessages()) {
        editor.notify(std::move(message), true);
    }
    // A recovered map replaces its old copy in the follow-up, so a map that has just opened is left until then.
    if (hasOpened) {
        return true;
    }
    if (const auto kept = editor.recovery.keep(editor.session().document()); !kept) {
        editor.notify("Unsaved work could not be recovered after a crash: " + kept.error().message, true);
    }
    return false;
}

bool giveUpOpening(Editor& editor) {
    if (!editor.opener.giveUp()) {
        return false;
    }
    editor.notices.clear();
    editor.notify("There is not enough memory for the other map, so this one stays open.", true);
    return true;
}

} // namespace sightline::ui
