#pragma once

#include "geometry/portable_math.hpp"

#include <sightline/vectors.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace sightline {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = std::numbers::pi;

// Throughout the engine, "left" and "anticlockwise" mean the turn from +X towards +Z.

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.z + b.z};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.z - b.z};
}
constexpr Vec2 operator*(Vec2 a, double factor) {
    return {a.x * factor, a.z * factor};
}
constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.z * b.z;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.z - a.z * b.x;
}
constexpr Vec2 leftOf(Vec2 a) {
    return {-a.z, a.x};
}
constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) {
    return a + (b - a) * t;
}
inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}
inline double distance(Vec2 a, Vec2 b) {
    return length(b - a);
}

inline Vec2 normalized(Vec2 a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

inline Vec2 rotated(Vec2 a, double radians) {
    return a * portable::cos(radians) + leftOf(a) * portable::sin(radians);
}

/// The turn from one direction to another, from -pi to pi.
inline double angleBetween(Vec2 from, Vec2 to) {
    return portable::atan2(cross(from, to), dot(from, to));
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) {
    return a + (b - a) * t;
}
inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}
inline double distance(Vec3 a, Vec3 b) {
    return length(b - a);
}

constexpr Vec2 xz(Vec3 a) {
    return {a.x, a.z};
}
constexpr Vec3 atHeight(Vec2 a, double y) {
    return {a.x, y, a.z};
}

/// A closed, axis-aligned rectangle in the XZ plane. It starts empty.
struct Box {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};

    static Box around(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
    }

    void include(Vec2 point) { include(Box{point, point}); }

    void include(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.z, other.high.z)};
    }

    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z;
    }

    [[nodiscard]] bool isEmpty() const { return low.x > high.x; }
    [[nodiscard]] bool contains(Vec2 point) const { return overlaps({point, point}); }
    [[nodiscard]] Box grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
    [[nodiscard]] Vec2 size() const { return high - low; }
    [[nodiscard]] Vec2 centre() const { return lerp(low, high, 0.5); }
    [[nodiscard]] double longerSide() const { return std::max(size().x, size().z); }
};

} // namespace sightline
