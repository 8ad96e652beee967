#include "surface/view.hpp"

namespace sightline {
namespace {

/// Whether every ray that meets both meets the obstacle's side no later than the exit. Both have the eye on the left.
bool comesBefore(const Segment& side, const Segment& exit) {
    return (orientation(exit.from, exit.to, side.from) >= 0 && orientation(exit.from, exit.to, side.to) >= 0) ||
           (orientation(side.from, side.to, exit.from) <= 0 && orientation(side.from, side.to, exit.to) <= 0);
}

} // namespace

void ViewExpander::shadeNewest(const Terrain& terrain, Vec2 eye, FaceId face, std::size_t side) {
    const std::size_t first = pending_.size() - 1;
    const Segment exit = terrain.surface().side(face, side);
    for (const FootprintId id : terrain.obstacles().on(face)) {
        const Footprint& obstacle = terrain.obstacles()[id];
        // A beam may have passed over or under an obstacle that spares a floor.
        for (std::size_t i = 0; !obstacle.sparesAFloor && i < obstacle.outline.size(); ++i) {
            const Segment outer = sideOf(obstacle.outline, i);
            const Segment facing{outer.to, outer.from};
            if (orientation(facing.from, facing.to, eye) > 0 && comesBefore(facing, exit)) {
                removeShadow(eye, first, {facing.from, facing.to});
            }
        }
        if (pending_.size() == first) {
            return;
        }
    }
}

void ViewExpander::removeShadow(Vec2 eye, std::size_t firstEntry, const Cone& shadow) {
    for (std::size_t i = pending_.size(); i-- > firstEntry;) {
        const Entry whole = pending_[i];
        const auto dark = intersect(eye, whole.beam.cone, shadow);
        if (!dark) {
            continue;
        }
        pending_[i] = pending_.back();
        pending_.pop_back();
        for (const Cone& rest : {Cone{whole.beam.cone.right, dark->right}, Cone{dark->left, whole.beam.cone.left}}) {
            if (orientation(eye, rest.right, rest.left) > 0) {
                pending_.push_back({{whole.beam.face, rest, true}, whole.side});
            }
        }
    }
}

std::optional<Cone> coneTowards(Vec2 eye, const Box& box) {
    if (box.contains(eye)) {
        return std::nullopt;
    }
    Cone cone{box.low, box.low};
    for (const Vec2 corner : {box.high, Vec2{box.low.x, box.high.z}, Vec2{box.high.x, box.low.z}}) {
        cone.right = orientation(eye, cone.right, corner) < 0 ? corner : cone.right;
        cone.left = orientation(eye, cone.left, corner) > 0 ? corner : cone.left;
    }
    return cone;
}

} // namespace sightline
