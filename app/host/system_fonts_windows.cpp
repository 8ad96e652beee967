#include "host/system_fonts.hpp"

#include <windows.h>

#include <array>

namespace sightline::host {

std::vector<FontFile> fontsFor(char32_t /*letter*/) {
    std::array<wchar_t, MAX_PATH> windows{};
    GetWindowsDirectoryW(windows.data(), MAX_PATH);
    std::vector<FontFile> fonts;
    // Windows 10 and 11 have these in every language. Between them they cover the scripts in common use.
    for (const char* name : {"segoeui.ttf", "LeelawUI.ttf", "Nirmala.ttf", "Nirmala.ttc", "msyh.ttc", "YuGothR.ttc",
                             "malgun.ttf", "msjh.ttc", "ebrima.ttf", "gadugi.ttf", "mmrtext.ttf", "seguisym.ttf"}) {
        fonts.push_back({std::filesystem::path(windows.data()) / "Fonts" / name});
    }
    return fonts;
}

LetterPicture pictureOfLetter(char32_t /*letter*/, int /*height*/) {
    return {};
}

} // namespace sightline::host
