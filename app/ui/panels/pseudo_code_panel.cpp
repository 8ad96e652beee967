#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

void drawCodeLine(const AlgorithmInfo& algorithm, std::size_t line, bool isLit) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (isLit) {
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x - em(0.3F), corner.y - em(0.06F)},
                                                  {corner.x + ImGui::GetContentRegionAvail().x, corner.y + em(1.06F)},
                                                  ImGui::GetColorU32(ImGuiCol_Header));
    }
    float margin = 0;
    if (!algorithm.sourceLines.empty()) {
        dimText(algorithm.sourceLines[line]);
        tooltip(algorithm.sourceHelp);
        ImGui::SameLine();
        margin = em(1.6F);
    }
    const std::string_view code = algorithm.pseudoCode[line];
    const std::size_t indent = code.find_first_not_of(' ');
    ImGui::SetCursorScreenPos({corner.x + margin + em(0.3F) * static_cast<float>(indent), corner.y});
    text(code.substr(indent), ImGui::GetColorU32(isLit ? ImGuiCol_Text : ImGuiCol_TextDisabled));
}

} // namespace

void drawPseudoCodePanel(Editor& editor) {
    if (!section("Algorithm")) {
        return;
    }
    const Debugger& debugger = editor.session().debugger();
    const AlgorithmInfo& algorithm = editor.workspace().algorithm();
    const std::vector<std::size_t> lit = debugger.replan()->explain(debugger.cursor().step).lines;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.12F)});
    for (std::size_t line = 0; line < algorithm.pseudoCode.size(); ++line) {
        drawCodeLine(algorithm, line, std::ranges::find(lit, line) != lit.end());
    }
    ImGui::PopStyleVar();
}

} // namespace sightline::ui
