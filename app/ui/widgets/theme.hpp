#pragma once

#include "render/palette.hpp"
#include "ui/widgets/fonts.hpp"

namespace sightline::ui {

struct Appearance {
    bool isLight = false;
    float scale = 1;
    /// Everything is larger still, for a projector.
    bool isPresenting = false;

    [[nodiscard]] float shownScale() const { return isPresenting ? 1.4F * scale : scale; }
    [[nodiscard]] Palette palette() const { return isLight ? Palette::light() : Palette::dark(); }

    friend bool operator==(const Appearance&, const Appearance&) = default;
};

/// Sets ImGui's style and builds its fonts. Call between frames. `density` is the screen's pixels for each of ImGui's.
void applyAppearance(const Appearance& appearance, float density);

inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

/// For text that must stand out in either theme.
ImU32 warningColour();
ImU32 successColour();

} // namespace sightline::ui
