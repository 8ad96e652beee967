#include "bake/grooves.hpp"

#include "bake/bounding_tree.hpp"

namespace sightline {
namespace {

class StepFinder {
public:
    StepFinder(const FloorMesh& mesh, const Limits& limits, const Workers& workers)
        : mesh_(mesh), limits_(limits), rims_(mesh.rims(workers)), tree_(treeOf(mesh, rims_, workers)) {}

    [[nodiscard]] std::span<const DirectedEdge> rims() const { return rims_; }

    [[nodiscard]] bool isAtFootOfStep(Vec3 point) const {
        const BakeTolerances& tolerances = limits_.tolerances();
        const Bounds above =
            Bounds{point, point}.grown(2 * tolerances.skin, -tolerances.flush, limits_.climbs().back());
        return tree_.anyOverlapping(above, [&](std::uint32_t other) {
            const Vec3 from = mesh_.vertices()[rims_[other].from];
            const Vec3 to = mesh_.vertices()[rims_[other].to];
            const Vec3 top = lerp(from, to, std::clamp(projection({xz(from), xz(to)}, xz(point)), 0.0, 1.0));
            return above.overlaps({top, top});
        });
    }

private:
    const FloorMesh& mesh_;
    const Limits& limits_;
    std::vector<DirectedEdge> rims_;
    BoundingTree tree_;
};

/// Whether the face spans no more than a bridge can, or else fills the corner where such grooves meet.
bool isNarrow(const FloorMesh& mesh, const FloorMesh::Face& face, const BakeTolerances& tolerances) {
    double longest = 0;
    double longestRim = 0;
    for (std::size_t side = 0; side < 3; ++side) {
        const double length = distance(mesh.point(face.side(side).from), mesh.point(face.side(side).to));
        longest = std::max(longest, length);
        longestRim = std::max(longestRim, mesh.isRim(face.side(side)) ? length : 0);
    }
    const double twiceArea = 2 * signedArea(planOf(mesh.triangle(face)));
    return twiceArea <= std::max(longestRim, longest * 0.7) * tolerances.foothold;
}

/// Which vertices are on a rim at the foot of a step, or have only such vertices round them.
std::vector<bool> verticesAtFootOfSteps(const FloorMesh& mesh, const StepFinder& steps, const Workers& workers) {
    const std::span<const DirectedEdge> rims = steps.rims();
    std::vector<std::uint8_t> beginsAtFoot(rims.size());
    inParallel(rims.size(), 1024, workers, [&](std::size_t i) {
        beginsAtFoot[i] = static_cast<std::uint8_t>(steps.isAtFootOfStep(mesh.vertices()[rims[i].from]));
    });
    std::vector<bool> isOnRimAtFoot(mesh.vertices().size());
    std::vector<bool> isAtFoot(mesh.vertices().size(), true);
    for (std::size_t i = 0; i < rims.size(); ++i) {
        isOnRimAtFoot[rims[i].from.index] = beginsAtFoot[i] != 0;
    }
    mesh.faces().forEach([&](FaceId /*id*/, const FloorMesh::Face& face) {
        for (std::size_t side = 0; side < 3; ++side) {
            if (!isOnRimAtFoot[face.side(side).to.index]) {
                isAtFoot[face.side(side).from.index] = false;
            }
        }
    });
    for (const DirectedEdge rim : steps.rims()) {
        isAtFoot[rim.from.index] = isOnRimAtFoot[rim.from.index];
    }
    return isAtFoot;
}

} // namespace

void removeGrooves(FloorMesh& mesh, const Limits& limits, const Workers& workers) {
    const BakeTolerances& tolerances = limits.tolerances();
    const auto lengthOf = [&](DirectedEdge side) { return distance(mesh.point(side.from), mesh.point(side.to)); };
    const StepFinder steps(mesh, limits, workers);
    const std::vector<bool> isAtFoot = verticesAtFootOfSteps(mesh, steps, workers);
    std::vector<bool> isInGroove(mesh.faces().slotCount());
    std::vector<FaceId> unchecked;
    mesh.faces().forEach([&](FaceId id, const FloorMesh::Face& face) {
        if (std::ranges::all_of(face.vertices, [&](VertexId vertex) { return isAtFoot[vertex.index]; })) {
            isInGroove[id.index] = isNarrow(mesh, face, tolerances);
            unchecked.push_back(id);
        }
    });
    const std::vector<FaceId> candidates = unchecked;

    // A groove is open only at its mouth, which is short. A thin face that lies along a wide one is not in one.
    while (!unchecked.empty()) {
        const FaceId id = unchecked.back();
        unchecked.pop_back();
        const FloorMesh::Face& face = mesh.faces()[id];
        std::array<FaceId, 3> beside;
        bool isPartOfFloor = false;
        for (std::size_t side = 0; side < 3; ++side) {
            const DirectedEdge edge = face.side(side);
            beside[side] = mesh.faceAlong(edge.reversed());
            const Vec3 middle = lerp(mesh.vertices()[edge.from], mesh.vertices()[edge.to], 0.5);
            const bool isOpen = beside[side].valid() ? !isInGroove[beside[side].index] : !steps.isAtFootOfStep(middle);
            isPartOfFloor = isPartOfFloor || (isOpen && lengthOf(edge) > tolerances.stride);
        }
        if (isInGroove[id.index] && isPartOfFloor) {
            isInGroove[id.index] = false;
            std::ranges::copy_if(beside, std::back_inserter(unchecked), &FaceId::valid);
        }
    }
    for (const FaceId id : candidates) {
        if (isInGroove[id.index]) {
            mesh.removeFace(id);
        }
    }
}

} // namespace sightline
