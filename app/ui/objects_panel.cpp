#include "ui/panels.hpp"

namespace sightline::ui {

void drawObjectsPanel(Editor& editor) {
    if (!section("Objects")) {
        return;
    }
    const MapContents& contents = editor.session().map().contents;
    const std::vector<ObjectRef> objects = objectsOf(contents);
    if (objects.empty()) {
        dimParagraph("None yet. Press B and drag on the floor to add an obstacle.");
    }
    Focus& focus = editor.focus();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(objects.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const ObjectRef& object = objects[static_cast<std::size_t>(i)];
            ImGui::PushID(i);
            if (row(object.id, focus.selectedObject == object, 0, nameOf(object.kind))) {
                focus.selectedObject = object;
            }
            if (ImGui::IsItemHovered()) {
                Pick& pick = editor.panelHover.emplace();
                pick.kind = Pick::Kind::Object;
                pick.object = object;
                if (ImGui::IsMouseDoubleClicked(0)) {
                    editor.workspace().camera().flyTo(centreOf(contents, object));
                }
            }
            ImGui::PopID();
        }
    }
}

} // namespace sightline::ui
