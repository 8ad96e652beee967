#include "render/draw_list.hpp"

#include "render/typeface.hpp"

namespace sightline {
namespace {

constexpr std::array<std::size_t, 6> trianglesOfQuad{0, 1, 2, 0, 2, 3};

Vec2 cornerOfBox(const Box& box, std::size_t corner) {
    return {corner == 1 || corner == 2 ? box.high.x : box.low.x, corner >= 2 ? box.high.z : box.low.z};
}

} // namespace

void DrawList::polygon(Kind kind, std::span<const Vec3> corners, Colour colour, Finish finish) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const Vec3 across = cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        if (length(across) == 0) {
            continue;
        }
        const glm::dvec3 normal = glm::dvec3{across.x, across.y, across.z} / length(across);
        for (const Vec3 corner : {corners[0], corners[i - 1], corners[i]}) {
            add(kind, {staged(corner), normal, {static_cast<float>(finish), 0, 0, 0}, colour});
        }
    }
}

void DrawList::hairline(std::span<const Vec3> points, Colour colour) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        add(Kind::Hairline, {staged(points[i - 1]), {}, {}, colour});
        add(Kind::Hairline, {staged(points[i]), {}, {}, colour});
    }
}

void DrawList::line(Kind kind, std::span<const Vec3> points, const Pen& pen) {
    constexpr std::array<std::array<float, 2>, 6> endsAndSides{{{0, -1}, {1, -1}, {1, 1}, {0, -1}, {1, 1}, {0, 1}}};
    for (std::size_t i = 1; i < points.size(); ++i) {
        for (const auto& [end, side] : endsAndSides) {
            add(kind,
                {staged(points[i - 1]), staged(points[i]), {end, side, pen.width, pen.isDashed ? 1 : 0}, pen.colour});
        }
    }
}

void DrawList::marker(Vec3 position, const Symbol& symbol, double pixels) {
    add(Kind::Marker, {staged(position), {}, {pixels, static_cast<float>(symbol.glyph), 0, 0}, symbol.colour});
}

void DrawList::sprite(const std::array<Vec2, 4>& corners, const Box& inAtlas, double opacity) {
    for (const std::size_t corner : trianglesOfQuad) {
        // The inset keeps the next tile of the atlas from showing along the edge.
        const Vec2 texel = cornerOfBox(inAtlas.grown(-0.4), corner);
        add(Kind::Sprite,
            {staged(atHeight(corners[corner], 0)), {}, {texel.x, texel.z, 0, 0}, Colour::of(0xFFFFFF).faded(opacity)});
    }
}

void DrawList::text(Vec3 position, Vec2 offset, std::string_view words, double height, Colour colour, double align) {
    labels_.push_back({staged(position), offset, std::string(words), height, colour, align});
    const Typeface::Line line = Typeface::get().layOut(words);
    for (const Typeface::Letter& letter : line.letters) {
        for (const std::size_t corner : trianglesOfQuad) {
            const Vec2 at = offset + (cornerOfBox(letter.box, corner) - Vec2{align * line.width, 0}) * height;
            const Vec2 texel = cornerOfBox(letter.inSheet, corner);
            add(Kind::Text, {staged(position), {at.x, at.z, 0}, {texel.x, texel.z, 0, 0}, colour});
        }
    }
}

void DrawList::prism(const Polygon& outline, double bottom, double top, Colour colour) {
    const Polygon ring = tidied(outline);
    for (const CornerTriple& triple : triangulate(ring).value_or(std::vector<CornerTriple>{})) {
        polygon(
            Kind::Solid,
            std::array{atHeight(ring[triple[0]], top), atHeight(ring[triple[1]], top), atHeight(ring[triple[2]], top)},
            colour);
    }
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto [from, to] = sideOf(ring, i);
        polygon(Kind::Solid,
                std::array{atHeight(from, bottom), atHeight(to, bottom), atHeight(to, top), atHeight(from, top)},
                colour);
    }
}

void DrawList::cylinder(Vec3 base, double radius, double height, Colour colour, int sides) {
    Polygon ring;
    for (int side = 0; side < sides; ++side) {
        ring.push_back(xz(base) + rotated({radius, 0}, 2 * pi * side / sides));
    }
    prism(ring, base.y, base.y + height, colour);
}

void DrawList::ribbon(std::span<const Vec3> points, double width, Colour colour) {
    const auto normalOfLeg = [&](std::size_t end) { return normalized(leftOf(xz(points[end] - points[end - 1]))); };
    // Mitred joints keep the pieces from overlapping, which would show through their translucency.
    const auto asideAt = [&](std::size_t i) {
        const Vec2 before = normalOfLeg(std::max<std::size_t>(i, 1));
        const Vec2 mitre = normalized(before + normalOfLeg(std::min(i + 1, points.size() - 1)));
        return atHeight(mitre * (width / 2 / std::max(dot(mitre, before), 0.6)), 0);
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 near = asideAt(i - 1);
        const Vec3 far = asideAt(i);
        polygon(Kind::Decal, std::array{points[i - 1] - near, points[i] - far, points[i] + far, points[i - 1] + near},
                colour, Finish::Unlit);
    }
}

} // namespace sightline
