#include "surface/view.hpp"

namespace sightline {
namespace {

/// Each vertex in the open splits a beam, so across a fine mesh the beams would far outnumber the faces. Joining them
/// again is slow, and pays only in a view of more beams than this.
constexpr std::size_t mostUnjoined = 1024;

/// Whether every ray that meets both meets the obstacle's side no later than the exit. Both have the eye on the left.
bool comesBefore(const Segment& side, const Segment& exit) {
    return (orientation(exit.from, exit.to, side.from) >= 0 && orientation(exit.from, exit.to, side.to) >= 0) ||
           (orientation(side.from, side.to, exit.from) <= 0 && orientation(side.from, side.to, exit.to) <= 0);
}

} // namespace

Lighting ViewExpander::expand(const Terrain& terrain, const Portals& portals, const Viewpoint& from,
                              const ViewLimits& limits) {
    terrain_ = &terrain;
    portals_ = &portals;
    eye_ = from.point;
    range_ = limits.range;
    firstShut_ = limits.skipsEmptyNooks ? Portals::emptyNook : Portals::wall;
    const double extent = terrain.surface().bounds().longerSide();
    doubtPerLength_ = orientationError * extent;
    doubt_ = 2 * doubtPerLength_ * extent;
    beamCount_ = rayCount_ = 0;
    for (const Sector& sector : from.sectors) {
        if (const auto cone = limits.cone ? intersect(eye_, sector.cone, *limits.cone) : sector.cone) {
            addBeam({3 * sector.face.index, addRay({cone->right, {}}), addRay({cone->left, {}}),
                     terrain.obstacles().on(sector.face).empty() ? 0U : 1U});
        }
    }
    std::size_t next = beamCount_;
    for (std::size_t first = 0; first < next; ++first) {
        lightFirstFace(beams_[first]);
    }
    while ((next = range_ ? next : spreadQuickly(next)) < beamCount_) {
        if (next > mostUnjoined && terrain.surface().hasManyInnerVertices()) {
            spreadInOrder(next);
            break;
        }
        spreadWithCare(beams_[next++]);
    }
    return {std::span(rays_).first(rayCount_), std::span(beams_).first(beamCount_)};
}

std::uint32_t ViewExpander::addRay(const ViewRay& ray) {
    if (rayCount_ + 2 >= rays_.size()) {
        rays_.resize(2 * rays_.size() + 16);
    }
    // An obstacle's corner can lie far off the map.
    const Vec2 away = ray.point - eye_;
    doubt_ = std::max(doubt_, doubtPerLength_ * (std::abs(away.x) + std::abs(away.z)));
    rays_[rayCount_] = ray;
    return rayCount_++;
}

void ViewExpander::addBeam(const Beam& beam) {
    if (beamCount_ + 3 >= beams_.size()) {
        beams_.resize(2 * beams_.size() + 16);
    }
    beams_[beamCount_++] = beam;
}

void ViewExpander::lightFirstFace(Beam beam) {
    const Surface& surface = terrain_->surface();
    const Cone whole{rays_[beam.right].point, rays_[beam.left].point};
    const auto& vertices = surface.face(beam.face()).vertices;
    for (std::size_t index = 0; index < 3; ++index) {
        // Unless something has cut it, a sector is all the way to one side.
        if (const Segment side = surface.side(beam.face(), index); whole == Cone{side.from, side.to}) {
            rays_[beam.right] = {side.from, vertices[index], beam.obstacles};
            rays_[beam.left] = {side.to, vertices[nextCorner(index)], beam.obstacles};
            if (const Vec2 third = surface.point(vertices[previousCorner(index)]); third == eye_) {
                addRay({third, vertices[previousCorner(index)], beam.obstacles});
            }
            leave(beam, index);
            return;
        }
    }
    for (std::size_t index = 0; index < 3; ++index) {
        const Segment side = surface.side(beam.face(), index);
        if (coneContains(eye_, whole, side.from)) {
            addRay({side.from, vertices[index], beam.obstacles});
        }
        if (orientation(side.from, side.to, eye_) <= 0) {
            continue;
        }
        if (const auto cone = intersect(eye_, whole, {side.from, side.to})) {
            leave({beam.portal, addRay({cone->right, {}}), addRay({cone->left, {}}), beam.obstacles}, index);
        }
    }
}

// Much of a query's time goes here. Which way a beam goes cannot be predicted, so there is no branch on that: both ways
// are written down, and each is counted only if it is taken.
std::size_t ViewExpander::spreadQuickly(std::size_t next) {
    const double doubt = doubt_;
    const Overlay<Footprint>* obstacles = terrain_->obstacles().empty() ? nullptr : &terrain_->obstacles();
    const std::span<const Portal> portals = portals_->all();
    const std::span<ViewRay> rays = rays_;
    const std::span<Beam> beams = beams_;
    const Vec2 eye = eye_;
    const std::uint32_t firstShut = firstShut_;
    std::uint32_t rayCount = rayCount_;
    std::size_t beamCount = beamCount_;
    // Each turn adds at most a ray and two beams.
    const std::size_t end = next + std::min({rays.size() - rayCount, (beams.size() - beamCount) / 2, mostUnjoined});
    for (; next < std::min(end, beamCount); ++next) {
        const auto [number, right, left, hasMetObstacle] = beams[next];
        const Portal& portal = portals[number];
        const Vec2 apex = portal.apex - eye;
        const Vec2 toRight = rays[right].point - eye;
        const Vec2 toLeft = rays[left].point - eye;
        const double pastRight = cross(toRight, apex);
        const double beforeLeft = cross(apex, toLeft);
        if (std::min(std::abs(pastRight), std::abs(beforeLeft)) <= doubt ||
            (obstacles != nullptr && !obstacles->on(portal.face).empty())) [[unlikely]] {
            break;
        }
        const auto goesRight = static_cast<std::uint32_t>(pastRight > 0);
        const auto goesLeft = static_cast<std::uint32_t>(beforeLeft > 0);
        const auto [onRight, onLeft] = portal.onward;
        rays[rayCount] = {portal.apex, portal.vertex, hasMetObstacle};
        beams[beamCount] = {onRight & ~Portals::emptyNook, right, left + (rayCount - left) * goesLeft, hasMetObstacle};
        beamCount += goesRight & static_cast<std::uint32_t>(onRight < firstShut);
        beams[beamCount] = {onLeft & ~Portals::emptyNook, right + (rayCount - right) * goesRight, left, hasMetObstacle};
        beamCount += goesLeft & static_cast<std::uint32_t>(onLeft < firstShut);
        rayCount += goesRight & goesLeft;
    }
    rayCount_ = rayCount;
    beamCount_ = beamCount;
    return next;
}

void ViewExpander::spreadWithCare(Beam beam) {
    const Portal& portal = portals_->all()[beam.portal];
    beam.obstacles |= terrain_->obstacles().on(portal.face).empty() ? 0U : 1U;
    const int pastRight = orientation(eye_, rays_[beam.right].point, portal.apex);
    const int pastLeft = orientation(eye_, rays_[beam.left].point, portal.apex);
    const bool isLit = pastRight >= 0 && pastLeft <= 0;
    const std::uint32_t apex = isLit ? addRay({portal.apex, portal.vertex, beam.obstacles}) : 0;
    if (pastRight > 0) {
        leave({beam.portal, beam.right, pastLeft < 0 ? apex : beam.left, beam.obstacles}, nextCorner(beam.portal % 3));
    }
    if (pastLeft < 0) {
        leave({beam.portal, pastRight > 0 ? apex : beam.right, beam.left, beam.obstacles},
              previousCorner(beam.portal % 3));
    }
}

void ViewExpander::spreadInOrder(std::size_t next) {
    const auto isLater = [](const Waiting& a, const Waiting& b) {
        return a.squaredDistance != b.squaredDistance ? a.squaredDistance > b.squaredDistance
                                                      : a.beam.portal > b.beam.portal;
    };
    while (next < beamCount_ || !waiting_.empty()) {
        for (; next < beamCount_; ++next) {
            const Beam& beam = beams_[next];
            waiting_.push_back({squaredDistance(terrain_->surface().side(beam.face(), beam.portal % 3), eye_), beam});
            std::ranges::push_heap(waiting_, isLater);
        }
        abreast_.clear();
        while (!waiting_.empty() && (abreast_.empty() || waiting_.front().beam.portal == abreast_.front().portal)) {
            abreast_.push_back(waiting_.front().beam);
            std::ranges::pop_heap(waiting_, isLater);
            waiting_.pop_back();
        }
        spreadJoined(abreast_);
    }
}

void ViewExpander::spreadJoined(std::span<Beam> beams) {
    const auto turn = [&](std::uint32_t from, std::uint32_t to) {
        return from == to ? 0 : orientation(eye_, rays_[from].point, rays_[to].point);
    };
    std::ranges::sort(beams, [&](const Beam& a, const Beam& b) { return turn(a.right, b.right) > 0; });
    Beam joined = beams.front();
    for (const Beam& beam : beams.subspan(1)) {
        if (turn(joined.left, beam.right) == 0) {
            joined = {joined.portal, joined.right, beam.left, joined.obstacles | beam.obstacles};
        } else {
            spreadWithCare(std::exchange(joined, beam));
        }
    }
    spreadWithCare(joined);
}

void ViewExpander::leave(const Beam& beam, std::size_t side) {
    const std::uint32_t onward = portals_->beyond(beam.face(), side);
    const auto exit = [&] { return terrain_->surface().side(beam.face(), side); };
    if (onward >= firstShut_ || (range_ && !meets(exit(), *range_))) {
        return;
    }
    const std::span<const FootprintId> obstacles = terrain_->obstacles().on(beam.face());
    if (obstacles.empty()) {
        addBeam({onward & ~Portals::emptyNook, beam.right, beam.left, beam.obstacles});
        return;
    }
    unshaded_.assign(1, {rays_[beam.right].point, rays_[beam.left].point});
    for (const FootprintId id : obstacles) {
        shade(terrain_->obstacles()[id], exit());
    }
    for (const Cone& part : unshaded_) {
        addBeam({onward & ~Portals::emptyNook, addRay({part.right, {}}), addRay({part.left, {}}), beam.obstacles});
    }
}

void ViewExpander::shade(const Footprint& obstacle, const Segment& exit) {
    // A beam may have passed over or under an obstacle that spares a floor.
    for (std::size_t i = 0; !obstacle.sparesAFloor && !unshaded_.empty() && i < obstacle.outline.size(); ++i) {
        const Segment outer = sideOf(obstacle.outline, i);
        const Segment facing{outer.to, outer.from};
        if (orientation(facing.from, facing.to, eye_) > 0 && comesBefore(facing, exit)) {
            removeShadow({facing.from, facing.to});
        }
    }
}

void ViewExpander::removeShadow(const Cone& shadow) {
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
        cone.right = orientation(eye, cone.right, corner) < 0 ? corner : cone.right;
        cone.left = orientation(eye, cone.left, corner) > 0 ? corner : cone.left;
    }
    return cone;
}

} // namespace sightline
