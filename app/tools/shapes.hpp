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
    /// A side's handle moves that side. Only floors need a handle to move by, since dragging on them orbits.
    enum class Kind : std::uint8_t { Corner, Side, Turn, Move, LinkEnd };

    Kind kind = Kind::Corner;
    std::size_t index = 0;
    Vec3 position;
};

std::vector<Handle> handlesOf(const Workspace& workspace, const ObjectRef& object);

std::vector<Vec3> rectangleBetween(Vec3 corner, Vec2 opposite);
/// If `staysSquare`, a rectangle keeps its angles and its opposite corner. Heights stay as they are.
std::vector<Vec3> withCornerAt(std::vector<Vec3> corners, std::size_t corner, Vec2 point, bool staysSquare);
/// Moves one side straight out or in, until its line runs through the point.
std::vector<Vec3> withSideThrough(std::vector<Vec3> corners, std::size_t side, Vec2 point);
/// About their middle, unless a pivot is given.
std::vector<Vec3> turned(std::vector<Vec3> corners, double radians, std::optional<Vec2> pivot = {});

/// The angle of an outline's first side, in degrees, anticlockwise as seen from above.
double angleOf(std::span<const Vec3> corners);
/// Stretches an outline about its middle, so that its OrientedBox has this size.
std::vector<Vec3> withSize(std::vector<Vec3> corners, Vec2 size);
/// How much higher the highest corner is than the lowest.
double riseOf(std::span<const Vec3> corners);
/// Stretches a slope upwards from its foot. It must have some rise already.
std::vector<Vec3> withRise(std::vector<Vec3> corners, double rise);

} // namespace sightline
