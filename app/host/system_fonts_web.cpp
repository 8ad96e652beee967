#include "host/system_fonts.hpp"

#include "host/page.hpp"

namespace sightline::host {

std::vector<FontFile> fontsFor(char32_t /*letter*/) {
    return {};
}

LetterPicture pictureOfLetter(char32_t letter, int height) {
    auto ink = emscripten::convertJSArrayToNumberVector<std::uint8_t>(
        page().call<emscripten::val>("drawLetter", std::uint32_t{letter}, height));
    const int width = static_cast<int>(ink.size()) / height;
    return {width, std::move(ink)};
}

} // namespace sightline::host
