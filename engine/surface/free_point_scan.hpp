#pragma once

#include "geometry/capsule.hpp"
#include "surface/placement.hpp"

namespace sightline {

/// Lists the places that may be the nearest free one to a target, nearest first in 3D. They have yet to be tested with
/// placementAt. After an edit it may miss some, and once the cells have been cut again it must not be used.
///
/// Each wall forbids a capsule round it. The nearest free place is the target itself, the nearest point of a capsule's
/// border, or a point where two borders cross. Capsules are looked at in order of distance, so most never are.
class FreePointScan {
public:
    FreePointScan(const Terrain& terrain, Vec3 target, double within, const AgentLimits& limits);

    /// Nothing once there are no more.
    std::optional<SurfacePoint> next();

private:
    /// A capsule yields points in plan, and a point yields a place on each floor. Neither is nearer than what it came
    /// from.
    enum class Kind : std::uint8_t { Capsule, Point, Place };

    struct Entry {
        double distance = 0;
        Kind kind = Kind::Capsule;
        std::size_t capsule = 0;
        SurfacePoint place;
    };

    /// Ties go by coordinates. The order of the capsules would depend on how the cells were cut, and so on past edits.
    static bool isFarther(const Entry& a, const Entry& b) {
        return std::tie(a.distance, a.kind, a.place.point.x, a.place.point.z, a.place.face, a.capsule) >
               std::tie(b.distance, b.kind, b.place.point.x, b.place.point.z, b.place.face, b.capsule);
    }
    void push(const Entry& entry);
    /// Empties `points_` into the queue.
    void pushPoints();
    void beginRing();
    void open(std::size_t index, double gap);

    const Terrain* terrain_;
    Vec3 target_;
    double within_;
    AgentLimits limits_;
    /// Walls are gathered in rings of doubling radius, because most points need only a small move.
    double inner_ = -1;
    double outer_ = -1;
    std::vector<Capsule> capsules_;
    /// Indices into `capsules_`.
    std::vector<std::size_t> opened_;
    std::vector<Entry> queue_;
    std::vector<Vec2> points_;
};

} // namespace sightline
