// Triangulation is by ear clipping (Meisters, 1975). Convex polygons are clipped as by Sutherland and Hodgman (1974),
// and segments as by Cyrus and Beck (1978). Containment is the crossing-number test.

#pragma once

#include "geometry/segment.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

using Polygon = std::vector<Vec2>;
/// Its corners are anticlockwise, and its area is not zero.
using Triangle = std::array<Vec2, 3>;
/// A triangle, as three indices into a polygon's corners.
using CornerTriple = std::array<std::uint32_t, 3>;

enum class Containment : std::uint8_t { Outside, OnBoundary, Inside };

inline Segment sideOf(std::span<const Vec2> polygon, std::size_t index) {
    return {polygon[index], polygon[index + 1 == polygon.size() ? 0 : index + 1]};
}

Box boxOf(std::span<const Vec2> points);

inline Vec2 centroidOf(const Triangle& triangle) {
    return (triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3);
}

/// The rectangle that reaches this far to each side of a segment, anticlockwise.
inline Polygon stripAlong(const Segment& line, double halfWidth) {
    const Vec2 aside = normalized(leftOf(line.to - line.from)) * halfWidth;
    return {line.from - aside, line.to - aside, line.to + aside, line.from + aside};
}

/// Positive for an anticlockwise polygon.
double signedArea(std::span<const Vec2> polygon);

Containment containment(std::span<const Vec2> polygon, Vec2 point);

bool isNearOutline(std::span<const Vec2> polygon, Vec2 point, double within);

/// The same outline, anticlockwise, with no corner repeated.
Polygon tidied(Polygon polygon);

/// Two sides that cross, touch or fold back on each other, if there are any.
std::optional<std::array<std::size_t, 2>> findSelfContact(std::span<const Vec2> polygon);

/// Cuts an anticlockwise polygon into anticlockwise triangles. It may touch itself, as a face with a hole does.
/// Returns nothing if it crosses itself so that it cannot be cut.
std::optional<std::vector<CornerTriple>> triangulate(std::span<const Vec2> polygon);

bool triangleContains(const Triangle& triangle, Vec2 point);

/// Whether the triangles share some area.
bool interiorsOverlap(const Triangle& a, const Triangle& b);

/// The part of a convex polygon that lies on the left of the line.
Polygon leftPart(std::span<const Vec2> convex, const Segment& line);

/// The part of a convex polygon that lies in the triangle.
Polygon clip(std::span<const Vec2> convex, const Triangle& window);

/// The part of a segment that lies in the triangle.
std::optional<Segment> clip(const Segment& segment, const Triangle& window);

} // namespace sightline
