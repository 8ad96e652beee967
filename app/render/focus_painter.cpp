#include "document/world_edits.hpp"
#include "render/painters.hpp"

namespace sightline {
namespace {

using Kind = DrawList::Kind;

void outlineObject(DrawList& list, Workspace& workspace, const ObjectRef& object, const Pen& pen) {
    const MapFile& map = workspace.session().map();
    if (const Area* area = areaOf(map.contents, object)) {
        const Prism prism = prismOf(workspace.world(), map, object.kind, object.id, *area);
        for (std::size_t i = 0; i < prism.outline.size(); ++i) {
            const auto [from, to] = sideOf(prism.outline, i);
            list.line(Kind::Stroke,
                      std::array{atHeight(from, prism.bottom), atHeight(from, prism.top), atHeight(to, prism.top)},
                      pen);
        }
    } else if (const Link* link = object.kind == ObjectKind::Link ? findById(map.contents.links, object.id) : nullptr) {
        list.line(Kind::Stroke, arcOf(link->from, link->to), {pen.colour, pen.width + 2});
    }
}

void paintHandles(DrawList& list, Workspace& workspace, const ObjectRef& object, const Palette& palette) {
    const std::vector<Handle> handles =
        handlesOf(workspace.world(), workspace.session().map(), object, workspace.camera().pixelSize());
    for (const Handle& handle : handles) {
        const bool turns = handle.kind == Handle::Kind::Turn;
        if (turns) {
            list.stroke(lerp(handles[0].position, handles[1].position, 0.5), handle.position, {palette.selection, 1.5});
        }
        list.marker(handle.position, turns ? Symbol{palette.selection} : Symbol{palette.ink, Glyph::Square}, 10);
    }
}

/// Rings the node, and brings its edges out of the haze.
void highlightNode(DrawList& list, Workspace& workspace, NodeNumber name, Colour colour) {
    const Debugger& debugger = workspace.session().debugger();
    const NodeId id = debugger.names().idOf(name);
    if (!id.valid() || id == goalNode) {
        return;
    }
    const GraphPicture& picture = workspace.picture();
    for (const PicturedEdge& pictured : picture.edges()) {
        const Edge& edge = workspace.world().graph().edge(pictured.id);
        if (edge.from == id || edge.to == id) {
            const bool fits = pictured.radiusLimit.value_or(infinity) >= picture.radius() && pictured.rate < infinity;
            list.line(Kind::Outline, picture.pointsOf(pictured), {colour.faded(fits ? 0.55 : 0.3), 1.1, !fits});
        }
    }
    list.marker(std::ranges::find(picture.nodes(), id, &PicturedNode::id)->position, {colour, Glyph::Ring}, 20);
}

} // namespace

void paintFocus(DrawList& list, Workspace& workspace, const Focus& focus, const Palette& palette) {
    const Pick& hover = focus.hover;
    if (hover.kind == Pick::Kind::Object && hover.object != focus.selectedObject) {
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
        const Walker& walker = workspace.crowd().walkers()[hover.walker];
        std::vector<Vec3> way{walker.position()};
        way.insert(way.end(), walker.ahead().begin(), walker.ahead().end());
        list.line(Kind::Stroke, way, {palette.ink, 2});
    }
    highlightNode(list, workspace, focus.selectedNode, palette.selection);
    if (focus.selectedObject) {
        outlineObject(list, workspace, *focus.selectedObject, {palette.selection, 2});
        paintHandles(list, workspace, *focus.selectedObject, palette);
    }
    list.line(Kind::Stroke, focus.previewedRoute, {palette.selection, 3.5});
}

} // namespace sightline
