// The ground on which a disc's centre can lie is the floor less the Minkowski sum of the solids and the disc, which
// motion planning calls the free configuration space (Lozano-Pérez, 1983). Here it is cut one face at a time, so that
// stacked floors need no special case.

#pragma once

#include "geometry/id_map.hpp"
#include "surface/placement.hpp"

namespace sightline {

/// What keeps an agent's centre off parts of one face.
struct FaceBlockers {
    /// Whether the agent may not enter the face at all.
    bool isForbidden = false;
    /// The sides of solids, from which it keeps its radius.
    std::vector<Segment> sides;
    /// Obstacles and closed zones. They are anticlockwise.
    std::vector<Polygon> outlines;

    [[nodiscard]] bool isEmpty() const { return !isForbidden && sides.empty() && outlines.empty(); }
    [[nodiscard]] std::size_t hash() const;
};

/// Finds the parts of the detail mesh's faces on which one agent can stand.
class FaceCutter {
public:
    /// The arc round a corner is replaced by tangents that turn by at most `cornerStep` radians each. They lie outside
    /// the arc, so the agent has room everywhere on what is left.
    FaceCutter(const Terrain& terrain, const AgentLimits& limits, double cornerStep)
        : terrain_(terrain), detail_(terrain.surface().detail()), limits_(limits), cornerStep_(cornerStep) {}

    FaceBlockers blockersOf(FaceId face);
    /// With a window, only the part that lies inside it.
    [[nodiscard]] std::vector<Triangle> cut(FaceId face, const FaceBlockers& blockers,
                                            std::span<const Vec2> window = {}) const;
    /// What is left of a piece outside the cutters, and inside the window if there is one.
    [[nodiscard]] std::vector<Triangle> cutPiece(const Triangle& piece, std::span<const Polygon> cutters,
                                                 std::span<const Vec2> window) const;

private:
    [[nodiscard]] AccessMask accessOf(FaceId face) const {
        return terrain_.groundOf(detail_.face(face).region).requiredAccess;
    }
    /// Also leaves in `near_` the faces that a disc on this one can overhang.
    void addWalls(FaceId face, FaceBlockers& blockers);
    void addObstacle(FaceId face, const Footprint& obstacle, FaceBlockers& blockers);
    /// Leaves in `faces` those that are joined to the first by sides that `isNear` accepts, and visits the solid sides
    /// that it accepts. It stops early if a visit returns false.
    template <class IsNear, class Visit>
    void spread(FaceId first, IdSet<FaceId>& faces, const IsNear& isNear, const Visit& visitSolid) const;
    /// A solid that is joined to one end of a ramp may pass under its other end. So this adds only those stretches of
    /// the side at which the nearest disc on the face overhangs a face that the side belongs to.
    template <class BelongsTo>
    void addStretches(FaceId face, const Segment& side, const BelongsTo& belongsTo, FaceBlockers& blockers);

    const Terrain& terrain_;
    const DetailMesh& detail_;
    AgentLimits limits_;
    double cornerStep_;
    IdSet<FaceId> near_;
    IdSet<FaceId> underDisc_;
};

/// Parts of a face that are thinner than this many epsilons are dropped.
inline constexpr double sliverEpsilons = 10;

} // namespace sightline
