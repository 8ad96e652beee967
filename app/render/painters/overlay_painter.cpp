#include "render/painters/painters.hpp"

namespace sightline {

void paintOverlay(DrawList& list, const Scene& scene, const Focus& focus, const RenderSettings& settings) {
    const Workspace& workspace = scene.workspace;
    const Palette& palette = settings.palette;
    // Cells cover the ground, so they go under the route. The marks of a search on the graph go over it.
    if (workspace.layers().search && workspace.isGridShown()) {
        paintSearch(list, workspace, focus, palette);
    }
    if (workspace.layers().trip) {
        paintTrip(list, scene, palette);
    }
    if (workspace.layers().search && !workspace.isGridShown()) {
        paintSearch(list, workspace, focus, palette);
    }
    paintHighlights(list, workspace, palette);
    paintFindings(list, scene, focus, palette);
    paintPendingCells(list, workspace, palette);
    paintFocus(list, workspace, focus, palette);
    if (settings.hasCaptions) {
        paintCaptions(list, scene, settings.markScale, palette);
    }
}

} // namespace sightline
