// Facets are clipped as by Sutherland and Hodgman (1974).

#pragma once

#include "geometry/polygon.hpp"

#include <utility>

namespace sightline {

using Triangle3 = std::array<Vec3, 3>;

/// As long as twice the triangle's area, on the side from which it is wound anticlockwise.
inline Vec3 normalOf(const Triangle3& triangle) {
    return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

inline Vec3 centreOf(const Triangle3& triangle) {
    return (triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3);
}

/// As seen from above, and anticlockwise whichever way the triangle faces.
inline Triangle planOf(const Triangle3& triangle) {
    if (normalOf(triangle).y > 0) {
        return {xz(triangle[0]), xz(triangle[2]), xz(triangle[1])};
    }
    return {xz(triangle[0]), xz(triangle[1]), xz(triangle[2])};
}

/// The plane of a triangle that is not vertical.
struct FacePlane {
    explicit FacePlane(const Triangle3& triangle)
        : origin(triangle[0]), gradient(xz(normalOf(triangle)) * (-1 / normalOf(triangle).y)) {}

    [[nodiscard]] double heightAt(Vec2 point) const { return origin.y + dot(gradient, point - xz(origin)); }
    /// The triangle, with its heights measured from the plane.
    [[nodiscard]] Triangle3 relative(Triangle3 triangle) const {
        for (Vec3& corner : triangle) {
            corner.y -= heightAt(xz(corner));
        }
        return triangle;
    }

    Vec3 origin;
    Vec2 gradient;
};

/// The lines that bound a triangle in plan.
class TriangleSides {
public:
    explicit TriangleSides(const Triangle& triangle) : corners_(triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            directions_[i] = normalized(sideOf(triangle, i).to - triangle[i]);
        }
    }

    /// How far the point is on the inner side of one of them.
    [[nodiscard]] double depthOf(Vec3 point, std::size_t side) const {
        return cross(directions_[side], xz(point) - corners_[side]);
    }

    /// Whether the point is no more than `margin` outside any of them.
    [[nodiscard]] bool holds(Vec3 point, double margin) const {
        return std::min(std::min(depthOf(point, 0), depthOf(point, 1)), depthOf(point, 2)) >= -margin;
    }

    /// Whether all of another triangle is more than `margin` outside one of them.
    [[nodiscard]] bool excludes(const Triangle3& other, double margin) const {
        const auto deepest = [&](std::size_t side) {
            return std::max(std::max(depthOf(other[0], side), depthOf(other[1], side)), depthOf(other[2], side));
        };
        // One branch is easier for the processor to predict than three.
        return std::min(std::min(deepest(0), deepest(1)), deepest(2)) < -margin;
    }

private:
    Triangle corners_;
    std::array<Vec2, 3> directions_;
};

/// What is left of a triangle after it has been cut by some planes.
class Facet {
public:
    /// The triangle is in the coordinates that the cuts will use.
    explicit Facet(const Triangle3& triangle) : corners_{triangle[0], triangle[1], triangle[2]} {}

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_.data(), count_}; }

    /// Keeps the part in which a linear function of position is 0 or more.
    template <class Linear>
    Facet& keep(const Linear& valueAt) {
        std::size_t kept = 0;
        for (const Vec3 corner : corners()) {
            kept += static_cast<std::size_t>(valueAt(corner) >= 0);
        }
        if (kept == 0 || kept == count_) {
            count_ = kept;
        } else {
            cut(valueAt);
        }
        return *this;
    }

    Facet& keepBetween(double Vec3::*axis, double low, double high) {
        return keep([&](Vec3 point) { return point.*axis - low; }).keep([&](Vec3 point) { return high - point.*axis; });
    }

    /// Keeps the part above or below a triangle whose sides have been moved out by `margin`.
    Facet& keepOver(const TriangleSides& sides, double margin) {
        for (std::size_t i = 0; i < 3 && !empty(); ++i) {
            keep([&](Vec3 point) { return sides.depthOf(point, i) + margin; });
        }
        return *this;
    }

    /// Whether keepOver would leave anything.
    [[nodiscard]] bool isOver(const TriangleSides& sides, double margin) const {
        return std::ranges::any_of(corners(), [&](Vec3 corner) { return sides.holds(corner, margin); }) ||
               !Facet(*this).keepOver(sides, margin).empty();
    }

private:
    /// Each cut adds at most one corner.
    static constexpr std::size_t capacity = 12;

    template <class Linear>
    void cut(const Linear& valueAt) {
        const std::array<Vec3, capacity> old = corners_;
        const std::size_t oldCount = std::exchange(count_, 0);
        double value = valueAt(old[0]);
        for (std::size_t i = 0; i < oldCount && count_ + 2 <= capacity; ++i) {
            const Vec3 next = old[i + 1 == oldCount ? 0 : i + 1];
            const double nextValue = valueAt(next);
            if (value >= 0) {
                corners_[count_++] = old[i];
            }
            if ((value >= 0) != (nextValue >= 0)) {
                corners_[count_++] = lerp(old[i], next, value / (value - nextValue));
            }
            value = nextValue;
        }
    }

    std::array<Vec3, capacity> corners_;
    std::size_t count_ = 3;
};

} // namespace sightline
