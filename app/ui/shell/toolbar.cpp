#include "tools/snapping.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sightline::ui {
namespace {

using enum CommandId;

void gap() {
    ImGui::SameLine(0, em(1.1F));
}

/// `room` is the window's width in ems. In a narrow window the rarer tools are left to the menu.
void drawTools(Editor& editor, float room) {
    for (const std::unique_ptr<Tool>& tool : editor.map().interaction.tools()) {
        const ToolInfo::Prominence prominence = tool->info().prominence;
        const bool isWanted =
            prominence == ToolInfo::Prominence::Essential || (editor.isIn(WorkspaceKind::Design) && room > 68) ||
            (prominence == ToolInfo::Prominence::Common && room > 58 && !editor.isIn(WorkspaceKind::Teach));
        if (tool->isAvailable() && isWanted) {
            const float roomForLabel = prominence == ToolInfo::Prominence::Essential ? 94 : 126;
            toolButton(editor, commandFor(*tool), room > roomForLabel);
        }
    }
}

void drawAgentChoice(Session& session) {

    ImGui::SetNextItemWidth(em(7.5F));
    if (const auto name = choice("##agent", session.trip().agent, agentChoices(session.map()), "default agent")) {
        session.edit("Choose the agent", [&](MapFile& map) { chooseAgent(map, *name); });
    }
    tooltip("The agent whose search is shown");
}

void drawRadiusSlider(Editor& editor) {
    Session& session = editor.session();
    auto radius = static_cast<float>(agentOfTrip(session.map()).radius);
    const double cap = radiusCapFor(editor.workspace().world().surface(), radius);
    const int decimals = std::clamp(3 - static_cast<int>(std::ceil(std::log10(cap))), 0, 6);
    const std::string format = "radius %." + std::to_string(decimals) + 'f';
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - em(12), em(6), em(14)));
    acceptDecimalComma("##radius");
    if (ImGui::SliderFloat("##radius", &radius, 0, static_cast<float>(cap), format.c_str()) && radius >= 0) {
        const double tidy = rounded({radius, 0}, std::pow(10, -decimals)).x;
        session.preview("Change the radius", [&](MapFile& map) { map.trip.value().radius = tidy; });
    }
    noteShown("radius slider");
    endPreviewWithItem(session);
    tooltip(
        "Tries the trip at another radius, on the same graph. The agent's profile stays as it is. Ctrl-click to type.");
}

} // namespace

void drawToolbar(Editor& editor) {
    const float room = ImGui::GetWindowWidth() / em();
    drawTools(editor, room);
    gap();
    toolButton(editor, Undo);
    toolButton(editor, Redo);
    gap();
    toolButton(editor, Fit);
    toolButton(editor, TopView);
    toolButton(editor, Tuning);
    gap();
    // The game chooses its own agents, and walks them.
    if (editor.session().attachment() != nullptr) {
        drawLiveButton(editor);
        return;
    }
    drawAgentChoice(editor.session());
    ImGui::SameLine();
    drawRadiusSlider(editor);
    ImGui::SameLine();
    toolButton(editor, Walk, room > 68);
    if (editor.isIn(WorkspaceKind::Design)) {
        return;
    }
    gap();
    bool isTextbook = editor.session().map().contents.graph.textbook;
    if (ImGui::Checkbox("Textbook", &isTextbook)) {
        toggleTextbook(editor);
    }
    tooltip("Joins all visible pairs of nodes, and prices every start edge through V, as a lecture would.");
}

} // namespace sightline::ui
