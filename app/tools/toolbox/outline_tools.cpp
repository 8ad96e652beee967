// The tools that make an object from an outline: a rectangle that is dragged out, or a polygon that is clicked out.

#include "tools/option_fields.hpp"
#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

class OutlineTool : public Tool {
public:
    OutlineTool(ToolContext& shared, const ToolInfo& about, ObjectKind kind, std::string rectangleHint)
        : Tool(shared, about), kind_(kind), rectangleHint_(std::move(rectangleHint)) {}

    [[nodiscard]] std::string hint() const override {
        if (!drawsPolygons()) {
            return rectangleHint_;
        }
        if (focus().sketch.size() < 3) {
            return "Click each corner in turn.";
        }
        return "Click the next corner. Click the first again, or press Enter, to finish.";
    }

    void showOptions(Form& form) override {
        constexpr std::array<std::string_view, 2> shapes{"Rectangle", "Polygon"};
        if (const auto shape = form.radioButtons(shapes, drawsPolygons() ? 1 : 0)) {
            context().options.drawsPolygons = *shape == 1;
            focus().sketch.clear();
        }
        form.help("Y switches between them.");
        showOwnOptions(form);
        snappingFields(form, workspace());
    }

    [[nodiscard]] std::optional<Vec3> previewCorner(Pixel pixel) const override {
        if (!focus().sketch.empty()) {
            // A polygon lies at the height of its first corner.
            return context().cornerAt(pixel, focus().sketch.front().y);
        }
        return context().cornerAt(pixel, level());
    }

    Gesture drag(const Press& press) override {
        const auto first = previewCorner(press.pointer.pixel);
        if (!first || drawsPolygons()) {
            return {};
        }
        return [this, object = context().beginObject(kind_), from = press.pointer.pixel,
                start = *first](const Pointer& pointer) {
            const auto height = level() ? level() : context().levelOfStroke(from, pointer.pixel);
            const Vec3 corner = context().cornerAt(from, height).value_or(start);
            const Vec3 pointed = workspace().camera().rayThrough(pointer.pixel).atHeight(corner.y).value_or(corner);
            const Vec3 opposite = snapped(workspace(), pointed, object);
            if (opposite.x != corner.x && opposite.z != corner.z) {
                preview(object, rectangleBetween(corner, xz(opposite)));
            }
        };
    }

    void click(const Press& press) override {
        const auto corner = previewCorner(press.pointer.pixel);
        if (!corner) {
            return;
        }
        if (!drawsPolygons()) {
            dropAt(*corner);
        } else if (closesSketch(*corner, press.pointer.pixel)) {
            confirm();
        } else {
            addCorner(press.pointer.pixel);
        }
    }

    void confirm() override {
        if (focus().sketch.size() < 3) {
            return;
        }
        const ObjectRef object = context().beginObject(kind_);
        session().edit("Add " + object.id, [&](MapFile& map) { addTo(map, object, focus().sketch); });
        focus().sketch.clear();
    }

protected:
    void preview(const ObjectRef& object, std::span<const Vec3> corners) const {
        session().preview("Add " + object.id, [&](MapFile& map) { addTo(map, object, corners); });
    }

private:
    /// The height to draw at, if it is not that of the floor under the pointer.
    [[nodiscard]] virtual std::optional<double> level() const { return std::nullopt; }
    virtual void showOwnOptions(Form& /*form*/) {}
    /// A click, while rectangles are being drawn.
    virtual void dropAt(Vec3 /*point*/) {}
    virtual void addTo(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners) const {
        add(map, object, corners, "");
    }

    [[nodiscard]] bool drawsPolygons() const { return context().options.drawsPolygons; }

    /// A polygon that was begun off the floor goes to the height of the first floor that one of its sides crosses.
    void addCorner(Pixel pixel) {
        std::vector<Vec3>& sketch = focus().sketch;
        const Camera& camera = workspace().camera();
        isGrounded_ = level() || (isGrounded_ && !sketch.empty());
        const Pixel from = sketch.empty() ? pixel : camera.project(sketch.back()).value_or(pixel);
        if (const auto height = isGrounded_ ? std::nullopt : context().levelOfStroke(from, pixel)) {
            isGrounded_ = true;
            for (Vec3& corner : sketch) {
                corner = context()
                             .cornerAt(camera.project(corner).value_or(pixel), height)
                             .value_or(atHeight(xz(corner), *height));
            }
        }
        if (const auto corner = previewCorner(pixel)) {
            sketch.push_back(*corner);
        }
    }

    /// A click on the first corner closes the polygon, and so does a second click on the last.
    [[nodiscard]] bool closesSketch(Vec3 corner, Pixel pixel) const {
        const auto isClicked = [&](Vec3 point) {
            const auto shown = workspace().camera().project(point);
            return shown && glm::distance(*shown, pixel) < context().reach;
        };
        const std::vector<Vec3>& sketch = focus().sketch;
        return !sketch.empty() && (isClicked(sketch.front()) || isClicked(sketch.back()) || corner == sketch.back());
    }

    ObjectKind kind_;
    std::string rectangleHint_;
    bool isGrounded_ = false;
};

class BoxTool final : public OutlineTool {
public:
    explicit BoxTool(ToolContext& shared)
        : OutlineTool(shared, {"Box", "\uf1b2", 'B', ToolInfo::Group::Objects, ToolInfo::Prominence::Essential},
                      ObjectKind::Obstacle, "Drag out an obstacle, or click to drop one.") {}

private:
    void dropAt(Vec3 point) override {
        // It is large enough on the screen to be picked, and at least two grid steps across.
        const double step = gridStepOf(workspace());
        const double size = std::max(2 * context().reach * workspace().camera().pixelSize(), step);
        const Vec2 half = rounded({size, size}, step);
        const Vec3 corner = atHeight(rounded(xz(point) - half, 0), point.y);
        preview(context().beginObject(ObjectKind::Obstacle), rectangleBetween(corner, rounded(xz(point) + half, 0)));
    }
};

class ZoneTool final : public OutlineTool {
public:
    explicit ZoneTool(ToolContext& shared)
        : OutlineTool(shared, {"Zone", drawn_icon::zone, 'Z', ToolInfo::Group::Objects, ToolInfo::Prominence::Common},
                      ObjectKind::Zone, "Drag out a zone of the region that is chosen on the right.") {}

private:
    void showOwnOptions(Form& form) override {
        if (const auto region = regionField(form, session().map(), context().zoneRegion(), false)) {
            context().options.zoneRegion = *region;
        }
    }

    void addTo(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners) const override {
        const std::string region = context().zoneRegion();
        ensureRegion(map, region);
        add(map, object, corners, region);
    }
};

class FloorTool final : public OutlineTool {
public:
    explicit FloorTool(ToolContext& shared)
        : OutlineTool(shared, {"Floor", drawn_icon::floor, 'O', ToolInfo::Group::Surface, ToolInfo::Prominence::Common},
                      ObjectKind::Floor, "Drag out a floor. It joins those that it touches at the same height.") {}

    [[nodiscard]] bool isAvailable() const override { return floorsOf(session().map()) != nullptr; }

private:
    [[nodiscard]] std::optional<double> level() const override { return height_; }

    void showOwnOptions(Form& form) override {
        std::string& region = context().options.floorRegion;
        region = regionField(form, session().map(), region, true).value_or(region);
        height_ = form.optionalNumber("height", height_, "auto").value_or(height_);
        form.help("Type a height for an upper floor. With \"auto\" it is level with the floor under the pointer.");
    }

    void addTo(MapFile& map, const ObjectRef& object, std::span<const Vec3> corners) const override {
        add(map, object, corners, context().options.floorRegion);
    }

    std::optional<double> height_;
};

} // namespace

std::unique_ptr<Tool> makeBoxTool(ToolContext& context) {
    return std::make_unique<BoxTool>(context);
}

std::unique_ptr<Tool> makeZoneTool(ToolContext& context) {
    return std::make_unique<ZoneTool>(context);
}

std::unique_ptr<Tool> makeSubGraphTool(ToolContext& context) {
    return std::make_unique<OutlineTool>(
        context, ToolInfo{"Sub-graph", drawn_icon::subGraph, 'U'}, ObjectKind::SubGraph,
        "Drag out a sub-graph. Its nodes will connect only to each other and to its border.");
}

std::unique_ptr<Tool> makeFloorTool(ToolContext& context) {
    return std::make_unique<FloorTool>(context);
}

} // namespace sightline
