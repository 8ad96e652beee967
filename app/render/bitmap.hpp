#pragma once

#include "render/palette.hpp"

namespace sightline {

struct Bitmap {
    int width = 0;
    int height = 0;
    /// The top row first.
    std::vector<Colour> pixels;

    static Bitmap filled(int width, int height, Colour colour) {
        return {width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), colour)};
    }

    [[nodiscard]] Colour& at(int x, int y) {
        return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)];
    }
};

} // namespace sightline
