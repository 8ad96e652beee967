#pragma once

#include "render/bitmap.hpp"

#include <stb_image_write.h>

namespace sightline {

inline std::string pngOf(const Bitmap& bitmap) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_write_png_to_func(append, &png, bitmap.width, bitmap.height, 4, bitmap.pixels.data(), 0);
    return png;
}

} // namespace sightline
