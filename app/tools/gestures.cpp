#include "tools/gestures.hpp"

#include "tools/snapping.hpp"

namespace sightline {
namespace {

Gesture dragTripEnd(Workspace& workspace, Vec3 grabbed, Pixel from, const std::string& label, Vec3 Trip::*end) {
    const Pixel hold = workspace.camera().project(grabbed).value_or(from) - from;
    return [&workspace, y = grabbed.y, hold, label, end](const Pointer& pointer) mutable {
        const SurfaceView surface = workspace.world().surface();
        if (const auto point = followFloor(surface, workspace.camera().rayThrough(pointer.pixel + hold), y)) {
            y = point->y;
            workspace.session().preview(label,
                                        [&](MapFile& map) { map.trip.value().*end = onGrid(workspace, *point); });
        }
    };
}

/// A drag that changes an object's corners by where the pointer is on a level plane.
template <class Reshape>
Gesture reshapeObject(Workspace& workspace, const std::string& verb, const ObjectRef& object, double planeY,
                      Reshape reshape) {
    return [&workspace, label = verb + ' ' + object.id, object, planeY, reshape](const Pointer& pointer) {
        if (const auto point = workspace.camera().rayThrough(pointer.pixel).atHeight(planeY)) {
            workspace.session().preview(label, [&](MapFile& map) {
                setCorners(map, object, reshape(cornersOf(map, object), xz(*point), pointer));
            });
        }
    };
}

Gesture dragLinkEnd(Workspace& workspace, const ObjectRef& object, std::size_t end) {
    return [&workspace, object, end](const Pointer& pointer) {
        if (const auto point = floorUnder(workspace, pointer.pixel)) {
            workspace.session().preview("Move " + object.id, [&](MapFile& map) {
                std::vector<Vec3> ends = cornersOf(map, object);
                ends[end] = onGrid(workspace, *point);
                setCorners(map, object, ends);
            });
        }
    };
}

/// Adds to the selection all that lies wholly inside the box.
Gesture dragMarquee(Workspace& workspace, Focus& focus, Pixel from) {
    return [&workspace, &focus, from, before = focus.selection](const Pointer& pointer) {
        focus.marquee = {from, pointer.pixel};
        focus.selection = before;
        const Box box = Box::around({from.x, from.y}, {pointer.pixel.x, pointer.pixel.y});
        const auto isInside = [&](Vec3 corner) {
            const auto pixel = workspace.camera().project(corner);
            return pixel && box.contains({pixel->x, pixel->y});
        };
        for (const ObjectRef& object : objectsOf(workspace.session().map())) {
            if (!focus.isSelected(object) && isPickable(workspace.session().map(), object) &&
                std::ranges::all_of(cornersOf(workspace.session().map(), object), isInside)) {
                focus.selection.push_back(object);
            }
        }
    };
}

Gesture dragVia(Workspace& workspace, Vec3 grabbed) {
    return [&workspace, y = grabbed.y](const Pointer& pointer) mutable {
        if (const auto point =
                followFloor(workspace.world().surface(), workspace.camera().rayThrough(pointer.pixel), y)) {
            y = point->y;
            workspace.analysis().setVia(point);
            workspace.question = Question::Detour;
        }
    };
}

Gesture moveObjects(Workspace& workspace, const std::vector<ObjectRef>& objects, Vec3 grabbed) {
    const Vec3 centre = centreOf(workspace.session().map(), objects);
    const bool followsFloor =
        objects.size() == 1 && objects.front().kind != ObjectKind::Floor && objects.front().kind != ObjectKind::Link;
    return [&workspace, objects, grabbed, centre, followsFloor, y = centre.y](const Pointer& pointer) mutable {
        const SurfaceView surface = workspace.world().surface();
        const Vec3 point = workspace.camera().rayThrough(pointer.pixel).atHeight(grabbed.y).value_or(grabbed);
        const Vec2 across = rounded(xz(point - grabbed), gridStepOf(workspace));
        // Following the floor lets a box be dragged up a ramp, and keeps it under a bridge.
        if (followsFloor) {
            if (const auto floor = surface.project(atHeight(xz(centre) + across, y))) {
                y = surface.height(*floor);
            }
        }
        workspace.session().preview("Move " + describe(objects), [&](MapFile& map) {
            if (across == Vec2{}) {
                return;
            }
            for (const ObjectRef& object : objects) {
                shift(map, object, listingOf(map, object).isLocked ? Vec3{} : atHeight(across, y - centre.y));
            }
        });
    };
}

Gesture dragHandle(Workspace& workspace, const ObjectRef& object, const Handle& handle, bool addsCorner) {
    const auto moveSide = [&workspace, object, handle](std::vector<Vec3> corners, Vec2 point, const Pointer&) {
        const Vec3 target = snapped(workspace, atHeight(point, corners[handle.index].y), object);
        return withSideThrough(std::move(corners), handle.index, xz(target));
    };
    if (handle.kind == Handle::Kind::Side && !addsCorner) {
        return reshapeObject(workspace, "Resize", object, handle.position.y, moveSide);
    }
    const auto resize = [&workspace, object, handle](std::vector<Vec3> corners, Vec2 point, const Pointer& pointer) {
        const bool isNew = handle.kind == Handle::Kind::Side;
        std::size_t index = handle.index;
        if (isNew) {
            ++index;
            corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(index),
                           lerp(corners[handle.index], corners[index % corners.size()], 0.5));
        }
        const Vec2 target = xz(snapped(workspace, atHeight(point, corners[index].y), object));
        return withCornerAt(std::move(corners), index, target, !isNew && !pointer.hasControl);
    };
    const auto turn = [grabbed = xz(handle.position)](const std::vector<Vec3>& corners, Vec2 point,
                                                      const Pointer& pointer) {
        const Vec2 centre = xz(centreOf(corners));
        const double notch = pointer.hasShift ? pi / 12 : pi / 180;
        return turned(corners, notch * std::round(angleBetween(grabbed - centre, point - centre) / notch));
    };
    switch (handle.kind) {
    case Handle::Kind::LinkEnd:
        return dragLinkEnd(workspace, object, handle.index);
    case Handle::Kind::Move:
        return moveObjects(workspace, {object}, handle.position);
    case Handle::Kind::Turn:
        return reshapeObject(workspace, "Turn", object, handle.position.y, turn);
    default:
        return reshapeObject(workspace, "Reshape", object, handle.position.y, resize);
    }
}

} // namespace

std::optional<Vec3> floorUnder(const Workspace& workspace, Pixel pixel) {
    const SurfaceView surface = workspace.world().surface();
    const std::vector<SurfacePoint> floors = floorsAlong(surface, workspace.camera().rayThrough(pixel));
    if (floors.empty()) {
        return std::nullopt;
    }
    return surface.position(floors.front());
}

Gesture orbitView(Workspace& workspace, Pixel from) {
    return [&workspace, from](const Pointer& pointer) mutable {
        workspace.camera().orbit(pointer.pixel - std::exchange(from, pointer.pixel));
    };
}

Gesture panView(Workspace& workspace, Pixel from) {
    return [&workspace, from](const Pointer& pointer) mutable {
        workspace.camera().pan(pointer.pixel - std::exchange(from, pointer.pixel));
    };
}

Gesture dragAgent(Workspace& workspace, Vec3 grabbed, Pixel from) {
    return dragTripEnd(workspace, grabbed, from, "Move the agent", &Trip::from);
}

Gesture dragGoal(Workspace& workspace, Vec3 grabbed, Pixel from) {
    return dragTripEnd(workspace, grabbed, from, "Move the goal", &Trip::to);
}

Gesture grab(Workspace& workspace, Focus& focus, const Press& press) {
    using Kind = Pick::Kind;
    const Pick& pick = press.pick;
    const Pixel from = press.pointer.pixel;
    if (pick.kind == Kind::Handle) {
        return dragHandle(workspace, pick.object, pick.handle, press.pointer.hasAlt);
    }
    if (press.pointer.hasControl) {
        return dragMarquee(workspace, focus, from);
    }
    if (pick.kind == Kind::Agent) {
        if (workspace.session().walk().isActive()) {
            toggleWalking(workspace.session());
        }
        return dragAgent(workspace, pick.position, from);
    }
    if (pick.kind == Kind::Goal) {
        return dragGoal(workspace, pick.position, from);
    }
    if (pick.kind == Kind::Route || pick.kind == Kind::Via) {
        return dragVia(workspace, pick.position);
    }
    if (pick.kind == Kind::Object) {
        if (!focus.isSelected(pick.object)) {
            focus.selection = {pick.object};
        }
        return moveObjects(workspace, focus.selection, pick.position);
    }
    // A zone can fill the view, so a drag inside it moves it only once it is selected.
    if (pick.ground && pick.groundPoint) {
        const auto under = objectOnGround(workspace, *pick.ground);
        if (under && under->kind == ObjectKind::Zone && focus.isSelected(*under)) {
            return moveObjects(workspace, focus.selection, *pick.groundPoint);
        }
    }
    if (workspace.camera().isTopView()) {
        return panView(workspace, from);
    }
    return orbitView(workspace, from);
}

} // namespace sightline
