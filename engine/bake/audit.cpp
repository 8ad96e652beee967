#include "bake/audit.hpp"

#include "bake/islands.hpp"

namespace sightline {

std::optional<Vec3> Audit::findAbove(const Triangle3& triangle, double low, double high, double inset) const {
    const TriangleSides outline(planOf(triangle));
    const Bounds bounds = Bounds::around(triangle);
    // A riser is measured from its top.
    const bool isSteep = length(FacePlane(triangle).gradient) > std::max(1.0, limits_.steepestGradient());
    FacePlane plane(triangle);
    if (isSteep) {
        plane.origin.y = bounds.high.y;
        plane.gradient = {};
        high = std::max(low, high - (bounds.high.y - bounds.low.y));
    }
    Vec2 point;
    const bool isFound = scenery_.anyNear(bounds.grown(0, -low, high), [&](Scenery::Index index) {
        const Triangle3 other = plane.relative(scenery_.triangle(index));
        if (std::max({other[0].y, other[1].y, other[2].y}) < low || outline.excludes(other, 0)) {
            return false;
        }
        Facet facet(other);
        if (facet.keepBetween(&Vec3::y, low, high).keepOver(outline, -inset).empty()) {
            return false;
        }
        point = xz(facet.corners().front());
        return true;
    });
    if (!isFound) {
        return std::nullopt;
    }
    return atHeight(point, plane.heightAt(point));
}

void Audit::note(BakeFlaw flaw, std::span<const std::optional<Vec3>> places) {
    for (const std::optional<Vec3>& place : places) {
        if (place) {
            flaws_[flaw].push_back(*place);
        }
    }
}

void Audit::checkFloors(std::span<const Floor> floors, const Mesh& surface) {
    workers_.beginStage("Baking: checking the floors");
    const BakeTolerances& tolerances = limits_.tolerances();
    std::vector<Bounds> bounds;
    bounds.reserve(surface.faces.size());
    for (const MeshFace& face : surface.faces) {
        bounds.push_back(Bounds::around(triangleOf(surface, face)));
    }
    const BoundingTree faces(bounds, workers_);
    const double reach = tolerances.height + 2 * tolerances.flush;
    std::vector<std::optional<Vec3>> missing(floors.size());
    inParallel(floors.size(), 1024, workers_, [&](std::size_t i) {
        const Triangle3 triangle = scenery_.triangle(floors[i].triangle);
        const Vec3 centre = centreOf(triangle);
        const auto covers = [&](std::uint32_t face) {
            return distance(nearestPoint(triangleOf(surface, surface.faces[face]), centre), centre) <= reach;
        };
        if (faces.anyOverlapping(Bounds{centre, centre}.grown(reach, reach, reach), covers)) {
            return;
        }
        Triangle3 foot;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec2 point = xz(centre) + rotated({reach, 0}, static_cast<double>(corner) * 2 * pi / 3);
            foot[corner] = atHeight(point, FacePlane(triangle).heightAt(point));
        }
        const bool isRiser = floors[i].footing.slope > limits_.slopes().back();
        if (!isRiser && !findAbove(foot, tolerances.flush, limits_.heights().front(), 0)) {
            missing[i] = centre;
        }
    });
    note(BakeFlaw::MissingFloor, missing);
}

void Audit::checkFaces(const Mesh& surface) {
    workers_.beginStage("Baking: checking the surface");
    const BakeTolerances& tolerances = limits_.tolerances();
    const double error = tolerances.height + 2 * tolerances.flush;
    std::vector<std::optional<Vec3>> off(surface.faces.size());
    std::vector<std::optional<Vec3>> obstructed(surface.faces.size());
    inParallel(surface.faces.size(), 256, workers_, [&](std::size_t i) {
        const MeshFace& face = surface.faces[i];
        const Triangle3 triangle = triangleOf(surface, face);
        // A step need not have a riser, and then the face that joins its two floors is in the air.
        const bool isStep = length(FacePlane(triangle).gradient) > std::max(1.0, limits_.steepestGradient());
        if (!isStep && !scenery_.nearest(centreOf(triangle), std::max(error, tolerances.stride))) {
            off[i] = centreOf(triangle);
        }
        const double headroom = std::min(face.footing.value_or(Footing{}).headroom, limits_.heights().back());
        // A wall may not overlap a face at all. The edge of a low ceiling is true only to the skin.
        const double least = limits_.heights().front();
        obstructed[i] = findAbove(triangle, tolerances.stepOver + error, least - error, tolerances.slack);
        if (!obstructed[i] && headroom > least) {
            obstructed[i] = findAbove(triangle, least, headroom - error, tolerances.skin);
        }
    });
    note(BakeFlaw::OffTheGround, off);
    note(BakeFlaw::Obstructed, obstructed);
}

} // namespace sightline
