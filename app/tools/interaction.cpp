#include "tools/interaction.hpp"

#include <glm/geometric.hpp>

namespace sightline {
namespace {

using Kind = Pick::Kind;

ObjectKind kindMadeBy(Tool tool) {
    switch (tool) {
    case Tool::Zone:
        return ObjectKind::Zone;
    case Tool::Link:
        return ObjectKind::Link;
    case Tool::SubGraph:
        return ObjectKind::SubGraph;
    default:
        return ObjectKind::Obstacle;
    }
}

std::string hintForHandle(Handle::Kind kind) {
    return std::array{"Drag to resize.", "Drag to turn it. Hold Shift for steps of 15°.",
                      "Drag this end of the link to another place."}[static_cast<std::size_t>(kind)];
}

std::string hintForPick(const Pick& pick) {
    switch (pick.kind) {
    case Kind::Handle:
        return hintForHandle(pick.handle.kind);
    case Kind::Agent:
        return "Drag the agent off its path, and the route repairs itself.";
    case Kind::Goal:
        return "Drag the goal. A new goal starts a new search.";
    case Kind::Via:
    case Kind::Route:
        return "Drag the route to where you expected it to go, and compare the costs.";
    case Kind::Walker:
        return "Click to debug this agent's search.";
    case Kind::Node:
        return "Click to see this node's history and its way to the goal.";
    case Kind::Object:
        return pick.object.kind == ObjectKind::Link ? "Click to select the link."
                                                    : "Click to select it, or drag to move it.";
    default:
        return "Drag to orbit. Shift-drag or middle-drag to pan. Scroll to zoom.";
    }
}

} // namespace

void Interaction::press(Button button, const Pointer& pointer) {
    if (!press_) {
        press_ = Press{button, pointer, pickAt(workspace_, focus.selectedObject, pointer.pixel, reach), {}};
    }
}

void Interaction::move(const Pointer& pointer) {
    if (!press_) {
        focus.hover = pickAt(workspace_, focus.selectedObject, pointer.pixel, reach);
        return;
    }
    const bool hasMoved = pointer.pixel != press_->pointer.pixel || pointer.hasShift != press_->pointer.hasShift;
    if (!press_->gesture && glm::distance(pointer.pixel, press_->pointer.pixel) > reach / 3) {
        press_->gesture = gestureFor(*press_);
    }
    if (press_->gesture && hasMoved) {
        press_->pointer = pointer;
        press_->gesture(pointer);
    }
}

void Interaction::release() {
    const std::optional<Press> ended = std::exchange(press_, std::nullopt);
    if (!ended) {
        return;
    }
    if (!ended->gesture && ended->button == Button::Left) {
        click(*ended);
    }
    const bool hasEdited = workspace_.session().isPreviewing();
    workspace_.session().commit();
    // What has just been made or placed is ready to be adjusted.
    tool = hasEdited ? Tool::Select : tool;
}

void Interaction::scroll(double notches, Pixel pixel) {
    Camera& camera = workspace_.camera();
    const Surface& surface = workspace_.world().surface();
    const Ray ray = camera.rayThrough(pixel);
    const std::vector<Place> floors = floorsAlong(surface, ray);
    const Vec3 towards =
        floors.empty() ? ray.atHeight(camera.target().y).value_or(camera.target()) : surface.position(floors.front());
    camera.zoom(std::pow(0.85, notches), towards);
}

void Interaction::escape() {
    if (press_) {
        press_->gesture = [](const Pointer&) {};
        workspace_.session().cancel();
        return;
    }
    tool = Tool::Select;
    focus = {};
    workspace_.analysis().setVia(std::nullopt);
}

void Interaction::deleteSelection() {
    if (const auto object = std::exchange(focus.selectedObject, std::nullopt); object && !press_) {
        workspace_.session().edit("Delete " + object->id, [&](MapFile& map) { remove(map, *object); });
    }
}

Gesture Interaction::gestureFor(const Press& press) {
    const Pixel from = press.pointer.pixel;
    const bool shiftPans = press.pointer.hasShift && press.pick.kind != Kind::Handle;
    if (press.button == Button::Middle || shiftPans) {
        return panView(workspace_, from);
    }
    if (press.button == Button::Right) {
        return orbitView(workspace_, from);
    }
    if (tool == Tool::Select) {
        return selectGesture(press);
    }
    // An area may start beyond the floor's edge, so that it can seal a corridor or hold a whole room.
    const Surface& surface = workspace_.world().surface();
    const auto ground = press.pick.ground
                            ? surface.position(*press.pick.ground)
                            : followFloor(surface, workspace_.camera().rayThrough(from), workspace_.agentPosition().y);
    return ground ? toolGesture(press, *ground) : orbitView(workspace_, from);
}

Gesture Interaction::selectGesture(const Press& press) {
    const Pick& pick = press.pick;
    const Pixel from = press.pointer.pixel;
    if (pick.kind == Kind::Agent) {
        if (workspace_.session().walk()) {
            workspace_.session().toggleWalking();
        }
        return dragAgent(workspace_, pick.position, from);
    }
    if (pick.kind == Kind::Goal) {
        return dragGoal(workspace_, pick.position, from);
    }
    if (pick.kind == Kind::Route || pick.kind == Kind::Via) {
        return dragVia(workspace_, pick.position);
    }
    if (pick.kind == Kind::Handle) {
        return dragHandle(workspace_, pick.object, pick.handle);
    }
    if (pick.kind == Kind::Object && pick.object.kind != ObjectKind::Link) {
        focus.selectedObject = pick.object;
        return moveArea(workspace_, pick.object, pick.position);
    }
    // A zone can fill the view, so its inside only drags it once it is selected.
    if (const auto zone = zoneAt(pick.ground); zone && pick.ground && zone == focus.selectedObject) {
        return moveArea(workspace_, *zone, workspace_.world().surface().position(*pick.ground));
    }
    return workspace_.camera().isTopView() ? panView(workspace_, from) : orbitView(workspace_, from);
}

Gesture Interaction::toolGesture(const Press& press, Vec3 ground) {
    if (tool == Tool::Agent || tool == Tool::Goal) {
        return (tool == Tool::Agent ? dragAgent : dragGoal)(workspace_, ground, press.pointer.pixel);
    }
    const std::string region = tool == Tool::Zone ? regionForZone() : "";
    const ObjectRef object = beginObject();
    return tool == Tool::Link ? drawLink(workspace_, object.id, ground) : drawArea(workspace_, object, region, ground);
}

void Interaction::click(const Press& press) {
    const Pick& pick = press.pick;
    const Surface& surface = workspace_.world().surface();
    if (tool == Tool::Select && pick.kind == Kind::Walker) {
        workspace_.crowd().debug(pick.walker);
    } else if (tool == Tool::Select) {
        const bool isObject = pick.kind == Kind::Object || pick.kind == Kind::Handle;
        const bool isGround = pick.kind == Kind::Ground || pick.kind == Kind::Edge;
        focus.selectedObject = isObject ? std::optional(pick.object) : zoneAt(isGround ? pick.ground : std::nullopt);
        focus.selectedNode = pick.kind == Kind::Goal ? goalNumber : pick.node;
    } else if (pick.ground && (tool == Tool::Agent || tool == Tool::Goal)) {
        toolGesture(press, surface.position(*pick.ground))(press.pointer);
    } else if (pick.ground && tool == Tool::Box) {
        const double step = gridStepOf(surface);
        const Vec2 half = Vec2{1, 1} * std::max(2 * reach * workspace_.camera().pixelSize(), step);
        const Vec3 corner = atHeight(rounded(pick.ground->point - half, step), surface.height(*pick.ground));
        const ObjectRef object = beginObject();
        workspace_.session().preview("Add " + object.id, [&](MapFile& map) {
            addRectangle(map, object, "", corner, rounded(pick.ground->point + half, step));
        });
    }
}

ObjectRef Interaction::beginObject() {
    ObjectRef object = unusedName(workspace_.session().map().contents, kindMadeBy(tool));
    focus.selectedObject = object;
    focus.selectedNode = noNode;
    return object;
}

std::string Interaction::regionForZone() {
    const std::map<std::string, Region>& regions = workspace_.session().map().contents.regions;
    if (regions.contains(zoneRegion)) {
        return zoneRegion;
    }
    if (!regions.empty()) {
        return regions.begin()->first;
    }
    const Region rough{{{workspace_.world().costs().components().front(), 3}}, {}};
    workspace_.session().edit("Add the region rough", [&](MapFile& map) { map.contents.regions["rough"] = rough; });
    return "rough";
}

std::optional<ObjectRef> Interaction::zoneAt(const std::optional<Place>& ground) const {
    const ZoneFootprint* zone = ground ? workspace_.world().terrain().topZoneAt(*ground) : nullptr;
    return zone != nullptr ? std::optional(ObjectRef{ObjectKind::Zone, zone->id}) : std::nullopt;
}

std::string Interaction::hint() const {
    if (workspace_.session().isPreviewing()) {
        return "Let go to keep it. Escape takes it back.";
    }
    switch (tool) {
    case Tool::Agent:
        return "Click on the floor to place the agent.";
    case Tool::Goal:
        return "Click on the floor to place the goal.";
    case Tool::Box:
        return "Drag out an obstacle, or click to drop one.";
    case Tool::Zone:
        return "Drag out a zone. Choose its region afterwards, on the right.";
    case Tool::Link:
        return "Drag from one floor to another to join them with a link.";
    case Tool::SubGraph:
        return "Drag out a sub-graph. Its nodes will connect only to each other and to its border.";
    default:
        return hintForPick(focus.hover);
    }
}

} // namespace sightline
