#include "document/doors.hpp"
#include "formats/tables/queries.hpp"
#include "formats/text.hpp"
#include "platform/system.hpp"
#include "tools/option_fields.hpp"
#include "tools/snapping.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/shell/links.hpp"
#include "ui/widgets/panel_form.hpp"

namespace sightline::ui {
namespace {

using enum CommandId;

template <class Draw>
void menu(const char* title, const Draw& draw) {
    const bool isOpen = ImGui::BeginMenu(title);
    if (!isOpen) {
        noteShown(title);
    } else {
        draw();
        ImGui::EndMenu();
    }
}

/// With a rule between the groups.
void items(Editor& editor, std::initializer_list<std::initializer_list<CommandId>> groups) {
    for (const auto& group : groups) {
        if (&group != groups.begin()) {
            ImGui::Separator();
        }
        for (const CommandId id : group) {
            menuItem(editor, commandFor(id));
        }
    }
}

void drawRecentFiles(Editor& editor) {
    ImGui::Dummy({em(22), 0});
    for (const std::filesystem::path& path : std::vector(editor.preferences.recentFiles())) {
        ImGui::PushID(hashOfText(path.string()).c_str());
        if (row(path.filename().string(), false, 0, path.parent_path().filename().string())) {
            openFile(editor, path);
        }
        tooltip(path.string());
        ImGui::PopID();
    }
}

void drawFileMenu(Editor& editor) {
    items(editor, {{New, NewGrid, Open}});
    if (ImGui::BeginMenu("Open recent", !editor.preferences.recentFiles().empty())) {
        drawRecentFiles(editor);
        ImGui::EndMenu();
    }
    menu("Open a sample", [&] {
        bool hasHeading = false;
        for (const SampleEntry& sample : sampleEntries()) {
            if (sample.isFromPaper && !std::exchange(hasHeading, true)) {
                ImGui::Separator();
                dimText("After the paper's test maps");
            }
            if (menuEntry(sample.title.c_str())) {
                openSample(editor, sample);
            }
        }
    });
    items(editor, {{Attach}, {ImportSettings}, {Save, SaveAs, SaveRecording, ExportSurface, Export}});
    if constexpr (!isInBrowser) {
        items(editor, {{}, {Quit}});
    }
}

void drawToolsMenu(Editor& editor) {
    for (const ToolInfo::Group group : {ToolInfo::Group::Trip, ToolInfo::Group::Objects, ToolInfo::Group::Surface}) {
        for (const std::unique_ptr<Tool>& tool : editor.map().interaction.tools()) {
            // The two wall tools share a key, so only the one that suits the map is listed.
            if (tool->info().group == group && (tool->isAvailable() || tool->info().key != 'X')) {
                menuItem(editor, commandFor(*tool));
            }
        }
        ImGui::Separator();
    }
    items(editor, {{DrawPolygons}});
    ImGui::Dummy({em(12), 0});
    PanelForm form;
    snappingFields(form, editor.workspace());
}

/// Returns the one that the user has just chosen, or null.
const Algorithm* algorithmItems(const Editor& editor, const Algorithm* current) {
    const Algorithm* chosen = nullptr;
    for (const Algorithm* algorithm : algorithmsOffered(editor)) {
        if (menuEntry(std::string(algorithm->info().title).c_str(), nullptr, algorithm == current)) {
            chosen = algorithm;
        }
    }
    return chosen;
}

void drawSearchMenu(Editor& editor) {
    menu("Algorithm", [&] {
        if (const Algorithm* chosen = algorithmItems(editor, editor.session().trip().search.algorithm)) {
            chooseAlgorithm(editor, *chosen);
        }
    });
    menu("Side by side with", [&] {
        const auto& versus = editor.workspace().versus;
        if (menuEntry("Nothing", nullptr, !versus)) {
            chooseVersus(editor, nullptr);
        }
        if (const Algorithm* chosen = algorithmItems(editor, versus ? versus->choice().algorithm : nullptr)) {
            chooseVersus(editor, chosen);
        }
    });
    ImGui::Separator();
    items(editor, {{Play, StepForward, StepBack, NextReplan, PreviousReplan, GoToPresent},
                   {PlanAgain, Walk},
                   {PauseOnReplan, ToggleBreakpoint, Verify},
                   {CommandId::GridSearch, Textbook}});
    menu("Replanner", [&] {
        for (std::size_t i = 0; i < replannerNames.size(); ++i) {
            const auto replanner = static_cast<Replanner>(i);
            if (ImGui::MenuItem(std::string(replannerNames[i]).c_str(), nullptr,
                                editor.session().replanner() == replanner)) {
                editor.session().planAgain(replanner);
            }
        }
    });
}

void drawLessonsMenu(Editor& editor) {
    for (const Sample& lesson : lessons()) {
        if (menuEntry((std::to_string(&lesson - lessons().data() + 1) + "   " + std::string(lesson.title)).c_str())) {
            openLesson(editor, lesson);
        }
    }
    items(editor, {{}, {CloseLesson, SaveAnswers, ForgetAnswers}, {ToggleQuiz, Present, AddPage, MakeHomework}});
    menu("Save an answer key", [&] {
        for (const auto& [name, format] :
             {std::pair{"As Markdown...", KeyFormat::Markdown}, {"As CSV...", KeyFormat::Csv}}) {
            if (menuEntry(name, nullptr, false, !editor.map().isHomework())) {
                browseAndSaveKey(editor, format);
            }
        }
    });
}

void drawStudyMenu(Editor& editor) {
    items(editor, {{Crowd, Compare}, {}});
    for (const Experiment& experiment : experiments) {
        if (ImGui::MenuItem(("Experiment: " + std::string(experiment.title)).c_str())) {
            startExperiment(editor, experiment);
        }
    }
}

void drawWorkspaceTabs(Editor& editor) {
    const float width = em(4.6F);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), (ImGui::GetWindowWidth() - 3 * width) / 2));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.1F), 0});
    for (const CommandId id : {Design, Debug, Teach}) {
        const Command& command = commandFor(id);
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(command.isOn(editor) ? ImGuiCol_ButtonActive : ImGuiCol_MenuBarBg));
        if (button(command.label, width)) {
            command.run(editor);
        }
        ImGui::PopStyleColor();
        tooltip("The " + std::string(command.label) + " workspace   (" + textOf(command.shortcut) + ')');
    }
    ImGui::PopStyleVar();
}

} // namespace

void drawContextMenu(Editor& editor) {
    if (const auto request = std::exchange(editor.focus().menuRequest, std::nullopt)) {
        editor.map().menuPick = *request;
        ImGui::OpenPopup("context");
    }
    if (!ImGui::BeginPopup("context")) {
        return;
    }
    Session& session = editor.session();
    if (const auto object = editor.focus().onlySelected();
        object && isDoor(session.map(), *object) && menuEntry("Open or shut")) {
        toggleDoor(session, object->id);
    }
    if (!editor.focus().selection.empty()) {
        items(editor, {{Fit}, {Cut, Copy, Duplicate, Delete}, {Group, Hide, Lock}, {}});
    }
    const std::optional<Vec3> ground = editor.map().menuPick.groundPoint;
    for (const auto& [name, end] : {std::pair{"agent", &Trip::from}, {"goal", &Trip::to}}) {
        if (menuEntry(("Put the " + std::string(name) + " here").c_str(), nullptr, false, ground.has_value())) {
            session.edit("Move the " + std::string(name), [&, moved = end](MapFile& map) {
                map.trip.value().*moved = onGrid(editor.workspace(), ground.value_or(Vec3{}));
            });
        }
    }
    if (menuEntry("Why not this way?", nullptr, false, ground.has_value())) {
        editor.workspace().analysis().setVia(ground);
        editor.workspace().question = Question::Detour;
    }
    if (const char* copied =
            menuEntry("Paste here", nullptr, false, ground.has_value()) ? ImGui::GetClipboardText() : nullptr) {
        pasteAt(editor.workspace(), editor.focus(), copied, ground);
    }
    ImGui::EndPopup();
}

void drawMenuBar(Editor& editor) {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    menu("File", [&] { drawFileMenu(editor); });
    menu("Edit", [&] {
        items(
            editor,
            {{Undo, Redo}, {Cut, Copy, Paste, Duplicate, Delete, SelectAll}, {Group, Hide, Lock}, {Tuning, SaveQuery}});
    });
    menu("Tools", [&] { drawToolsMenu(editor); });
    menu("View", [&] {
        items(editor, {{Design, Debug, Teach},
                       {Fit, TopView, StoreyUp, StoreyDown, Heat},
                       {LeftPane, RightPane, BottomPane},
                       {LightTheme, Larger, Smaller}});
    });
    menu("Search", [&] { drawSearchMenu(editor); });
    menu("Study", [&] { drawStudyMenu(editor); });
    menu("Lessons", [&] { drawLessonsMenu(editor); });
    menu("Help", [&] {
        items(editor, {{Tips, Shortcuts}, {}});
        dimText("Sightline " SIGHTLINE_VERSION);
    });
    drawWorkspaceTabs(editor);
    const Document& document = editor.session().document();
    valueRow("", document.title() + (document.hasUnsavedWork() ? "  (not saved)" : ""));
    ImGui::EndMainMenuBar();
}

} // namespace sightline::ui
