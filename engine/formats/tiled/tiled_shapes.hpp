#pragma once

#include "formats/grid/cell_cover.hpp"
#include "script/json_reader.hpp"

namespace sightline {

/// From where an object's file puts a point to where Tiled draws it. They differ on isometric and oblique grids.
using TiledProjection = std::function<Vec2(Vec2)>;

/// The projection of an isometric grid with tiles of this size. Objects are placed along its slanting axes.
TiledProjection isometricProjection(Vec2 tile, int rows);

/// The outline of a rectangle, ellipse, capsule, polygon, polyline or point, in pixels as Tiled draws it. Throws a
/// JsonFault.
CollisionShape shapeOfObject(JsonObject& object, const TiledProjection& project);

} // namespace sightline
