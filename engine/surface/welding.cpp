#include "surface/welding.hpp"

#include "geometry/box_index.hpp"
#include "geometry/predicates.hpp"
#include "platform/parallel.hpp"
#include "surface/adjacency.hpp"

namespace sightline {
namespace {

/// Finds the vertices that lie along a side, among those that end some open side.
class JunctionFinder {
public:
    JunctionFinder(const TriangleMesh& mesh, double weldDistance) : mesh_(mesh), weldDistance_(weldDistance) {}

    /// Looks again at which vertices are open. The index is built again only if one is open for the first time.
    void update() {
        isOpen_.assign(mesh_.vertices.size(), false);
        for (const Face& face : mesh_.faces) {
            for (std::size_t side = 0; side < 3; ++side) {
                if (!face.neighbours[side].valid()) {
                    isOpen_[face.vertices[side].index] = true;
                }
            }
        }
        std::vector<VertexId> open;
        for (const VertexId vertex : mesh_.vertices.ids()) {
            if (isOpen_[vertex.index]) {
                open.push_back(vertex);
            }
        }
        if (std::ranges::includes(openVertices_, open)) {
            return;
        }
        isSettled_.assign(isOpen_.size(), false);
        openVertices_ = std::move(open);
        std::vector<Box> boxes;
        boxes.reserve(openVertices_.size());
        for (const VertexId vertex : openVertices_) {
            boxes.push_back({mesh_.point(vertex), mesh_.point(vertex)});
        }
        index_ = BoxIndex(boxes);
    }

    /// Notes that only these faces can change before the next update, so sides that are far from them stay as they are.
    void settleAllBut(std::span<const std::vector<FaceId>> lists) {
        isSettled_.assign(isSettled_.size(), true);
        for (const std::vector<FaceId>& faces : lists) {
            for (const FaceId face : faces) {
                std::ranges::for_each(mesh_.faces[face].vertices, [&](VertexId vertex) { unsettle(vertex); });
            }
        }
    }
    void unsettle(VertexId vertex) { isSettled_[vertex.index] = false; }

    struct Junctions {
        /// The junction nearest the middle of the side. Splitting there first divides the others evenly between the
        /// halves.
        std::optional<VertexId> best;
        /// Whether the face is too thin to be split at some of them.
        bool isAnyRefused = false;
    };

    [[nodiscard]] Junctions junctionsOn(const Face& face, std::size_t side) const {
        Junctions found;
        if (face.neighbours[side].valid() || isSettled_[face.vertices[side].index]) {
            return found;
        }
        const Vec3 from = mesh_.vertices[face.vertices[side]];
        const Vec3 to = mesh_.vertices[face.vertices[nextCorner(side)]];
        const Vec2 apex = mesh_.point(face.vertices[previousCorner(side)]);
        double bestOffCentre = 0.5;
        index_.forEachOverlapping(Box::around(xz(from), xz(to)).grown(weldDistance_), [&](std::uint32_t position) {
            const Vec3 vertex = mesh_.vertices[openVertices_[position]];
            const double t = dot(vertex - from, to - from) / dot(to - from, to - from);
            if (t <= 0 || t >= 1 || !isOpen_[openVertices_[position].index] ||
                distance(lerp(from, to, t), vertex) > weldDistance_) {
                return;
            }
            if (orientation(apex, xz(from), xz(vertex)) <= 0 || orientation(apex, xz(vertex), xz(to)) <= 0) {
                found.isAnyRefused = true;
            } else if (std::abs(t - 0.5) < bestOffCentre) {
                found.best = openVertices_[position];
                bestOffCentre = std::abs(t - 0.5);
            }
        });
        return found;
    }

private:
    const TriangleMesh& mesh_;
    double weldDistance_;
    std::vector<bool> isOpen_;
    /// No side that begins at such a vertex has a junction.
    std::vector<bool> isSettled_;
    /// Those in the index, in order. Some have been closed since.
    std::vector<VertexId> openVertices_;
    BoxIndex index_;
};

/// Splits the face at one junction, if it has any, and adds the other half to the mesh.
bool splitOnce(TriangleMesh& mesh, FaceId id, JunctionFinder& finder, Repairs& repairs) {
    for (std::size_t side = 0; side < 3; ++side) {
        Face& face = mesh.faces[id];
        const auto junction = finder.junctionsOn(face, side).best;
        if (!junction) {
            continue;
        }
        repairs.note(Repair::TJunction, mesh.vertices[*junction]);
        finder.unsettle(*junction);
        // Until the mesh is linked again, any valid neighbour marks the new inner side as closed.
        Face half = face;
        half.vertices[side] = *junction;
        half.neighbours[previousCorner(side)] = id;
        face.vertices[nextCorner(side)] = *junction;
        face.neighbours[nextCorner(side)] = id;
        mesh.faces.add(half);
        return true;
    }
    return false;
}

/// The side of a sliver that its third corner lies along. Nothing if the face is wider than the weld.
std::optional<std::size_t> longSideOfSliver(const TriangleMesh& mesh, const Face& face, double weldDistance) {
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3 from = mesh.vertices[face.vertices[side]];
        const Vec3 along = mesh.vertices[face.vertices[nextCorner(side)]] - from;
        const Vec3 apex = mesh.vertices[face.vertices[previousCorner(side)]] - from;
        const double t = dot(apex, along) / dot(along, along);
        if (t > 0 && t < 1 && distance(along * t, apex) <= weldDistance) {
            return side;
        }
    }
    return std::nullopt;
}

/// Drops those of the suspects that are slivers, and returns whether there were any. A dropped sliver's third corner
/// then lies along the side of the face that was beyond it, as a T-junction that the next round mends. Of two slivers
/// that touch only one is dropped, so that no hole is wider than the weld distance.
bool dropSlivers(TriangleMesh& mesh, std::span<const FaceId> suspects, double weldDistance) {
    std::vector<bool> isDropped(mesh.faces.size());
    const auto isGone = [&](FaceId face) { return face.valid() && isDropped[face.index]; };
    for (const FaceId id : suspects) {
        const Face& face = mesh.faces[id];
        isDropped[id.index] =
            longSideOfSliver(mesh, face, weldDistance) && std::ranges::none_of(face.neighbours, isGone);
    }
    if (std::ranges::none_of(suspects, isGone)) {
        return false;
    }
    IdVector<FaceId, Face> kept;
    for (const FaceId id : mesh.faces.ids()) {
        if (!isGone(id)) {
            kept.add(mesh.faces[id]);
        }
    }
    mesh.faces = std::move(kept);
    return true;
}

/// The faces with a junction that they can be split at, and those with one that they cannot.
std::array<std::vector<FaceId>, 2> facesWithJunctions(const TriangleMesh& mesh, const JunctionFinder& finder,
                                                      const Workers& workers) {
    // Few faces have a junction, and ruling out the rest can be shared among threads.
    std::vector<std::array<bool, 2>> has(mesh.faces.size());
    inParallel(has.size(), 2048, workers, [&](std::size_t position) {
        for (std::size_t side = 0; side < 3; ++side) {
            const auto [best, isAnyRefused] = finder.junctionsOn(mesh.faces[FaceId(position)], side);
            has[position] = {has[position][0] || best, has[position][1] || isAnyRefused};
        }
    });
    std::array<std::vector<FaceId>, 2> faces;
    for (const FaceId id : mesh.faces.ids()) {
        for (std::size_t kind = 0; kind < 2; ++kind) {
            if (has[id.index][kind]) {
                faces[kind].push_back(id);
            }
        }
    }
    return faces;
}

} // namespace

std::vector<VertexId> weldVertices(std::span<const Vec3> vertices, double weldDistance, Repairs& repairs) {
    std::vector<Box> boxes;
    boxes.reserve(vertices.size());
    for (const Vec3 vertex : vertices) {
        boxes.push_back({xz(vertex), xz(vertex)});
    }
    const BoxIndex index(boxes);
    std::vector<VertexId> representatives(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (representatives[i].valid()) {
            continue;
        }
        index.forEachOverlapping(boxes[i].grown(weldDistance), [&](std::uint32_t other) {
            if (!representatives[other].valid() && distance(vertices[i], vertices[other]) <= weldDistance) {
                representatives[other] = VertexId(i);
                if (other != i) {
                    repairs.note(vertices[i] == vertices[other] ? Repair::Joined : Repair::Welded, vertices[i]);
                }
            }
        });
    }
    return representatives;
}

void weldTriangles(TriangleMesh& mesh, double weldDistance) {
    Repairs unreported;
    const std::vector<VertexId> representatives =
        weldVertices({mesh.vertices.begin(), mesh.vertices.end()}, weldDistance, unreported);
    IdVector<FaceId, Face> kept;
    for (Face face : mesh.faces) {
        for (VertexId& vertex : face.vertices) {
            vertex = representatives[vertex.index];
        }
        if (const auto [a, b, c] = face.vertices; orientation(mesh.point(a), mesh.point(b), mesh.point(c)) > 0) {
            kept.add(face);
        }
    }
    mesh.faces = std::move(kept);
}

void joinAtTJunctions(TriangleMesh& mesh, double weldDistance, Repairs& repairs, const Workers& workers,
                      int mostRounds) {
    JunctionFinder finder(mesh, weldDistance);
    for (int round = 0; round < mostRounds; ++round) {
        finder.update();
        const auto suspects = facesWithJunctions(mesh, finder, workers);
        finder.settleAllBut(suspects);
        const auto& [toSplit, tooThin] = suspects;
        if (toSplit.empty() && (round + 1 == mostRounds || !dropSlivers(mesh, tooThin, weldDistance))) {
            return;
        }
        const std::size_t countBefore = mesh.faces.size();
        const auto splitFully = [&](FaceId face) {
            while (splitOnce(mesh, face, finder, repairs)) {
            }
        };
        std::ranges::for_each(toSplit, splitFully);
        for (std::size_t half = countBefore; half < mesh.faces.size(); ++half) {
            splitFully(FaceId(half));
        }
        linkFaces(mesh, workers);
    }
}

} // namespace sightline
