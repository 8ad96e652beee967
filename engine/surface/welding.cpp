#include "surface/welding.hpp"

#include "geometry/parallel.hpp"
#include "geometry/predicates.hpp"

namespace sightline {
namespace {

/// Finds the vertices that lie along a side, among those that end some open side.
class JunctionFinder {
public:
    JunctionFinder(const TriangleMesh& mesh, double weldDistance) : mesh_(mesh), weldDistance_(weldDistance) {
        for (const Face& face : mesh.faces) {
            for (std::size_t side = 0; side < 3; ++side) {
                if (!face.neighbours[side].valid()) {
                    openVertices_.push_back(face.vertices[side]);
                }
            }
        }
        std::ranges::sort(openVertices_);
        openVertices_.erase(std::unique(openVertices_.begin(), openVertices_.end()), openVertices_.end());
        std::vector<Box> boxes;
        boxes.reserve(openVertices_.size());
        for (const VertexId vertex : openVertices_) {
            boxes.push_back({mesh.point(vertex), mesh.point(vertex)});
        }
        index_ = BoxIndex(boxes);
    }

    /// The junction nearest the middle of the side, which keeps the splitting shallow.
    [[nodiscard]] std::optional<VertexId> junctionOn(const Face& face, std::size_t side) const {
        const Vec3 from = mesh_.vertices[face.vertices[side]];
        const Vec3 to = mesh_.vertices[face.vertices[nextCorner(side)]];
        const Vec2 apex = mesh_.point(face.vertices[previousCorner(side)]);
        std::optional<VertexId> best;
        double bestOffCentre = 0.5;
        index_.forEachOverlapping(Box::around(plan(from), plan(to)).grown(weldDistance_), [&](std::uint32_t position) {
            const Vec3 vertex = mesh_.vertices[openVertices_[position]];
            const double t = dot(vertex - from, to - from) / dot(to - from, to - from);
            if (std::abs(t - 0.5) < bestOffCentre && distance(lerp(from, to, t), vertex) <= weldDistance_ &&
                orientation(apex, plan(from), plan(vertex)) > 0 && orientation(apex, plan(vertex), plan(to)) > 0) {
                best = openVertices_[position];
                bestOffCentre = std::abs(t - 0.5);
            }
        });
        return best;
    }

private:
    const TriangleMesh& mesh_;
    double weldDistance_;
    std::vector<VertexId> openVertices_;
    BoxIndex index_;
};

/// Splits the face at one junction, if it has any, and adds the other half to the mesh.
bool splitOnce(TriangleMesh& mesh, FaceId id, const JunctionFinder& finder, Repairs& repairs) {
    for (std::size_t side = 0; side < 3; ++side) {
        Face& face = mesh.faces[id];
        const auto junction = face.neighbours[side].valid() ? std::nullopt : finder.junctionOn(face, side);
        if (!junction) {
            continue;
        }
        repairs.note(Repair::TJunction, mesh.vertices[*junction]);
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

} // namespace

std::vector<VertexId> weldVertices(std::span<const Vec3> vertices, double weldDistance, Repairs& repairs) {
    std::vector<Box> boxes;
    boxes.reserve(vertices.size());
    for (const Vec3 vertex : vertices) {
        boxes.push_back({plan(vertex), plan(vertex)});
    }
    const BoxIndex index(boxes);
    std::vector<VertexId> standIns(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (standIns[i].valid()) {
            continue;
        }
        index.forEachOverlapping(boxes[i].grown(weldDistance), [&](std::uint32_t other) {
            if (!standIns[other].valid() && distance(vertices[i], vertices[other]) <= weldDistance) {
                standIns[other] = VertexId(i);
                if (other != i) {
                    repairs.note(vertices[i] == vertices[other] ? Repair::Joined : Repair::Welded, vertices[i]);
                }
            }
        });
    }
    return standIns;
}

bool splitAtTJunctions(TriangleMesh& mesh, double weldDistance, Repairs& repairs, const Workers& workers) {
    const JunctionFinder finder(mesh, weldDistance);
    const std::size_t countBefore = mesh.faces.size();
    // Few faces have a junction, and ruling out the rest can be shared among threads.
    std::vector<std::uint8_t> hasJunction(countBefore);
    inParallel(countBefore, 2048, workers, [&](std::size_t position) {
        const Face& face = mesh.faces[FaceId(position)];
        for (std::size_t side = 0; side < 3; ++side) {
            if (!face.neighbours[side].valid() && finder.junctionOn(face, side)) {
                hasJunction[position] = 1;
            }
        }
    });
    for (std::size_t position = 0; position < mesh.faces.size();) {
        const bool isClean = position < countBefore && hasJunction[position] == 0;
        if (isClean || !splitOnce(mesh, FaceId(position), finder, repairs)) {
            ++position;
        }
    }
    return mesh.faces.size() > countBefore;
}

} // namespace sightline
