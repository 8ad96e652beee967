#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <string>

// What differs between Dear ImGui 1.86, which Debian 12 has, and 1.90.
namespace sightline::ui {

/// What was typed into the text field that was drawn last, if it is the one that was edited last.
std::optional<std::string> textLeftInLastItem();

/// Call before a slider that can be typed in. ImGui would drop the comma of "0,7", and read 7.
void acceptDecimalComma(const char* id);
bool isEscapeDown();
/// Closes the menus and lists that are open, but not a dialog. Returns whether there were any.
bool closeMenus();
/// As if the user had clicked elsewhere. Call it in a frame, before the field is drawn.
void leaveTextField();

/// Ends a frame that an exception cut short, whatever windows it left open. Between frames it does nothing.
void abandonFrame();

inline ImTextureID textureId(unsigned texture) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

} // namespace sightline::ui
