#pragma once

#include "tools/workspace.hpp"

// The shapes that objects take on the screen, which drawing and picking must agree on, and how handles change them.
namespace sightline {

/// An obstacle as a solid.
struct Prism {
    Polygon outline;
    double bottom = 0;
    double top = 0;
};

/// It stands no higher than the camera's cut.
Prism prismOf(const Workspace& workspace, const Obstacle& obstacle);
/// An object's corners where they are drawn, which for an obstacle is on its top.
std::vector<Vec3> drawnCornersOf(const Workspace& workspace, const ObjectRef& object);

/// From the link's `from` to its `to`, bowed so that it stands clear of the floor.
std::vector<Vec3> arcOf(Vec3 from, Vec3 to);

struct Handle {
    /// A side's handle makes a new corner. Only floors need a handle to move by, since dragging on them orbits.
    enum class Kind : std::uint8_t { Corner, Side, Turn, Move, LinkEnd };

    Kind kind = Kind::Corner;
    std::size_t index = 0;
    Vec3 position;
};

std::vector<Handle> handlesOf(const Workspace& workspace, const ObjectRef& object);

std::vector<Vec3> rectangleBetween(Vec3 corner, Vec2 opposite);
/// If `staysSquare`, a rectangle keeps its angles and its opposite corner. Heights stay as they are.
std::vector<Vec3> withCornerAt(std::vector<Vec3> corners, std::size_t corner, Vec2 point, bool staysSquare);
std::vector<Vec3> turned(std::vector<Vec3> corners, double radians);

} // namespace sightline
