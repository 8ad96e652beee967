#include "ui/panels/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sightline::ui {
namespace {

/// Returns whether the pointer is free over the map, which must fill the window.
bool handlePointer(Editor& editor) {
    const ImGuiIO& io = ImGui::GetIO();
    Interaction& interaction = editor.map().interaction;
    interaction.setReach(em(0.56F));
    const bool isOver = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive();
    const Pointer pointer{{io.MousePos.x - ImGui::GetWindowPos().x, io.MousePos.y - ImGui::GetWindowPos().y},
                          io.KeyShift,
                          io.KeyCtrl,
                          io.KeyAlt};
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

void drawPointerAids(Editor& editor, bool isPointing) {
    if (isPointing && editor.map().interaction.isSelecting()) {
        setCursorFor(editor.focus().hover);
        drawHoverCard(editor);
    }
}

/// Fills the window, and then calls `drawOver` with nothing clipped by the window's padding.
void drawScene(Editor& editor, const Scene& scene, const Focus& focus, Renderer& renderer,
               const std::function<void()>& drawOver) {
    const RenderSettings settings{editor.preferences.appearance.palette(), ImGui::GetIO().DisplayFramebufferScale.x,
                                  editor.preferences.appearance.shownScale() *
                                      (editor.isIn(WorkspaceKind::Teach) ? 1.2 : 1)};
    const RenderTarget& picture = renderer.draw(scene, focus, settings);
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 end{corner.x + ImGui::GetWindowWidth(), corner.y + ImGui::GetWindowHeight()};
    ImGui::PushClipRect(corner, end, false);
    ImGui::GetWindowDrawList()->AddImage(textureId(picture.texture()), corner, end, {0, 1}, {1, 0});
    drawOver();
    ImGui::PopClipRect();
}

void drawTitleOf(const Workspace& side, const Workspace& other) {
    const std::string title =
        titleOf(side.session().debugger().replan()->choice, other.session().debugger().replan()->choice);
    ImGui::PushFont(fontOf(Font::Bold));
    drawTag(*ImGui::GetWindowDrawList(),
            {ImGui::GetWindowPos().x + ImGui::GetWindowWidth() / 2, ImGui::GetWindowPos().y + em(1.2F)}, title,
            Palette::dark().ink);
    ImGui::PopFont();
}

void drawLead(Editor& editor, Renderer& renderer) {
    Workspace& workspace = editor.workspace();
    const ImVec2 size = ImGui::GetWindowSize();
    editor.frame.viewportCorner = ImGui::GetWindowPos();
    // A repair's tally must not cover the numbers of a grid's columns.
    const bool hasTallyAndRuler = workspace.isGridShown() && workspace.algorithm().repairs && !workspace.versus;
    workspace.camera().resize({size.x, size.y}, em(hasTallyAndRuler ? 3.4F : 2.3F));
    const bool isPointing = !(workspace.versus && editor.map().isPointerOnOther) && handlePointer(editor);
    const Scene scene = updateScene(workspace);
    drawScene(editor, scene, editor.focus(), renderer, [&] {
        editor.focus().previewedRoute.clear();
        editor.focus().pointedGap.reset();
        drawViewportLabels(editor, scene);
        if (workspace.versus) {
            drawTitleOf(workspace, workspace.versus->other());
        } else {
            drawLegend(scene);
        }
    });
    drawNotices(editor, scene);
    drawStoreySwitcher(editor);
    drawContextMenu(editor);
    drawPointerAids(editor, isPointing);
}

/// Both views have the same camera, so the pointer works on this one as it would at the same place of the first.
void drawOther(Editor& editor, SideBySide& versus, Renderers& renderers) {
    if (editor.map().isPointerOnOther) {
        handlePointer(editor);
    }
    if (!renderers.other) {
        // It compiles the shaders that the first has, so it cannot fail.
        renderers.other = Renderer::create(renderers.main.multisamples()).value();
    }
    if (std::exchange(renderers.otherSource, versus.other().session().source()).lock() !=
        versus.other().session().source()) {
        renderers.other->forget();
    }
    versus.copyView();
    drawScene(editor, updateScene(versus.other()), {}, *renderers.other,
              [&] { drawTitleOf(versus.other(), editor.workspace()); });
}

void drawBoth(Editor& editor, Renderers& renderers) {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 room{ImGui::GetWindowWidth(),
                      std::max(em(2), ImGui::GetWindowHeight() - heightOfLegend(updateScene(editor.workspace())))};
    const bool stacks = stacksViews(editor.workspace(), {room.x, room.y});
    const ImVec2 size{std::floor(stacks ? room.x : room.x / 2), std::floor(stacks ? room.y / 2 : room.y)};
    const ImVec2 second{corner.x + (stacks ? 0 : size.x), corner.y + (stacks ? size.y : 0)};
    if (const ImVec2 pointer = ImGui::GetMousePos(); !editor.map().interaction.isPressed()) {
        editor.map().isPointerOnOther = pointer.x >= second.x && pointer.y >= second.y;
    }
    ImGui::PushClipRect(corner, {corner.x + room.x, corner.y + ImGui::GetWindowHeight()}, false);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + room.x, corner.y + ImGui::GetWindowHeight()},
                                              packed(editor.preferences.appearance.palette().background));
    for (const bool isOther : {false, true}) {
        ImGui::SetCursorScreenPos(isOther ? second : corner);
        ImGui::BeginChild(isOther ? "other" : "lead", size, false,
                          ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                              ImGuiWindowFlags_NoScrollWithMouse);
        if (!isOther) {
            drawLead(editor, renderers.main);
        } else if (const auto& versus = editor.workspace().versus) {
            drawOther(editor, *versus, renderers);
        }
        ImGui::EndChild();
    }
    drawLegend(updateScene(editor.workspace()));
    ImGui::PopClipRect();
}

} // namespace

void drawViewport(Editor& editor, Renderers& renderers) {
    if (editor.workspace().versus) {
        drawBoth(editor, renderers);
    } else {
        renderers.other.reset();
        drawLead(editor, renderers.main);
    }
}

} // namespace sightline::ui
