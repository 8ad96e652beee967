#include "surface/surface_builder.hpp"

#include "geometry/number_text.hpp"
#include "surface/adjacency.hpp"
#include "surface/welding.hpp"

#include <set>

namespace sightline {
namespace {

Result<> validate(const Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (!isInRange(mesh.vertices[i])) {
            return failure("vertex " + std::to_string(i + 1) + ", at " + toText(mesh.vertices[i]) + ", is not within " +
                           toText(maxCoordinate) + " of the origin");
        }
    }
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const MeshFace& face = mesh.faces[i];
        if (std::ranges::any_of(face.vertices, [&](std::uint32_t vertex) { return vertex >= mesh.vertices.size(); })) {
            return failure("face " + std::to_string(i + 1) + " uses a vertex that the mesh does not have");
        }
        if (face.region && *face.region >= mesh.regionNames.size()) {
            return failure("face " + std::to_string(i + 1) + " uses a region name that the mesh does not have");
        }
    }
    return {};
}

/// Cuts polygons into the walkable triangles of a mesh, taking each only once.
class FaceCollector {
public:
    FaceCollector(const Mesh& source, double maxSlopeDegrees)
        : standIns_(weldVertices(source.vertices)), leastUpward_(std::cos(maxSlopeDegrees * pi / 180) - 1e-12) {
        for (const Vec3 vertex : source.vertices) {
            mesh_.vertices.add(vertex);
        }
    }

    /// False if the face is walkable but crosses itself.
    bool add(const MeshFace& face, RegionId region) {
        const std::vector<VertexId> ring = anticlockwiseRing(face);
        if (ring.size() < 3 || !isNew(ring)) {
            return true;
        }
        const auto triangles = triangulate(outlineOf(ring));
        if (!triangles) {
            return isSteep(ring);
        }
        for (const CornerTriple& triple : *triangles) {
            const std::array corners{ring[triple[0]], ring[triple[1]], ring[triple[2]]};
            if (!isSteep(corners) && (ring.size() == 3 || isNew(corners))) {
                mesh_.faces.add({.vertices = corners, .neighbours = {}, .region = region});
            }
        }
        return true;
    }

    TriangleMesh take() { return std::move(mesh_); }

private:
    [[nodiscard]] Polygon outlineOf(std::span<const VertexId> ring) const {
        Polygon outline;
        outline.reserve(ring.size());
        for (const VertexId vertex : ring) {
            outline.push_back(mesh_.point(vertex));
        }
        return outline;
    }

    [[nodiscard]] std::vector<VertexId> anticlockwiseRing(const MeshFace& face) const {
        std::vector<VertexId> ring;
        for (const std::uint32_t vertex : face.vertices) {
            if (ring.empty() || ring.back() != standIns_[vertex]) {
                ring.push_back(standIns_[vertex]);
            }
        }
        if (ring.size() > 1 && ring.front() == ring.back()) {
            ring.pop_back();
        }
        if (signedArea(outlineOf(ring)) < 0) {
            // The first corner stays first, so that a bent quad is cut along the diagonal that exporters cut.
            std::reverse(ring.begin() + 1, ring.end());
        }
        return ring;
    }

    [[nodiscard]] bool isSteep(std::span<const VertexId> ring) const {
        const Vec3 first = mesh_.vertices[ring[0]];
        Vec3 normal;
        for (std::size_t i = 2; i < ring.size(); ++i) {
            normal = normal + cross(mesh_.vertices[ring[i - 1]] - first, mesh_.vertices[ring[i]] - first);
        }
        return std::abs(normal.y) < leastUpward_ * length(normal);
    }

    bool isNew(std::span<const VertexId> ring) {
        std::vector<VertexId> key(ring.begin(), ring.end());
        std::ranges::sort(key);
        return taken_.insert(std::move(key)).second;
    }

    std::vector<VertexId> standIns_;
    double leastUpward_;
    std::set<std::vector<VertexId>> taken_;
    TriangleMesh mesh_;
};

Result<TriangleMesh> walkableTriangles(const Mesh& mesh, std::span<const RegionId> regions, double maxSlopeDegrees) {
    FaceCollector collector(mesh, maxSlopeDegrees);
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const MeshFace& face = mesh.faces[i];
        if (!collector.add(face, face.region ? regions[*face.region] : openGround)) {
            return failure("face " + std::to_string(i + 1) + ", at " + toText(mesh.vertices[face.vertices[0]]) +
                           ", crosses itself when seen from above");
        }
    }
    return collector.take();
}

} // namespace

bool isInRange(Vec3 point) {
    return std::abs(point.x) <= maxCoordinate && std::abs(point.y) <= maxCoordinate &&
           std::abs(point.z) <= maxCoordinate;
}

Result<Surface> buildSurface(const Mesh& mesh, std::span<const RegionId> regions, double maxSlopeDegrees) {
    auto triangles = validate(mesh).and_then([&] { return walkableTriangles(mesh, regions, maxSlopeDegrees); });
    if (!triangles) {
        return failure(triangles.error().message);
    }
    if (mesh.faces.empty()) {
        return failure("nothing is walkable: there are no faces");
    }
    if (triangles->faces.size() == 0) {
        return failure("nothing is walkable: every face is empty or steeper than " + toText(maxSlopeDegrees) +
                       " degrees; check which axis is up");
    }
    linkFaces(*triangles);
    if (splitAtTJunctions(*triangles)) {
        linkFaces(*triangles);
    }
    separateFans(*triangles);
    makeDelaunay(*triangles);
    return Surface(std::move(*triangles));
}

} // namespace sightline
