#include "render/painters/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

void outlineObject(DrawList& list, const Workspace& workspace, const ObjectRef& object, const Pen& pen) {
    std::vector<Vec3> corners = drawnCornersOf(workspace, object);
    if (corners.size() == 2) {
        list.line(Kind::Stroke, arcOf(corners[0], corners[1]), {pen.colour, pen.width + 2});
        return;
    }
    // A new floor is not built until the drag ends, so until then this is all there is to see of it.
    if (object.kind == ObjectKind::Floor && workspace.session().isPreviewing() && corners.size() == 4) {
        list.polygon(Kind::Decal, corners, pen.colour.faded(0.3), Finish::Unlit);
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        list.stroke(corners[i], corners[(i + 1) % corners.size()], pen);
    }
}

void paintHandles(DrawList& list, const Workspace& workspace, const ObjectRef& object, const Palette& palette) {
    const std::vector<Handle> handles = handlesOf(workspace, object);
    for (const Handle& handle : handles) {
        if (handle.kind == Handle::Kind::Turn) {
            list.stroke(lerp(handles[0].position, handles[1].position, 0.5), handle.position, {palette.selection, 1.5});
            list.marker(handle.position, {palette.selection}, 10);
        } else if (handle.kind == Handle::Kind::Move) {
            list.marker(handle.position, {palette.selection, Glyph::Diamond}, 16);
        } else {
            const bool isSide = handle.kind == Handle::Kind::Side;
            list.marker(handle.position, {palette.ink, isSide ? Glyph::Dot : Glyph::Square}, isSide ? 8 : 10);
        }
    }
}

/// The polygon that is being drawn, the ruler, suggested links, and the places of a problem.
void paintAids(DrawList& list, const Focus& focus, const Palette& palette) {
    std::vector<Vec3> sketch = focus.sketch;
    if (focus.nextCorner) {
        sketch.push_back(*focus.nextCorner);
    }
    list.line(Kind::Stroke, sketch, {palette.selection, 2});
    if (sketch.size() > 2) {
        list.stroke(sketch.back(), sketch.front(), {palette.selection, 1.5, true});
    }
    for (const Vec3 corner : sketch) {
        list.marker(corner, {palette.ink, Glyph::Square}, 8);
    }
    if (focus.ruler) {
        list.line(Kind::Stroke, *focus.ruler, {palette.ink, 2});
        list.marker(focus.ruler->front(), {palette.ink}, 7);
        list.marker(focus.ruler->back(), {palette.ink}, 7);
    }
    for (const auto& [from, to] : focus.suggestedLinks) {
        list.line(Kind::Stroke, arcOf(from, to), {palette.selection, 2, true});
        list.marker(from, {palette.selection, Glyph::Dot}, 9);
        list.marker(to, {palette.selection, Glyph::Ring}, 11);
    }
    for (const Vec3& place : focus.marked) {
        list.marker(place, {palette.warning, Glyph::Ring}, &place == focus.marked.data() ? 30 : 11);
    }
}

/// Rings the node, and draws its edges more strongly than the rest.
void highlightNode(DrawList& list, const Workspace& workspace, NodeNumber name, Colour colour) {
    const Debugger& debugger = workspace.session().debugger();
    const NodeId id = debugger.names().idOf(name);
    if (!id.valid()) {
        return;
    }
    const GraphPicture& picture = workspace.picture();
    const PicturedNode* node = picture.findNode(id);
    if (node == nullptr) {
        return;
    }
    for (const PicturedEdge& pictured : picture.edges()) {
        if (pictured.from == id || pictured.to == id) {
            const bool fits = pictured.radiusLimit.value_or(infinity) >= picture.radius() && pictured.rate < infinity;
            list.line(Kind::Outline, picture.pointsOf(pictured), {colour.faded(fits ? 0.55 : 0.3), 1.1, !fits});
        }
    }
    list.marker(workspace.drawnPlaceOf(*node), {colour, Glyph::Ring}, 20);
}

} // namespace

void paintFocus(DrawList& list, const Workspace& workspace, const Focus& focus, const Palette& palette) {
    const Pick& hover = focus.hover;
    if (hover.kind == Pick::Kind::Object && !focus.isSelected(hover.object)) {
        outlineObject(list, workspace, hover.object, {palette.ink, 1.5});
    } else if (hover.kind == Pick::Kind::Node) {
        highlightNode(list, workspace, hover.node, palette.ink);
    } else if (hover.kind == Pick::Kind::Edge) {
        const GraphPicture& picture = workspace.picture();
        if (const auto edge = std::ranges::find(picture.edges(), hover.edge, &PicturedEdge::id);
            edge != picture.edges().end()) {
            list.line(Kind::Stroke, picture.pointsOf(*edge), {palette.ink, 2});
        }
    } else if (hover.kind == Pick::Kind::Walker && hover.walker < workspace.crowd().walkers().size()) {
        if (const std::vector<Vec3> route = workspace.crowd().routeAhead(hover.walker); !route.empty()) {
            list.line(Kind::Stroke, route, {palette.ink, 2});
        }
    }
    highlightNode(list, workspace, focus.selectedNode, palette.selection);
    for (const ObjectRef& object : focus.selection) {
        outlineObject(list, workspace, object, {palette.selection, 2});
    }
    if (const auto& lattice = workspace.session().source()->lattice; lattice && focus.selectedCell) {
        outlineCell(list, *lattice, *focus.selectedCell, {palette.selection, 2.5});
    }
    if (const auto object = focus.onlySelected(); object && focus.hasHandles) {
        paintHandles(list, workspace, *object, palette);
    }
    paintAids(list, focus, palette);
    list.line(Kind::Stroke, focus.previewedRoute, {palette.selection, 3.5});
}

} // namespace sightline
