#include "surface/adjacency.hpp"

#include "geometry/disjoint_sets.hpp"
#include "geometry/morton.hpp"
#include "geometry/portable_order.hpp"

#include <numeric>

namespace sightline {
namespace {

struct DirectedSide {
    std::pair<VertexId, VertexId> ends;
    bool reversed = false;
    SideOfFace owner;
};

/// How steeply the face climbs away from its side.
double climbFrom(const TriangleMesh& mesh, SideOfFace owner) {
    const auto& corners = mesh.faces[owner.face].vertices;
    const Vec3 from = mesh.vertices[corners[owner.side]];
    const Vec3 along = mesh.vertices[corners[nextCorner(owner.side)]] - from;
    const Vec3 toApex = mesh.vertices[corners[previousCorner(owner.side)]] - from;
    const double rise = toApex.y - along.y * projection({{}, xz(along)}, xz(toApex));
    return rise / std::max(cross(xz(along), xz(toApex)), std::numeric_limits<double>::min());
}

DirectedSide describeSide(const TriangleMesh& mesh, FaceId id, std::size_t side) {
    const auto& corners = mesh.faces[id].vertices;
    const VertexId from = corners[side];
    const VertexId to = corners[nextCorner(side)];
    return {std::minmax(from, to), to < from, {id, side}};
}

void joinUppermost(TriangleMesh& mesh, std::span<DirectedSide> sides) {
    // The faces at one side sort by rising slope for one direction, and then by falling slope for the other. That puts
    // the uppermost face of each direction next to each other, and those two are joined.
    const auto edgeOf = [](const DirectedSide& side) { return std::pair(side.ends.second, side.reversed); };
    const auto rankOf = [&](const DirectedSide& side) {
        return std::pair((side.reversed ? -1 : 1) * climbFrom(mesh, side.owner), side.owner.face);
    };
    portable::sort(sides, [&](const DirectedSide& a, const DirectedSide& b) {
        return edgeOf(a) != edgeOf(b) ? edgeOf(a) < edgeOf(b) : rankOf(a) < rankOf(b);
    });
    for (std::size_t i = 1; i < sides.size(); ++i) {
        if (sides[i - 1].ends == sides[i].ends && sides[i - 1].reversed != sides[i].reversed) {
            mesh.join(sides[i - 1].owner, sides[i].owner);
        }
    }
}

/// Flips the side if it lies between level faces of one region, and fails the Delaunay test. Returns whether it did.
bool flipIfBetter(TriangleMesh& mesh, SideOfFace here) {
    const Face& near = mesh.faces[here.face];
    const FaceId beside = near.neighbours[here.side];
    if (!beside.valid() || !mesh.isLevel(near) || !mesh.isLevel(mesh.faces[beside]) ||
        near.region != mesh.faces[beside].region || !mesh.gainsByFlipping(here)) {
        return false;
    }
    mesh.flip(here);
    return true;
}

} // namespace

void linkFaces(TriangleMesh& mesh, const Workers& workers) {
    // A counting sort lists each side under its lower vertex, which leaves only a few at a time to compare.
    const auto lowerEndOf = [](const Face& face, std::size_t side) {
        return std::min(face.vertices[side], face.vertices[nextCorner(side)]).index;
    };
    std::vector<std::uint32_t> firsts(mesh.vertices.size() + 1);
    for (Face& face : mesh.faces) {
        face.neighbours = {};
        for (std::size_t side = 0; side < 3; ++side) {
            ++firsts[lowerEndOf(face, side)];
        }
    }
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    std::vector<std::uint32_t> listed(3 * mesh.faces.size());
    for (std::uint32_t number = 0; number < listed.size(); ++number) {
        listed[--firsts[lowerEndOf(mesh.faces[FaceId(number / 3)], number % 3)]] = number;
    }
    // Each side is listed once, so no two threads write the same neighbour.
    using Sides = std::vector<DirectedSide>;
    inParallel<Sides>(mesh.vertices.size(), 8192, workers, [&](Sides& sides, std::size_t vertex) {
        sides.clear();
        for (std::uint32_t i = firsts[vertex]; i < firsts[vertex + 1]; ++i) {
            sides.push_back(describeSide(mesh, FaceId(listed[i] / 3), listed[i] % 3));
        }
        joinUppermost(mesh, sides);
    });
}

void makeDelaunay(TriangleMesh& mesh) {
    std::vector<FaceId> unchecked;
    for (const FaceId first : mesh.faces.ids()) {
        unchecked.push_back(first);
        while (!unchecked.empty()) {
            const FaceId id = unchecked.back();
            unchecked.pop_back();
            for (std::size_t side = 0; side < 3; ++side) {
                if (flipIfBetter(mesh, {id, side})) {
                    unchecked.push_back(id);
                    unchecked.push_back(mesh.faces[id].neighbours[2]);
                    break;
                }
            }
        }
    }
}

void sortByMortonCode(TriangleMesh& mesh) {
    Box bounds;
    for (const Face& face : mesh.faces) {
        std::ranges::for_each(face.vertices, [&](VertexId vertex) { bounds.include(mesh.point(vertex)); });
    }
    std::vector<std::uint64_t> order;
    order.reserve(mesh.faces.size());
    for (const FaceId id : mesh.faces.ids()) {
        const auto [a, b, c] = mesh.faces[id].vertices;
        const Vec2 centre = (mesh.point(a) + mesh.point(b) + mesh.point(c)) * (1.0 / 3);
        order.push_back(std::uint64_t{mortonCode(bounds, centre)} << 32U | id.index);
    }
    std::ranges::sort(order);
    IdVector<FaceId, Face> faces;
    faces.reserve(order.size());
    IdVector<FaceId, FaceId> newIds(order.size());
    for (const std::uint64_t entry : order) {
        const FaceId old(static_cast<std::uint32_t>(entry));
        newIds[old] = faces.add(mesh.faces[old]);
    }
    for (Face& face : faces) {
        for (FaceId& neighbour : face.neighbours) {
            if (neighbour.valid()) {
                neighbour = newIds[neighbour];
            }
        }
    }
    mesh.faces = std::move(faces);
}

void separateFans(TriangleMesh& mesh) {
    const auto cornerNumber = [](FaceId face, std::size_t corner) { return 3 * std::size_t{face.index} + corner; };
    DisjointSets fans(3 * mesh.faces.size());
    for (const FaceId id : mesh.faces.ids()) {
        for (std::size_t side = 0; side < 3; ++side) {
            const SideOfFace other = mesh.beyond({id, side});
            if (other.face.valid()) {
                fans.join(cornerNumber(id, side), cornerNumber(other.face, nextCorner(other.side)));
            }
        }
    }
    IdVector<VertexId, Vec3> vertices;
    std::vector<VertexId> vertexOfFan(3 * mesh.faces.size());
    for (const FaceId id : mesh.faces.ids()) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            VertexId& shared = mesh.faces[id].vertices[corner];
            VertexId& own = vertexOfFan[fans.groupOf(cornerNumber(id, corner))];
            if (!own.valid()) {
                own = vertices.add(mesh.vertices[shared]);
            }
            shared = own;
        }
    }
    mesh.vertices = std::move(vertices);
}

} // namespace sightline
