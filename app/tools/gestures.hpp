#pragma once

#include "tools/picking.hpp"

namespace sightline {

struct Pointer {
    Pixel pixel{0};
    bool hasShift = false;
};

/// What a drag does each time the pointer moves. Those that edit the map preview their change, so the drag's end
/// commits it as one step and Escape cancels it.
using Gesture = std::function<void(const Pointer&)>;

Gesture orbitView(Workspace& workspace, Pixel from);
Gesture panView(Workspace& workspace, Pixel from);

/// `grabbed` is where the end was drawn, and `from` where the pointer took hold of it.
Gesture dragAgent(Workspace& workspace, Vec3 grabbed, Pixel from);
Gesture dragGoal(Workspace& workspace, Vec3 grabbed, Pixel from);
Gesture dragVia(Workspace& workspace, Vec3 grabbed);

Gesture moveArea(Workspace& workspace, const ObjectRef& object, Vec3 grabbed);
Gesture dragHandle(Workspace& workspace, const ObjectRef& object, const Handle& handle);

/// Drags out a rectangular obstacle, zone or sub-graph. `region` is for a zone.
Gesture drawArea(Workspace& workspace, const ObjectRef& object, const std::string& region, Vec3 corner);
Gesture drawLink(Workspace& workspace, const std::string& id, Vec3 from);

/// Adds the object to the map as a rectangle with these opposite corners.
void addRectangle(MapFile& map, const ObjectRef& object, const std::string& region, Vec3 corner, Vec2 opposite);

} // namespace sightline
