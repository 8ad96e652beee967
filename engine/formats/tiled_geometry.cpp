#include "formats/tiled_geometry.hpp"

#include "formats/tiled_fields.hpp"

namespace sightline {
namespace {

constexpr std::uint32_t flipsAcross = 1U << 31U;
constexpr std::uint32_t flipsDown = 1U << 30U;
/// On a hexagonal map this turns a tile by 60 degrees instead, and the next bit by 120.
constexpr std::uint32_t flipsDiagonally = 1U << 29U;
constexpr std::uint32_t turnsAThird = 1U << 28U;

Lattice::Layout layoutOf(JsonObject& map) {
    constexpr std::array<std::string_view, 4> names{"orthogonal", "isometric", "staggered", "hexagonal"};
    return static_cast<Lattice::Layout>(map.require("orientation").among(names));
}

/// The picture's corners, from its bottom left, after the flags have flipped and turned it.
std::array<Vec2, 4> flipped(Vec2 size, std::uint32_t gid, bool isHexagonal) {
    const bool swapsAxes = !isHexagonal && (gid & flipsDiagonally) != 0;
    const double turn =
        isHexagonal ? ((gid & flipsDiagonally) != 0 ? pi / 3 : 0) + ((gid & turnsAThird) != 0 ? 2 * pi / 3 : 0) : 0;
    const Vec2 half = (swapsAxes ? Vec2{size.z, size.x} : size) * 0.5;
    std::array<Vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (Vec2& corner : corners) {
        const auto [x, z] = swapsAxes ? Vec2{corner.z, corner.x} : corner;
        corner =
            rotated({((gid & flipsAcross) != 0 ? -x : x) * half.x, ((gid & flipsDown) != 0 ? -z : z) * half.z}, turn) +
            Vec2{half.x, -half.z};
    }
    return corners;
}

Polygon shapeOfObject(JsonObject& object) {
    Polygon shape;
    for (const char* key : {"polygon", "polyline"}) {
        for (const JsonValue& item : object.itemsOf(key)) {
            JsonObject point(item);
            shape.push_back({numberOr(point, "x", 0), numberOr(point, "y", 0)});
        }
    }
    const Vec2 size{numberOr(object, "width", 0), numberOr(object, "height", 0)};
    for (int step = 0; object.find("ellipse") && step < 24; ++step) {
        shape.push_back({size.x * (1 + std::cos(step * pi / 12)) / 2, size.z * (1 + std::sin(step * pi / 12)) / 2});
    }
    return shape.empty() ? Polygon{{0, 0}, {size.x, 0}, size, {0, size.z}} : shape;
}

} // namespace

TiledGeometry::TiledGeometry(JsonObject& map)
    : tile_{1.0 * integerIn(map, "tilewidth", 1, 1 << 16), 1.0 * integerIn(map, "tileheight", 1, 1 << 16)},
      scale_{1 / tile_.x, 1 / tile_.z}, rows_(integerIn(map, "height", 0, Lattice::maxSide, 0)) {
    lattice_.layout = layoutOf(map);
    if (lattice_.layout == Lattice::Layout::Square) {
        return;
    }
    const bool isHexagonal = lattice_.layout == Lattice::Layout::Hexagonal;
    const bool byColumns = lattice_.staggersColumns = textOr(map, "staggeraxis") == "x";
    lattice_.staggersEven = textOr(map, "staggerindex") == "even";
    scale_ = isHexagonal ? Vec2{scale_.x, scale_.x} : scale_ * std::numbers::sqrt2;
    const double side =
        isHexagonal ? integerIn(map, "hexsidelength", 0, static_cast<int>(byColumns ? tile_.x : tile_.z), 0) : 0;
    // With a few bits to spare, sums of these are exact, so that cells meet exactly and straight walls are straight.
    const auto coarsened = [](Vec2 length) {
        return Vec2{std::round(length.x * 0x1p36), std::round(length.z * 0x1p36)} * 0x1p-36;
    };
    const Vec2 half = coarsened(toUnits(tile_ * 0.5));
    const Vec2 flat = coarsened(toUnits(byColumns ? Vec2{side / 2, 0} : Vec2{0, side / 2}));
    lattice_.pitch = half + flat;
    lattice_.origin = {lattice_.layout == Lattice::Layout::Isometric ? rows_ * half.x : half.x, half.z};
    lattice_.shape = tidied({{-flat.x, -half.z},
                             {flat.x, -half.z},
                             {half.x, -flat.z},
                             {half.x, flat.z},
                             {flat.x, half.z},
                             {-flat.x, half.z},
                             {-half.x, flat.z},
                             {-half.x, -flat.z}});
}

double TiledGeometry::viewPitch() const {
    return std::asin(std::clamp(scale_.x / scale_.z, 0.3, 1.0));
}

Vec2 TiledGeometry::toPixels(Vec2 placed) const {
    if (lattice_.layout != Lattice::Layout::Isometric) {
        return placed;
    }
    return {((placed.x - placed.z) / tile_.z + rows_) * tile_.x / 2, (placed.x + placed.z) / 2};
}

std::array<Vec2, 4> TiledGeometry::cornersOfTile(Cell cell, const TileKind& kind, std::uint32_t gid, Vec2 shift) const {
    std::array<Vec2, 4> corners = flipped(kind.size, gid, lattice_.layout == Lattice::Layout::Hexagonal);
    for (Vec2& corner : corners) {
        corner = lattice_.middleOf(cell) + toUnits(corner + Vec2{-tile_.x, tile_.z} * 0.5 + kind.offset + shift);
    }
    return corners;
}

std::array<Vec2, 4> TiledGeometry::cornersOfObject(JsonObject& object, const TileKind& kind, std::uint32_t gid,
                                                   Vec2 shift) const {
    const Vec2 size{numberOr(object, "width", kind.size.x), numberOr(object, "height", kind.size.z)};
    const Vec2 anchor = toPixels({numberOr(object, "x", 0), numberOr(object, "y", 0)}) + shift;
    const Vec2 share = kind.alignment.value_or(Vec2{lattice_.layout == Lattice::Layout::Isometric ? 0.5 : 0, 0});
    const Vec2 alignment{-share.x * size.x, share.z * size.z};
    std::array<Vec2, 4> corners = flipped(size, gid, false);
    for (Vec2& corner : corners) {
        corner =
            toUnits(anchor + rotated(corner + alignment + kind.offset, numberOr(object, "rotation", 0) * pi / 180));
    }
    return corners;
}

Polygon TiledGeometry::outlineOfObject(JsonObject& object, Vec2 shift) const {
    const Vec2 placed{numberOr(object, "x", 0), numberOr(object, "y", 0)};
    Polygon outline = shapeOfObject(object);
    for (Vec2& corner : outline) {
        corner =
            toUnits(toPixels(placed) + shift +
                    rotated(toPixels(placed + corner) - toPixels(placed), numberOr(object, "rotation", 0) * pi / 180));
    }
    return outline;
}

} // namespace sightline
