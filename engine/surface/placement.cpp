#include "surface/placement.hpp"

#include "geometry/tolerances.hpp"
#include "surface/access_ring.hpp"
#include "surface/free_point_scan.hpp"
#include "surface/viewpoint.hpp"

namespace sightline {

Placement placementAt(const Terrain& terrain, ClearanceMeter& meter, const SurfacePoint& surfacePoint,
                      const AgentLimits& limits) {
    if (terrain.mayTouchObstacle(surfacePoint) && freeWedges(terrain, surfacePoint).empty()) {
        return Placement::InObstacle;
    }
    if (limits.radius > 0 && (terrain.bareGround(surfacePoint.face).requiredAccess & limits.barrier) != 0) {
        return Placement::Forbidden;
    }
    if (limits.radius > 0 && !meter.isClear(terrain, surfacePoint, surfacePoint.point, limits.radius)) {
        return Placement::Cramped;
    }
    const bool mayBeLocked = limits.radius > 0 ? meter.hasSweptLocks(terrain, limits.grantedAccess)
                                               : terrain.mayTouchRestricted(surfacePoint.point);
    if (mayBeLocked) {
        const AccessRing ring(terrain, surfacePoint);
        if (!ring.isUnrestricted() && ring.openWedges(limits.grantedAccess) == 0) {
            return Placement::Forbidden;
        }
    }
    return Placement::Free;
}

std::optional<SurfacePoint> nearestFreePoint(const Terrain& terrain, ClearanceMeter& meter, Vec3 target, double within,
                                             const AgentLimits& limits,
                                             const std::function<bool(const SurfacePoint&)>& accept) {
    FreePointScan scan(terrain, target, within, limits);
    while (const std::optional<SurfacePoint> candidate = scan.next()) {
        if (placementAt(terrain, meter, *candidate, limits) == Placement::Free && (!accept || accept(*candidate))) {
            return candidate;
        }
    }
    return std::nullopt;
}

} // namespace sightline
