#include "graph/link_placing.hpp"

#include "geometry/number_text.hpp"
#include "geometry/tolerances.hpp"
#include "surface/raycast.hpp"
#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

/// The surface point for a link's end. A ladder's end is often put just past the edge of its floor, where the floor
/// straight below is far down or missing. So a floor beside the end is taken if that is nearer.
std::optional<SurfacePoint> projectLinkEnd(const Surface& surface, Vec3 end) {
    constexpr double mostOverhang = 0.5;
    const auto projected = surface.project(end);
    const double drop = projected ? std::abs(surface.height(*projected) - end.y) : mostOverhang;
    auto nearest = projected;
    if (drop > surface.epsilon()) {
        nearest = surface.closestPoint(end, drop);
    }
    if (!projected) {
        return nearest;
    }
    if (!nearest) {
        return projected;
    }
    // Above a slope the nearest point is a little uphill on the same floor. Then the one straight below is what was
    // meant.
    const auto cast = raycastTo(surface, *projected, nearest->point);
    const bool isSameFloor =
        cast && std::abs(surface.height(cast->end) - surface.height(*nearest)) < sameFloorEpsilons * surface.epsilon();
    if (isSameFloor) {
        return projected;
    }
    return nearest;
}

} // namespace

AccessMask accessHeldByLinks(const Layout& layout) {
    AccessMask held = 0;
    layout.links.forEach([&](LinkId, const PlacedLink& link) { held |= link.requiredAccess; });
    return held;
}

void projectEnds(const Surface& surface, PlacedLink& placed) {
    placed.ends = {projectLinkEnd(surface, placed.link.from), projectLinkEnd(surface, placed.link.to)};
}

Result<PlacedLink> priceLink(const Link& link, CostModel& model, AccessMask held) {
    if (!isInRange(link.from) || !isInRange(link.to)) {
        return failure("an end is not within " + toText(maxCoordinate) + " of the origin");
    }
    if (link.maxRadius && (std::isnan(*link.maxRadius) || *link.maxRadius < 0)) {
        return failure("\"max_radius\" is " + toText(*link.maxRadius) + ", but must be 0 or more");
    }
    return model.toVector(link.costs, 0, "cost").and_then([&](const CostVector& costs) {
        return model.addRequirements(link.requirements, held).map([&](AccessMask requiredAccess) {
            return PlacedLink{link, costs, requiredAccess, {}};
        });
    });
}

} // namespace sightline
