#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

// Where letters come from that the built-in fonts lack.
namespace sightline::host {

struct FontFile {
    std::filesystem::path path;
    /// Which of a collection's fonts it is.
    int number = 0;
};

/// The installed fonts that may have the letter, best first. A browser shows a page none.
std::vector<FontFile> fontsFor(char32_t letter);

struct LetterPicture {
    int width = 0;
    /// Row by row, from the top.
    std::vector<std::uint8_t> ink;
};

/// A browser draws a letter itself, this many pixels high. Elsewhere the picture has no width.
LetterPicture pictureOfLetter(char32_t letter, int height);

} // namespace sightline::host
