#include "ui/panels/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sightline::ui {
namespace {

Pixel inViewport(const Editor& editor, ImVec2 point) {
    return {point.x - editor.frame.viewportCorner.x, point.y - editor.frame.viewportCorner.y};
}

/// Returns whether the pointer is free over the map.
bool handlePointer(Editor& editor) {
    const ImGuiIO& io = ImGui::GetIO();
    Interaction& interaction = editor.map().interaction;
    interaction.setReach(em(0.56F));
    const bool isOver = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive();
    const Pointer pointer{inViewport(editor, io.MousePos), io.KeyShift, io.KeyCtrl, io.KeyAlt};
    for (const Button button : {Button::Left, Button::Right, Button::Middle}) {
        if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
            ImGui::IsMouseClicked(static_cast<int>(button))) {
            interaction.press(button, pointer);
        }
    }
    if (isOver && io.MouseWheel != 0) {
        interaction.scroll(io.MouseWheel, pointer.pixel);
    }
    if ((isOver || interaction.isPressed()) && ImGui::IsMousePosValid()) {
        interaction.move(pointer);
    }
    if (!ImGui::IsAnyMouseDown()) {
        interaction.release();
    }
    const std::optional<Pick> fromPanel = std::exchange(editor.frame.panelHover, std::nullopt);
    if (!isOver || interaction.isPressed()) {
        interaction.focus().hover = fromPanel.value_or(Pick{});
    }
    return isOver && !interaction.isPressed();
}

void setCursorFor(const Pick& pick) {
    using enum Pick::Kind;
    if (pick.kind == Handle || pick.kind == Agent || pick.kind == Goal || pick.kind == Via || pick.kind == Route ||
        pick.kind == Object || pick.kind == Node || pick.kind == Walker) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
}

} // namespace

void drawViewport(Editor& editor, Renderer& renderer) {
    const ImVec2 corner = editor.frame.viewportCorner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    editor.workspace().camera().resize({size.x, size.y}, em(2.3F));
    const bool isPointing = handlePointer(editor);

    const RenderSettings settings{editor.preferences.appearance.palette(), ImGui::GetIO().DisplayFramebufferScale.x,
                                  editor.preferences.appearance.shownScale() *
                                      (editor.isIn(WorkspaceKind::Teach) ? 1.2 : 1)};
    const Scene scene = updateScene(editor.workspace());
    const RenderTarget& picture = renderer.draw(scene, editor.focus(), settings);
    editor.focus().previewedRoute.clear();
    editor.focus().pointedGap.reset();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    ImGui::PushClipRect(corner, end, false);
    ImGui::GetWindowDrawList()->AddImage(textureId(picture.texture()), corner, end, {0, 1}, {1, 0});
    drawViewportLabels(editor, scene);
    drawLegend(scene);
    ImGui::PopClipRect();
    drawNotices(editor, scene);
    drawStoreySwitcher(editor);
    drawContextMenu(editor);
    if (isPointing && editor.map().interaction.isSelecting()) {
        setCursorFor(editor.focus().hover);
        drawHoverCard(editor);
    }
}

} // namespace sightline::ui
