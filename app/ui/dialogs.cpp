#include "ui/actions.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {
namespace {

/// `draw` returns whether the dialog is done with.
template <class Draw>
void modal(const char* title, const Draw& draw) {
    ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(24), 0});
    if (ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        if (draw()) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
}

bool askAboutUnsavedWork(Editor& editor) {
    paragraph("Save the changes to " + editor.session().document().title() + '?');
    ImGui::Spacing();
    const bool saves = ImGui::Button("Save", {em(6), 0});
    ImGui::SameLine();
    const bool discards = ImGui::Button("Discard", {em(6), 0});
    ImGui::SameLine();
    if (!ImGui::Button("Cancel", {em(6), 0}) && !editor.isEscapePressed && !saves && !discards) {
        return false;
    }
    const std::function<void()> then = std::exchange(editor.afterUnsavedWork, nullptr);
    if (saves) {
        save(editor, then);
    } else if (discards) {
        then();
    }
    return true;
}

/// Returns whether the user has cancelled.
bool showProgress(const Editor& editor, const std::string& label) {
    paragraph(label + "...");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float start = corner.x + 0.75F * width * static_cast<float>(0.5 + 0.5 * std::sin(3 * ImGui::GetTime()));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, {corner.x + width, corner.y + em(0.4F)}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    canvas.AddRectFilled({start, corner.y}, {start + width / 4, corner.y + em(0.4F)},
                         ImGui::GetColorU32(ImGuiCol_SliderGrab));
    ImGui::Dummy({width, em(0.7F)});
    return ImGui::Button("Cancel", {em(6), 0}) || editor.isEscapePressed;
}

void drawFileDialog(Editor& editor, FileDialog& dialog) {
    if (dialog.draw(editor.isEscapePressed)) {
        return;
    }
    const FileDialog closed = std::move(dialog);
    editor.fileDialog.reset();
    if (const auto& path = closed.chosen()) {
        closed.request().onChosen(*path);
    }
}

} // namespace

void drawDialogs(Editor& editor) {
    if (editor.fileDialog) {
        drawFileDialog(editor, *editor.fileDialog);
    } else if (editor.afterUnsavedWork) {
        modal("Unsaved work", [&] { return askAboutUnsavedWork(editor); });
    } else if (editor.opening) {
        modal("Working", [&, label = editor.opening->label()] {
            const bool isCancelled = showProgress(editor, label);
            if (isCancelled) {
                editor.opening.reset();
            }
            return isCancelled;
        });
    } else if (const auto& rebuild = editor.session().rebuild()) {
        modal("Working", [&, label = rebuild->label()] {
            const bool isCancelled = showProgress(editor, label);
            if (isCancelled) {
                editor.session().cancelRebuild();
            }
            return isCancelled;
        });
    } else if (ImGui::IsPopupOpen("Working")) {
        modal("Working", [] { return true; });
    }
}

} // namespace sightline::ui
