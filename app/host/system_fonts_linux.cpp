#include "host/system_fonts.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

namespace sightline::host {

std::vector<FontFile> fontsFor(char32_t letter) {
    static const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> installed(FcInitLoadConfigAndFonts(),
                                                                                 FcConfigDestroy);
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const std::string name = fmt::format("sans-serif:color=false:variable=false:charset={:x}", std::uint32_t{letter});
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy);
    FcConfigSubstitute(installed.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(installed.get(), wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) {
        return {};
    }
    FontFile font{reinterpret_cast<const char*>(file)};
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &font.number);
    return {font};
}

LetterPicture pictureOfLetter(char32_t /*letter*/, int /*height*/) {
    return {};
}

} // namespace sightline::host
