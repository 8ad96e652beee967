#include "surface/clearance.hpp"

#include "geometry/tolerances.hpp"

namespace sightline {
namespace {

/// Visits the sides of the face's obstacles that may lie in the box, while `visit(side)` returns true.
template <class Visit>
bool forEachObstacleSide(const Terrain& terrain, FaceId face, const Box& box, const Visit& visit) {
    for (const FootprintId id : terrain.obstacles().on(face)) {
        const Footprint& obstacle = terrain.obstacles()[id];
        if (!obstacle.box.overlaps(box)) {
            continue;
        }
        for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
            // If the obstacle leaves out some floor, the rest of this side may lie over that floor. So only the part
            // within this face counts.
            std::optional<Segment> side = sideOf(obstacle.outline, i);
            if (obstacle.excludesAFloor) {
                side = clip(*side, terrain.surface().triangle(face));
            }
            if (side && !visit(*side)) {
                return false;
            }
        }
        const Box faceBox = boxOf(terrain.surface().triangle(face));
        if (!std::ranges::all_of(obstacle.cuts,
                                 [&](const Segment& cut) { return !meets(cut, faceBox) || visit(cut); })) {
            return false;
        }
    }
    return true;
}

/// The points that are nearer to a leg than some reach.
class Strip {
public:
    Strip(const Segment& leg, double reach) : leg_(leg), reach_(reach), span_(distance(leg.from, leg.to)) {
        if (span_ > 0) {
            heading_ = (leg.to - leg.from) * (1 / span_);
        }
    }

    /// With the leg along the X axis, from the origin.
    [[nodiscard]] Vec2 localOf(Vec2 point) const {
        return {dot(heading_, point - leg_.from), cross(heading_, point - leg_.from)};
    }

    [[nodiscard]] bool meets(const Segment& side) const { return meetsLocal(localOf(side.from), localOf(side.to)); }

    [[nodiscard, gnu::always_inline]] bool meetsLocal(Vec2 a, Vec2 b) const {
        // Most sides are settled by where their ends lie along the leg and beside it, as in Cohen and Sutherland's
        // line clipping.
        const double behind = std::min(a.x, b.x);
        const double ahead = std::max(a.x, b.x);
        const double gap =
            std::max(std::max(std::min(a.z, b.z), -std::max(a.z, b.z)), std::max(-ahead, behind - span_));
        if (gap >= reach_) {
            return false;
        }
        return (behind >= 0 && ahead <= span_) || meetsNearAnEnd(a, b);
    }

private:
    /// The side crosses the leg, or else an end of one of them is where they are nearest.
    [[nodiscard]] bool meetsNearAnEnd(Vec2 a, Vec2 b) const {
        const Vec2 along = b - a;
        const double crossing = cross(a, b) * along.z;
        if (a.z * b.z < 0 && crossing >= 0 && crossing <= span_ * along.z * along.z) {
            return true;
        }
        const double limit = reach_ * reach_;
        const double squaredLength = dot(along, along);
        const auto passesNear = [&](Vec2 away) {
            const double foot = dot(away, along);
            const double aside = cross(away, along);
            return foot > 0 && foot < squaredLength && aside * aside < limit * squaredLength;
        };
        return std::min(squaredGapTo(a), squaredGapTo(b)) < limit || passesNear(a * -1) ||
               passesNear(Vec2{span_, 0} - a);
    }

    [[nodiscard]] double squaredGapTo(Vec2 local) const {
        const double past = local.x - std::clamp(local.x, 0.0, span_);
        return past * past + local.z * local.z;
    }

    Segment leg_;
    double reach_;
    double span_;
    Vec2 heading_{1, 0};
};

/// Whether the side is a wall, or that of a face which an obstacle fills.
bool isSolidSide(const Terrain& terrain, FaceId neighbour) {
    return !neighbour.valid() || terrain.cell(neighbour).isSolid;
}

} // namespace

template <class Visit>
[[gnu::flatten]] bool ClearanceMeter::flood(const Terrain& terrain, const SurfacePoint& from, Vec2 to, double reach,
                                            const Visit& visit) {
    const Surface& surface = terrain.surface();
    const Strip strip({from.point, to}, reach);
    const Box box = Box::around(from.point, to).grown(reach);
    const auto visitIfNear = [&](const Segment& side) { return !strip.meets(side) || visit(side); };

    const auto passes = [&](SideOfFace exit, Vec2 a, Vec2 b) {
        if (!strip.meetsLocal(a, b)) {
            return true;
        }
        const SideOfFace entry = surface.mesh().beyond(exit);
        if (isSolidSide(terrain, entry.face) || (terrain.cell(entry.face).ground.requiredAccess & barrier_) != 0) {
            return visit(surface.side(exit.face, exit.side));
        }
        if (visited_.add(entry.face)) {
            entries_.push_back({entry, b, a});
        }
        return true;
    };
    const auto passesObstacles = [&](FaceId face) {
        return !terrain.cell(face).hasObstacle || forEachObstacleSide(terrain, face, box, visitIfNear);
    };

    visited_.clear();
    visited_.add(from.face);
    entries_.clear();
    const Triangle first = surface.triangle(from.face);
    const Triangle local{strip.localOf(first[0]), strip.localOf(first[1]), strip.localOf(first[2])};
    bool isOpen = passesObstacles(from.face);
    for (std::size_t side = 0; isOpen && side < 3; ++side) {
        isOpen = passes({from.face, side}, local[side], local[nextCorner(side)]);
    }
    // A breadth-first search. The list grows during the loop.
    for (std::size_t next = 0; isOpen && next != entries_.size(); ++next) {
        const Entry entry = entries_[next];
        const auto [face, side] = entry.side;
        const Vec2 apex = strip.localOf(surface.point(surface.face(face).vertices[previousCorner(side)]));
        isOpen = passes({face, nextCorner(side)}, entry.to, apex) &&
                 passes({face, previousCorner(side)}, apex, entry.from) && passesObstacles(face);
    }
    return isOpen;
}

bool ClearanceMeter::isClear(const Terrain& terrain, const SurfacePoint& from, Vec2 to, double radius) {
    // The second term covers the rounding of positions that are far from the origin.
    const double reach = radius * requiredClearance - coordinateRounding * length(to);
    return flood(terrain, from, to, reach, [](const Segment&) { return false; });
}

std::span<const Segment> ClearanceMeter::solidsNear(const Terrain& terrain, const SurfacePoint& from, Vec2 to,
                                                    double reach) {
    found_.clear();
    flood(terrain, from, to, reach, [&](const Segment& side) {
        found_.push_back(side);
        return true;
    });
    return found_;
}

template <class IsSolid, class VisitObstacles>
double ClearanceMeter::grow(const Triangulation& faces, FaceId face, const GrowingLeg& leg, double limit,
                            std::size_t mostFaces, const IsSolid& isSolid, const VisitObstacles& visitObstacles) {
    visited_.clear();
    frontier_.assign(1, {0, face});
    // Faces are taken in the order in which the agent reaches them, so another floor's walls count only from the
    // radius at which the agent overhangs the way to that floor.
    while (!frontier_.empty() && frontier_.front().radius < limit && visited_.all().size() < mostFaces) {
        std::ranges::pop_heap(frontier_, std::greater{});
        const Frontier here = frontier_.back();
        frontier_.pop_back();
        if (!visited_.add(here.face)) {
            continue;
        }
        const auto contact = [&](const Segment& side) { return std::max(here.radius, leg.firstContact(side, limit)); };
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId neighbour = faces.face(here.face).neighbours[side];
            if (isSolid(neighbour)) {
                limit = contact(faces.side(here.face, side));
            } else if (!visited_.contains(neighbour)) {
                frontier_.push_back({contact(faces.side(here.face, side)), neighbour});
                std::ranges::push_heap(frontier_, std::greater{});
            }
        }
        visitObstacles(here.face, leg.reach(limit), [&](const Segment& side) {
            limit = contact(side);
            return true;
        });
    }
    return limit;
}

double ClearanceMeter::firstContact(const Terrain& terrain, FaceId face, const GrowingLeg& leg, double limit) {
    return grow(
        terrain.surface(), face, leg, limit, terrain.surface().faces().size(),
        [&](FaceId neighbour) { return isSolidSide(terrain, neighbour); },
        [&](FaceId here, const Box& box, const auto& visit) { forEachObstacleSide(terrain, here, box, visit); });
}

double ClearanceMeter::firstContactWithNearWalls(const DetailMesh& detail, FaceId face, const GrowingLeg& leg,
                                                 double limit) {
    constexpr std::size_t mostFaces = 12;
    return grow(
        detail, face, leg, limit, mostFaces, [](FaceId neighbour) { return !neighbour.valid(); },
        [](FaceId, const Box&, const auto&) {});
}

} // namespace sightline
