#include "ui/widgets/icon_shapes.hpp"

#include "geometry/polygon.hpp"
#include "tools/drawn_icons.hpp"

#include <imgui_internal.h>

namespace sightline::ui {
namespace {

/// On a square of 16, from its top left.
struct IconPart {
    Polygon points;
    /// How much ink fills it. With any, it is closed.
    double fill = 0;
};

IconPart circle(Vec2 centre, double radius, double fill) {
    IconPart part{{}, fill};
    for (int step = 0; step <= 16; ++step) {
        part.points.push_back(centre + rotated({radius, 0}, step * pi / 8));
    }
    return part;
}

std::vector<std::pair<const char*, std::vector<IconPart>>> iconShapes() {
    using namespace drawn_icon;
    return {
        {agent, {circle({8, 3.5}, 1.9, 1), {{{4, 14.5}, {5, 8.5}, {11, 8.5}, {12, 14.5}}, 1}}},
        {zone, {{{{1.5, 6}, {7, 1.5}, {14.5, 4.5}, {13, 13}, {4, 14.5}}, 0.4}}},
        {link,
         {circle({3, 12.5}, 1.6, 1),
          circle({13, 12.5}, 1.6, 1),
          {{{3, 12}, {4, 6.5}, {6, 3.5}, {8, 2.8}, {10, 3.5}, {12, 6.5}, {13, 12}}}}},
        {subGraph,
         {circle({3, 13}, 1.4, 1),
          circle({13, 12}, 1.4, 1),
          circle({7, 3}, 1.4, 1),
          {{{3, 13}, {13, 12}, {7, 3}, {3, 13}}}}},
        {ruler,
         {{{{0.8, 4.5}, {15.2, 4.5}, {15.2, 11.5}, {0.8, 11.5}}, 0.1},
          {{{4.5, 4.5}, {4.5, 7}}},
          {{{8, 4.5}, {8, 8.5}}},
          {{{11.5, 4.5}, {11.5, 7}}}}},
        {send,
         {{{{1.5, 14}, {1.5, 11}, {4, 8}, {9, 8}}}, {{{7, 5.5}, {9.5, 8}, {7, 10.5}}}, circle({13.3, 8}, 1.4, 1)}},
        {drawn_icon::floor, {{{{4.5, 5}, {15, 5}, {11.5, 12}, {1, 12}}, 0.4}}},
        {ramp, {{{{1, 13.5}, {14.5, 13.5}, {14.5, 3.5}}, 0.4}}},
        {wall,
         {{{{1, 2.5}, {15, 2.5}, {15, 13.5}, {1, 13.5}}, 0.15},
          {{{1, 6.2}, {15, 6.2}}},
          {{{1, 9.8}, {15, 9.8}}},
          {{{8, 2.5}, {8, 6.2}}},
          {{{5, 6.2}, {5, 9.8}}},
          {{{11, 6.2}, {11, 9.8}}},
          {{{8, 9.8}, {8, 13.5}}}}},
        {door,
         {{{{3.5, 1.5}, {12.5, 1.5}, {12.5, 14.5}, {3.5, 14.5}}, 0.25},
          {{{1, 14.5}, {15, 14.5}}},
          circle({9.8, 8.5}, 0.4, 1)}},
        {ledge,
         {{{{1, 6.5}, {6.5, 6.5}, {6.5, 14.5}, {15, 14.5}}},
          {{{4.5, 2.5}, {9, 3}, {11.5, 6}, {12, 11}}},
          {{{9.8, 9}, {12, 11.3}, {14.2, 9}}}}},
    };
}

/// From 0 to 1. `pixel` is the width of a pixel on the icon's square.
double inkAt(std::span<const IconPart> parts, Vec2 point, double pixel) {
    constexpr double halfWidth = 0.7;
    double ink = 0;
    for (const auto& [points, fill] : parts) {
        for (std::size_t i = 0; i + (fill > 0 ? 0 : 1) < points.size(); ++i) {
            ink = std::max(ink, 0.5 + (halfWidth - std::sqrt(squaredDistance(sideOf(points, i), point))) / pixel);
        }
        if (fill > 0 && containment(points, point) == Containment::Inside) {
            ink = std::max(ink, fill);
        }
    }
    return std::min(ink, 1.0);
}

} // namespace

std::vector<DrawnGlyph> drawnIcons(int pixels) {
    const double pixel = 16.0 / pixels;
    std::vector<DrawnGlyph> glyphs;
    for (const auto& [letter, parts] : iconShapes()) {
        unsigned code = 0;
        ImTextCharFromUtf8(&code, letter, nullptr);
        host::LetterPicture picture{pixels, {}};
        for (int y = 0; y < pixels; ++y) {
            for (int x = 0; x < pixels; ++x) {
                picture.ink.push_back(
                    static_cast<std::uint8_t>(255 * inkAt(parts, Vec2{x + 0.5, y + 0.5} * pixel, pixel)));
            }
        }
        glyphs.push_back({static_cast<ImWchar>(code), std::move(picture)});
    }
    return glyphs;
}

} // namespace sightline::ui
