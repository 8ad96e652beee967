#include "formats/tiled/tiled_geometry.hpp"

#include "formats/tiled/tiled_fields.hpp"

namespace sightline {
namespace {

constexpr std::uint32_t flipsAcross = 1U << 31U;
constexpr std::uint32_t flipsDown = 1U << 30U;
/// On a hexagonal map this turns a tile by 60 degrees instead, and the next bit by 120.
constexpr std::uint32_t flipsDiagonally = 1U << 29U;
constexpr std::uint32_t turnsAThird = 1U << 28U;

/// How far the flags turn a tile of a hexagonal map, in radians.
double hexagonalTurn(std::uint32_t gid) {
    double turn = 0;
    if ((gid & flipsDiagonally) != 0) {
        turn += pi / 3;
    }
    if ((gid & turnsAThird) != 0) {
        turn += 2 * pi / 3;
    }
    return turn;
}

/// The corners of a picture that Tiled fits into a box, from the box's bottom left, flipped and turned by the flags.
std::array<Vec2, 4> cornersOfPicture(const TileKind& kind, Vec2 box, std::uint32_t gid, bool isHexagonal) {
    const bool hasSize = kind.size.x > 0 && kind.size.z > 0;
    Vec2 scale{1, 1};
    if (hasSize) {
        scale = {box.x / kind.size.x, box.z / kind.size.z};
    }
    Vec2 half = box * 0.5;
    if (kind.keepsAspect && hasSize) {
        scale = Vec2{1, 1} * std::min(scale.x, scale.z);
        half = kind.size * (scale.x / 2);
    }
    const bool swapsAxes = !isHexagonal && (gid & flipsDiagonally) != 0;
    const double turn = isHexagonal ? hexagonalTurn(gid) : 0;
    const Vec2 centre = (swapsAxes ? Vec2{box.z, -box.x} : Vec2{box.x, -box.z}) * 0.5 +
                        Vec2{kind.offset.x * scale.x, kind.offset.z * scale.z};
    std::array<Vec2, 4> corners{{{-half.x, -half.z}, {half.x, -half.z}, half, {-half.x, half.z}}};
    for (Vec2& corner : corners) {
        if (swapsAxes) {
            std::swap(corner.x, corner.z);
        }
        if ((gid & flipsAcross) != 0) {
            corner.x = -corner.x;
        }
        if ((gid & flipsDown) != 0) {
            corner.z = -corner.z;
        }
        corner = centre + rotated(corner, turn);
    }
    return corners;
}

/// Rounds to a multiple of 2^-36. Sums of such numbers are exact at the sizes of a map, so neighbouring cells meet
/// exactly and straight walls are straight.
Vec2 coarsened(Vec2 length) {
    return Vec2{std::round(length.x * 0x1p36), std::round(length.z * 0x1p36)} * 0x1p-36;
}

} // namespace

TiledGeometry::TiledGeometry(JsonObject& map)
    : tile_{1.0 * integerIn(map, "tilewidth", 1, 1 << 16), 1.0 * integerIn(map, "tileheight", 1, 1 << 16)},
      scale_{1 / tile_.x, 1 / tile_.z} {
    // The first four are in the order of Lattice::Layout.
    constexpr std::array<std::string_view, 5> names{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    const std::size_t orientation = map.require("orientation").among(names);
    if (names[orientation] == "oblique") {
        layOblique(map);
    } else if (names[orientation] != "orthogonal") {
        lattice_.layout = static_cast<Lattice::Layout>(orientation);
        layInterlocking(map);
    }
}

/// An oblique map's cells are squares that Tiled draws sheared, so the shear is undone.
void TiledGeometry::layOblique(JsonObject& map) {
    shear_ = {numberOr(map, "skewx", 0) / tile_.z, numberOr(map, "skewy", 0) / tile_.x};
    if (std::abs(1 - shear_.x * shear_.z) < 1e-6) {
        map.require("skewx").fail("with this skewx and skewy, the cells have no area");
    }
    project_ = [shear = shear_](Vec2 placed) { return placed + Vec2{shear.x * placed.z, shear.z * placed.x}; };
}

void TiledGeometry::layInterlocking(JsonObject& map) {
    const bool isHexagonal = lattice_.layout == Lattice::Layout::Hexagonal;
    const bool isIsometric = lattice_.layout == Lattice::Layout::Isometric;
    const bool byColumns = lattice_.staggersColumns = textOr(map, "staggeraxis") == "x";
    lattice_.staggersEven = textOr(map, "staggerindex") == "even";
    double side = 0;
    if (isHexagonal) {
        side = integerIn(map, "hexsidelength", 0, static_cast<int>(byColumns ? tile_.x : tile_.z), 0);
    }
    const Vec2 sides = byColumns ? Vec2{side, 0} : Vec2{0, side};
    Vec2 cell = tile_;
    if (!isIsometric) {
        // On a staggered grid, Tiled halves the slanting part of a tile in whole pixels, which drops an odd pixel.
        cell = cell - Vec2{std::fmod(tile_.x - sides.x, 2), std::fmod(tile_.z - sides.z, 2)};
    }
    if (cell.x == 0 || cell.z == 0) {
        map.require(cell.x == 0 ? "tilewidth" : "tileheight").failExpecting("at least 2 on a staggered grid");
    }
    scale_ = isHexagonal ? Vec2{1 / cell.x, 1 / cell.x} : Vec2{1 / cell.x, 1 / cell.z} * std::numbers::sqrt2;
    const Vec2 half = coarsened(toUnits(cell * 0.5));
    const Vec2 flat = coarsened(toUnits(sides * 0.5));
    foot_ = {-half.x, half.z};
    lattice_.pitch = half + flat;
    lattice_.origin = half;
    lattice_.shape = tidied({{-flat.x, -half.z},
                             {flat.x, -half.z},
                             {half.x, -flat.z},
                             {half.x, flat.z},
                             {flat.x, half.z},
                             {-flat.x, half.z},
                             {-half.x, flat.z},
                             {-half.x, -flat.z}});
    if (isIsometric) {
        const int rows = integerIn(map, "height", 0, Lattice::maxSide, 0);
        lattice_.origin.x = rows * half.x;
        project_ = isometricProjection(tile_, rows);
    }
}

double TiledGeometry::viewPitch() const {
    return portable::asin(std::clamp(scale_.x / scale_.z, 0.3, 1.0));
}

Vec2 TiledGeometry::toUnits(Vec2 pixels) const {
    const Vec2 upright = (pixels - Vec2{shear_.x * pixels.z, shear_.z * pixels.x}) * (1 / (1 - shear_.x * shear_.z));
    return {upright.x * scale_.x, upright.z * scale_.z};
}

std::optional<TiledGeometry::CellShift> TiledGeometry::inCells(Vec2 shift) const {
    Lattice largest = lattice_;
    largest.first = {-Lattice::maxSide, -Lattice::maxSide};
    largest.columns = largest.rows = 2 * Lattice::maxSide;
    const Vec2 moved = largest.middleOf({}) + toUnits(shift);
    const auto cell = largest.cellAt(moved - tieBreakingNudge);
    if (!cell) {
        return std::nullopt;
    }
    const Cell from = largest.spotOf({});
    const Cell to = largest.spotOf(*cell);
    return CellShift{{to.column - from.column, to.row - from.row}, coarsened(moved - largest.middleOf(*cell))};
}

std::array<Vec2, 4> TiledGeometry::cornersOfTile(Cell cell, const TileKind& kind, std::uint32_t gid, Vec2 shift) const {
    std::array<Vec2, 4> corners =
        cornersOfPicture(kind, kind.fillsCell ? tile_ : kind.size, gid, lattice_.layout == Lattice::Layout::Hexagonal);
    for (Vec2& corner : corners) {
        corner = lattice_.middleOf(cell) + foot_ + toUnits(corner + shift);
    }
    return corners;
}

std::array<Vec2, 4> TiledGeometry::cornersOfObject(JsonObject& object, const TileKind& kind, std::uint32_t gid,
                                                   Vec2 shift) const {
    // Old versions of Tiled leave out an object's size, or write 0, if it is the same as its tile's.
    Vec2 size{numberOr(object, "width", 0), numberOr(object, "height", 0)};
    if (size.x == 0) {
        size.x = kind.size.x;
    }
    if (size.z == 0) {
        size.z = kind.size.z;
    }
    const Vec2 anchor = project_({numberOr(object, "x", 0), numberOr(object, "y", 0)}) + shift;
    const Vec2 share = kind.alignment.value_or(Vec2{lattice_.layout == Lattice::Layout::Isometric ? 0.5 : 0, 0});
    const Vec2 alignment{-share.x * size.x, share.z * size.z};
    std::array<Vec2, 4> corners = cornersOfPicture(kind, size, gid, false);
    for (Vec2& corner : corners) {
        corner = toUnits(anchor + rotated(corner + alignment, numberOr(object, "rotation", 0) * pi / 180));
    }
    return corners;
}

CollisionShape TiledGeometry::outlineOfObject(JsonObject& object, Vec2 shift) const {
    CollisionShape shape = shapeOfObject(object, project_);
    for (Vec2& corner : shape.corners) {
        corner = toUnits(corner + shift);
    }
    return shape;
}

} // namespace sightline
