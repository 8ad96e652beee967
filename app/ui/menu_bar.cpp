#include "formats/queries.hpp"
#include "ui/actions.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {
namespace {

using enum CommandId;

template <class Draw>
void menu(const char* title, const Draw& draw) {
    if (ImGui::BeginMenu(title)) {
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
            menuItem(editor, id);
        }
    }
}

void drawFileMenu(Editor& editor) {
    menuItem(editor, Open);
    menu("Open a sample", [&] {
        for (const Sample& sample : samples()) {
            if (ImGui::MenuItem(std::string(sample.title).c_str())) {
                openSample(editor, sample);
            }
        }
        if (ImGui::MenuItem("Continents")) {
            openContinents(editor);
        }
    });
    items(editor, {{}, {Save, SaveAs, SaveRecording}, {Quit}});
}

void drawSearchMenu(Editor& editor) {
    items(editor, {{Play, StepForward, StepBack, NextReplan, PreviousReplan, GoToPresent},
                   {PlanAgain, Walk},
                   {PauseOnReplan, ToggleBreakpoint, Verify},
                   {Textbook}});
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

void drawStudyMenu(Editor& editor) {
    items(editor, {{Crowd, Compare}, {}});
    for (const Experiment& experiment : experiments) {
        if (ImGui::MenuItem(("Experiment: " + std::string(experiment.title)).c_str())) {
            startExperiment(editor, experiment);
        }
    }
}

} // namespace

void drawMenuBar(Editor& editor) {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    menu("File", [&] { drawFileMenu(editor); });
    menu("Edit", [&] {
        items(editor,
              {{Undo, Redo, Delete}, {SelectTool, AgentTool, GoalTool, BoxTool, ZoneTool, LinkTool, SubGraphTool}});
    });
    menu("View", [&] {
        items(editor, {{Fit, TopView}, {LeftPane, RightPane, BottomPane}, {LightTheme, Larger, Smaller}});
    });
    menu("Search", [&] { drawSearchMenu(editor); });
    menu("Study", [&] { drawStudyMenu(editor); });
    menu("Help", [&] {
        items(editor, {{Tips, Shortcuts}, {}});
        dimText("Sightline " SIGHTLINE_VERSION);
    });
    const Document& document = editor.session().document();
    valueRow("", document.title() + (document.hasUnsavedWork() ? "  (not saved)" : ""));
    ImGui::EndMainMenuBar();
}

} // namespace sightline::ui
