#pragma once

#include "bake/bounding_tree.hpp"
#include "bake/facet.hpp"
#include "geometry/surface_point.hpp"

#include <sightline/map.hpp>

#include <memory>
#include <memory_resource>

namespace sightline {

using KindId = Id<struct FloorKindTag>;

/// All that sets a face apart, besides its shape. The border between two kinds is kept when the mesh is simplified.
struct FloorKind {
    std::optional<std::uint32_t> region;
    Footing footing;
};

/// A side of a face, which has the face on its left.
struct DirectedEdge {
    VertexId from;
    VertexId to;

    [[nodiscard]] DirectedEdge reversed() const { return {to, from}; }
    friend auto operator<=>(const DirectedEdge&, const DirectedEdge&) = default;
};

/// The triangles of a surface that is being baked. Faces are joined wherever they share two vertices. A side that has
/// no face beyond it is a rim.
class FloorMesh {
public:
    struct Face {
        /// Anticlockwise.
        std::array<VertexId, 3> vertices;
        KindId kind;

        [[nodiscard]] DirectedEdge side(std::size_t number) const {
            return {vertices[number], vertices[(number + 1) % 3]};
        }
        /// The side that faces one of its vertices.
        [[nodiscard]] DirectedEdge opposite(VertexId vertex) const;
    };

    /// A face, as seen from one of its vertices. It repeats the far side, so that walking round a vertex reads no face.
    struct Corner {
        FaceId face;
        DirectedEdge opposite;
    };

    VertexId addVertex(Vec3 position);
    void moveInPlan(VertexId vertex, Vec2 to) { vertices_[vertex] = atHeight(to, vertices_[vertex].y); }
    FaceId addFace(const Face& face);
    void removeFace(FaceId id);
    /// Puts a new vertex on a rim, this share of the way along it.
    VertexId splitRim(DirectedEdge rim, double share);
    KindId idOf(const FloorKind& kind);

    [[nodiscard]] const IdVector<VertexId, Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const SlotVector<FaceId, Face>& faces() const { return faces_; }
    [[nodiscard]] const FloorKind& kind(KindId id) const { return kinds_[id]; }
    [[nodiscard]] Vec2 point(VertexId vertex) const { return xz(vertices_[vertex]); }
    [[nodiscard]] Triangle3 triangle(const Face& face) const {
        return {vertices_[face.vertices[0]], vertices_[face.vertices[1]], vertices_[face.vertices[2]]};
    }
    [[nodiscard]] std::span<const Corner> cornersAt(VertexId vertex) const { return cornersAt_[vertex]; }
    /// The face on the edge's left, if any.
    [[nodiscard]] FaceId faceAlong(DirectedEdge edge) const;
    [[nodiscard]] bool isRim(DirectedEdge edge) const {
        return faceAlong(edge).valid() && !faceAlong(edge.reversed()).valid();
    }
    [[nodiscard]] std::vector<DirectedEdge> rims(const Workers& workers = {1}) const;
    /// The rim that goes on from this one, round the same gap. Its vertices are not valid if there is none.
    [[nodiscard]] DirectedEdge rimAfter(DirectedEdge rim) const;

    /// Its faces are wound so that they face up.
    [[nodiscard]] Mesh toMesh(std::vector<std::string> regionNames) const;

private:
    IdVector<VertexId, Vec3> vertices_;
    /// A large level has millions of short lists, and freeing them one by one is slow.
    std::unique_ptr<std::pmr::memory_resource> arena_ = std::make_unique<std::pmr::monotonic_buffer_resource>();
    IdVector<VertexId, std::pmr::vector<Corner>> cornersAt_;
    SlotVector<FaceId, Face> faces_;
    IdVector<KindId, FloorKind> kinds_;
    std::map<std::tuple<std::optional<std::uint32_t>, double, double, double>, KindId> kindIds_;
};

/// Its items are the edges' positions in the list.
BoundingTree treeOf(const FloorMesh& mesh, std::span<const DirectedEdge> edges, const Workers& workers);

} // namespace sightline
