#pragma once

#include "tools/focus.hpp"

namespace sightline {

struct Pointer {
    Pixel pixel{0};
    bool hasShift = false;
    bool hasControl = false;
    bool hasAlt = false;

    friend bool operator==(const Pointer&, const Pointer&) = default;
};

/// What a drag does each time the pointer moves. Those that edit the map preview their change, so the drag's end
/// commits it as one step and Escape cancels it.
using Gesture = std::function<void(const Pointer&)>;

/// A button that has gone down over the viewport.
struct Press {
    Pointer pointer;
    /// What was under the pointer then.
    Pick pick;
};

/// Drags whatever was pressed on: a handle, an object, the agent, the goal or the route. On bare ground it moves the
/// view, and with Control it selects with a box.
Gesture grab(Workspace& workspace, Focus& focus, const Press& press);

Gesture orbitView(Workspace& workspace, Pixel from);
Gesture panView(Workspace& workspace, Pixel from);

/// `grabbed` is where the end was drawn, and `from` where the pointer took hold of it.
Gesture dragAgent(Workspace& workspace, Vec3 grabbed, Pixel from);
Gesture dragGoal(Workspace& workspace, Vec3 grabbed, Pixel from);

/// The first floor under the pointer, so that a drag can go from one floor to another.
std::optional<Vec3> floorUnder(const Workspace& workspace, Pixel pixel);

} // namespace sightline
