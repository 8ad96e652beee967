#include "search/refinement/cheap_borders.hpp"

namespace sightline {
namespace {

/// In a corner of a region two borders are near, and where regions overlap a few more.
constexpr std::size_t mostSidesTried = 4;
/// The ground beyond a border is read this many epsilons past it.
constexpr double beyondEpsilons = 8;

} // namespace

std::array<Shortcut, 3> CheapBorder::shortcuts(Vec2 from, Vec2 to, double onwardRate) const {
    const double span = distance(side.from, side.to);
    const Vec2 along = normalized(side.to - side.from);
    const auto depthOf = [&](Vec2 point) { return cross(along, point - side.from); };
    const auto positionOf = [&](Vec2 point) { return dot(along, point - side.from); };
    const auto pointAt = [&](double position) { return side.at(std::clamp(position / span, 0.0, 1.0)); };

    // Snell's law gives the angle in the dear ground from the sine of that in the cheap, which is 1 along the border.
    const auto tangentFor = [&](double cheapSine) {
        const double sine = cheapSine * cheapRate / dearRate;
        return sine / std::sqrt(1 - sine * sine);
    };
    const auto entryAt = [&](double tangent) { return pointAt(positionOf(from) + depthOf(from) * tangent); };
    const auto through = [&](Vec2 entry, Vec2 exit, double lastRate) {
        return Shortcut{entry, exit,
                        dearRate * distance(from, entry) + cheapRate * distance(entry, exit) +
                            lastRate * distance(exit, to)};
    };

    const double tangent =
        tangentFor(normalized(Vec2{positionOf(to) - positionOf(from), std::min(0.0, depthOf(to))}).x);
    const Vec2 entry = entryAt(tangent);
    const double critical = tangentFor(1);
    return {depthOf(to) > 0 ? through(entry, pointAt(positionOf(to) - depthOf(to) * tangent), dearRate)
                            : through(entry, entry, cheapRate),
            through(entryAt(-critical), side.from, onwardRate), through(entryAt(critical), side.to, onwardRate)};
}

void CheapBorderFinder::listSides(const Terrain& terrain, Vec2 point, double reach) {
    sides_.clear();
    const auto add = [&](Segment side) {
        const double squaredGap = squaredDistance(side, point);
        // From farther away than a side is long, the nodes on it serve about as well as any other points.
        if (squaredGap >= std::min(reach * reach, dot(side.to - side.from, side.to - side.from))) {
            return;
        }
        if (cross(side.to - side.from, point - side.from) < 0) {
            std::swap(side.from, side.to);
        }
        sides_.insert(std::ranges::upper_bound(sides_, squaredGap, {}, &NearSide::squaredGap), {side, squaredGap});
        sides_.resize(std::min(sides_.size(), mostSidesTried));
    };
    const Box box = Box{point, point}.grown(reach);
    terrain.zones().forEachNear(box, [&](const Footprint& zone) {
        for (std::size_t i = 0; i < zone.outline.size(); ++i) {
            add(sideOf(zone.outline, i));
        }
    });
    if (terrain.hasOneBareGround()) {
        return;
    }
    const Surface& surface = terrain.surface();
    surface.forEachFaceNear(box, [&](FaceId face) {
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId beside = surface.face(face).neighbours[side];
            if (beside.valid() && face < beside && terrain.bareGround(beside).costs != terrain.bareGround(face).costs) {
                add(surface.side(face, side));
            }
        }
    });
}

std::span<const CheapBorder> CheapBorderFinder::near(const LegPricer& pricer, const SurfacePoint& place, double reach) {
    borders_.clear();
    const Terrain& terrain = pricer.world().terrain();
    if (terrain.hasOneGround()) {
        return borders_;
    }
    const double dearRate = pricer.filter().rate(terrain.groundAt(place).costs);
    if (dearRate <= pricer.filter().cheapestGround()) {
        return borders_;
    }
    listSides(terrain, place.point, reach);
    for (const auto& [side, squaredGap] : sides_) {
        const Vec2 across = leftOf(normalized(side.from - side.to)) * (beyondEpsilons * terrain.surface().epsilon());
        // Away from the side's ends, where other borders meet it.
        const Vec2 foot = side.at(std::clamp(projection(side, place.point), 0.01, 0.99));
        if (const auto cast = raycastTo(terrain.surface(), place, foot + across)) {
            if (const double cheapRate = pricer.filter().rate(terrain.groundAt(cast->end)); cheapRate < dearRate) {
                borders_.push_back({side, dearRate, cheapRate});
            }
        }
    }
    return borders_;
}

bool CheapBorderFinder::mayBeatLeg(const LegPricer& pricer, const SurfacePoint& from, Vec2 to) {
    const double span = distance(from.point, to);
    return std::ranges::any_of(near(pricer, from, span), [&](const CheapBorder& border) {
        return std::ranges::any_of(border.shortcuts(from.point, to, border.dearRate),
                                   [&](const Shortcut& each) { return each.estimate < border.dearRate * span; });
    });
}

} // namespace sightline
