#include "surface/outline_welding.hpp"

#include "geometry/portable_order.hpp"
#include "geometry/predicates.hpp"
#include "geometry/tolerances.hpp"

namespace sightline {
namespace {

bool isLeftmost(Vec2 a, Vec2 b) {
    return std::pair(a.x, a.z) < std::pair(b.x, b.z);
}

bool isWithin(const Segment& line, Vec2 point, double gap) {
    return squaredDistance(line, point) <= gap * gap;
}

/// The nearest point of a wall's line, rounded so that it is on the wall or just beyond, and never on the floor.
Vec2 footBehind(const Segment& wall, Vec2 point) {
    const Vec2 outwards = normalized(leftOf(wall.from - wall.to));
    Vec2 foot = nearestPoint(wall, point);
    double step = std::numeric_limits<double>::epsilon() * (length(wall.from) + length(wall.to));
    while (orientation(wall.from, wall.to, foot) > 0) {
        foot = foot + outwards * step;
        step *= 2;
    }
    return foot;
}

/// A direction from a corner into its outline.
Vec2 inwardsAt(const Polygon& outline, std::size_t index) {
    const Segment before = sideOf(outline, (index + outline.size() - 1) % outline.size());
    const Segment after = sideOf(outline, index);
    return leftOf(normalized(before.to - before.from) + normalized(after.to - after.from));
}

bool isSimple(const Polygon& outline) {
    return outline.size() > 2 && signedArea(outline) > 0 && !findSelfContact(outline);
}

} // namespace

OutlineWelder::OutlineWelder(const Terrain& terrain, double weldDistance, Finder finder)
    : terrain_(terrain), leastSide_(shortestSideEpsilons * terrain.surface().epsilon()),
      tolerance_(std::max(weldDistance, 2 * leastSide_)), finder_(std::move(finder)) {}

std::vector<OutlineWelder::Seam> OutlineWelder::seamsNear(const Footprint& footprint, const Segment& line) const {
    const DetailMesh& surface = terrain_.surface().detail();
    const auto groundOf = [&](FaceId face) { return terrain_.groundOf(surface.face(face).region); };
    std::vector<Seam> seams;
    surface.forEachFaceNear(line.box().grown(tolerance_), [&](FaceId face) {
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId beyond = surface.face(face).neighbours[side];
            const Segment seam = surface.side(face, side);
            if ((beyond.valid() && (beyond < face || groundOf(beyond) == groundOf(face)))) {
                continue;
            }
            const double first = surface.vertices()[surface.face(face).vertices[side]].y;
            const double second = surface.vertices()[surface.face(face).vertices[nextCorner(side)]].y;
            if (std::max(first, second) >= footprint.heights.low - influence() &&
                std::min(first, second) <= footprint.heights.high + influence() &&
                squaredDistance(seam, line) <= tolerance_ * tolerance_) {
                seams.push_back({seam, !beyond.valid()});
            }
        }
    });
    return seams;
}

template <class Visit>
void OutlineWelder::forEachCornerNear(const Footprint& footprint, const Segment& line, const Visit& visit) const {
    // Footprints are found by their welded outlines, which can lie a little way from their drawn corners.
    for (const Footprint* other : finder_(line.box().grown(influence() / 2))) {
        if (other == &footprint || other->heights.high < footprint.heights.low - influence() ||
            other->heights.low > footprint.heights.high + influence()) {
            continue;
        }
        for (std::size_t i = 0; i < other->drawn.outline.size(); ++i) {
            if (isWithin(line, other->drawn.outline[i], tolerance_)) {
                visit(*other, i);
            }
        }
    }
}

/// The point that a cluster of nearby corners is welded to, which is the leftmost of them. Only three steps are taken
/// along a chain of near corners, which keeps the effect of an edit within influence().
Vec2 OutlineWelder::leaderOf(const Footprint& footprint, Vec2 corner) const {
    for (int step = 0; step < 3; ++step) {
        const Vec2 from = corner;
        forEachCornerNear(footprint, {from, from}, [&](const Footprint& other, std::size_t index) {
            corner = std::min(corner, other.drawn.outline[index], isLeftmost);
        });
        if (corner == from) {
            break;
        }
    }
    return corner;
}

Vec2 OutlineWelder::weldedCorner(const Footprint& footprint, std::size_t index) const {
    const Polygon& drawn = footprint.drawn.outline;
    const Vec2 corner = drawn[index];
    // If several corners of this outline are near one target, only the nearest moves there. Otherwise a thin outline
    // would collapse.
    const auto mayGoTo = [&](Vec2 target) {
        return std::ranges::min(drawn, {}, [&](Vec2 each) { return distance(each, target); }) == corner;
    };
    Vec2 point = leaderOf(footprint, corner);
    if (point != corner && !mayGoTo(point)) {
        point = corner;
    }

    std::vector<Seam> seams = seamsNear(footprint, {corner, point});
    std::optional<Vec2> vertex;
    for (const Seam& seam : seams) {
        for (const Vec2 end : {seam.line.from, seam.line.to}) {
            if (isWithin({corner, point}, end, tolerance_) &&
                (!vertex || distance(end, point) < distance(*vertex, point)) && mayGoTo(end)) {
                vertex = end;
            }
        }
    }
    if (vertex || seams.empty()) {
        return vertex.value_or(point);
    }
    // Walls come before borders. Beside a ramp two walls lie back to back, and the one to take has its floor on the
    // same side as the outline.
    const Vec2 inwards = inwardsAt(drawn, index);
    const Seam seam = std::ranges::min(seams, {}, [&](const Seam& each) {
        return std::tuple(!each.isWall, cross(each.line.to - each.line.from, inwards) < 0,
                          squaredDistance(each.line, point));
    });
    if (orientation(seam.line.from, seam.line.to, point) == 0) {
        return point;
    }
    if (seam.isWall) {
        return footBehind(seam.line, point);
    }
    return nearestPoint(seam.line, point);
}

std::vector<OutlineWelder::SnapPoint> OutlineWelder::snapPointsOf(const Footprint& footprint) const {
    std::vector<SnapPoint> snaps;
    for (std::size_t i = 0; i < footprint.drawn.outline.size(); ++i) {
        const Segment side = sideOf(footprint.drawn.outline, i);
        for (const Seam& seam : seamsNear(footprint, side)) {
            for (const Vec2 end : {seam.line.from, seam.line.to}) {
                if (isWithin(side, end, tolerance_)) {
                    snaps.push_back({end, i, squaredDistance(side, end)});
                }
            }
        }
        forEachCornerNear(footprint, side, [&](const Footprint& other, std::size_t index) {
            snaps.push_back({weldedCorner(other, index), i, squaredDistance(side, other.drawn.outline[index])});
        });
    }
    // A snap point that is near two sides is kept only for the nearer one.
    portable::sort(snaps, {}, [](const SnapPoint& snap) {
        return std::tuple(snap.point.x, snap.point.z, snap.squaredGap, snap.side);
    });
    const auto repeats = std::ranges::unique(snaps, {}, &SnapPoint::point);
    snaps.erase(repeats.begin(), repeats.end());
    std::ranges::stable_sort(snaps, {}, [&](const SnapPoint& snap) {
        return std::pair(snap.side, projection(sideOf(footprint.drawn.outline, snap.side), snap.point));
    });
    return snaps;
}

Polygon OutlineWelder::bentThrough(const Polygon& corners, std::span<const SnapPoint> snaps) const {
    Polygon outline;
    auto snap = snaps.begin();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Segment side = sideOf(corners, i);
        outline.push_back(side.from);
        const std::size_t unbent = outline.size();
        bool bends = false;
        for (; snap != snaps.end() && snap->side == i; ++snap) {
            const auto isTooNear = [&](Vec2 corner) { return distance(corner, snap->point) < leastSide_; };
            if (!isTooNear(outline.back()) && std::ranges::none_of(corners, isTooNear)) {
                outline.push_back(snap->point);
                bends = bends || !liesOnSegment(side.from, side.to, snap->point);
            }
        }
        // A side that already runs exactly through all its snap points needs no more corners.
        if (!bends) {
            outline.resize(unbent);
        }
    }
    return outline;
}

Polygon OutlineWelder::outlineOf(const Footprint& footprint) const {
    const Polygon& drawn = footprint.drawn.outline;
    if (footprint.heights.low > footprint.heights.high) {
        return drawn;
    }
    Polygon moved;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        moved.push_back(weldedCorner(footprint, i));
    }
    const std::vector<SnapPoint> snaps = snapPointsOf(footprint);
    // Welding can make an outline cross itself if it is thinner than the weld distance. So try the full weld first,
    // then only the bends, then only the moved corners.
    for (const Polygon& outline : {bentThrough(moved, snaps), bentThrough(drawn, snaps), moved}) {
        if (outline == drawn || isSimple(outline)) {
            return outline;
        }
    }
    return drawn;
}

} // namespace sightline
