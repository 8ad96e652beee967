#pragma once

#include <imgui.h>

#include <string>
#include <vector>

namespace sightline::ui {

/// Some words that a widget has drawn, and where to click on it.
struct ShownWords {
    std::string words;
    ImVec2 place;
    /// Whether all of it is inside its pane.
    bool isWhole = true;
};

/// While this is set, the widgets add to it all that they draw. So a test can read the screen and find a control as a
/// user would, by its words.
inline std::vector<ShownWords>*& shownWordsLog() {
    static std::vector<ShownWords>* log = nullptr;
    return log;
}

/// For the item that was drawn last.
inline void noteShown(std::string_view words) {
    if (shownWordsLog() != nullptr && ImGui::IsItemVisible()) {
        const ImVec2 low = ImGui::GetItemRectMin();
        const ImVec2 high = ImGui::GetItemRectMax();
        // A row's highlight reaches half a space beyond its words.
        const bool isWhole =
            high.x <= ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + ImGui::GetStyle().ItemSpacing.x / 2 + 1;
        shownWordsLog()->push_back({std::string(words), {(low.x + high.x) / 2, (low.y + high.y) / 2}, isWhole});
    }
}

} // namespace sightline::ui
