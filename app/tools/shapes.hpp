#pragma once

#include "document/objects.hpp"
#include "graph/world_state.hpp"

// The shapes that objects take on the screen, which drawing and picking must agree on, and how handles change them.
namespace sightline {

/// An outline with a bottom and a top. Only obstacles have any height.
struct Prism {
    Polygon outline;
    double bottom = 0;
    double top = 0;
};

/// The object must have an area.
Prism prismOf(const WorldState& world, const MapFile& map, ObjectKind kind, const std::string& id, const Area& area);

/// From the link's `from` to its `to`, bowed so that it stands clear of the floor.
std::vector<Vec3> arcOf(Vec3 from, Vec3 to);

struct Handle {
    enum class Kind : std::uint8_t { Corner, Turn, LinkEnd };

    Kind kind = Kind::Corner;
    std::size_t index = 0;
    Vec3 position;
};

std::vector<Handle> handlesOf(const WorldState& world, const MapFile& map, const ObjectRef& object, double pixelSize);
Vec3 centreOf(const MapContents& contents, const ObjectRef& object);

/// The size that things placed with the mouse are rounded to, which keeps files tidy and lets boxes lie flush.
double gridStepOf(const Surface& surface);
Vec2 rounded(Vec2 point, double step);

/// A rectangle stays one, with its opposite corner fixed. Any other outline moves only that corner.
Polygon withCornerAt(const Polygon& outline, std::size_t corner, Vec2 point);
Polygon turned(const Polygon& outline, double radians);
Vec2 centreOf(const Polygon& outline);

} // namespace sightline
