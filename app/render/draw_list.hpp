#pragma once

#include "render/palette.hpp"
#include "tools/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace sightline {

/// All the shaders take this one layout, and each reads from it what it needs.
struct DrawVertex {
    glm::vec3 position;
    /// A triangle's normal, a stroke's far end, or a letter's offset.
    glm::vec3 second;
    glm::vec4 shape;
    Colour colour;
};

/// In the order that shaders/solid.frag numbers them.
enum class Finish : std::uint8_t { Plain, Gridded, Hatched, Unlit, OneSided, Chevrons };

/// In stage space.
inline glm::vec3 toSun() {
    return glm::normalize(glm::vec3{-0.5F, 0.8F, 0.25F});
}

struct Pen {
    Colour colour;
    /// In pixels.
    double width = 1;
    bool isDashed = false;
};

/// Things to draw, as plain data in stage space. The opaque kinds are drawn first, and the rest in this order.
class DrawList {
public:
    enum class Kind : std::uint8_t {
        /// Opaque triangles, which cast shadows.
        Solid,
        /// Opaque triangles that cast none, as a roof would over everything.
        Scenery,
        /// Tiles, from the map's atlas.
        Sprite,
        /// Triangles that lie on the solids.
        Decal,
        /// Lines one pixel wide, for when there are very many.
        Hairline,
        /// Lines that solids hide.
        Outline,
        /// Lines that show faintly through solids.
        Stroke,
        Marker,
        /// Letters, in front of everything.
        Text
    };
    static constexpr std::size_t kindCount = 9;

    /// Text as it was given, for a format that can keep it as text.
    struct Label {
        glm::vec3 position;
        Vec2 offset;
        std::string words;
        double height = 0;
        Colour colour;
        double align = 0;
    };

    explicit DrawList(const Stage& stage = {}) : stage_(stage) {}

    [[nodiscard]] std::span<const DrawVertex> vertices(Kind kind) const {
        return vertices_[static_cast<std::size_t>(kind)];
    }

    [[nodiscard]] std::span<const Label> labels() const { return labels_; }

    /// A convex polygon, as a Solid, Scenery or a Decal.
    void polygon(Kind kind, std::span<const Vec3> corners, Colour colour, Finish finish = Finish::Plain);
    void hairline(std::span<const Vec3> points, Colour colour);
    /// An Outline or a Stroke.
    void line(Kind kind, std::span<const Vec3> points, const Pen& pen);
    void stroke(Vec3 from, Vec3 to, const Pen& pen) { line(Kind::Stroke, std::array{from, to}, pen); }
    void marker(Vec3 position, const Symbol& symbol, double pixels);

    void sprite(const std::array<Vec2, 4>& corners, const Box& inAtlas, double opacity);
    /// `offset` and `height` are in pixels. `align` is 0 to start there, and 1 to end there.
    void text(Vec3 position, Vec2 offset, std::string_view words, double height, Colour colour, double align);

    /// An upright solid. The outline may be concave.
    void prism(const Polygon& outline, double bottom, double top, Colour colour);
    void cylinder(Vec3 base, double radius, double height, Colour colour, int sides = 20);
    /// A decal of this width, seen from above, along the points.
    void ribbon(std::span<const Vec3> points, double width, Colour colour);

private:
    void add(Kind kind, const DrawVertex& vertex) { vertices_[static_cast<std::size_t>(kind)].push_back(vertex); }
    [[nodiscard]] glm::vec3 staged(Vec3 point) const { return stage_.toStage(point); }

    Stage stage_;
    std::array<std::vector<DrawVertex>, kindCount> vertices_;
    std::vector<Label> labels_;
};

} // namespace sightline
