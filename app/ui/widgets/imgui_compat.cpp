#include "ui/widgets/imgui_compat.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace sightline::ui {

std::optional<std::string> textLeftInLastItem() {
    const ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetItemID());
    if (state == nullptr || !state->TextAIsValid) {
        return std::nullopt;
    }
    return state->TextA.Data;
}

void acceptDecimalComma(const char* id) {
    if (ImGui::TempInputIsActive(ImGui::GetID(id))) {
        std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    }
}

bool isEscapeDown() {
    return ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
}

bool closeMenus() {
    const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    int kept = popups.Size;
    while (kept > 0 && popups[kept - 1].Window != nullptr &&
           (popups[kept - 1].Window->Flags & ImGuiWindowFlags_Modal) == 0) {
        --kept;
    }
    if (kept == popups.Size) {
        return false;
    }
    ImGui::ClosePopupToLevel(kept, true);
    return true;
}

void leaveTextField() {
    ImGui::ClearActiveID();
}

void abandonFrame() {
    if (ImGui::GetCurrentContext()->WithinFrameScope) {
        ImGui::ErrorCheckEndFrameRecover(nullptr);
        ImGui::EndFrame();
    }
}

} // namespace sightline::ui
