#include "render/painters/painters.hpp"
#include "render/typeface.hpp"

namespace sightline {
namespace {

Vec3 pointAtPixel(const Camera& camera, Pixel pixel) {
    // It is near the eye, so that nothing hides a marker there.
    return camera.rayThrough(pixel).at(0.1);
}

/// Along the top, each phrase after its mark.
void paintTally(DrawList& list, const Scene& scene, const RepairTally& tally, double markScale,
                const Palette& palette) {
    const Camera& camera = scene.workspace.camera();
    const auto phrases = tally.phrases();
    double width = 0;
    for (const auto& [ink, words] : phrases) {
        width += Typeface::get().layOut(words).width + (ink ? 1.5 : 0);
    }
    const double height = std::min(camera.size().y / 22, 0.96 * camera.size().x / width);
    Pixel place{(camera.size().x - width * height) / 2, 1.1 * height};
    for (const auto& [ink, words] : phrases) {
        if (ink) {
            list.marker(pointAtPixel(camera, {place.x + 0.4 * height, place.y}), symbolOf(*ink, palette),
                        0.6 * height / markScale);
            place.x += height;
        }
        list.text(pointAtPixel(camera, place), {}, words, height, palette.words(), 0);
        place.x += (Typeface::get().layOut(words).width + 0.5) * height;
    }
}

/// There is no avoiding overlaps here, so only the start's value and one node's are written.
void paintValues(DrawList& list, const Workspace& workspace, double markScale, const Palette& palette) {
    const std::vector<PlaceTag> tags = workspace.session().debugger().snapshot().tagsAt(workspace.shownMoment(noNode));
    for (std::size_t i = 0; i < std::min<std::size_t>(tags.size(), 2); ++i) {
        list.text(workspace.drawnPlaceOf(tags[i].node), Vec2{0, -30} * markScale, tags[i].words, 17 * markScale,
                  palette.ink, 0.5);
    }
}

} // namespace

void paintCaptions(DrawList& list, const Scene& scene, double markScale, const Palette& palette) {
    const Workspace& workspace = scene.workspace;
    const Debugger& debugger = workspace.session().debugger();
    if (namesAllNodes(workspace)) {
        for (const PicturedNode& node : workspace.picture().nodes()) {
            const Vec2 away = node.isCorner() ? normalized(node.offset) : Vec2{0, -1};
            list.text(workspace.drawnPlaceOf(node), away * (19 * markScale), labelOf(debugger.names().nameOf(node.id)),
                      16 * markScale, palette.ink, 0.5);
        }
    } else if (workspace.isSearchShown() && !workspace.hides(Part::Numbers)) {
        paintValues(list, workspace, markScale, palette);
    }
    if (scene.repair) {
        paintTally(list, scene, *scene.repair, markScale, palette);
    }
}

} // namespace sightline
