#include "surface/triangular_expansion.hpp"

namespace sightline {
namespace {

/// Each vertex in the open splits a cone, so across a fine mesh the cones would far outnumber the faces. Merging them
/// again is slow, and pays only once an expansion has more cones than this.
constexpr std::size_t maxUnmergedCones = 1024;

/// Whether every ray that meets both meets the obstacle's side no later than the exit. Both have the eye on the left.
bool comesBefore(const Segment& side, const Segment& exit) {
    return (orientation(exit.from, exit.to, side.from) >= 0 && orientation(exit.from, exit.to, side.to) >= 0) ||
           (orientation(side.from, side.to, exit.from) <= 0 && orientation(side.from, side.to, exit.to) <= 0);
}

} // namespace

VisibleRegion TriangularExpansion::expand(const Terrain& terrain, const Portals& portals, const Viewpoint& from,
                                          const ExpansionLimits& limits) {
    terrain_ = &terrain;
    portals_ = &portals;
    eye_ = from.point;
    range_ = limits.range;
    firstSkipped_ = limits.skipsEmptyDeadEnds ? Portals::emptyDeadEnd : Portals::solid;
    const double extent = terrain.surface().bounds().longerSide();
    errorPerLength_ = orientationError * extent;
    errorBound_ = 2 * errorPerLength_ * extent;
    coneCount_ = rayCount_ = 0;
    for (const Sector& sector : from.sectors) {
        std::optional<Cone> bounds = sector.cone;
        if (limits.cone) {
            bounds = intersect(eye_, sector.cone, *limits.cone);
        }
        if (bounds) {
            addCone({3 * sector.face.index, addRay({bounds->right, {}}), addRay({bounds->left, {}}),
                     terrain.obstacles().on(sector.face).empty() ? 0U : 1U});
        }
    }
    std::size_t next = coneCount_;
    for (std::size_t first = 0; first < next; ++first) {
        expandFirstFace(cones_[first]);
    }
    while (true) {
        next = range_ ? expandFast<true>(next) : expandFast<false>(next);
        if (next >= coneCount_) {
            break;
        }
        if (next > maxUnmergedCones && terrain.hasManyInnerVertices()) {
            expandNearestFirst(next);
            break;
        }
        expandExactly(cones_[next++]);
    }
    return {std::span(rays_).first(rayCount_), std::span(cones_).first(coneCount_)};
}

std::uint32_t TriangularExpansion::addRay(const VisibilityRay& ray) {
    if (rayCount_ + 2 >= rays_.size()) {
        rays_.resize(2 * rays_.size() + 16);
    }
    // An obstacle's corner can lie far off the map, and a longer ray has a larger rounding error.
    const Vec2 away = ray.point - eye_;
    errorBound_ = std::max(errorBound_, errorPerLength_ * (std::abs(away.x) + std::abs(away.z)));
    rays_[rayCount_] = ray;
    return rayCount_++;
}

void TriangularExpansion::addCone(const VisibilityCone& cone) {
    if (coneCount_ + 3 >= cones_.size()) {
        cones_.resize(2 * cones_.size() + 16);
    }
    cones_[coneCount_++] = cone;
}

void TriangularExpansion::expandFirstFace(VisibilityCone cone) {
    const Surface& surface = terrain_->surface();
    const Cone whole{rays_[cone.right].point, rays_[cone.left].point};
    const auto& vertices = surface.face(cone.face()).vertices;
    for (std::size_t index = 0; index < 3; ++index) {
        // The usual case: no obstacle or limit has narrowed the sector, so it spans exactly one side of the face.
        if (const Segment side = surface.side(cone.face(), index); whole == Cone{side.from, side.to}) {
            rays_[cone.right] = {side.from, vertices[index], cone.obstacles};
            rays_[cone.left] = {side.to, vertices[nextCorner(index)], cone.obstacles};
            if (const Vec2 third = surface.point(vertices[previousCorner(index)]); third == eye_) {
                addRay({third, vertices[previousCorner(index)], cone.obstacles});
            }
            leave(cone, index);
            return;
        }
    }
    for (std::size_t index = 0; index < 3; ++index) {
        const Segment side = surface.side(cone.face(), index);
        if (coneContains(eye_, whole, side.from)) {
            addRay({side.from, vertices[index], cone.obstacles});
        }
        if (orientation(side.from, side.to, eye_) <= 0) {
            continue;
        }
        if (const auto bounds = intersect(eye_, whole, {side.from, side.to})) {
            leave({cone.portal, addRay({bounds->right, {}}), addRay({bounds->left, {}}), cone.obstacles}, index);
        }
    }
}

// Much of a query's time goes here. Whether a cone goes on to the right, to the left or both ways cannot be predicted,
// so the loop does not branch on it. It always writes both onward cones, and advances the count only past those that
// are real.
template <bool HasRange>
std::size_t TriangularExpansion::expandFast(std::size_t next) {
    const Box range = range_.value_or(Box{});
    const double errorBound = errorBound_;
    const Terrain* withObstacles = terrain_->obstacles().empty() ? nullptr : terrain_;
    const std::span<const Portal> portals = portals_->all();
    const std::span<VisibilityRay> rays = rays_;
    const std::span<VisibilityCone> cones = cones_;
    const Vec2 eye = eye_;
    const std::uint32_t firstSkipped = firstSkipped_;
    std::uint32_t rayCount = rayCount_;
    std::size_t coneCount = coneCount_;
    // Each turn adds at most a ray and two cones.
    const std::size_t end = next + std::min({rays.size() - rayCount, (cones.size() - coneCount) / 2, maxUnmergedCones});
    for (; next < std::min(end, coneCount); ++next) {
        const auto [number, right, left, hasMetObstacle] = cones[next];
        const Portal& portal = portals[number];
        if constexpr (HasRange) {
            // The ends of the side that the cone enters by are the apexes of the face's other two portals.
            const std::size_t first = 3 * std::size_t{portal.face.index};
            if (!range.overlaps(Box::around(portals[first + nextCorner(number - first)].apex,
                                            portals[first + previousCorner(number - first)].apex))) {
                continue;
            }
        }
        const Vec2 apex = portal.apex - eye;
        const Vec2 toRight = rays[right].point - eye;
        const Vec2 toLeft = rays[left].point - eye;
        const double pastRight = cross(toRight, apex);
        const double beforeLeft = cross(apex, toLeft);
        if (std::min(std::abs(pastRight), std::abs(beforeLeft)) <= errorBound ||
            (withObstacles != nullptr && withObstacles->cell(portal.face).hasObstacle)) [[unlikely]] {
            break;
        }
        const auto goesRight = static_cast<std::uint32_t>(pastRight > 0);
        const auto goesLeft = static_cast<std::uint32_t>(beforeLeft > 0);
        const auto [onRight, onLeft] = portal.onward;
        rays[rayCount] = {portal.apex, portal.vertex, hasMetObstacle};
        // If the cone goes both ways, the new ray through the apex becomes a boundary of each half. Multiplying by 0 or
        // 1 chooses between that ray and the old boundary.
        cones[coneCount] = {onRight & ~Portals::emptyDeadEnd, right, left + (rayCount - left) * goesLeft,
                            hasMetObstacle};
        coneCount += goesRight & static_cast<std::uint32_t>(onRight < firstSkipped);
        cones[coneCount] = {onLeft & ~Portals::emptyDeadEnd, right + (rayCount - right) * goesRight, left,
                            hasMetObstacle};
        coneCount += goesLeft & static_cast<std::uint32_t>(onLeft < firstSkipped);
        rayCount += goesRight & goesLeft;
    }
    rayCount_ = rayCount;
    coneCount_ = coneCount;
    return next;
}

void TriangularExpansion::expandExactly(VisibilityCone cone) {
    const Portal& portal = portals_->all()[cone.portal];
    if (!terrain_->obstacles().on(portal.face).empty()) {
        cone.obstacles = 1;
    }
    const int pastRight = orientation(eye_, rays_[cone.right].point, portal.apex);
    const int pastLeft = orientation(eye_, rays_[cone.left].point, portal.apex);
    const bool isVisible = pastRight >= 0 && pastLeft <= 0;
    std::uint32_t apex = 0;
    if (isVisible) {
        apex = addRay({portal.apex, portal.vertex, cone.obstacles});
    }
    if (pastRight > 0) {
        leave({cone.portal, cone.right, pastLeft < 0 ? apex : cone.left, cone.obstacles}, nextCorner(cone.portal % 3));
    }
    if (pastLeft < 0) {
        leave({cone.portal, pastRight > 0 ? apex : cone.right, cone.left, cone.obstacles},
              previousCorner(cone.portal % 3));
    }
}

void TriangularExpansion::expandNearestFirst(std::size_t next) {
    const auto isLater = [](const Waiting& a, const Waiting& b) {
        if (a.squaredDistance != b.squaredDistance) {
            return a.squaredDistance > b.squaredDistance;
        }
        return a.cone.portal > b.cone.portal;
    };
    while (next < coneCount_ || !waiting_.empty()) {
        for (; next < coneCount_; ++next) {
            const VisibilityCone& cone = cones_[next];
            waiting_.push_back({squaredDistance(terrain_->surface().side(cone.face(), cone.portal % 3), eye_), cone});
            std::ranges::push_heap(waiting_, isLater);
        }
        samePortal_.clear();
        while (!waiting_.empty() &&
               (samePortal_.empty() || waiting_.front().cone.portal == samePortal_.front().portal)) {
            samePortal_.push_back(waiting_.front().cone);
            std::ranges::pop_heap(waiting_, isLater);
            waiting_.pop_back();
        }
        expandMerged(samePortal_);
    }
}

void TriangularExpansion::expandMerged(std::span<VisibilityCone> cones) {
    const auto turn = [&](std::uint32_t from, std::uint32_t to) {
        return from == to ? 0 : orientation(eye_, rays_[from].point, rays_[to].point);
    };
    std::ranges::sort(cones, [&](const VisibilityCone& a, const VisibilityCone& b) {
        for (const auto hand : {&VisibilityCone::right, &VisibilityCone::left}) {
            if (const int side = turn(a.*hand, b.*hand); side != 0) {
                return side > 0;
            }
        }
        return std::tie(a.right, a.left, a.obstacles) < std::tie(b.right, b.left, b.obstacles);
    });
    VisibilityCone joined = cones.front();
    for (const VisibilityCone& cone : cones.subspan(1)) {
        if (turn(joined.left, cone.right) == 0) {
            joined = {joined.portal, joined.right, cone.left, joined.obstacles | cone.obstacles};
        } else {
            expandExactly(std::exchange(joined, cone));
        }
    }
    expandExactly(joined);
}

void TriangularExpansion::leave(const VisibilityCone& cone, std::size_t side) {
    const std::uint32_t onward = portals_->beyond(cone.face(), side);
    const auto exit = [&] { return terrain_->surface().side(cone.face(), side); };
    if (onward >= firstSkipped_ || (range_ && !meets(exit(), *range_))) {
        return;
    }
    const std::span<const FootprintId> obstacles = terrain_->obstacles().on(cone.face());
    if (obstacles.empty()) {
        addCone({onward & ~Portals::emptyDeadEnd, cone.right, cone.left, cone.obstacles});
        return;
    }
    unshaded_.assign(1, {rays_[cone.right].point, rays_[cone.left].point});
    for (const FootprintId id : obstacles) {
        shade(terrain_->obstacles()[id], exit());
    }
    for (const Cone& part : unshaded_) {
        addCone({onward & ~Portals::emptyDeadEnd, addRay({part.right, {}}), addRay({part.left, {}}), cone.obstacles});
    }
}

void TriangularExpansion::shade(const Footprint& obstacle, const Segment& exit) {
    // An obstacle that leaves out some floor casts no shadow, because the cone may have passed over or under it.
    for (std::size_t i = 0; !obstacle.excludesAFloor && !unshaded_.empty() && i < obstacle.outline.size(); ++i) {
        const Segment outer = sideOf(obstacle.outline, i);
        const Segment facing{outer.to, outer.from};
        if (orientation(facing.from, facing.to, eye_) > 0 && comesBefore(facing, exit)) {
            removeShadow({facing.from, facing.to});
        }
    }
}

void TriangularExpansion::removeShadow(const Cone& shadow) {
    for (std::size_t i = unshaded_.size(); i-- > 0;) {
        const Cone whole = unshaded_[i];
        const auto dark = intersect(eye_, whole, shadow);
        if (!dark) {
            continue;
        }
        unshaded_[i] = unshaded_.back();
        unshaded_.pop_back();
        for (const Cone& rest : {Cone{whole.right, dark->right}, Cone{dark->left, whole.left}}) {
            if (orientation(eye_, rest.right, rest.left) > 0) {
                unshaded_.push_back(rest);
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
        if (orientation(eye, cone.right, corner) < 0) {
            cone.right = corner;
        }
        if (orientation(eye, cone.left, corner) > 0) {
            cone.left = corner;
        }
    }
    return cone;
}

} // namespace sightline
