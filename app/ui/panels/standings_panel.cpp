#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {

void drawStandings(Editor& editor) {
    SideBySide& versus = *editor.workspace().versus;
    const TextTable table = versus.standings();
    const float width = std::min(em(44), ImGui::GetContentRegionAvail().x);
    if (ImGui::BeginTable("standings", 4,
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersOuter | ImGuiTableFlags_SizingStretchSame,
                          {width, 0})) {
        for (const float share : {2.2F, 1.0F, 1.0F, 2.2F}) {
            ImGui::TableSetupColumn("", 0, share);
        }
        for (const std::vector<std::string>& cells : table) {
            const bool isHeading = &cells == &table.front();
            ImGui::TableNextRow(isHeading ? ImGuiTableRowFlags_Headers : 0);
            for (const std::string& cell : cells) {
                ImGui::TableNextColumn();
                (isHeading ? dimText : boldText)(cell);
            }
        }
        ImGui::EndTable();
    }
    for (const Workspace* side : {&editor.workspace(), &versus.other()}) {
        const Replan& replan = *side->session().debugger().replan();
        if (!replan.warnings.empty()) {
            paragraph(sentence(replan.warnings.front()), warningColour());
        }
    }
}

} // namespace sightline::ui
