#include "tools/gestures.hpp"

#include "document/world_edits.hpp"

namespace sightline {
namespace {

std::string labelFor(std::string_view verb, const ObjectRef& object) {
    return std::string(verb) + ' ' + object.id;
}

/// Rounds in plan, unless that would take the point off its floor, and takes the floor's height there.
Vec3 onGrid(const Surface& surface, Vec3 point) {
    const Vec2 tidy = rounded(plan(point), gridStepOf(surface));
    const auto floor = surface.land(atHeight(tidy, point.y));
    const bool stays = floor && std::abs(surface.height(*floor) - point.y) < 10 * gridStepOf(surface);
    return stays ? surface.position(*floor) : point;
}

Gesture dragTripEnd(Workspace& workspace, Vec3 grabbed, Pixel from, const std::string& label, Vec3 Trip::*end) {
    const Pixel hold = workspace.camera().project(grabbed).value_or(from) - from;
    return [&workspace, y = grabbed.y, hold, label, end](const Pointer& pointer) mutable {
        const Surface& surface = workspace.world().surface();
        if (const auto point = followFloor(surface, workspace.camera().rayThrough(pointer.pixel + hold), y)) {
            y = point->y;
            workspace.session().preview(label, [&](MapFile& map) { map.trip.value().*end = onGrid(surface, *point); });
        }
    };
}

/// A drag that reshapes an area by where the pointer is on a level plane.
template <class Reshape>
Gesture reshapeArea(Workspace& workspace, std::string label, const ObjectRef& object, double planeY, Reshape reshape) {
    return [&workspace, label = std::move(label), object, planeY, reshape](const Pointer& pointer) {
        if (const auto point = workspace.camera().rayThrough(pointer.pixel).atHeight(planeY)) {
            workspace.session().preview(label, [&](MapFile& map) {
                if (Area* area = areaOf(map.contents, object)) {
                    reshape(*area, plan(*point), pointer);
                }
            });
        }
    };
}

/// The first floor under the pointer, so that a link can be drawn from one floor to another.
std::optional<Vec3> floorUnder(Workspace& workspace, const Pointer& pointer) {
    const Surface& surface = workspace.world().surface();
    const std::vector<Place> floors = floorsAlong(surface, workspace.camera().rayThrough(pointer.pixel));
    return floors.empty() ? std::nullopt : std::optional(onGrid(surface, surface.position(floors.front())));
}

Gesture dragLinkEnd(Workspace& workspace, const ObjectRef& object, std::size_t end) {
    return [&workspace, object, end](const Pointer& pointer) {
        if (const auto point = floorUnder(workspace, pointer)) {
            workspace.session().preview(labelFor("Move", object), [&](MapFile& map) {
                if (Link* link = findById(map.contents.links, object.id)) {
                    (end == 0 ? link->from : link->to) = *point;
                }
            });
        }
    };
}

} // namespace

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

Gesture dragVia(Workspace& workspace, Vec3 grabbed) {
    return [&workspace, y = grabbed.y](const Pointer& pointer) mutable {
        if (const auto point =
                followFloor(workspace.world().surface(), workspace.camera().rayThrough(pointer.pixel), y)) {
            y = point->y;
            workspace.analysis().setVia(point);
        }
    };
}

Gesture moveArea(Workspace& workspace, const ObjectRef& object, Vec3 grabbed) {
    const Area* original = areaOf(workspace.session().map().contents, object);
    const auto floorY = std::make_shared<double>(original != nullptr ? original->y : grabbed.y);
    return reshapeArea(workspace, labelFor("Move", object), object, grabbed.y,
                       [&workspace, grabbed, floorY](Area& area, Vec2 point, const Pointer&) {
                           const Surface& surface = workspace.world().surface();
                           const Vec2 shift = rounded(point - plan(grabbed), gridStepOf(surface));
                           for (Vec2& corner : area.outline) {
                               corner = shift == Vec2{} ? corner : rounded(corner + shift, gridStepOf(surface) / 1e4);
                           }
                           // Following the floor lets it be dragged up a ramp, and keeps it under a bridge.
                           const auto floor = surface.land(atHeight(centreOf(area.outline), *floorY));
                           *floorY = floor && shift != Vec2{} ? surface.height(*floor) : *floorY;
                           area.y = *floorY;
                       });
}

Gesture dragHandle(Workspace& workspace, const ObjectRef& object, const Handle& handle) {
    const double step = gridStepOf(workspace.world().surface());
    if (handle.kind == Handle::Kind::LinkEnd) {
        return dragLinkEnd(workspace, object, handle.index);
    }
    if (handle.kind == Handle::Kind::Corner) {
        return reshapeArea(workspace, labelFor("Resize", object), object, handle.position.y,
                           [corner = handle.index, step](Area& area, Vec2 point, const Pointer&) {
                               area.outline = withCornerAt(area.outline, corner, rounded(point, step));
                           });
    }
    return reshapeArea(workspace, labelFor("Turn", object), object, handle.position.y,
                       [grabbed = plan(handle.position), step](Area& area, Vec2 point, const Pointer& pointer) {
                           const Vec2 centre = centreOf(area.outline);
                           const double notch = pointer.hasShift ? pi / 12 : pi / 180;
                           area.outline =
                               turned(area.outline,
                                      notch * std::round(angleBetween(grabbed - centre, point - centre) / notch));
                           for (Vec2& corner : area.outline) {
                               corner = rounded(corner, step / 1e4);
                           }
                       });
}

void addRectangle(MapFile& map, const ObjectRef& object, const std::string& region, Vec3 corner, Vec2 opposite) {
    const Box box = Box::around(plan(corner), opposite);
    const Area area{{box.low, {box.high.x, box.low.z}, box.high, {box.low.x, box.high.z}}, corner.y, Area{}.reach, {}};
    if (object.kind == ObjectKind::Obstacle) {
        map.contents.obstacles.push_back({object.id, area});
    } else if (object.kind == ObjectKind::Zone) {
        map.contents.zones.push_back({object.id, region, area});
    } else {
        map.contents.subGraphs.push_back({object.id, area});
    }
}

Gesture drawArea(Workspace& workspace, const ObjectRef& object, const std::string& region, Vec3 corner) {
    const double step = gridStepOf(workspace.world().surface());
    corner = atHeight(rounded(plan(corner), step), rounded({corner.y, 0}, step / 10).x);
    return [&workspace, object, region, corner, step](const Pointer& pointer) {
        const auto point = workspace.camera().rayThrough(pointer.pixel).atHeight(corner.y);
        const Vec2 opposite = rounded(plan(point.value_or(corner)), step);
        if (opposite.x != corner.x && opposite.z != corner.z) {
            workspace.session().preview(labelFor("Add", object),
                                        [&](MapFile& map) { addRectangle(map, object, region, corner, opposite); });
        }
    };
}

Gesture drawLink(Workspace& workspace, const std::string& id, Vec3 from) {
    from = onGrid(workspace.world().surface(), from);
    return [&workspace, id, from](const Pointer& pointer) {
        if (const auto to = floorUnder(workspace, pointer)) {
            const double cost = rounded({distance(from, *to), 0}, gridStepOf(workspace.world().surface())).x;
            const Link link{id, from, *to, {{workspace.world().costs().components().front(), cost}}, {}, {}};
            workspace.session().preview("Add " + id, [&](MapFile& map) { map.contents.links.push_back(link); });
        }
    };
}

} // namespace sightline
