#include "analysis/wording.hpp"
#include "debugger/recording.hpp"
#include "document/outputs.hpp"
#include "inspect/figure_text.hpp"
#include "platform/files.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"

#include <imgui_stdlib.h>

#include <fmt/format.h>

namespace sightline::ui {
namespace {

namespace fs = std::filesystem;

bool report(Editor& editor, const Result<>& outcome, const std::string& success) {
    editor.notify(outcome ? success : outcome.error().message, !outcome);
    return outcome.has_value();
}

using OutputCheck = std::function<Result<>(const fs::path&, std::span<const fs::path> inputs)>;

/// Asks where to write something other than the map. It offers the map's own name, unless that is an input's: the
/// tileset of meadow.tmx is meadow.png.
void browseForOutput(Editor& editor, const std::string& title, const std::string& ending, const OutputCheck& check,
                     const std::function<void(const fs::path&)>& write, const std::function<void()>& drawOptions = {}) {
    const auto isFree = [check, inputs = editor.session().inputs()](const fs::path& path) {
        return check(path, inputs);
    };
    std::string name = editor.session().document().suggestedPath().string();
    if (hasEnding(name, mapFileEnding)) {
        name.resize(name.size() - mapFileEnding.size());
    }
    fs::path offered = name + ending;
    for (int number = 2; !isFree(offered); ++number) {
        offered = fmt::format("{}-{}{}", name, number, ending);
    }
    editor.dialogs.fileDialog.emplace(
        FileDialog::Request{{title, {ending}, offered, true}, write, isFree, drawOptions});
}

/// Gives the open lesson, or else an exercise on the map's trip. It can be called on any thread. A built-in lesson
/// cannot be varied, since its words are about its own numbers.
std::function<Result<Lesson>(TaskMonitor*)> originalOf(const Editor& editor, bool mayBeBuiltIn) {
    if (const auto lesson = editor.map().lesson; lesson && (mayBeBuiltIn || !lesson->source.isBuiltIn)) {
        return [lesson](TaskMonitor*) { return *lesson; };
    }
    LoadedMap map = *editor.session().source();
    map.file = editor.session().map();
    return
        [map, steps = editor.dialogs.exerciseSteps](TaskMonitor* monitor) { return exerciseOn(map, steps, monitor); };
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
    } else if (report(editor, document.save(*path), "Saved " + shownName(*path)) && then) {
        then();
    }
}

void saveAs(Editor& editor, const std::function<void()>& then) {
    const auto write = [&editor, then](const fs::path& path) {
        if (!report(editor, editor.session().document().save(path), "Saved " + shownName(path))) {
            return;
        }
        rememberFile(editor, path);
        if (then) {
            then();
        }
    };
    const auto check = [inputs = editor.session().inputs()](const fs::path& path) {
        return checkMapOutput(path, inputs);
    };
    editor.dialogs.fileDialog.emplace(FileDialog::Request{
        {"Save the map", {std::string(mapFileEnding)}, editor.session().document().suggestedPath(), true},
        write,
        check});
}

void saveRecording(Editor& editor) {
    const auto write = [&editor](const fs::path& path) {
        const Session& session = editor.session();
        const Bookmark bookmark = bookmarkOf(session.debugger(), session.playback(), session.note);
        report(editor, saveRecording(session.debugger().timeline(), path, bookmark),
               "Saved " + shownName(path) + ", and its map as " + mapPathOfRecording(path).filename().string());
    };
    // A game that runs on must not replace the moment that is being reported.
    if (LogPlayer* player = editor.session().player()) {
        player->hold();
    }
    editor.map().showsNote = false;
    browseForOutput(editor, "Save the bug report", ".jsonl", checkRecordingOutput, write, [&editor] {
        fieldName("note", 0.1F);
        ImGui::InputTextWithHint("##note", "What is wrong here? The step and breakpoints are saved too.",
                                 &editor.session().note);
        noteShown("the report's note");
        needLetters(editor.session().note);
    });
}

void browseAndExportSurface(Editor& editor) {
    const auto write = [&editor](const fs::path& path) {
        const Session& session = editor.session();
        std::optional<std::pair<std::string, AgentProfile>> agent;
        if (const auto chosen = session.map().agents.find(editor.dialogs.exportedAgent);
            chosen != session.map().agents.end()) {
            agent = *chosen;
        }
        const auto saved = saveSurface(session.world(), session.map(), session.source()->materialColours, agent, path);
        report(editor, saved.map([](const Warnings&) {}), "Exported to " + shownName(path));
        for (const std::string& warning : saved.value_or(Warnings{})) {
            editor.notify(sentence(warning), true);
        }
    };
    const auto check = [](const fs::path& path, std::span<const fs::path> inputs) {
        return checkSurfaceOutput(path, inputs);
    };
    editor.session().commit();
    browseForOutput(editor, "Export the surface to", editor.dialogs.exportsObj ? ".obj" : ".glb", check, write);
}

void saveStudy(Editor& editor) {
    if (!editor.windows.study) {
        return;
    }
    const auto write = [&editor, csv = csvOf(editor.windows.study->charts)](const fs::path& path) {
        report(editor, writeFileAtomically(path, csv), "Saved " + shownName(path));
    };
    browseForOutput(editor, "Save the figures", ".csv", checkNotAnInput, write);
}

void saveAnswersAs(Editor& editor) {
    const auto write = [&editor](const fs::path& path) {
        report(editor, saveAnswers(*editor.map().answers, path), "Saved " + shownName(path));
    };
    const LessonSource& source = editor.map().lesson->source;
    const fs::path offered = fs::path(absolutePath(source.path)).replace_extension(answersFileEnding);
    const auto check = [inputs = source.inputs()](const fs::path& path) { return checkNotAnInput(path, inputs); };
    editor.dialogs.fileDialog.emplace(
        FileDialog::Request{{"Save my answers", {std::string(answersFileEnding)}, offered, true}, write, check});
}

void browseAndSaveKey(Editor& editor, KeyFormat format) {
    const auto write = [&editor, format](const fs::path& path) {
        editor.dialogs.writing.emplace(
            "Writing the answer key", [path, format, original = originalOf(editor, true)](TaskMonitor* monitor) {
                return original(monitor)
                    .and_then([&](const Lesson& lesson) { return answerKeyOf(lesson, format); })
                    .and_then([&](const std::string& key) { return writeFileAtomically(path, key); })
                    .map([&] { return "Saved " + shownName(path); });
            });
    };
    browseForOutput(editor, "Save the answer key", '.' + std::string(keyFormatNames[static_cast<std::size_t>(format)]),
                    checkNotAnInput, write);
}

void browseAndMakeHomework(Editor& editor) {
    const auto write = [&editor](const fs::path& folder) {
        HomeworkPlan plan = editor.dialogs.homework;
        plan.folder = folder;
        editor.dialogs.writing.emplace(
            "Making the homework", [plan, original = originalOf(editor, false)](TaskMonitor* monitor) {
                return original(monitor)
                    .and_then([&](const Lesson& lesson) { return writeHomework(lesson, plan, monitor); })
                    .map([&](const std::vector<Handout>& handouts) {
                        const auto twins =
                            std::ranges::count_if(handouts, [](const Handout& each) { return !each.twin.empty(); });
                        return fmt::format(
                            R"(Wrote {} to {}. Hand out the folders in "students", and keep "keys".{})",
                            counted(handouts.size(), "variant"), shownName(plan.folder),
                            twins > 0 ? fmt::format(" The map is small, so {} repeat another's answers.", twins) : "");
                    });
            });
    };
    const auto isNew = [](const fs::path& folder, std::span<const fs::path>) -> Result<> {
        if (std::error_code ignored; fs::exists(folder, ignored)) {
            return failure(folder.string() + " is already there");
        }
        return {};
    };
    browseForOutput(editor, "Name a new folder for the homework", "-homework", isNew, write);
}

void browseForLesson(Editor& editor, const std::function<void(const fs::path&)>& then) {
    browseForOutput(editor, "Save the new lesson as", ".jsonl", checkRecordingOutput, then);
}

void browseAndExport(Editor& editor) {
    std::string ending = editor.dialogs.exportsSvg ? ".svg" : ".png";
    if (editor.dialogs.exportPlan.kind == ExportPlan::Kind::Animation) {
        ending = ".gif";
    }
    const OpenMap& map = editor.map();
    editor.dialogs.exportPlan.parts.page =
        map.lesson && editor.dialogs.exportsPage ? std::optional(map.lesson->pages[map.page].script) : std::nullopt;
    const auto begin = [&editor](const fs::path& path) {
        Session& played = editor.workspace().played();
        played.playback().goTo(played.debugger(), played.debugger().cursor());
        editor.dialogs.exportPlan.path = path;
        // The dialog has asked only about the name as typed.
        if (std::error_code ignored; editor.dialogs.exportPlan.kind == ExportPlan::Kind::NumberedFrames &&
                                     fs::exists(editor.dialogs.exportPlan.pathOfFrame(1), ignored)) {
            editor.notify(editor.dialogs.exportPlan.pathOfFrame(1).string() + " is already there. Choose another name.",
                          true);
            return;
        }
        std::ignore =
            Exporter::create(editor.workspace(), editor.dialogs.exportPlan, editor.preferences.appearance.palette())
                .map([&](Exporter exporter) { editor.dialogs.exporting.emplace(std::move(exporter)); })
                .map_error([&](const Error& error) { editor.notify(error.message, true); });
    };
    const auto check = [plan = editor.dialogs.exportPlan](const fs::path& path,
                                                          std::span<const fs::path> inputs) mutable {
        plan.path = path;
        return plan.checkAgainst(inputs);
    };
    browseForOutput(editor, "Export to", ending, check, begin);
}

} // namespace sightline::ui
