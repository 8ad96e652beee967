#pragma once

#include "render/bitmap.hpp"

namespace sightline {

/// The flat parts of a slide, as plain data in pixels. They are drawn in this order, into a bitmap or as SVG.
struct Sheet {
    struct Shape {
        /// Convex.
        Polygon outline;
        Colour colour;
    };

    struct Words {
        /// The left end of the line's middle.
        Vec2 start;
        std::string text;
        double height = 0;
        Colour colour;
        bool isBold = false;
    };

    std::vector<Shape> shapes;
    std::vector<Words> words;

    void plate(const Box& box, Colour colour);
    void mark(Vec2 centre, const Symbol& symbol, double size);
    void drawOnto(Bitmap& bitmap) const;
};

/// Of a marker, as shaders/marker.frag draws it. A ring's is that of a dot.
Polygon outlineOf(Glyph glyph, Vec2 centre, double size);

double widthOfWords(std::string_view text, double height, bool isBold = false);
/// Breaks at spaces, and wherever the text itself does.
std::vector<std::string> linesOf(std::string_view text, double width, double height, bool isBold = false);

} // namespace sightline
