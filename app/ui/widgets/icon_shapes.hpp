#pragma once

#include <imgui.h>

namespace sightline::ui {

/// Builds the atlas, with the icons of tools/drawn_icons.hpp as letters of this font, each so many pixels square.
void buildWithDrawnIcons(ImFontAtlas& atlas, ImFont& font, int pixels);

} // namespace sightline::ui
