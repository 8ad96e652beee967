#include "ui/widgets/imgui_compat.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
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

void KeyRelay::onKey(GLFWwindow* window, int key, int onLayout, int scancode, int action, int modifiers) {
    constexpr bool queuesItsOwnInput = IMGUI_VERSION_NUM >= 18700;
    key = queuesItsOwnInput ? key : onLayout;
    if (!queuesItsOwnInput && action == GLFW_RELEASE && pressedUnseen_.contains(key)) {
        releasesHeld_.insert(key);
        return;
    }
    if (action == GLFW_PRESS) {
        pressedUnseen_.insert(key);
        releasesHeld_.erase(key);
    }
    ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
}

void KeyRelay::afterFrame(GLFWwindow* window) {
    for (const int key : releasesHeld_) {
        ImGui_ImplGlfw_KeyCallback(window, key, 0, GLFW_RELEASE, 0);
    }
    releasesHeld_.clear();
    pressedUnseen_.clear();
}

} // namespace sightline::ui
