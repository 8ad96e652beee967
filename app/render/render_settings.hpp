#pragma once

#include "render/palette.hpp"

namespace sightline {

struct RenderSettings {
    Palette palette = Palette::dark();
    /// The picture's pixels for each of the camera's.
    double density = 1;
    /// Scales lines and markers.
    double markScale = 1;
    bool hasCaptions = false;
};

} // namespace sightline
