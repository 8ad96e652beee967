#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

void drawCutSlider(Camera& camera) {
    const auto [low, high] = camera.heights();
    const double margin = camera.stage().extent / 50;
    const double least = low + margin / 20;
    const double most = high + margin;
    double height = std::min(camera.cutHeight, most);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##cut", ImGuiDataType_Double, &height, &least, &most,
                            camera.cutHeight < most ? "cut above %.2f" : "no cut-away",
                            ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput)) {
        camera.cutHeight = height < most ? height : infinity;
    }
    tooltip("Hides all that is higher, for working under a bridge or on a lower floor.");
}

} // namespace

void drawLayersPanel(Editor& editor) {
    if (!section("Layers") || !ImGui::BeginTable("layers", 2, ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    Layers& layers = editor.workspace().layers();
    const auto layer = [](const char* name, bool& isShown, std::string_view help) {
        ImGui::TableNextColumn();
        checkbox(name, isShown);
        tooltip(help);
    };
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.1F), em(0.1F)});
    layer("Regions", layers.regions,
          "Shades the floor by region, and a tile map's walls. Ground that needs access is hatched.");
    layer("Scenery", layers.scenery, "The parts of the mesh that cannot be walked on.");
    layer("Route", layers.route, "The agent's route, as wide as the agent.");
    layer("Old route", layers.oldRoute, "The route from before the last move or edit.");
    layer("Others", layers.otherAgents, "The same trip for each of the map's other agents.");
    layer("Gap", layers.tightestGap, "The tightest gap on the route, and the radius limit that it sets.");
    layer("Heat", layers.heat, "What it costs this agent to get to the goal, from everywhere.");
    layer("X-ray", layers.seeThrough,
          "Makes floors and scenery clear where they would hide the route or the selection.");
    const bool hasGraph = !editor.isIn(WorkspaceKind::Design);
    if (hasGraph) {
        layer("Nodes", layers.nodes, "Where the agent stands at each corner, and the nodes along borders.");
        layer("Offsets", layers.offsets, "The vector along which each node moves as the radius grows.");
        layer("Edges", layers.edges, "Edges that the agent cannot use are dashed.");
        layer("Search", layers.search, "U, V, CLOSED and the start's edges.");
    }
    ImGui::PopStyleVar();
    ImGui::EndTable();

    int colouring = static_cast<int>(layers.edgeColouring);
    if (hasGraph && layers.edges) {
        ImGui::SetNextItemWidth(-1);
        if (ImGui::Combo("##colouring", &colouring, "Edges by who fits\0Edges by cost\0")) {
            layers.edgeColouring = static_cast<EdgeColouring>(colouring);
        }
    }
    drawCutSlider(editor.workspace().camera());
}

void drawStoreySwitcher(Editor& editor) {
    Workspace& workspace = editor.workspace();
    const std::span<const double> heights = workspace.storeys().heights();
    if (heights.size() < 2 || editor.isIn(WorkspaceKind::Teach)) {
        return;
    }
    const ImVec2 room = ImGui::GetWindowSize();
    const ImVec2 size{em(2.3F),
                      std::min(static_cast<float>(heights.size() + 1) * (ImGui::GetFrameHeight() + 2), 0.7F * room.y)};
    ImGui::SetCursorPos({room.x - size.x - em(0.5F), std::round((room.y - size.y) / 2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    ImGui::BeginChild("storeys", size, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
    const std::optional<std::size_t> shown = workspace.storeys().shownBy(workspace.camera().cutHeight);
    const auto entry = [&](const std::string& name, std::optional<std::size_t> storey, bool isLit,
                           const std::string& help) {
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(isLit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        if (ImGui::Button(name.c_str(), {size.x, 0})) {
            workspace.showStorey(storey);
        }
        ImGui::PopStyleColor();
        noteShown("storey " + name);
        tooltip(help);
    };
    entry("All", std::nullopt, workspace.camera().cutHeight == infinity, "Shows every storey");
    for (std::size_t storey = heights.size(); storey-- > 0;) {
        entry(std::to_string(storey + 1), storey, shown == storey,
              "Cuts away all above the storey at height " + shortNumber(heights[storey]) + "   (Page Up, Page Down)");
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace sightline::ui
