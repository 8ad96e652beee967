#include "document/doors.hpp"
#include "formats/text.hpp"
#include "script/world_edits.hpp"
#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// A doorway through a wall, where the point is. Nothing if the obstacle is too thick there to be a wall.
std::optional<Doorway> doorwayThrough(const Polygon& wall, Vec2 point, double width, double gridStep) {
    std::optional<Segment> face;
    for (std::size_t i = 0; i < wall.size(); ++i) {
        const Segment side = sideOf(wall, i);
        if (distance(side.from, side.to) >= width &&
            (!face || squaredDistance(side, point) < squaredDistance(*face, point))) {
            face = side;
        }
    }
    if (!face) {
        return std::nullopt;
    }
    const double span = distance(face->from, face->to);
    const double share =
        std::clamp(projection(*face, rounded(point, gridStep)), width / 2 / span, 1 - width / 2 / span);
    const Vec2 along = normalized(face->to - face->from);
    const Segment inwards{face->at(share), face->at(share) + leftOf(along)};
    double thickness = infinity;
    for (std::size_t i = 0; i < wall.size(); ++i) {
        if (const double depth = crossingParameter(inwards, sideOf(wall, i)).value_or(0); depth > 1e-6 * width) {
            thickness = std::min(thickness, depth);
        }
    }
    // A door's longest side is its width.
    if (thickness >= width) {
        return std::nullopt;
    }
    const Vec2 middle = inwards.at(thickness / 2);
    return Doorway{{middle - along * (width / 2), middle + along * (width / 2)}, thickness};
}

/// The shortest line between two solids that passes near the point.
std::optional<Segment> gapAt(WorldView world, Vec3 point, double widest) {
    const std::vector<Segment> solids = world.solidsNear(point, widest);
    std::optional<Segment> best;
    double least = infinity;
    const auto offer = [&](Vec2 from, Vec2 to) {
        const Segment across{from, to};
        const double width = distance(from, to);
        const double along = projection(across, xz(point));
        const double aside = std::sqrt(squaredDistance(across, xz(point)));
        if (along > 0 && along < 1 && width <= widest && aside < width / 2 && width + aside / 2 < least &&
            world.isInSight(point, atHeight(across.at(0.02), point.y)) &&
            world.isInSight(point, atHeight(across.at(0.98), point.y))) {
            least = width + aside / 2;
            best = across;
        }
    };
    for (const Segment& first : solids) {
        for (const Vec2 from : {first.from, nearestPoint(first, xz(point))}) {
            for (const Segment& second : solids) {
                offer(from, nearestPoint(second, from));
            }
        }
    }
    return best;
}

class DoorTool final : public Tool {
public:
    explicit DoorTool(ToolContext& shared)
        : Tool(shared, {"Door", drawn_icon::door, '5', ToolInfo::Group::Objects, ToolInfo::Prominence::Common}),
          width_(1.2 * personsUnit(shared.workspace)) {}

    [[nodiscard]] std::string hint() const override {
        if (focus().hover.kind == Pick::Kind::Object && isDoor(session().map(), focus().hover.object)) {
            return "Click to open or shut this door.";
        }
        return "Click a wall to cut a door in it, click a gap to fill it with one, or drag from post to post.";
    }

    void showOptions(Form& form) override {
        if (const auto typed = form.number("opening", width_); typed && *typed > 0) {
            width_ = *typed;
        }
        form.help("Of a door that is cut in a wall.");
    }

    Gesture drag(const Press& press) override {
        return [this, door = context().beginObject(ObjectKind::Obstacle, "door"),
                from = press.pointer.pixel](const Pointer& pointer) {
            const auto first = context().cornerAt(from, context().levelOfStroke(from, pointer.pixel));
            const auto pointed =
                first ? workspace().camera().rayThrough(pointer.pixel).atHeight(first->y) : std::nullopt;
            if (first && pointed) {
                previewAcross(door, {xz(*first), xz(straightened(*first, snapped(workspace(), *pointed, door)))},
                              first->y);
            }
        };
    }

    void click(const Press& press) override {
        const Pick& pick = press.pick;
        if (pick.kind == Pick::Kind::Object && isDoor(session().map(), pick.object)) {
            focus().selection = {pick.object};
            toggleDoor(session(), pick.object.id);
        } else if (pick.kind == Pick::Kind::Object && pick.object.kind == ObjectKind::Obstacle) {
            cutInto(pick.object.id, xz(pick.position));
        } else if (const auto gap = pick.groundPoint
                                        ? gapAt(workspace().world(), *pick.groundPoint, 8 * personsUnit(workspace()))
                                        : std::nullopt) {
            previewAcross(context().beginObject(ObjectKind::Obstacle, "door"), *gap,
                          rounded({pick.groundPoint->y, 0}, 1e-4).x);
        } else {
            session().warn("There is no wall or gap here for a door. Drag from one post to the other instead.");
        }
    }

private:
    void previewAcross(const ObjectRef& door, const Segment& posts, double y) {
        const double width = distance(posts.from, posts.to);
        // It reaches a little into the posts, so that it leaves no crack at a wall that is askew.
        const Vec2 beyond = normalized(posts.to - posts.from) * session().map().contents.weldDistance;
        if (width > 0) {
            session().preview("Add " + door.id, [&](MapFile& map) {
                addDoor(map, door.id,
                        {{posts.from - beyond, posts.to + beyond}, std::min(0.2 * personsUnit(workspace()), width / 2)},
                        y, {});
            });
        }
    }

    void cutInto(const std::string& wall, Vec2 point) {
        const Area area = findById(session().map().contents.obstacles, wall)->area;
        const auto doorway = doorwayThrough(tidied(area.outline), point, width_, gridStepOf(workspace()));
        if (!doorway) {
            session().warn(quote(wall) + " is too short or too thick there for a door of this width.");
            return;
        }
        const ObjectRef door = context().beginObject(ObjectKind::Obstacle, "door");
        session().preview("Add " + door.id, [&](MapFile& map) { addDoor(map, door.id, *doorway, area.y, {&wall, 1}); });
    }

    double width_;
};

} // namespace

std::unique_ptr<Tool> makeDoorTool(ToolContext& context) {
    return std::make_unique<DoorTool>(context);
}

} // namespace sightline
