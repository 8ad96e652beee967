#pragma once

#include "geometry/growing_leg.hpp"
#include "geometry/id_map.hpp"
#include "geometry/tolerances.hpp"
#include "surface/terrain.hpp"

namespace sightline {

/// Measures the room round a leg. Only what can be reached through neighbouring faces counts, so a bridge's rails
/// do not narrow the path beneath it. Keep one of these to reuse its memory.
class ClearanceMeter {
public:
    /// From now on, ground that requires this bit counts as solid. That does not apply to the first contacts, since
    /// they are shared by all agents.
    void setBarrier(AccessMask barrier) { barrier_ = barrier; }

    /// Whether a disc can go straight from one point to the other without touching a solid. `from` must be outside all
    /// obstacles, because only their sides are tested.
    bool isClear(const Terrain& terrain, const SurfacePoint& from, Vec2 to, double radius);

    /// After isClear has returned true, whether the disc passed over some of this face.
    [[nodiscard]] bool hasSwept(FaceId face) const { return visited_.contains(face); }
    /// The same for all the faces that it passed over.
    [[nodiscard]] std::span<const FaceId> sweptFaces() const { return visited_.all(); }

    /// Whether some part of those faces is closed to an agent with this access.
    [[nodiscard]] bool hasSweptLocks(const Terrain& terrain, AccessMask grantedAccess) const {
        return terrain.hasRestrictions() && std::ranges::any_of(sweptFaces(), [&](FaceId face) {
                   return (terrain.cell(face).ground.requiredAccess & ~grantedAccess) != 0;
               });
    }

    /// The radius at which an agent growing from nothing would first touch a solid on the leg, or `limit` if it has
    /// not by then. `face` is where the leg starts for the smallest agent.
    double firstContact(const Terrain& terrain, FaceId face, const GrowingLeg& leg, double limit);
    /// An upper bound on that, which no edit can change. It ignores obstacles, and stops after a few faces.
    double firstContactWithNearWalls(const DetailMesh& detail, FaceId face, const GrowingLeg& leg, double limit);

    /// The sides of walls and obstacles that come within `reach` of a leg. Valid until the next call.
    std::span<const Segment> solidsNear(const Terrain& terrain, const SurfacePoint& from, Vec2 to, double reach);

private:
    /// Visits the solid sides within reach of the leg while `visit(side)` returns true. Returns false if stopped.
    template <class Visit>
    bool flood(const Terrain& terrain, const SurfacePoint& from, Vec2 to, double reach, const Visit& visit);

    template <class IsSolid, class VisitObstacles>
    double grow(const Triangulation& faces, FaceId face, const GrowingLeg& leg, double limit, std::size_t mostFaces,
                const IsSolid& isSolid, const VisitObstacles& visitObstacles);

    struct Frontier {
        /// The least radius at which the agent overhangs the face.
        double radius = 0;
        FaceId face;

        friend auto operator<=>(const Frontier&, const Frontier&) = default;
    };

    AccessMask barrier_ = 0;
    /// Scratch space, which is kept between calls to save allocations.
    IdSet<FaceId> visited_;
    /// A side by which the flood enters a face, with its ends as the leg sees them.
    struct Entry {
        SideOfFace side;
        Vec2 from;
        Vec2 to;
    };
    std::vector<Entry> entries_;
    std::vector<Frontier> frontier_;
    std::vector<Segment> found_;
};

/// The radius from which a GrowingLeg starts on this surface.
inline double smallestRadius(const Surface& surface) {
    return smallestRadiusEpsilons * surface.epsilon();
}

} // namespace sightline
