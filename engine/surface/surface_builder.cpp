#include "surface/surface_builder.hpp"

#include "geometry/number_text.hpp"
#include "geometry/predicates.hpp"
#include "geometry/rough_outlines.hpp"
#include "geometry/tolerances.hpp"
#include "surface/adjacency.hpp"
#include "surface/footing.hpp"
#include "surface/overlaps.hpp"
#include "surface/welding.hpp"

#include <unordered_map>

namespace sightline {
namespace {

std::vector<VertexId> representativesOf(const Mesh& source, const MapContents& settings, Repairs& repairs) {
    if (!source.isWelded) {
        return weldVertices(source.vertices, settings.weldDistance, repairs);
    }
    std::vector<VertexId> themselves;
    themselves.reserve(source.vertices.size());
    for (std::size_t i = 0; i < source.vertices.size(); ++i) {
        themselves.emplace_back(i);
    }
    return themselves;
}

/// Cuts polygons into the walkable triangles of a mesh, taking each only once.
class FaceCollector {
public:
    FaceCollector(const Mesh& source, const MapContents& settings, Repairs& repairs)
        : representatives_(representativesOf(source, settings, repairs)),
          weldDistance_(source.isWelded ? 0 : settings.weldDistance),
          leastUpward_(source.isWelded ? 0 : portable::cos(settings.maxSlope * pi / 180) - slopeSlack),
          repairs_(repairs) {
        for (const Vec3 vertex : source.vertices) {
            mesh_.vertices.add(vertex);
        }
    }

    /// Adds the face's walkable triangles, and notes any repairs. Returns false if it is walkable but crosses itself.
    bool add(const MeshFace& face, RegionId region, bool isPreferred) {
        std::vector<VertexId> ring = weldedRing(face);
        if (ring.size() < 3 || normalOf(ring) == Vec3{}) {
            // The two halves of a bow tie cancel, so it has no normal either. Unlike an empty face, it is an error.
            const bool isBow = ring.size() > 3 && !triangulate(outlineOf(ring), weldDistance_) && !isCollinear(ring);
            note(Repair::EmptyFace, ring);
            return !isBow;
        }
        if (isFoldedByWelding(face, ring)) {
            note(Repair::EmptyFace, ring);
            return true;
        }
        const bool facesDown = normalOf(ring).y < 0;
        if (signedArea(outlineOf(ring)) < 0) {
            // The first corner stays first, so that a bent quad is cut along the diagonal that exporters cut.
            std::reverse(ring.begin() + 1, ring.end());
        }
        if (!isNew(ring, isPreferred)) {
            note(Repair::DoubledFace, ring);
            return true;
        }
        const auto triangles = triangulate(outlineOf(ring), weldDistance_);
        const bool isScenery = isSteep(ring) || (!triangles && isWall(normalOf(ring)));
        if (isScenery || facesDown) {
            note(isScenery ? Repair::SteepFace : Repair::FlippedFace, ring);
        }
        for (const CornerTriple& triple : triangles.value_or(std::vector<CornerTriple>{})) {
            const std::array corners{ring[triple[0]], ring[triple[1]], ring[triple[2]]};
            if (!isSteep(corners) && (ring.size() == 3 || isNew(corners, isPreferred))) {
                mesh_.faces.add({.vertices = corners, .neighbours = {}, .region = region});
            }
        }
        return triangles || isScenery;
    }

    [[nodiscard]] TriangleMesh& mesh() { return mesh_; }

private:
    [[nodiscard]] Polygon outlineOf(std::span<const VertexId> ring) const {
        Polygon outline;
        outline.reserve(ring.size());
        for (const VertexId vertex : ring) {
            outline.push_back(mesh_.point(vertex));
        }
        return outline;
    }

    [[nodiscard]] std::vector<VertexId> weldedRing(const MeshFace& face) const {
        std::vector<VertexId> ring;
        for (const std::uint32_t vertex : face.vertices) {
            if (ring.empty() || ring.back() != representatives_[vertex]) {
                ring.push_back(representatives_[vertex]);
            }
        }
        if (ring.size() > 1 && ring.front() == ring.back()) {
            ring.pop_back();
        }
        return ring;
    }

    /// Whether welding has turned a thin triangle over. If it were kept, it would lie on top of its neighbour.
    [[nodiscard]] bool isFoldedByWelding(const MeshFace& face, std::span<const VertexId> ring) const {
        const auto given = [&](std::size_t corner) { return mesh_.point(VertexId(face.vertices[corner])); };
        return face.vertices.size() == 3 &&
               orientation(given(0), given(1), given(2)) *
                       orientation(mesh_.point(ring[0]), mesh_.point(ring[1]), mesh_.point(ring[2])) <
                   0 &&
               !isSteep(ring);
    }

    [[nodiscard]] Vec3 normalOf(std::span<const VertexId> ring) const {
        const Vec3 first = mesh_.vertices[ring[0]];
        Vec3 normal;
        for (std::size_t i = 2; i < ring.size(); ++i) {
            normal = normal + cross(mesh_.vertices[ring[i - 1]] - first, mesh_.vertices[ring[i]] - first);
        }
        return normal;
    }

    [[nodiscard]] bool isCollinear(std::span<const VertexId> ring) const {
        return std::ranges::all_of(ring, [&](VertexId corner) {
            return normalOf(std::array{ring[0], ring[1], corner}).y == 0;
        });
    }

    [[nodiscard]] bool isSteep(std::span<const VertexId> ring) const {
        const Vec3 normal = normalOf(ring);
        return std::abs(normal.y) < leastUpward_ * length(normal);
    }

    void note(Repair repair, std::span<const VertexId> ring) {
        Vec3 sum;
        for (const VertexId corner : ring) {
            sum = sum + mesh_.vertices[corner];
        }
        repairs_.note(repair, sum * (1 / std::max(1.0, static_cast<double>(ring.size()))));
    }

    /// Whether no face with these corners has been taken yet. A face of a preferred region also counts as new if only a
    /// plain one came before it. cutOverlaps removes the plain one later.
    bool isNew(std::span<const VertexId> ring, bool isPreferred) {
        std::u32string key(ring.size(), 0);
        std::ranges::transform(ring, key.begin(), [](VertexId corner) { return static_cast<char32_t>(corner.index); });
        std::ranges::sort(key);
        const auto [entry, isFirst] = taken_.try_emplace(std::move(key), isPreferred);
        return isFirst || (isPreferred && !std::exchange(entry->second, true));
    }

    std::vector<VertexId> representatives_;
    double weldDistance_;
    /// The cosine of the slope limit: the least that the Y of a walkable face's unit normal may be.
    double leastUpward_;
    Repairs& repairs_;
    /// The faces taken so far, and whether each is of a preferred region. The key is the face's sorted corners. It is a
    /// string because that has a standard hash, and holds three corners without allocating.
    std::unordered_map<std::u32string, bool> taken_;
    TriangleMesh mesh_;
};

/// Those of the mesh's regions that the map defines. Where a patch of one overlaps a plain floor in the same plane, the
/// author means the patch to count, so these are the preferred regions of cutOverlaps.
std::set<RegionId> definedRegions(const Mesh& mesh, std::span<const RegionId> regions, const MapContents& settings) {
    std::set<RegionId> defined;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if (settings.regions.contains(mesh.regionNames[i])) {
            defined.insert(regions[i]);
        }
    }
    return defined;
}

Result<TriangleMesh> walkableTriangles(const Mesh& mesh, std::span<const RegionId> regions,
                                       std::set<RegionId>& preferred, const MapContents& settings, Repairs& repairs,
                                       const RegionChoice& choose) {
    FaceCollector collector(mesh, settings, repairs);
    TriangleMesh& triangles = collector.mesh();
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const MeshFace& face = mesh.faces[i];
        const RegionId region = face.region ? regions[*face.region] : openGround;
        const std::size_t countBefore = triangles.faces.size();
        if (!collector.add(face, region, preferred.contains(region))) {
            return failure("face " + std::to_string(i + 1) + ", at " + toText(mesh.vertices[face.vertices[0]]) +
                           ", crosses itself when seen from above");
        }
        for (std::size_t added = countBefore; choose && added < triangles.faces.size(); ++added) {
            const Footing own{.slope = portable::atan2(length(triangles.gradient(FaceId(added))), 1) * 180 / pi};
            const RegionId chosen = choose(region, face.footing.value_or(own));
            triangles.faces[FaceId(added)].region = chosen;
            if (preferred.contains(region)) {
                preferred.insert(chosen);
            }
        }
    }
    return std::move(triangles);
}

/// The distance from the origin to the farthest vertex.
double extentOf(const TriangleMesh& mesh) {
    double extent = 0;
    for (const Vec3 vertex : mesh.vertices) {
        extent = std::max(extent, length(vertex));
    }
    return extent;
}

/// Cuts away the overlaps of linked faces, and joins them where they meet without sharing vertices.
void mend(TriangleMesh& triangles, const std::set<RegionId>& preferred, double weldDistance, Repairs& repairs,
          const Workers& workers) {
    // Crossings are rounded, so even a mesh that asks for no welding needs a little where it has been cut.
    const double cutWeld = std::max(weldDistance, crossingRounding * extentOf(triangles));
    const bool wasCut = cutOverlaps(triangles, preferred, cutWeld, repairs, workers);
    if (wasCut) {
        weldTriangles(triangles, cutWeld);
        linkFaces(triangles);
    }
    joinAtTJunctions(triangles, wasCut ? cutWeld : weldDistance, repairs, workers);
}

} // namespace

bool isInRange(Vec3 point) {
    return std::abs(point.x) <= maxCoordinate && std::abs(point.y) <= maxCoordinate &&
           std::abs(point.z) <= maxCoordinate;
}

Result<> validate(const Mesh& mesh) {
    if (std::max(mesh.vertices.size(), mesh.faces.size()) > maxMeshItems) {
        return failure(tooManyMeshItems());
    }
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
        if (face.vertices.size() > maxFaceCorners) {
            return failure("face " + std::to_string(i + 1) + " has more than " + std::to_string(maxFaceCorners) +
                           " corners");
        }
        if (face.region && *face.region >= mesh.regionNames.size()) {
            return failure("face " + std::to_string(i + 1) + " uses a region name that the mesh does not have");
        }
    }
    return {};
}

Result<DetailMesh> buildDetailMesh(const Mesh& mesh, std::span<const RegionId> regions, const MapContents& settings,
                                   Repairs& repairs, const Workers& workers, const RegionChoice& choose) {
    workers.beginStage("Welding the mesh");
    std::set<RegionId> preferred = definedRegions(mesh, regions, settings);
    auto triangles =
        validate(mesh).and_then([&] { return walkableTriangles(mesh, regions, preferred, settings, repairs, choose); });
    if (!triangles) {
        return failure(triangles.error().message);
    }
    if (mesh.faces.empty()) {
        return failure("nothing is walkable: there are no faces");
    }
    if (triangles->faces.size() == 0) {
        return failure("nothing is walkable: every face is empty or steeper than " + toText(settings.maxSlope) +
                       " degrees; check which axis is up");
    }
    workers.beginStage("Joining the faces");
    linkFaces(*triangles);
    if (!mesh.isWelded) {
        mend(*triangles, preferred, settings.weldDistance, repairs, workers);
    }
    if (triangles->faces.size() == 0) {
        return failure("nothing is walkable: every face is thinner than the weld distance");
    }
    workers.beginStage("Tidying the surface");
    makeDelaunay(*triangles);
    sortByMortonCode(*triangles);
    separateFans(*triangles);
    return DetailMesh(std::move(*triangles));
}

} // namespace sightline
