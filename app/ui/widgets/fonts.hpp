#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

// ImGui draws only the letters that are in its atlas, and all the world's would not fit. So a letter is added once some
// text has needed it, from the system's fonts if the built-in ones lack it.
namespace sightline::ui {

enum class Font : std::uint8_t { Regular, Bold };

inline ImFont* fontOf(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

/// Call between frames.
void buildFonts(float pixels);
/// Whether some text has needed letters that the fonts were not built with.
bool hasNewLetters();

/// Asks for the text's letters.
void needLetters(std::string_view words);
/// The same, and returns them as they are to be drawn: right-to-left scripts reversed, and Arabic letters joined.
std::string forDisplay(std::string_view words);

} // namespace sightline::ui
