#include "document/grid_edits.hpp"
#include "tools/option_fields.hpp"
#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Draws thin obstacles along their middle lines: one with a drag, or a chain of them with clicks.
class WallTool final : public Tool {
public:
    explicit WallTool(ToolContext& shared)
        : Tool(shared, {"Wall", drawn_icon::wall, 'X', ToolInfo::Group::Objects, ToolInfo::Prominence::Common}),
          thickness_(0.3 * personsUnit(shared.workspace)) {}

    [[nodiscard]] bool isAvailable() const override { return gridOf(session().map()) == nullptr; }
    [[nodiscard]] std::string hint() const override {
        if (focus().sketch.empty()) {
            return "Drag out a wall, or click each of its corners in turn. Escape puts the tool away.";
        }
        return "Click the next corner. Click the last again, or press Enter, to finish.";
    }

    void showOptions(Form& form) override {
        if (const auto typed = form.number("thickness", thickness_); typed && *typed > 0) {
            thickness_ = *typed;
        }
        height_ = form.optionalNumber("drawn height", height_, "auto").value_or(height_);
        snappingFields(form, workspace());
    }

    [[nodiscard]] std::optional<Vec3> previewCorner(Pixel pixel) const override {
        return context().cornerAt(pixel,
                                  focus().sketch.empty() ? std::nullopt : std::optional(focus().sketch.back().y));
    }

    Gesture drag(const Press& press) override {
        focus().sketch.clear();
        return [this, wall = context().beginObject(ObjectKind::Obstacle, "wall"),
                from = press.pointer.pixel](const Pointer& pointer) { previewBetween(wall, from, pointer.pixel); };
    }

    void click(const Press& press) override {
        std::vector<Vec3>& sketch = focus().sketch;
        const auto last = sketch.empty() ? std::nullopt : workspace().camera().project(sketch.back());
        if (last && glm::distance(*last, press.pointer.pixel) < context().reach) {
            confirm();
        } else if (const auto corner = last ? previewBetween(context().beginObject(ObjectKind::Obstacle, "wall"), *last,
                                                             press.pointer.pixel)
                                            : previewCorner(press.pointer.pixel)) {
            sketch = {*corner};
        }
    }

    void confirm() override { focus().sketch.clear(); }

private:
    /// Returns where the wall ends.
    std::optional<Vec3> previewBetween(const ObjectRef& wall, Pixel from, Pixel to) {
        auto start = context().cornerAt(from, context().levelOfStroke(from, to));
        if (start && !focus().sketch.empty() && start->y == focus().sketch.back().y) {
            // Snapping again could move it onto a corner of the wall before.
            start = focus().sketch.back();
        }
        const auto pointed = start ? workspace().camera().rayThrough(to).atHeight(start->y) : std::nullopt;
        if (!start || !pointed) {
            return std::nullopt;
        }
        const Vec3 end = straightened(*start, snapped(workspace(), *pointed, wall));
        if (xz(end) == xz(*start)) {
            return std::nullopt;
        }
        // It runs on by half its thickness, so that two walls make a full corner.
        const Vec2 beyond = normalized(xz(end - *start)) * (thickness_ / 2);
        std::vector<Vec3> corners;
        for (const Vec2 corner : stripAlong({xz(*start) - beyond, xz(end) + beyond}, thickness_ / 2)) {
            corners.push_back(atHeight(rounded(corner, 0), start->y));
        }
        session().preview("Add " + wall.id, [&](MapFile& map) {
            add(map, wall, corners, "");
            map.looks.obstacleHeights[wall.id] = height_.value_or(2 * personsUnit(workspace()));
            map.looks.obstacleColours[wall.id] = 0xA9ADB3;
        });
        return end;
    }

    double thickness_;
    std::optional<double> height_;
};

} // namespace

std::unique_ptr<Tool> makeWallTool(ToolContext& context) {
    return std::make_unique<WallTool>(context);
}

} // namespace sightline
