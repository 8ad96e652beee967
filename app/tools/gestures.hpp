#pragma once

#include "tools/focus.hpp"

namespace sightline {

struct Pointer {
    Pixel pixel{0};
    bool hasShift = false;
    bool hasControl = false;

    friend bool operator==(const Pointer&, const Pointer&) = default;
};

/// What a drag does each time the pointer moves. Those that edit the map preview their change, so the drag's end
/// commits it as one step and Escape cancels it.
using Gesture = std::function<void(const Pointer&)>;

Gesture orbitView(Workspace& workspace, Pixel from);
Gesture panView(Workspace& workspace, Pixel from);
/// Adds to the selection all that lies wholly inside the box.
Gesture dragMarquee(Workspace& workspace, Focus& focus, Pixel from);
Gesture dragRuler(Workspace& workspace, Focus& focus, Vec3 from);

/// `grabbed` is where the end was drawn, and `from` where the pointer took hold of it.
Gesture dragAgent(Workspace& workspace, Vec3 grabbed, Pixel from);
Gesture dragGoal(Workspace& workspace, Vec3 grabbed, Pixel from);
Gesture dragVia(Workspace& workspace, Vec3 grabbed);

Gesture moveObjects(Workspace& workspace, const std::vector<ObjectRef>& objects, Vec3 grabbed);
Gesture dragHandle(Workspace& workspace, const ObjectRef& object, const Handle& handle);

/// The first floor under the pointer, so that a drag can go from one floor to another.
std::optional<Vec3> floorUnder(const Workspace& workspace, Pixel pixel);

} // namespace sightline
