// Rays meet triangles by the test of Möller and Trumbore (1997).
#include "bake/scenery.hpp"

#include "geometry/face_normal.hpp"
#include "geometry/tolerances.hpp"
#include "surface/footing.hpp"

namespace sightline {
namespace {

bool facesMostlyDown(const Mesh& level, double maxSlope) {
    double up = 0;
    double down = 0;
    const double leastUpward = portable::cos((maxSlope + slopeSlackDegrees) * pi / 180);
    for (const MeshFace& face : level.faces) {
        if (const Vec3 normal = normalOf(level, face); std::abs(normal.y) >= leastUpward * length(normal)) {
            (normal.y > 0 ? up : down) += length(normal);
        }
    }
    return down > 1.5 * up;
}

/// A fan of triangles would be wrong for a concave face. So the face is projected along the axis that is nearest to its
/// normal, and that polygon is triangulated.
std::vector<CornerTriple> trianglesOf(const Mesh& level, const MeshFace& face) {
    if (face.vertices.size() == 3) {
        return {{0, 1, 2}};
    }
    const Vec3 normal = normalOf(level, face);
    if (face.vertices.size() == 4) {
        // Most faces are quads, and exporters cut them from the first corner unless they are concave there.
        const auto at = [&](std::size_t corner) { return level.vertices[face.vertices[corner]]; };
        if (dot(normalOf({at(0), at(1), at(2)}), normal) >= 0 && dot(normalOf({at(0), at(2), at(3)}), normal) >= 0) {
            return {{0, 1, 2}, {0, 2, 3}};
        }
    }
    const double most = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
    Polygon flat;
    for (const std::uint32_t vertex : face.vertices) {
        const auto [x, y, z] = level.vertices[vertex];
        if (std::abs(normal.x) == most) {
            flat.push_back({y, z});
        } else if (std::abs(normal.z) == most) {
            flat.push_back({x, y});
        } else {
            flat.push_back({x, z});
        }
    }
    if (signedArea(flat) < 0) {
        for (Vec2& corner : flat) {
            corner.x = -corner.x;
        }
    }
    if (auto triangles = triangulate(flat)) {
        return std::move(*triangles);
    }
    // The face crosses itself or repeats a corner. A fan is better than nothing, which could leave a gap in a wall.
    std::vector<CornerTriple> fan;
    for (std::uint32_t corner = 2; corner < face.vertices.size(); ++corner) {
        fan.push_back({0, corner - 1, corner});
    }
    return fan;
}

} // namespace

Vec3 nearestPoint(const Triangle3& triangle, Vec3 point) {
    const Vec3 normal = normalOf(triangle);
    bool isOverIt = normal != Vec3{};
    Vec3 best = triangle[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = triangle[i];
        const Vec3 along = triangle[(i + 1) % 3] - from;
        isOverIt = isOverIt && dot(cross(along, point - from), normal) >= 0;
        const double share = along == Vec3{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
        if (const Vec3 onSide = from + along * share; distance(onSide, point) < distance(best, point)) {
            best = onSide;
        }
    }
    if (isOverIt) {
        return point - normal * (dot(point - triangle[0], normal) / dot(normal, normal));
    }
    return best;
}

Scenery::Scenery(const Mesh& level, double maxSlope, const Workers& workers)
    : vertices_(level.vertices), isInsideOut_(facesMostlyDown(level, maxSlope)) {
    std::vector<Bounds> bounds;
    Bounds all;
    for (const MeshFace& face : level.faces) {
        for (const auto& [a, b, c] : trianglesOf(level, face)) {
            triangles_.push_back({{face.vertices[a], face.vertices[b], face.vertices[c]}, face.region});
            const Triangle3 corners = triangle(static_cast<Index>(size() - 1));
            if (normalOf(corners) == Vec3{}) {
                triangles_.pop_back();
            } else {
                all.include(bounds.emplace_back(Bounds::around(corners)));
            }
        }
    }
    tree_ = BoundingTree(bounds, workers);
    extent_ = bounds.empty() ? 0 : distance(all.low, all.high);
}

double Scenery::slopeOf(Index index) const {
    const double slope = sightline::slopeOf(normalOf(triangle(index)));
    return isInsideOut_ ? std::min(slope, 180 - slope) : slope;
}

template <class Visit>
void Scenery::forEachHit(Vec3 from, Vec3 to, const Visit& visit) const {
    const Vec3 along = to - from;
    const auto test = [&](Index index) {
        const auto [a, b, c] = triangle(index);
        const Vec3 across = cross(along, c - a);
        const double determinant = dot(b - a, across);
        if (determinant == 0) {
            return;
        }
        const Vec3 upright = cross(from - a, b - a);
        const double u = dot(from - a, across) / determinant;
        const double v = dot(along, upright) / determinant;
        const double share = dot(c - a, upright) / determinant;
        if (u >= -roundingSlack && v >= -roundingSlack && u + v <= 1 + roundingSlack && share >= 0 && share <= 1) {
            visit(Hit{index, from + along * share, share, determinant < 0 && !isInsideOut_});
        }
    };
    tree_.forEachAlong(from, to, test);
}

std::optional<Scenery::Hit> Scenery::firstHit(Vec3 from, Vec3 to) const {
    const auto rankOf = [](const Hit& hit) { return hit.share + (hit.isFromBehind ? floatRounding : 0); };
    std::optional<Hit> first;
    forEachHit(from, to, [&](const Hit& hit) {
        if (!first || rankOf(hit) < rankOf(*first)) {
            first = hit;
        }
    });
    return first;
}

std::optional<Scenery::Hit> Scenery::firstFrontHit(Vec3 from, Vec3 direction) const {
    const double reach = extent_ + distance(from, vertices_.front());
    const Vec3 to = from + direction * (reach / length(direction));
    std::optional<Hit> first;
    forEachHit(from, to, [&](const Hit& hit) {
        if (!hit.isFromBehind && (!first || hit.share < first->share)) {
            first = hit;
        }
    });
    return first;
}

std::optional<Scenery::Hit> Scenery::nearest(Vec3 point, double reach) const {
    std::optional<Hit> best;
    double bestRank = infinity;
    forEachNear(Bounds{point, point}.grown(reach, reach, reach), [&](Index index) {
        const Vec3 near = nearestPoint(triangle(index), point);
        const double share = distance(near, point) / reach;
        // Of two faces that meet there, the flatter is the one that could be a floor.
        const double rank = share + floatRounding * slopeOf(index);
        if (share <= 1 && rank < bestRank) {
            best = {index, near, share};
            bestRank = rank;
        }
    });
    return best;
}

/// Whether the ray has, at some point, passed out through more faces than it has passed in through. From outside closed
/// solids that never happens, however they overlap.
bool Scenery::leavesSolid(Vec3 from, Vec3 direction) const {
    std::vector<std::pair<double, int>> crossings;
    forEachHit(from, from + direction * extent_, [&](const Hit& hit) {
        // Where two faces lie back to back, the way in is counted first.
        crossings.emplace_back(hit.share + (hit.isFromBehind ? floatRounding : 0), hit.isFromBehind ? 1 : -1);
    });
    std::ranges::sort(crossings);
    int depth = 0;
    return std::ranges::any_of(crossings, [&](const auto& crossing) { return (depth += crossing.second) > 0; });
}

bool Scenery::isInsideSolid(Vec3 point) const {
    // One ray is not enough, because a floor with no underside looks like the top of a solid from beneath. No ray goes
    // down, because a solid that stands on the ground often has no bottom. The directions are askew, to miss edges.
    constexpr std::array<Vec3, 4> directions{{{0.013, 1, 0.029}, {0.97, 0, 0.23}, {-0.71, 0, 0.73}, {-0.31, 0, -0.97}}};
    return std::ranges::all_of(directions, [&](Vec3 direction) { return leavesSolid(point, direction); });
}

} // namespace sightline
