#pragma once

#include "formats/json_reader.hpp"
#include "formats/tile_map.hpp"

namespace sightline {

/// From the pixels that Tiled draws a map in, to our units. Faults are thrown as JsonFault.
class TiledGeometry {
public:
    explicit TiledGeometry(JsonObject& map);

    /// It has no cells yet.
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] double viewPitch() const;

    /// `gid` holds the flags that flip and turn it, and `shift` is its layer's offset.
    [[nodiscard]] std::array<Vec2, 4> cornersOfTile(Cell cell, const TileKind& kind, std::uint32_t gid,
                                                    Vec2 shift) const;
    /// For an object that shows a tile.
    [[nodiscard]] std::array<Vec2, 4> cornersOfObject(JsonObject& object, const TileKind& kind, std::uint32_t gid,
                                                      Vec2 shift) const;
    /// Of a rectangle, an ellipse, a polygon or a polyline.
    [[nodiscard]] Polygon outlineOfObject(JsonObject& object, Vec2 shift) const;

private:
    [[nodiscard]] Vec2 toUnits(Vec2 pixels) const { return {pixels.x * scale_.x, pixels.z * scale_.z}; }
    /// Objects on an isometric map are placed along its slanting axes.
    [[nodiscard]] Vec2 toPixels(Vec2 placed) const;

    Lattice lattice_;
    Vec2 tile_;
    Vec2 scale_;
    int rows_ = 0;
};

} // namespace sightline
