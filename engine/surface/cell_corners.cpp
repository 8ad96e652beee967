// A constrained Delaunay triangulation, built by inserting points (Lawson, 1977) and then flipping away the sides that
// cross each constraint (Sloan, 1993, "A Fast Algorithm for Generating Constrained Delaunay Triangulations"). No point
// is ever rounded, so a constraint that would need a new crossing is left out.
#include "geometry/predicates.hpp"
#include "geometry/tolerances.hpp"
#include "surface/cell_mesh.hpp"

namespace sightline {

VertexId CellMesh::insertCorner(const SurfacePoint& onDetail) {
    for (const VertexId vertex : detail_->face(onDetail.face).vertices) {
        if (mesh_.point(vertex) == onDetail.point) {
            vertexStates_[vertex].stays = true;
            return vertex;
        }
    }
    if (faceStates_[onDetail.face] == FaceState::Kept) {
        return {};
    }
    // The walk stays within one face of the detail mesh, so no wall is in its way.
    VertexId& last = lastInserted_[onDetail.face];
    const FaceId face = walk(last.valid() ? last : detail_->face(onDetail.face).vertices[0], onDetail.point);
    if (!face.valid()) {
        return {};
    }
    const VertexId vertex = splitAt(face, onDetail);
    if (vertex.valid()) {
        last = vertex;
        vertexStates_[vertex].stays = true;
        restoreDelaunay();
    }
    return vertex;
}

/// The face that holds a point. None if the line to it from the vertex touches a wall.
FaceId CellMesh::walk(VertexId from, Vec2 to) const {
    const Vec2 origin = mesh_.point(from);
    std::vector<SideOfFace> fan;
    listFan(from, fan);
    const auto first = std::ranges::find_if(fan, [&](const SideOfFace& spoke) {
        return coneContains(origin, {mesh_.point(endOf(spoke)), mesh_.point(apexOf(spoke))}, to);
    });
    FaceId face = first != fan.end() ? first->face : FaceId{};
    while (face.valid() && !triangleContains(mesh_.triangle(face), to)) {
        const Triangle corners = mesh_.triangle(face);
        FaceId next;
        for (std::size_t side = 0; side < 3 && !next.valid(); ++side) {
            const Vec2 right = corners[side];
            const Vec2 left = corners[nextCorner(side)];
            if (orientation(right, left, to) < 0 && orientation(origin, to, right) <= 0 &&
                orientation(origin, to, left) >= 0) {
                next = mesh_.faces[face].neighbours[side];
            }
        }
        face = next;
    }
    return face;
}

FaceId CellMesh::addFace(const std::array<VertexId, 3>& corners, RegionId region) {
    faceStates_.add(FaceState::Free);
    const FaceId face = mesh_.faces.add({.vertices = corners, .neighbours = {}, .region = region});
    noteCorners(face);
    unchecked_.push_back(face);
    return face;
}

/// Cuts one face from the vertex to the opposite corner. Returns the two halves of the side, which are yet to be joined
/// to what lies beyond.
std::array<SideOfFace, 2> CellMesh::splitSide(SideOfFace here, VertexId vertex) {
    if (!here.face.valid()) {
        return {};
    }
    const SideOfFace after{here.face, nextCorner(here.side)};
    const FaceId half = addFace({vertex, endOf(here), apexOf(here)}, mesh_.faces[here.face].region);
    mesh_.join({half, 1}, mesh_.beyond(after));
    mesh_.join({half, 2}, after);
    mesh_.faces[here.face].vertices[after.side] = vertex;
    noteCorners(here.face);
    unchecked_.push_back(here.face);
    return {here, {half, 0}};
}

VertexId CellMesh::splitAt(FaceId face, const SurfacePoint& onDetail) {
    const Vec2 point = onDetail.point;
    const double least = shortestSideEpsilons * detail_->epsilon();
    const Triangle corners = mesh_.triangle(face);
    if (const auto same = std::ranges::find(corners, point); same != corners.end()) {
        return mesh_.faces[face].vertices[static_cast<std::size_t>(same - corners.begin())];
    }
    std::optional<SideOfFace> holding;
    for (std::size_t side = 0; side < 3; ++side) {
        const Segment line{corners[side], corners[nextCorner(side)]};
        const FaceId beside = mesh_.faces[face].neighbours[side];
        const bool isOnIt = orientation(line.from, line.to, point) == 0;
        const bool makesSliver = !isOnIt && isFixed({face, side}) && squaredDistance(line, point) < least * least;
        const bool altersKept = faceStates_[face] == FaceState::Kept ||
                                (isOnIt && beside.valid() && faceStates_[beside] == FaceState::Kept);
        if (makesSliver || altersKept || distance(line.from, point) < least) {
            return {};
        }
        if (isOnIt) {
            holding = {face, side};
        }
    }

    vertexStates_.add({face, onDetail.face});
    const VertexId vertex = mesh_.vertices.add(detail_->position(onDetail));
    // A point inside the face is added as if it lay on side 0, and a third face then fills the gap.
    const SideOfFace here = holding.value_or(SideOfFace{face, 0});
    const SideOfFace there = mesh_.beyond(here);
    const std::array<VertexId, 3> third{startOf(here), endOf(here), vertex};
    const std::array<SideOfFace, 2> near = splitSide(here, vertex);
    std::array<SideOfFace, 2> far;
    if (holding) {
        far = splitSide(there, vertex);
    } else {
        const FaceId filler = addFace(third, mesh_.faces[face].region);
        mesh_.join({filler, 0}, there);
        far = {SideOfFace{filler, 1}, SideOfFace{filler, 2}};
    }
    mesh_.join(near[0], far[1]);
    mesh_.join(near[1], far[0]);
    return vertex;
}

void CellMesh::insertSide(VertexId from, Vec2 to) {
    while (mesh_.point(from) != to) {
        std::vector<std::array<VertexId, 2>> crossed;
        const VertexId next = listCrossings(from, to, crossed);
        if (!next.valid()) {
            return;
        }
        flipAway({mesh_.point(from), mesh_.point(next)}, std::move(crossed));
        insertedSides_.insert(keyOf(from, next));
        from = next;
    }
}

/// Lists the sides that the line crosses before it next meets a vertex, and returns that vertex. It returns none if a
/// fixed side is in the way, or the line ends first.
VertexId CellMesh::listCrossings(VertexId from, Vec2 to, std::vector<std::array<VertexId, 2>>& crossed) {
    const Vec2 origin = mesh_.point(from);
    SideOfFace ahead;
    listFan(from, fan_);
    for (const SideOfFace& spoke : fan_) {
        for (const VertexId neighbour : {endOf(spoke), apexOf(spoke)}) {
            if (liesOnSegment(origin, to, mesh_.point(neighbour))) {
                return neighbour;
            }
        }
        if (coneContains(origin, {mesh_.point(endOf(spoke)), mesh_.point(apexOf(spoke))}, to)) {
            ahead = {spoke.face, nextCorner(spoke.side)};
        }
    }
    while (ahead.face.valid() && !isFixed(ahead) &&
           orientation(mesh_.point(startOf(ahead)), mesh_.point(endOf(ahead)), to) < 0) {
        crossed.push_back({startOf(ahead), endOf(ahead)});
        const SideOfFace entry = mesh_.beyond(ahead);
        const int side = orientation(origin, to, mesh_.point(apexOf(entry)));
        if (side == 0) {
            return liesOnSegment(origin, to, mesh_.point(apexOf(entry))) ? apexOf(entry) : VertexId{};
        }
        ahead = {entry.face, side > 0 ? nextCorner(entry.side) : previousCorner(entry.side)};
    }
    return {};
}

void CellMesh::flipAway(const Segment& line, std::vector<std::array<VertexId, 2>> crossed) {
    // The list is a queue. A side that cannot be flipped yet, or whose flip still crosses the line, goes to its back.
    for (std::size_t next = 0; next != crossed.size(); ++next) {
        const std::array<VertexId, 2> ends = crossed[next];
        listFan(ends[0], fan_);
        const SideOfFace here =
            *std::ranges::find(fan_, ends[1], [&](const SideOfFace& spoke) { return endOf(spoke); });
        if (!mesh_.canFlip(here)) {
            crossed.push_back(ends);
            continue;
        }
        const std::array diagonal{apexOf(here), apexOf(mesh_.beyond(here))};
        flip(here);
        const auto sideOfLine = [&](VertexId vertex) { return orientation(line.from, line.to, mesh_.point(vertex)); };
        if (sideOfLine(diagonal[0]) * sideOfLine(diagonal[1]) < 0) {
            crossed.push_back(diagonal);
        }
    }
}

} // namespace sightline
