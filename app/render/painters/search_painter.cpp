#include "render/painters/painters.hpp"

namespace sightline {
namespace {

/// Gives an algorithm's marks their colours, shapes and sizes.
class ListCanvas final : public Canvas {
public:
    ListCanvas(DrawList& list, const Workspace& workspace, const Palette& palette)
        : list_(list), workspace_(workspace), palette_(palette), view_(workspace.camera().visibleBox().grown(1)) {
        const Debugger& debugger = workspace.session().debugger();
        // While the search is being stepped its nodes are what matters. At its result, the route is.
        const bool isStepping = !debugger.isAtResult() || debugger.replan()->status == Status::Pending;
        nodePixels_ = isStepping || workspace.shownRepair() != nullptr ? 3 + 1.5 * workspace.nodePixels()
                                                                       : 2 + 0.8 * workspace.nodePixels();
    }

    void leg(Vec3 from, Vec3 to, const LineStyle& style) override {
        list_.line(DrawList::Kind::Stroke, workspace_.world().drape(from, to), penFor(style));
    }

    void thinLeg(Vec3 from, Vec3 to, Ink ink, double opacity) override {
        list_.hairline(workspace_.world().drape(from, to), symbolOf(ink, palette_).colour.faded(opacity));
    }

    void line(Vec3 from, Vec3 to, const LineStyle& style) override { list_.stroke(from, to, penFor(style)); }
    void node(const NodeSpot& node, Ink ink, double scale) override {
        list_.marker(workspace_.drawnPlaceOf(node), symbolOf(ink, palette_), scale * nodePixels_);
    }
    void ring(const NodeSpot& node, double scale) override {
        list_.marker(workspace_.drawnPlaceOf(node), {palette_.selection, Glyph::Ring}, 28 * scale);
    }

    void cell(const CellPicture& picture) override {
        const Lattice& lattice = workspace_.session().source()->lattice.value();
        if (view_.contains(lattice.middleOf(picture.cell))) {
            CellPicture shown = picture;
            if (hidesNumbers_ && (picture.ink == Ink::Open || picture.ink == Ink::Stale)) {
                shown.score.reset();
                shown.parts.reset();
            }
            paintSearchedCell(list_, lattice, shown, 1 / workspace_.camera().pixelSize(), palette_);
        }
    }

private:
    [[nodiscard]] Pen penFor(const LineStyle& style) const {
        return {symbolOf(style.ink, palette_).colour.faded(style.opacity), style.width, style.isDashed};
    }

    DrawList& list_;
    const Workspace& workspace_;
    const Palette& palette_;
    Box view_;
    double nodePixels_ = 0;
    bool hidesNumbers_ = workspace_.hides(Part::Numbers);
};

} // namespace

void paintSearch(DrawList& list, const Workspace& workspace, const Focus& focus, const Palette& palette) {
    const Session& session = workspace.session();
    const Debugger& debugger = session.debugger();
    const std::optional<Lattice>& lattice = session.source()->lattice;
    if (lattice && workspace.isGridShown()) {
        paintRuling(list, workspace.camera(), *lattice, palette);
    }
    ListCanvas canvas(list, workspace, palette);
    if (workspace.hides(Part::Search)) {
        return;
    }
    debugger.snapshot().paint(canvas, workspace.shownMoment(focus.selectedNode));

    const auto outline = [&](NodeNumber name, const Pen& pen) {
        if (const auto cell = cellNamed(name); cell && lattice && workspace.isGridShown()) {
            // It goes round the cell's own frame, whose colour must stay in sight.
            outlineCell(list, *lattice, *cell, pen, 1.03);
        }
    };
    outline(debugger.shownSubject(), {palette.ink, 2.2});
    if (focus.hover.kind == Pick::Kind::Node) {
        outline(focus.hover.node, {palette.ink, 1.5});
    }
    outline(focus.selectedNode, {palette.route, 2.5});
}

void paintHighlights(DrawList& list, const Workspace& workspace, const Palette& palette) {
    const Colour colour = symbolOf(Ink::Changed, palette).colour;
    const std::optional<Lattice>& lattice = workspace.session().source()->lattice;
    const Replan& replan = *workspace.session().debugger().replan();
    for (const NodeNumber name : workspace.shownHighlights()) {
        const PicturedNode* node = workspace.picture().findNode(workspace.session().debugger().names().idOf(name));
        if (const auto cell = cellNamed(name); cell && lattice) {
            outlineCell(list, *lattice, *cell, {colour, 3}, 1.12);
        } else if (node != nullptr || name == goalNumber || name == startNumber) {
            const Vec3 end = name == goalNumber ? replan.goal : replan.start;
            for (const double pixels : {31.0, 34.0}) {
                list.marker(node != nullptr ? workspace.drawnPlaceOf(*node) : end, {colour, Glyph::Ring}, pixels);
            }
        }
    }
}

} // namespace sightline
