#include "render/sheet.hpp"

#include "embedded/assets.hpp"
#include "script/words.hpp"

#include <fribidi.h>
#include <stb_truetype.h>

namespace sightline {
namespace {

const stbtt_fontinfo& sheetFont(bool isBold) {
    static const std::array<stbtt_fontinfo, 2> fonts = [] {
        std::array<stbtt_fontinfo, 2> made{};
        for (const auto& [font, file] :
             {std::pair{made.data(), "Inter-Regular.otf"}, {&made[1], "Inter-SemiBold.otf"}}) {
            stbtt_InitFont(font, reinterpret_cast<const unsigned char*>(asset(file).data()), 0);
        }
        return made;
    }();
    return fonts[isBold ? 1 : 0];
}

/// Calls `visit(letter, left, scale)` for each letter of the line, and returns its width.
double setLine(std::string_view text, double height, const stbtt_fontinfo& font, const auto& visit) {
    std::vector<FriBidiChar> letters(text.size());
    letters.resize(static_cast<std::size_t>(fribidi_charset_to_unicode(
        FRIBIDI_CHAR_SET_UTF8, text.data(), static_cast<FriBidiStrIndex>(text.size()), letters.data())));
    const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
    double left = 0;
    for (const FriBidiChar letter : letters) {
        const auto code = static_cast<int>(std::max<FriBidiChar>(letter, ' '));
        visit(code, left, scale);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
        left += static_cast<double>(scale) * advance;
    }
    return left;
}

void blend(Bitmap& bitmap, int x, int y, Colour colour, double coverage) {
    if (x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height && coverage > 0) {
        bitmap.at(x, y) = bitmap.at(x, y).mixed(colour, coverage * colour.alpha / 255);
    }
}

void drawShape(Bitmap& bitmap, const Sheet::Shape& shape) {
    const Box box = boxOf(shape.outline);
    const double turn = signedArea(shape.outline) > 0 ? 1 : -1;
    std::vector<std::pair<Vec2, Vec2>> sides;
    for (std::size_t i = 0; i < shape.outline.size(); ++i) {
        const Segment side = sideOf(shape.outline, i);
        sides.emplace_back(side.from, normalized(leftOf(side.to - side.from)) * turn);
    }
    for (auto y = static_cast<int>(box.low.z); y <= box.high.z; ++y) {
        for (auto x = static_cast<int>(box.low.x); x <= box.high.x; ++x) {
            double depth = 0.5;
            for (const auto& [corner, inwards] : sides) {
                depth = std::min(depth, dot(Vec2{x + 0.5, y + 0.5} - corner, inwards));
            }
            blend(bitmap, x, y, shape.colour, depth + 0.5);
        }
    }
}

void drawWords(Bitmap& bitmap, const Sheet::Words& words) {
    const stbtt_fontinfo& font = sheetFont(words.isBold);
    const auto baseline = static_cast<int>(std::lround(words.start.z + 0.3 * words.height));
    setLine(words.text, words.height, font, [&](int letter, double left, float scale) {
        const double x = words.start.x + left;
        int width = 0;
        int height = 0;
        int across = 0;
        int down = 0;
        const std::shared_ptr<unsigned char> coverage(
            stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, static_cast<float>(x - std::floor(x)), 0, letter,
                                             &width, &height, &across, &down),
            [](unsigned char* pixels) { stbtt_FreeBitmap(pixels, nullptr); });
        for (int i = 0; coverage && i < width * height; ++i) {
            blend(bitmap, static_cast<int>(x) + across + i % width, baseline + down + i / width, words.colour,
                  coverage.get()[i] / 255.0);
        }
    });
}

} // namespace

Polygon outlineOf(Glyph glyph, Vec2 centre, double size) {
    struct Form {
        int corners = 0;
        double turn = 0;
        double reach = 0;
    };
    constexpr std::array<Form, 6> forms{
        {{20, 0, 1}, {3, -pi / 2, 1.24}, {3, pi / 2, 1.24}, {4, 0, 1.16}, {4, pi / 4, 1.13}, {20, 0, 1}}};
    const Form& form = forms[static_cast<std::size_t>(glyph)];
    Polygon outline;
    for (int corner = 0; corner < form.corners; ++corner) {
        const double angle = form.turn + 2 * pi * corner / form.corners;
        outline.push_back(centre + Vec2{portable::cos(angle), portable::sin(angle)} * (form.reach * size / 2));
    }
    return outline;
}

void Sheet::plate(const Box& box, Colour colour) {
    shapes.push_back({{box.low, {box.high.x, box.low.z}, box.high, {box.low.x, box.high.z}}, colour});
}

void Sheet::mark(Vec2 centre, const Symbol& symbol, double size) {
    // The dark rim keeps a pale mark in sight on a pale slide, and a dark middle makes a dot a ring.
    const Colour dark = Colour::of(0x12151A);
    shapes.push_back({outlineOf(symbol.glyph, centre, size + 2), dark});
    shapes.push_back({outlineOf(symbol.glyph, centre, size), symbol.colour});
    if (symbol.glyph == Glyph::Ring) {
        shapes.push_back({outlineOf(symbol.glyph, centre, 0.65 * size), dark});
    }
}

void Sheet::drawOnto(Bitmap& bitmap) const {
    std::ranges::for_each(shapes, [&](const Shape& shape) { drawShape(bitmap, shape); });
    std::ranges::for_each(words, [&](const Words& each) { drawWords(bitmap, each); });
}

double widthOfWords(std::string_view text, double height, bool isBold) {
    return setLine(text, height, sheetFont(isBold), [](int, double, float) {});
}

std::vector<std::string> linesOf(std::string_view text, double width, double height, bool isBold) {
    std::vector<std::string> lines;
    for (const std::string_view paragraph : split(text, '\n')) {
        lines.emplace_back();
        for (const std::string_view word : sightline::words(paragraph)) {
            std::string longer = lines.back() + (lines.back().empty() ? "" : " ") + std::string(word);
            if (lines.back().empty() || widthOfWords(longer, height, isBold) <= width) {
                lines.back() = std::move(longer);
            } else {
                lines.emplace_back(word);
            }
        }
    }
    return lines;
}

} // namespace sightline
