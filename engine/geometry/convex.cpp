#include "geometry/convex.hpp"

#include "geometry/predicates.hpp"

namespace sightline {
namespace {

bool isConvex(const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (orientation(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0) {
            return false;
        }
    }
    return true;
}

Polygon roundedHull(std::span<const Vec2> points, double margin) {
    // The corners of a 16-sided polygon round the unit circle. Its sides along the axes are exact.
    const double near = portable::tan(pi / 16);
    const Vec2 far = rotated({1, near}, pi / 8);
    Polygon cloud;
    for (const Vec2 point : points) {
        for (const Vec2 offset : {Vec2{1, near}, far, Vec2{far.z, far.x}, Vec2{near, 1}}) {
            for (const Vec2 sign : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
                cloud.push_back(point + Vec2{offset.x * sign.x, offset.z * sign.z} * margin);
            }
        }
    }
    return convexHull(std::move(cloud));
}

} // namespace

Polygon convexHull(Polygon points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.z}; });
    Polygon hull;
    hull.reserve(points.size() + 2);
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t kept = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= kept + 2 && orientation(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::vector<Polygon> grown(const Polygon& outline, double margin) {
    if (margin <= 0) {
        return {outline};
    }
    const Polygon ring = tidied(outline);
    if (isConvex(ring)) {
        return {roundedHull(ring, margin)};
    }
    std::vector<Polygon> parts{outline};
    for (std::size_t i = 0; i < ring.size(); ++i) {
        parts.push_back(roundedHull(std::array{sideOf(ring, i).from, sideOf(ring, i).to}, margin));
    }
    return parts;
}

} // namespace sightline
