#pragma once

#include "tools/gestures.hpp"

// The gestures that add things to the map. `region` is for a zone or a floor.
namespace sightline {

/// A zone of a region that the map lacks brings that along, at three times the cost of open ground.
void addWithRegion(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners, const std::string& region);
void previewNew(Session& session, const ObjectRef& object, std::span<const Vec3> corners, const std::string& region);

Gesture drawRectangle(Workspace& workspace, const ObjectRef& object, const std::string& region, Vec3 corner);
Gesture drawLink(Workspace& workspace, const ObjectRef& object, Vec3 from);

struct RampShape {
    double width = 3;
    /// For a ramp that does not end on another floor.
    double rise = 3;
};

/// Along its middle, from its foot to its head.
Gesture drawRamp(Workspace& workspace, const ObjectRef& object, const std::string& region, RampShape shape, Vec3 foot);

/// Makes each cell of the map's own grid that the pointer passes into this.
Gesture paintCells(Workspace& workspace, const TileRule& what, Pixel from);

/// Covers each face that the pointer passes with zones of the region. With Control, it takes whole flat patches.
Gesture paintFaces(Workspace& workspace, const std::string& region, Pixel from);

} // namespace sightline
