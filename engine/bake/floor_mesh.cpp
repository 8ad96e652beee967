#include "bake/floor_mesh.hpp"

namespace sightline {

DirectedEdge FloorMesh::Face::opposite(VertexId vertex) const {
    if (vertex == vertices[0]) {
        return side(1);
    }
    return vertex == vertices[1] ? side(2) : side(0);
}

VertexId FloorMesh::addVertex(Vec3 position) {
    constexpr std::size_t usualMostCorners = 8;
    cornersAt_[cornersAt_.add(std::pmr::vector<Corner>(arena_.get()))].reserve(usualMostCorners);
    return vertices_.add(position);
}

FaceId FloorMesh::addFace(const Face& face) {
    const FaceId id = faces_.add(face);
    for (const VertexId vertex : face.vertices) {
        cornersAt_[vertex].push_back({id, face.opposite(vertex)});
    }
    return id;
}

void FloorMesh::removeFace(FaceId id) {
    for (const VertexId vertex : faces_[id].vertices) {
        std::erase_if(cornersAt_[vertex], [&](const Corner& corner) { return corner.face == id; });
    }
    faces_.remove(id);
}

VertexId FloorMesh::splitRim(DirectedEdge rim, double share) {
    const FaceId id = faceAlong(rim);
    const Face face = faces_[id];
    const VertexId apex = face.opposite(rim.from).to;
    const VertexId middle = addVertex(lerp(vertices_[rim.from], vertices_[rim.to], share));
    removeFace(id);
    addFace({{rim.from, middle, apex}, face.kind});
    addFace({{middle, rim.to, apex}, face.kind});
    return middle;
}

KindId FloorMesh::idOf(const FloorKind& kind) {
    KindId& id = kindIds_[{kind.region, kind.footing.headroom, kind.footing.slope, kind.footing.step}];
    if (!id.valid()) {
        id = kinds_.add(kind);
    }
    return id;
}

FaceId FloorMesh::faceAlong(DirectedEdge edge) const {
    // A corner of a large floor can have thousands of faces, so the shorter list is searched.
    const bool isFromShorter = cornersAt_[edge.from].size() <= cornersAt_[edge.to].size();
    for (const auto& [face, opposite] : cornersAt_[isFromShorter ? edge.from : edge.to]) {
        if (isFromShorter ? opposite.from == edge.to : opposite.to == edge.from) {
            return face;
        }
    }
    return {};
}

std::vector<DirectedEdge> FloorMesh::rims(const Workers& workers) const {
    std::vector<std::array<bool, 3>> isOnRim(faces_.slotCount());
    inParallel(isOnRim.size(), 4096, workers, [&](std::size_t slot) {
        const FaceId id(slot);
        for (std::size_t side = 0; side < 3 && faces_.contains(id); ++side) {
            const DirectedEdge edge = faces_[id].side(side);
            isOnRim[slot][side] = !faceAlong(edge.reversed()).valid() && faceAlong(edge) == id;
        }
    });
    std::vector<DirectedEdge> found;
    faces_.forEach([&](FaceId id, const Face& face) {
        for (std::size_t side = 0; side < 3; ++side) {
            if (isOnRim[id.index][side]) {
                found.push_back(face.side(side));
            }
        }
    });
    return found;
}

DirectedEdge FloorMesh::rimAfter(DirectedEdge rim) const {
    // Where floors touch at a vertex, several rims begin there. The gap lies anticlockwise from the way back.
    const Vec2 back = point(rim.from) - point(rim.to);
    DirectedEdge next;
    double leastTurn = infinity;
    for (const Corner& corner : cornersAt_[rim.to]) {
        const DirectedEdge onward{rim.to, corner.opposite.from};
        if (faceAlong(onward.reversed()).valid()) {
            continue;
        }
        const double angle = angleBetween(back, point(onward.to) - point(rim.to));
        if (const double turn = angle < 0 ? angle + 2 * pi : angle; turn < leastTurn) {
            leastTurn = turn;
            next = onward;
        }
    }
    return next;
}

Mesh FloorMesh::toMesh(std::vector<std::string> regionNames) const {
    Mesh mesh{.regionNames = std::move(regionNames), .isWelded = true};
    IdVector<VertexId, VertexId> newIds(vertices_.size());
    const auto numberOf = [&](VertexId vertex) {
        if (!newIds[vertex].valid()) {
            newIds[vertex] = VertexId(mesh.vertices.size());
            mesh.vertices.push_back(vertices_[vertex]);
        }
        return newIds[vertex].index;
    };
    faces_.forEach([&](FaceId, const Face& face) {
        const auto [a, b, c] = face.vertices;
        mesh.faces.push_back(
            {{numberOf(a), numberOf(c), numberOf(b)}, kinds_[face.kind].region, kinds_[face.kind].footing});
    });
    return mesh;
}

BoundingTree treeOf(const FloorMesh& mesh, std::span<const DirectedEdge> edges, const Workers& workers) {
    std::vector<Bounds> bounds;
    bounds.reserve(edges.size());
    for (const DirectedEdge edge : edges) {
        bounds.push_back(Bounds::around(std::array{mesh.vertices()[edge.from], mesh.vertices()[edge.to]}));
    }
    return BoundingTree(bounds, workers);
}

} // namespace sightline
