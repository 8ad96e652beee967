#pragma once

#include "render/draw_list.hpp"
#include "render/render_settings.hpp"
#include "render/tile_atlas.hpp"
#include "tools/focus.hpp"
#include "tools/scene.hpp"

// Each turns one aspect of a workspace into a draw list. None of them changes anything, searches, or touches OpenGL.

namespace sightline {

/// The floors, their walls, and the faces that are too steep to walk on.
void paintSurface(DrawList& list, const Workspace& workspace, const Palette& palette);
/// A tile map's tiles, or a grid's walls.
void paintCells(DrawList& list, const Workspace& workspace, const TileAtlas& atlas, const Palette& palette);
/// The cells that a stroke has changed, until it ends and the world is rebuilt.
void paintPendingCells(DrawList& list, const Workspace& workspace, const Palette& palette);
/// Zones, obstacles, links and sub-graphs.
void paintObjects(DrawList& list, const Workspace& workspace, const Palette& palette);
/// The answers that cover the ground: heat, reach and traffic.
void paintAnswers(DrawList& list, const Workspace& workspace, const Palette& palette);
/// Those that mark places: gaps, choke points, the causes of a detour, and broken queries.
void paintFindings(DrawList& list, const Scene& scene, const Focus& focus, const Palette& palette);
/// Decals a little above the route and the selection. They are not shown, but what would hide them is made clear.
void paintClearings(DrawList& list, const Scene& scene, const Focus& focus);
/// Edges, offsets and nodes.
void paintGraph(DrawList& list, const Workspace& workspace, const Palette& palette);
/// All that can change from one frame to the next, by the painters below and some of those above.
void paintOverlay(DrawList& list, const Scene& scene, const Focus& focus, const RenderSettings& settings);
/// The nodes and cells that a lesson points at.
void paintHighlights(DrawList& list, const Workspace& workspace, const Palette& palette);
/// The shown moment of the search, as its algorithm paints it.
void paintSearch(DrawList& list, const Workspace& workspace, const Focus& focus, const Palette& palette);
/// For an export, the words that the editor shows over the map.
void paintCaptions(DrawList& list, const Scene& scene, double markScale, const Palette& palette);
/// Agents, the goal, routes, and why there is none.
void paintTrip(DrawList& list, const Scene& scene, const Palette& palette);
/// The agents of the crowd, and their trails.
void paintCrowd(DrawList& list, const Workspace& workspace, const Palette& palette);
/// What is selected, pointed at or half made.
void paintFocus(DrawList& list, const Workspace& workspace, const Focus& focus, const Palette& palette);

/// A route as wide as its agent, with an arc for each link. `points` are the last of the route's, or all of them.
void paintRoute(DrawList& list, const Route& route, std::span<const Vec3> points, double radius, const Pen& pen);
/// The points, on a face's plane.
std::vector<Vec3> lifted(SurfaceView surface, FaceId face, std::span<const Vec2> points);

Colour colourOf(const WalkerIdentity& who, const MapFile& map, const Palette& palette);

/// The edges that the same agents fit through.
struct EdgeClass {
    /// The least radius limit that it takes.
    double radius = 0;
    Colour colour;
    /// Such as "not tank".
    std::string words;
};
/// From those that nobody fits to those that all do.
std::vector<EdgeClass> edgeClassesOf(const Workspace& workspace, const Palette& palette);

// The parts of a search that goes cell by cell.
/// Lines between the cells that are in view and, on squares, the numbers of the columns and rows.
void paintRuling(DrawList& list, const Camera& camera, const Lattice& lattice, const Palette& palette);
/// `pixels` is the width of a cell on the screen. The larger it is, the more is written in the cell.
void paintSearchedCell(DrawList& list, const Lattice& lattice, const CellPicture& cell, double pixels,
                       const Palette& palette);
/// `share` scales the outline about the cell's middle.
void outlineCell(DrawList& list, const Lattice& lattice, Cell cell, const Pen& pen, double share = 0.96);

/// Whether every node has its name beside it. With more than a few, the names would hide the map.
bool namesAllNodes(const Workspace& workspace);
Colour colourOfRegion(const Workspace& workspace, const Palette& palette, RegionId region);

} // namespace sightline
