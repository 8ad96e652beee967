#include "render/painters/painters.hpp"

namespace sightline {
namespace {

Colour colourOfEdge(const GraphPicture& picture, const PicturedEdge& edge, EdgeColouring colouring,
                    std::span<const EdgeClass> classes) {
    const double limit = edge.radiusLimit.value_or(infinity);
    if (edge.rate == infinity || (colouring == EdgeColouring::Rate && limit < picture.radius())) {
        return classes.front().colour;
    }
    if (colouring == EdgeColouring::Rate) {
        const auto [least, greatest] = picture.rateRange();
        return rampColour(greatest > least * 1.0001 ? (greatest - edge.rate) / (greatest - least) : 1);
    }
    // A limit is measured only up to the cap.
    if (limit >= picture.radiusCap()) {
        return classes.back().colour;
    }
    return std::prev(std::ranges::upper_bound(classes, limit, {}, &EdgeClass::radius))->colour;
}

/// How many times over the edges of one kind would cover the floor, as lines of one pixel.
double overdraw(const Workspace& workspace, const GraphPicture& picture, bool joinsCorners) {
    double total = 0;
    for (const PicturedEdge& edge : picture.edges()) {
        if (edge.joinsCorners == joinsCorners) {
            total += distance(picture.pointsOf(edge).front(), picture.pointsOf(edge).back());
        }
    }
    return total * workspace.camera().pixelSize() / workspace.world().surface().area();
}

void paintEdges(DrawList& list, const Workspace& workspace, const GraphPicture& picture, EdgeColouring colouring,
                const Palette& palette) {
    // The denser they are, the fainter each is, so that together they never drown the map. Edges along borders are
    // counted apart, since they far outnumber the ones between corners and say less.
    const auto betweenCorners = std::ranges::count(picture.edges(), true, &PicturedEdge::joinsCorners);
    const double cornerOpacity = std::clamp(0.05 / overdraw(workspace, picture, true), 0.02, 0.8);
    const double otherOpacity = std::clamp(0.025 / overdraw(workspace, picture, false), 0.008, 0.6);
    const std::vector<EdgeClass> classes = edgeClassesOf(workspace, palette);
    // The edges give way to the marks of a repair.
    const double prominence = workspace.shownRepair() != nullptr ? 0.3 : 1;
    for (const PicturedEdge& edge : picture.edges()) {
        const bool isUsable = edge.rate < infinity && edge.radiusLimit.value_or(infinity) >= picture.radius();
        const Colour own = colourOfEdge(picture, edge, colouring, classes);
        // An edge that only some agents fit says more than one that all do.
        const bool isTelling =
            colouring == EdgeColouring::WhoFits && own != classes.front().colour && own != classes.back().colour;
        const double emphasis = (isTelling ? 1.5 : 1) * prominence;
        const Colour colour = own.faded(std::min(1.0, emphasis * (edge.joinsCorners ? cornerOpacity : otherOpacity)));
        if (edge.joinsCorners && betweenCorners < 2000) {
            list.line(DrawList::Kind::Outline, picture.pointsOf(edge),
                      {colour, betweenCorners < 200 ? 1.5 : 1, !isUsable});
        } else {
            list.hairline(picture.pointsOf(edge), colour);
        }
    }
}

} // namespace

std::vector<EdgeClass> edgeClassesOf(const Workspace& workspace, const Palette& palette) {
    const MapFile& map = workspace.session().map();
    const auto agents = agentsByRadius(map, workspace.session().debugger().replan()->query.agent);
    std::vector<std::string> names;
    std::ranges::transform(agents, std::back_inserter(names), [](const auto& agent) { return agent.first; });
    std::vector<EdgeClass> classes{{-infinity, palette.unusable.faded(0.7), "unusable"}};
    for (std::size_t count = 1; count <= agents.size(); ++count) {
        const auto& [name, widest] = agents[count - 1];
        if (count < agents.size() && agents[count].second.radius == widest.radius) {
            continue;
        }
        classes.push_back({(widest.radius - map.contents.erodedBy) * (1 - 1e-6),
                           count == agents.size() ? palette.ink : agentColour(palette, map, name),
                           whoPasses(std::span(names).first(count), std::span(names).subspan(count))});
    }
    return classes;
}

bool namesAllNodes(const Workspace& workspace) {
    constexpr std::size_t mostNamed = 24;
    return workspace.picture().nodes().size() <= mostNamed && !workspace.isGridShown() && workspace.isGraphShown() &&
           workspace.layers().nodes;
}

void paintGraph(DrawList& list, const Workspace& workspace, const Palette& palette) {
    if (!workspace.isGraphShown()) {
        return;
    }
    const Layers& layers = workspace.layers();
    const GraphPicture& picture = workspace.picture();
    const double pixels = workspace.nodePixels();
    if (layers.edges) {
        paintEdges(list, workspace, picture, layers.edgeColouring, palette);
    }
    if (pixels <= 1) {
        return;
    }
    for (const PicturedNode& node : picture.nodes()) {
        const Colour colour = node.fits ? palette.ink : palette.unusable;
        if (layers.offsets && node.isCorner() && pixels > 2) {
            Vec3 tip = workspace.drawnPlaceOf(node);
            if (picture.radius() <= 0 && workspace.fanRadius() == 0) {
                // A point agent stands on the corner itself, so the offset is drawn as it would be for a small radius.
                tip = node.origin + atHeight(node.offset * (picture.radiusCap() / 8), 0);
            }
            list.line(DrawList::Kind::Outline, std::array{node.origin, tip}, {colour.faded(0.95), 1.8});
        }
        if (layers.nodes) {
            list.marker(workspace.drawnPlaceOf(node), {colour.faded(node.isCorner() ? 0.9 : 0.55)},
                        node.isCorner() ? pixels : 0.7 * pixels);
        }
    }
}

} // namespace sightline
