#include "ui/panels/panels.hpp"

#include <fmt/format.h>

namespace sightline::ui {

void drawStatusBar(Editor& editor) {
    const Debugger& debugger = editor.session().debugger();
    const WorldView world = editor.workspace().world();
    const LogPlayer* player = editor.session().player();
    if (editor.session().attachment() != nullptr && !player->isKeepingUp()) {
        text("The game runs on while you look at this moment. End returns to its present.");
    } else if (!debugger.isPresent()) {
        text("You are in the past: an edit here drops the later steps. End returns to the present.", warningColour());
    } else {
        text(editor.map().interaction.hint());
    }
    std::string facts;
    if (editor.isIn(WorkspaceKind::Debug)) {
        facts = fmt::format("{} nodes    {} edges", world.nodeCount(), world.edgeCount());
    }
    if (const std::optional<Vec3>& ground = editor.focus().hover.groundPoint) {
        const Vec3 point = *ground;
        facts =
            fmt::format("{}, {}, {}      {}", shortNumber(point.x), shortNumber(point.y), shortNumber(point.z), facts);
    }
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    valueRow("", facts);
    ImGui::PopStyleColor();
}

} // namespace sightline::ui
