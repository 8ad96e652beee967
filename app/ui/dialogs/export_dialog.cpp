#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {
namespace {

void wholeField(std::string_view name, int& value, int least, int most) {
    value = static_cast<int>(std::clamp<double>(numberField(name, value).value_or(value), least, most));
}

/// Returns whether the dialog is done with.
bool drawExportFields(Editor& editor) {
    using enum ExportPlan::Kind;
    ExportPlan& plan = editor.dialogs.exportPlan;
    for (const auto& [kind, name] : {std::pair{Picture, "This view, as a picture"},
                                     {Animation, "This search, as an animated GIF"},
                                     {NumberedFrames, "This search, as numbered frames"}}) {
        if (ImGui::RadioButton(name, plan.kind == kind)) {
            plan.kind = kind;
        }
        noteShown(name);
    }
    if (plan.kind != Animation) {
        checkbox("As SVG, rather than PNG", editor.dialogs.exportsSvg);
    }
    wholeField("width", plan.width, ExportPlan::leastSide, ExportPlan::mostSide);
    wholeField("height", plan.height, ExportPlan::leastSide, ExportPlan::mostSide);
    if (plan.kind != Picture) {
        wholeField("frames at most", plan.mostFrames, 1, 9999);
    }
    if (plan.kind == Animation) {
        plan.framesPerSecond =
            std::clamp(numberField("frames a second", plan.framesPerSecond).value_or(plan.framesPerSecond), 0.1, 50.0);
    }
    checkbox("With the legend", plan.parts.hasLegend);
    if (!editor.workspace().versus) {
        checkbox("With the step's sentence", plan.parts.hasCaptions);
        checkbox("With the queues", plan.parts.hasQueues);
        checkbox("With the pseudo-code", plan.parts.hasCode);
    }
    if (editor.map().lesson) {
        checkbox("With the page's words", editor.dialogs.exportsPage);
    }
    const bool exports = button("Export...", em(6)) || editor.frame.isEnterPressed;
    ImGui::SameLine();
    editor.dialogs.showsExport = !ImGui::Button("Cancel", {em(6), 0}) && !editor.frame.isEscapePressed && !exports;
    if (exports) {
        browseAndExport(editor);
    }
    return !editor.dialogs.showsExport;
}

/// Returns whether the dialog is done with.
bool drawSurfaceFields(Editor& editor) {
    Dialogs& dialogs = editor.dialogs;
    for (const auto& [isObj, name] :
         {std::pair{false, "GLB, with costs and links as extras"}, {true, "OBJ, with a material file"}}) {
        if (ImGui::RadioButton(name, dialogs.exportsObj == isObj)) {
            dialogs.exportsObj = isObj;
        }
        noteShown(name);
    }
    if (!editor.session().map().agents.contains(dialogs.exportedAgent)) {
        dialogs.exportedAgent.clear();
    }
    fieldName("shrunk for");
    dialogs.exportedAgent =
        choice("##shrunk for", dialogs.exportedAgent, agentChoices(editor.session().map()), "nobody")
            .value_or(dialogs.exportedAgent);
    dimParagraph(
        dialogs.exportedAgent.empty()
            ? "All the walkable ground, with each region as a material. Obstacles are not cut out."
            : "Only the ground that this agent's centre can be on, with obstacles cut out: a navigation mesh.");
    const bool exports = button("Export...", em(6)) || editor.frame.isEnterPressed;
    ImGui::SameLine();
    dialogs.showsSurfaceExport = !button("Cancel", em(6)) && !editor.frame.isEscapePressed && !exports;
    if (exports) {
        browseAndExportSurface(editor);
    }
    return !dialogs.showsSurfaceExport;
}

} // namespace

void drawSurfaceExportDialog(Editor& editor) {
    modal("Export the surface", 24, [&] { return drawSurfaceFields(editor); });
}

void drawExportDialog(Editor& editor) {
    modal("Export", 22, [&] { return drawExportFields(editor); });
}

} // namespace sightline::ui
