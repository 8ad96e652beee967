#include "inspect/face_cutter.hpp"

#include "geometry/difference.hpp"
#include "surface/access_ring.hpp"

#include <map>
#include <string_view>

namespace sightline {
namespace {

bool comesWithin(const Triangle& triangle, const Segment& side, double reach) {
    if (!meets(side, boxOf(triangle).grown(reach))) {
        return false;
    }
    const auto isNear = [&](std::size_t i) { return squaredDistance(sideOf(triangle, i), side) < reach * reach; };
    return triangleContains(triangle, side.from) || isNear(0) || isNear(1) || isNear(2);
}

Vec2 nearestPointIn(const Triangle& triangle, Vec2 point) {
    if (triangleContains(triangle, point)) {
        return point;
    }
    const auto onSide = [&](std::size_t i) { return nearestPoint(sideOf(triangle, i), point); };
    return std::ranges::min({onSide(0), onSide(1), onSide(2)}, {}, [&](Vec2 each) { return distance(each, point); });
}

/// The part of the disc round a corner that the strips along its sides leave uncovered. `sides` are the directions in
/// which they leave it. The wedge reaches a little way into the strips, so that rounding leaves no crack between them.
Polygon wedgeAt(Vec2 corner, std::span<const Vec2> sides, double radius, double cornerStep) {
    const Vec2 away = sides.front() * -1;
    double low = -pi / 2;
    double high = pi / 2;
    for (const Vec2 side : sides.subspan(1)) {
        const double turn = angleBetween(away, side * -1);
        low = std::max(low, turn - pi / 2);
        high = std::min(high, turn + pi / 2);
    }
    // Two sides in line still get a thin wedge, to seal the joint between their strips.
    if (high - low < -grazingAngle) {
        return {};
    }
    const int steps = std::max(1, static_cast<int>(std::ceil((high - low) / cornerStep - roundingSlack)));
    const double step = std::max(high - low, 0.0) / steps;
    const double overlap = 0.1;
    Polygon wedge{corner - rotated(away, (low + high) / 2) * (overlap * radius),
                  corner + rotated(away, low - overlap) * radius};
    for (int i = 0; i < steps; ++i) {
        wedge.push_back(corner + rotated(away, low + (i + 0.5) * step) * (radius / portable::cos(step / 2)));
    }
    wedge.push_back(corner + rotated(away, high + overlap) * radius);
    return wedge;
}

std::vector<Polygon> cuttersOf(const FaceBlockers& blockers, double radius, double cornerStep) {
    std::vector<Polygon> cutters = blockers.outlines;
    std::map<std::pair<double, double>, std::vector<Vec2>> corners;
    for (const Segment& side : blockers.sides) {
        if (side.from != side.to) {
            cutters.push_back(stripAlong(side, radius));
            corners[{side.from.x, side.from.z}].push_back(normalized(side.to - side.from));
            corners[{side.to.x, side.to.z}].push_back(normalized(side.from - side.to));
        }
    }
    for (const auto& [corner, sides] : corners) {
        if (Polygon wedge = wedgeAt({corner.first, corner.second}, sides, radius, cornerStep); !wedge.empty()) {
            cutters.push_back(std::move(wedge));
        }
    }
    return cutters;
}

/// Triangulating takes time that grows faster than the number of corners, so a piece with many cutters is halved.
class PieceCutter {
public:
    PieceCutter(std::span<const Vec2> window, double sliver) : window_(window), sliver_(sliver) {}

    void cut(const Polygon& piece, std::span<const Polygon> all, int halvings) {
        constexpr std::size_t mostAtOnce = 48;
        constexpr int mostHalvings = 14;
        const Box box = boxOf(piece);
        std::vector<Polygon> cutters;
        std::ranges::copy_if(all, std::back_inserter(cutters), [&](const Polygon& cutter) {
            return boxOf(cutter).overlaps(box) && !liesOutside(cutter, piece);
        });
        if (std::ranges::any_of(cutters, [&](const Polygon& cutter) { return covers(cutter, piece); })) {
            return;
        }
        const bool mayHalve = halvings < mostHalvings;
        if (cutters.size() <= mostAtOnce || !mayHalve) {
            if (const auto parts = difference(piece, cutters, sliver_, window_)) {
                triangles.insert(triangles.end(), parts->begin(), parts->end());
                return;
            }
        }
        // A little off the middle, where a designer is likely to have put a wall.
        const Vec2 middle = lerp(box.low, box.high, 0.4871);
        const Vec2 along = box.size().x > box.size().z ? Vec2{0, 1} : Vec2{1, 0};
        for (const double side : {1, -1}) {
            if (const Polygon half = leftPart(piece, {middle, middle + along * side}); mayHalve && half.size() >= 3) {
                cut(half, cutters, halvings + 1);
            }
        }
    }

    std::vector<Triangle> triangles;

private:
    /// It may miss a concave cutter.
    static bool covers(const Polygon& cutter, const Polygon& piece) {
        for (std::size_t i = 0; i < cutter.size(); ++i) {
            const Segment side = sideOf(cutter, i);
            if (std::ranges::any_of(piece, [&](Vec2 at) { return cross(side.to - side.from, at - side.from) < 0; })) {
                return false;
            }
        }
        return true;
    }

    static bool liesOutside(const Polygon& cutter, const Polygon& convex) {
        for (std::size_t i = 0; i < convex.size(); ++i) {
            const Segment side = sideOf(convex, i);
            if (std::ranges::all_of(cutter, [&](Vec2 at) { return cross(side.to - side.from, at - side.from) < 0; })) {
                return true;
            }
        }
        return false;
    }

    std::span<const Vec2> window_;
    double sliver_;
};

template <class Item>
std::size_t hashOfBytes(std::span<const Item> items) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

} // namespace

std::size_t FaceBlockers::hash() const {
    std::size_t sum = hashOfBytes<Segment>(sides) + (isForbidden ? 1 : 0);
    for (const Polygon& outline : outlines) {
        sum = 31 * sum + hashOfBytes<Vec2>(outline);
    }
    return sum;
}

template <class IsNear, class Visit>
void FaceCutter::spread(FaceId first, IdSet<FaceId>& faces, const IsNear& isNear, const Visit& visitSolid) const {
    faces.clear();
    faces.add(first);
    for (std::size_t next = 0; limits_.radius > 0 && next < faces.all().size(); ++next) {
        const FaceId here = faces.all()[next];
        for (std::size_t i = 0; i < 3; ++i) {
            const FaceId beyond = detail_.face(here).neighbours[i];
            const bool isSolid = !beyond.valid() || (accessOf(beyond) & limits_.barrier) != 0;
            if ((!isSolid && faces.contains(beyond)) || !isNear(detail_.side(here, i))) {
                continue;
            }
            if (!isSolid) {
                faces.add(beyond);
            } else if (!visitSolid(here, detail_.side(here, i))) {
                return;
            }
        }
    }
}

template <class BelongsTo>
void FaceCutter::addStretches(FaceId face, const Segment& side, const BelongsTo& belongsTo, FaceBlockers& blockers) {
    constexpr double mostStretches = 64;
    const double span = distance(side.from, side.to);
    const int count = static_cast<int>(std::clamp(std::ceil(2 * span / limits_.radius), 1.0, mostStretches));
    const double reach = limits_.radius + span / count;
    const auto at = [&](int end) { return end == count ? side.to : side.at(static_cast<double>(end) / count); };
    bool isLastKept = false;
    for (int i = 0; i < count; ++i) {
        const Vec2 middle = lerp(at(i), at(i + 1), 0.5);
        const Vec2 centre = nearestPointIn(detail_.triangle(face), middle);
        bool isKept = distance(centre, middle) < reach;
        if (isKept) {
            spread(
                face, underDisc_, [&](const Segment& each) { return squaredDistance(each, centre) < reach * reach; },
                [](FaceId, const Segment&) { return true; });
            isKept = std::ranges::any_of(underDisc_.all(), belongsTo);
        }
        if (isKept && isLastKept) {
            blockers.sides.back().to = at(i + 1);
        } else if (isKept) {
            blockers.sides.push_back({at(i), at(i + 1)});
        }
        isLastKept = isKept;
    }
}

void FaceCutter::addWalls(FaceId face, FaceBlockers& blockers) {
    const Triangle own = detail_.triangle(face);
    const double radius = limits_.radius;
    const auto coversFace = [&](const Segment& side) {
        return std::ranges::all_of(own, [&](Vec2 corner) { return squaredDistance(side, corner) < radius * radius; });
    };
    const auto addWall = [&](FaceId owner, const Segment& side) {
        const auto isInPlane = [&](Vec2 end) {
            return std::abs(detail_.height({owner, end}) - detail_.height({face, end})) < radius / 20;
        };
        if (isInPlane(side.from) && isInPlane(side.to)) {
            blockers.sides.push_back(side);
        } else {
            addStretches(
                face, side, [&](FaceId other) { return other == owner; }, blockers);
        }
        blockers.isForbidden = !blockers.sides.empty() && coversFace(blockers.sides.back());
        return !blockers.isForbidden;
    };
    spread(
        face, near_, [&](const Segment& side) { return comesWithin(own, side, radius); }, addWall);
}

void FaceCutter::addObstacle(FaceId face, const Footprint& obstacle, FaceBlockers& blockers) {
    const auto isCovered = [&](FaceId other) { return obstacle.coversDetail(other); };
    if (isCovered(face)) {
        blockers.outlines.push_back(obstacle.outline);
    }
    if (limits_.radius <= 0 || std::ranges::none_of(near_.all(), isCovered)) {
        return;
    }
    const Triangle own = detail_.triangle(face);
    const auto add = [&](const std::optional<Segment>& side) {
        if (!side || !comesWithin(own, *side, limits_.radius)) {
            return;
        }
        if (isCovered(face) || terrain_.surface().isLevel()) {
            blockers.sides.push_back(*side);
        } else {
            addStretches(face, *side, isCovered, blockers);
        }
    };
    std::ranges::for_each(obstacle.cuts, add);
    for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
        if (!obstacle.excludesAFloor) {
            add(sideOf(obstacle.outline, i));
            continue;
        }
        // The rest of the side may lie over the floor that is left out.
        for (const FaceId other : near_.all()) {
            add(isCovered(other) ? clip(sideOf(obstacle.outline, i), detail_.triangle(other)) : std::nullopt);
        }
    }
}

FaceBlockers FaceCutter::blockersOf(FaceId face) {
    FaceBlockers blockers;
    blockers.isForbidden = !admits(accessOf(face), limits_.grantedAccess);
    if (blockers.isForbidden) {
        return blockers;
    }
    addWalls(face, blockers);
    if (blockers.isForbidden) {
        return blockers;
    }
    const Box box = boxOf(detail_.triangle(face));
    terrain_.obstacles().forEachNear(box.grown(limits_.radius),
                                     [&](const Footprint& obstacle) { addObstacle(face, obstacle, blockers); });
    terrain_.zones().forEachNear(box, [&](const ZoneFootprint& zone) {
        if (!admits(terrain_.requiredAccessOf(zone), limits_.grantedAccess) && zone.coversDetail(face)) {
            blockers.outlines.push_back(zone.outline);
        }
    });
    return blockers;
}

std::vector<Triangle> FaceCutter::cut(FaceId face, const FaceBlockers& blockers, std::span<const Vec2> window) const {
    const Triangle whole = detail_.triangle(face);
    if (blockers.isForbidden) {
        return {};
    }
    if (blockers.isEmpty() && window.empty()) {
        return {whole};
    }
    return cutPiece(whole, cuttersOf(blockers, limits_.radius, cornerStep_), window);
}

std::vector<Triangle> FaceCutter::cutPiece(const Triangle& piece, std::span<const Polygon> cutters,
                                           std::span<const Vec2> window) const {
    PieceCutter cutter(window, sliverEpsilons * detail_.epsilon());
    cutter.cut({piece.begin(), piece.end()}, cutters, 0);
    return std::move(cutter.triangles);
}

} // namespace sightline
