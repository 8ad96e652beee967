#include "ui/widgets/fonts.hpp"

#include "embedded/assets.hpp"
#include "host/system_fonts.hpp"
#include "platform/files.hpp"
#include "ui/widgets/icon_shapes.hpp"

#include <fribidi.h>
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <set>

namespace sightline::ui {
namespace {

/// Latin, Greek, Cyrillic, punctuation and arrows, as pairs of the first and the last.
constexpr std::array<ImWchar, 8> usualLetters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0x2190, 0x2193};
constexpr std::array<ImWchar, 3> iconLetters{0xF000, 0xF280, 0};

struct SystemFont {
    std::string bytes;
    /// Which of a collection's fonts it is.
    int number = 0;

    [[nodiscard]] bool has(ImWchar letter) const {
        const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
        stbtt_fontinfo font{};
        const int offset = bytes.size() > 12 ? stbtt_GetFontOffsetForIndex(data, number) : -1;
        return offset >= 0 && stbtt_InitFont(&font, data, offset) != 0 && stbtt_FindGlyphIndex(&font, letter) != 0;
    }
};

/// Like ImGui's own atlas, this is one for the whole program.
struct Letters {
    std::set<ImWchar> asked;
    std::set<ImWchar> unplaced;
    /// Those that no font has.
    std::set<ImWchar> fontless;
    std::list<SystemFont> systemFonts;
    /// ImGui keeps pointers to these.
    std::vector<ImWchar> allRanges;
    std::vector<ImWchar> askedRanges;

    static Letters& get() {
        static Letters letters;
        return letters;
    }
};

std::vector<FriBidiChar> decoded(std::string_view words) {
    std::vector<FriBidiChar> letters(words.size());
    letters.resize(static_cast<std::size_t>(fribidi_charset_to_unicode(
        FRIBIDI_CHAR_SET_UTF8, words.data(), static_cast<FriBidiStrIndex>(words.size()), letters.data())));
    return letters;
}

bool isAscii(std::string_view words) {
    return std::ranges::all_of(words, [](unsigned char byte) { return byte < 0x80; });
}

bool isBuiltIn(FriBidiChar letter) {
    for (std::size_t i = 0; i < usualLetters.size(); i += 2) {
        if (letter >= usualLetters[i] && letter <= usualLetters[i + 1]) {
            return true;
        }
    }
    // The icons are in the private use area.
    return letter < ' ' || (letter >= 0xE000 && letter <= 0xF8FF);
}

std::optional<SystemFont> findSystemFontWith(ImWchar letter) {
    for (const host::FontFile& file : host::fontsFor(letter)) {
        if (SystemFont font{readBinaryFile(file.path).value_or(""), file.number}; font.has(letter)) {
            return font;
        }
    }
    return std::nullopt;
}

void findFontsForNewLetters(Letters& letters) {
    const SystemFont inter{std::string(asset("Inter-Regular.otf"))};
    const SystemFont dejaVu{std::string(asset("DejaVuSansMono.ttf"))};
    for (const ImWchar letter : std::exchange(letters.unplaced, {})) {
        const auto hasIt = [&](const SystemFont& font) { return font.has(letter); };
        if (hasIt(inter) || std::ranges::any_of(letters.systemFonts, hasIt)) {
            continue;
        }
        if (auto font = findSystemFontWith(letter)) {
            letters.systemFonts.push_back(std::move(*font));
        } else if (!hasIt(dejaVu)) {
            letters.fontless.insert(letter);
        }
    }
}

/// Builds the atlas, with the letters that are pictures and not in any font.
void buildAtlas(ImFontAtlas& atlas, const Letters& letters, int pixels) {
    std::vector<DrawnGlyph> glyphs = drawnIcons(pixels);
    for (const ImWchar letter : letters.fontless) {
        if (host::LetterPicture picture = host::pictureOfLetter(letter, pixels); picture.width > 0) {
            glyphs.push_back({letter, std::move(picture)});
        }
    }
    std::vector<std::pair<int, const host::LetterPicture*>> places;
    for (ImFont* font : atlas.Fonts) {
        for (const auto& [letter, picture] : glyphs) {
            places.emplace_back(
                atlas.AddCustomRectFontGlyph(font, letter, picture.width, pixels, static_cast<float>(picture.width)),
                &picture);
        }
    }
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&texels, &width, &height);
    for (const auto& [index, picture] : places) {
        const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
        for (std::ptrdiff_t row = 0; row < pixels; ++row) {
            std::copy_n(picture->ink.begin() + row * picture->width, picture->width,
                        texels + (place.Y + row) * width + place.X);
        }
    }
}

void addFont(std::string_view bytes, int number, float pixels, const ImWchar* ranges, bool merges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = number;
    config.MergeMode = merges;
    config.OversampleH = 2;
    // The atlas only reads the bytes, though it asks for a pointer that could write.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               std::round(pixels), &config, ranges);
}

/// Of the fonts that are merged, the first that has a letter draws it.
void addFamily(std::string_view file, float pixels, const Letters& letters) {
    addFont(asset(file), 0, pixels, letters.allRanges.data(), false);
    for (const SystemFont& font : letters.systemFonts) {
        // These fonts leave room for tall marks, so at one size their letters would be smaller.
        addFont(font.bytes, font.number, 1.2F * pixels, letters.askedRanges.data(), true);
    }
    addFont(asset("DejaVuSansMono.ttf"), 0, pixels, letters.askedRanges.data(), true);
}

std::string lineForDisplay(std::string_view line) {
    const std::vector<FriBidiChar> logical = decoded(line);
    std::vector<FriBidiChar> visual(logical.size());
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    const auto count = static_cast<FriBidiStrIndex>(logical.size());
    if (count == 0 ||
        fribidi_log2vis(logical.data(), count, &direction, visual.data(), nullptr, nullptr, nullptr) == 0) {
        return std::string(line);
    }
    const FriBidiStrIndex kept = fribidi_remove_bidi_marks(visual.data(), count, nullptr, nullptr, nullptr);
    std::string bytes(4 * visual.size() + 1, '\0');
    bytes.resize(
        static_cast<std::size_t>(fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, visual.data(), kept, bytes.data())));
    return bytes;
}

} // namespace

void buildFonts(float pixels) {
    Letters& letters = Letters::get();
    ImGui::GetIO().Fonts->Clear();
    letters.asked.insert({u'∞', u'≤', u'≥'});
    findFontsForNewLetters(letters);
    letters.askedRanges.clear();
    for (const ImWchar letter : letters.asked) {
        letters.askedRanges.insert(letters.askedRanges.end(), {letter, letter});
    }
    letters.askedRanges.push_back(0);
    letters.allRanges.assign(usualLetters.begin(), usualLetters.end());
    std::ranges::copy(letters.askedRanges, std::back_inserter(letters.allRanges));

    addFamily("Inter-Regular.otf", pixels, letters);
    addFont(asset("fontawesome-webfont.ttf"), 0, 0.9F * pixels, iconLetters.data(), true);
    addFamily("Inter-SemiBold.otf", pixels, letters);
    buildAtlas(*ImGui::GetIO().Fonts, letters, static_cast<int>(std::round(pixels)));
}

bool hasNewLetters() {
    return !Letters::get().unplaced.empty();
}

void needLetters(std::string_view words) {
    if (isAscii(words)) {
        return;
    }
    Letters& letters = Letters::get();
    for (const FriBidiChar letter : decoded(words)) {
        if (!isBuiltIn(letter) && letter <= IM_UNICODE_CODEPOINT_MAX &&
            letters.asked.insert(static_cast<ImWchar>(letter)).second) {
            letters.unplaced.insert(static_cast<ImWchar>(letter));
        }
    }
}

std::string forDisplay(std::string_view words) {
    if (isAscii(words)) {
        return std::string(words);
    }
    std::string shown;
    for (std::size_t start = 0; start <= words.size();) {
        const std::size_t end = std::min(words.find('\n', start), words.size());
        shown += lineForDisplay(words.substr(start, end - start)) + (end < words.size() ? "\n" : "");
        start = end + 1;
    }
    needLetters(shown);
    return shown;
}

} // namespace sightline::ui
