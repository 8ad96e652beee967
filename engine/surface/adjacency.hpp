// makeDelaunay is Lawson's edge-flipping algorithm (Lawson, 1977), with walls, creases and borders as constraints.

#pragma once

#include "platform/parallel.hpp"
#include "surface/triangle_mesh.hpp"

namespace sightline {

/// Joins the faces that lie on either side of a shared side. Where several lie on one side, as when a ramp rises
/// from a floor that goes on beneath it, the uppermost is joined and the others end in a wall.
void linkFaces(TriangleMesh& mesh, const Workers& workers = {1});

/// Flips the sides between level faces of one region until the triangulation is Delaunay. The surface keeps its shape,
/// but has fewer thin triangles, so raycasts and triangular expansions cross fewer faces.
void makeDelaunay(TriangleMesh& mesh);

/// Where the mesh touches itself at a vertex, gives each fan of joined faces there its own copy of the vertex, so that
/// no route passes from one fan to another. It also drops the vertices that no face uses.
void separateFans(TriangleMesh& mesh);

/// Renumbers the faces so that neighbours lie close in memory.
void sortByMortonCode(TriangleMesh& mesh);

} // namespace sightline
