#pragma once

#include "render/palette.hpp"
#include "tools/scene.hpp"

namespace sightline {

/// A mark and its words, words alone, or a ramp of colours between two labels.
struct LegendItem {
    std::optional<Symbol> mark;
    std::string label;
    Colour (*ramp)(double share) = nullptr;
    std::string after;
};

/// What the colours and marks of the scene mean.
std::vector<LegendItem> legendOf(const Scene& scene, const Palette& palette);

} // namespace sightline
