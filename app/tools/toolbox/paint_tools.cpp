// The tools that are drawn across the map like a brush.

#include "document/grid_edits.hpp"
#include "tools/face_patches.hpp"
#include "tools/option_fields.hpp"
#include "tools/toolbox/toolbox.hpp"

#include <set>

namespace sightline {
namespace {

/// The pointer can pass over much between two frames.
std::vector<Pixel> pixelsAlong(Pixel from, Pixel to) {
    const int samples = 1 + static_cast<int>(glm::distance(from, to) / 2);
    std::vector<Pixel> pixels;
    for (int sample = 0; sample <= samples; ++sample) {
        pixels.push_back(from + (to - from) * (1.0 * sample / samples));
    }
    return pixels;
}

std::string labelOfStroke(const TileRule& paint) {
    if (paint.isWall) {
        return "Paint walls";
    }
    return paint.region.empty() ? "Clear cells" : "Paint " + paint.region;
}

/// Paints the cells of the map's own grid. A stroke that starts on a cell of the same kind clears cells instead.
Gesture paintCells(Workspace& workspace, TileRule paint, Pixel from) {
    const auto first = cellUnder(workspace, from);
    if (first && cellOf(*gridOf(workspace.session().map()), *first) == paint) {
        paint = {};
    }
    return [&workspace, paint, from, cells = std::set<Cell>()](const Pointer& pointer) mutable {
        for (const Pixel pixel : pixelsAlong(std::exchange(from, pointer.pixel), pointer.pixel)) {
            if (const auto cell = cellUnder(workspace, pixel)) {
                cells.insert(*cell);
            }
        }
        workspace.session().preview(labelOfStroke(paint), [&](MapFile& map) {
            if (!paint.region.empty()) {
                ensureRegion(map, paint.region);
            }
            for (const Cell cell : cells) {
                paintCell(map, cell, paint);
            }
        });
    };
}

/// The faces that lie between two points of one floor, however thin they are.
void addFacesBetween(SurfaceView surface, Vec3 from, Vec3 to, std::set<FaceId>& faces) {
    const Segment line{xz(from), xz(to)};
    const double run = distance(line.from, line.to);
    for (const FaceId face : surface.facesNear(line.box())) {
        const auto part = clip(line, surface.triangle(face));
        if (!part || part->from == part->to) {
            continue;
        }
        const double y = surface.height({face, part->at(0.5)});
        if (y >= std::min(from.y, to.y) - run && y <= std::max(from.y, to.y) + run) {
            faces.insert(face);
        }
    }
}

/// Covers each face that the pointer passes with zones of the region. With Control, it takes whole flat patches.
Gesture paintFaces(Workspace& workspace, const std::string& region, Pixel from) {
    return [&workspace, region, from, faces = std::set<FaceId>()](const Pointer& pointer) mutable {
        const SurfaceView surface = workspace.world().surface();
        const std::size_t countBefore = faces.size();
        std::optional<Vec3> last;
        for (const Pixel pixel : pixelsAlong(std::exchange(from, pointer.pixel), pointer.pixel)) {
            const std::vector<SurfacePoint> floors = floorsAlong(surface, workspace.camera().rayThrough(pixel));
            const std::optional<Vec3> before =
                std::exchange(last, floors.empty() ? std::nullopt : std::optional(surface.position(floors.front())));
            if (!last) {
                continue;
            }
            if (faces.insert(floors.front().face).second && pointer.hasControl) {
                faces.merge(flatPatchAround(surface, floors.front().face));
            }
            // Where the pointer jumps from one floor to another, there is nothing between them to paint.
            if (before && workspace.world().isInSight(*before, *last)) {
                addFacesBetween(surface, *before, *last, faces);
            }
        }
        if (faces.size() == countBefore) {
            return;
        }
        workspace.session().preview("Paint " + region, [&](MapFile& map) {
            ensureRegion(map, region);
            for (const Area& area : areasOfFaces(surface, faces)) {
                map.contents.zones.push_back({unusedName(map, ObjectKind::Zone, region).id, region, area});
            }
        });
    };
}

/// A click is a stroke that goes nowhere.
class BrushTool : public Tool {
public:
    using Tool::Tool;

    Gesture drag(const Press& press) override { return strokeFrom(press.pointer.pixel); }

    void click(const Press& press) override {
        if (const Gesture gesture = strokeFrom(press.pointer.pixel)) {
            gesture(press.pointer);
        }
    }

protected:
    [[nodiscard]] bool hasOwnGrid() const { return gridOf(session().map()) != nullptr; }

private:
    [[nodiscard]] virtual Gesture stroke(Pixel from) const = 0;

    [[nodiscard]] Gesture strokeFrom(Pixel pixel) const {
        if (!context().groundAt(pixel)) {
            return {};
        }
        return stroke(pixel);
    }
};

class PaintTool final : public BrushTool {
public:
    explicit PaintTool(ToolContext& shared) : BrushTool(shared, {.label = "Paint", .icon = "\uf1fc", .key = 'N'}) {}

    [[nodiscard]] std::string hint() const override {
        if (hasOwnGrid()) {
            return "Drag over cells to paint them. Start on that terrain to clear it.";
        }
        return "Drag over faces to paint them. Ctrl takes a whole flat patch.";
    }

    void showOptions(Form& form) override {
        if (const auto region = regionField(form, session().map(), context().zoneRegion(), false)) {
            context().options.zoneRegion = *region;
        }
    }

private:
    [[nodiscard]] Gesture stroke(Pixel from) const override {
        if (hasOwnGrid()) {
            return paintCells(workspace(), {false, context().zoneRegion()}, from);
        }
        return paintFaces(workspace(), context().zoneRegion(), from);
    }
};

class WallCellsTool final : public BrushTool {
public:
    explicit WallCellsTool(ToolContext& shared)
        : BrushTool(shared,
                    {"Walls", drawn_icon::wall, 'X', ToolInfo::Group::Surface, ToolInfo::Prominence::Essential}) {}

    [[nodiscard]] bool isAvailable() const override { return hasOwnGrid(); }
    [[nodiscard]] std::string hint() const override {
        return "Drag over cells to make walls. Start on a wall to clear them.";
    }
    void showOptions(Form& form) override { gridSizeFields(form, session()); }

    /// The agent and the goal can still be dragged, so that a class can build a maze without changing tools.
    Gesture drag(const Press& press) override {
        if (press.pick.kind == Pick::Kind::Agent || press.pick.kind == Pick::Kind::Goal) {
            return grab(workspace(), focus(), press);
        }
        return BrushTool::drag(press);
    }

private:
    [[nodiscard]] Gesture stroke(Pixel from) const override { return paintCells(workspace(), {true, ""}, from); }
};

} // namespace

std::unique_ptr<Tool> makePaintTool(ToolContext& context) {
    return std::make_unique<PaintTool>(context);
}

std::unique_ptr<Tool> makeWallCellsTool(ToolContext& context) {
    return std::make_unique<WallCellsTool>(context);
}

} // namespace sightline
