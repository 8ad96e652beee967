#include "surface/free_point_scan.hpp"

#include "surface/access_ring.hpp"

namespace sightline {
namespace {

/// The lines near the box that an agent's centre must keep away from, each with the distance to keep: its radius from a
/// solid, and a small margin from ground that may be forbidden.
std::vector<Capsule> capsulesIn(const Terrain& terrain, const Box& box, const AgentLimits& limits) {
    const Surface& surface = terrain.surface();
    const double margin = snapMarginEpsilons * surface.epsilon();
    const double fromSolids = std::max(limits.radius, margin);
    std::vector<Capsule> found;
    const auto add = [&](const Segment& side, double gap) {
        if (meets(side, box.grown(gap))) {
            found.push_back({side, gap});
        }
    };
    const auto addOutline = [&](const Footprint& footprint, double gap) {
        for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
            add(sideOf(footprint.outline, i), gap);
        }
    };
    surface.forEachFaceNear(box.grown(fromSolids), [&](FaceId face) {
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId neighbour = surface.face(face).neighbours[side];
            if (!neighbour.valid() || (terrain.bareGround(neighbour).requiredAccess &
                                       ~terrain.bareGround(face).requiredAccess & limits.barrier) != 0) {
                add(surface.side(face, side), fromSolids);
            } else if (admits(terrain.bareGround(face).requiredAccess, limits.grantedAccess) &&
                       !admits(terrain.bareGround(neighbour).requiredAccess, limits.grantedAccess)) {
                add(surface.side(face, side), margin);
            }
        }
    });
    terrain.obstacles().forEachNear(box.grown(fromSolids),
                                    [&](const Footprint& solid) { addOutline(solid, fromSolids); });
    if (terrain.hasRestrictions()) {
        terrain.zones().forEachNear(box.grown(margin), [&](const Footprint& zone) { addOutline(zone, margin); });
    }
    return found;
}

} // namespace

FreePointScan::FreePointScan(const Terrain& terrain, Vec3 target, double within, const AgentLimits& limits)
    : terrain_(&terrain), target_(target), within_(within + snapOvershootEpsilons * terrain.surface().epsilon()),
      limits_(limits) {}

void FreePointScan::push(const Entry& entry) {
    if (entry.distance <= outer_) {
        queue_.push_back(entry);
        std::ranges::push_heap(queue_, isFarther);
    }
}

void FreePointScan::pushPoints() {
    for (const Vec2 point : points_) {
        push({distance(point, xz(target_)), Kind::Point, 0, {{}, point}});
    }
    points_.clear();
}

void FreePointScan::beginRing() {
    const Box& bounds = terrain_->surface().bounds();
    const Vec2 centre = xz(target_);
    const Box seen = Box{centre, centre}.grown(outer_);
    inner_ = outer_;
    if (inner_ < 0) {
        outer_ = std::min(within_, std::max(2 * limits_.radius, bounds.longerSide() / 256));
    } else {
        outer_ = seen.contains(bounds.low) && seen.contains(bounds.high) ? within_ : std::min(within_, 2 * outer_);
    }
    capsules_ = capsulesIn(*terrain_, Box{centre, centre}.grown(outer_), limits_);
    opened_.clear();
    queue_.reserve(capsules_.size() + 16);
    push({0, Kind::Point, 0, {{}, centre}});
    for (std::size_t i = 0; i < capsules_.size(); ++i) {
        const double toSide = std::sqrt(squaredDistance(capsules_[i].side, centre));
        push({std::max(0.0, toSide - capsules_[i].gap) * (1 - roundingSlack), Kind::Capsule, i, {}});
    }
}

void FreePointScan::open(std::size_t index, double gap) {
    const Capsule& capsule = capsules_[index];
    const Vec2 centre = xz(target_);
    appendNearestPoints(capsule, centre, points_);
    // One that lies wholly nearer than this can cross none of those that are still to come.
    std::erase_if(opened_, [&](std::size_t each) {
        const auto& [side, reach] = capsules_[each];
        return std::max(distance(side.from, centre), distance(side.to, centre)) + 2 * reach < gap;
    });
    for (const std::size_t other : opened_) {
        const auto [first, second] = std::minmax(index, other);
        appendCrossings(capsules_[first], capsules_[second], points_);
    }
    pushPoints();
    opened_.push_back(index);
}

std::optional<SurfacePoint> FreePointScan::next() {
    const Surface& surface = terrain_->surface();
    while (!queue_.empty() || outer_ < within_) {
        if (queue_.empty()) {
            beginRing();
            continue;
        }
        std::ranges::pop_heap(queue_, isFarther);
        const Entry nearest = queue_.back();
        queue_.pop_back();
        if (nearest.kind == Kind::Place) {
            return nearest.place;
        }
        if (nearest.kind == Kind::Capsule) {
            open(nearest.capsule, nearest.distance);
            continue;
        }
        for (const SurfacePoint& floor : surface.floorsAt(nearest.place.point)) {
            if (const double gap = distance(surface.position(floor), target_); gap > inner_) {
                push({gap, Kind::Place, 0, floor});
            }
        }
    }
    return std::nullopt;
}

} // namespace sightline
