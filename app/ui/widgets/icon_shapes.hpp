#pragma once

#include "host/system_fonts.hpp"

#include <imgui.h>

namespace sightline::ui {

struct DrawnGlyph {
    ImWchar letter = 0;
    host::LetterPicture picture;
};

/// The icons that Font Awesome lacks, each on a square of this many pixels.
std::vector<DrawnGlyph> drawnIcons(int pixels);

} // namespace sightline::ui
