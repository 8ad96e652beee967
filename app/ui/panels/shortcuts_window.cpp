#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"

namespace sightline::ui {

void drawShortcutsWindow(Editor& editor) {
    editor.windows.showsShortcuts = editor.windows.showsShortcuts && !editor.frame.isEscapePressed;
    if (!editor.windows.showsShortcuts) {
        return;
    }
    std::vector<std::pair<std::string, std::string>> rows{{"Orbit", "Drag, or right-drag"},
                                                          {"Pan", "Shift-drag, or middle-drag"},
                                                          {"Zoom", "Scroll"},
                                                          {"Select several", "Shift-click, or Ctrl-drag"},
                                                          {"Cancel a drag, or deselect", "Escape"},
                                                          {"Finish a polygon", "Enter"},
                                                          {"Menu", "Right-click"},
                                                          {"Add a corner", "Alt-drag a side"},
                                                          {"Nudge, in Design", "Arrows; Shift for ten"}};
    for (const Command& command : allCommands(editor)) {
        if (command.shortcut.key != 0) {
            rows.emplace_back(command.label, textOf(command.shortcut));
        }
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Appearing, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(
        {std::min(em(64), ImGui::GetMainViewport()->Size.x), std::min(em(39), ImGui::GetMainViewport()->Size.y)});
    if (ImGui::Begin("Keys and mouse", &editor.windows.showsShortcuts,
                     ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize) &&
        ImGui::BeginTable("keys", 3, ImGuiTableFlags_BordersInnerV)) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i % ((rows.size() + 2) / 3) == 0) {
                ImGui::TableNextColumn();
            }
            valueRow(rows[i].first, rows[i].second);
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

} // namespace sightline::ui
