// A bounding volume hierarchy in three dimensions, with four children to a node. The third dimension keeps the storeys
// of a building apart. A node holds its children's boxes as rows of floats, so that all four are tested at once.

#pragma once

#include "geometry/tolerances.hpp"
#include "geometry/vector_math.hpp"
#include "platform/parallel.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace sightline {

/// A closed, axis-aligned box. It starts empty.
struct Bounds {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high{-infinity, -infinity, -infinity};

    static Bounds around(std::span<const Vec3> points) {
        Bounds bounds;
        for (const Vec3 point : points) {
            bounds.include({point, point});
        }
        return bounds;
    }

    void include(const Bounds& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        // One branch is easier for the processor to predict than six.
        const Vec3 before = low - other.high;
        const Vec3 after = other.low - high;
        return std::max(std::max(std::max(before.x, after.x), std::max(before.z, after.z)),
                        std::max(before.y, after.y)) <= 0;
    }
    [[nodiscard]] Bounds grown(double sideways, double down, double up) const {
        return {low - Vec3{sideways, down, sideways}, high + Vec3{sideways, up, sideways}};
    }
    /// Whether the segment from `from` to `from + along` touches it. It is the separating axis test.
    [[nodiscard]] bool meets(Vec3 from, Vec3 along) const {
        const Vec3 half = (high - low) * 0.5;
        const Vec3 reach{std::abs(along.x) / 2, std::abs(along.y) / 2, std::abs(along.z) / 2};
        const Vec3 apart = from + along * 0.5 - (low + half);
        // Rounding must not lose a flat box, such as a level floor's.
        const Vec3 size =
            half + Vec3{1, 1, 1} * (crossingRounding * (std::abs(from.x) + std::abs(from.y) + std::abs(from.z) + 1));
        if (std::abs(apart.x) > size.x + reach.x || std::abs(apart.z) > size.z + reach.z ||
            std::abs(apart.y) > size.y + reach.y) {
            return false;
        }
        const Vec3 aside = cross(apart, along * 0.5);
        return std::abs(aside.x) <= size.y * reach.z + size.z * reach.y &&
               std::abs(aside.y) <= size.z * reach.x + size.x * reach.z &&
               std::abs(aside.z) <= size.x * reach.y + size.y * reach.x;
    }
};

class BoundingTree {
public:
    BoundingTree() = default;
    explicit BoundingTree(std::span<const Bounds> items, const Workers& workers = {1});

    /// Calls `visit(index)` for each item that overlaps the query, and for any that misses it only by rounding.
    template <class Visit>
    void forEachOverlapping(const Bounds& query, const Visit& visit) const {
        std::ignore = anyOverlapping(query, [&](std::uint32_t item) {
            visit(item);
            return false;
        });
    }

    /// The same, but it stops at the first item for which `isWanted(index)` holds, and returns whether there was one.
    template <class IsWanted>
    [[nodiscard]] bool anyOverlapping(const Bounds& query, const IsWanted& isWanted) const {
        return anyIn(
            query, [](const Node& /*node*/, std::size_t /*child*/) { return true; }, isWanted);
    }

    /// The same, for the items that a segment touches, and some that it passes close by.
    template <class Visit>
    void forEachAlong(Vec3 from, Vec3 to, const Visit& visit) const {
        // Most segments are vertical, and those are their own bounds.
        const bool isVertical = xz(from) == xz(to);
        const auto run = static_cast<float>(distance(xz(from), xz(to)));
        const auto isMet = [&](const Node& node, std::size_t child) {
            // A segment seldom misses a box that overlaps its bounds and is wider than it is long.
            return isVertical || node.high[0][child] - node.low[0][child] > run ||
                   node.boundsOf(child).meets(from - origin_, to - from);
        };
        std::ignore = anyIn(Bounds::around(std::array{from, to}), isMet, [&](std::uint32_t item) {
            visit(item);
            return false;
        });
    }

private:
    static constexpr std::size_t width = 4;
    using Row = std::array<float, width>;

    /// Bounds that are measured from the origin, and rounded outwards.
    struct RoughBounds {
        std::array<float, 3> low{};
        std::array<float, 3> high{};
    };

    struct Node {
        /// One row for each axis. A child that is missing has empty bounds.
        std::array<Row, 3> low{};
        std::array<Row, 3> high{};

        Node();
        void include(std::size_t child, const RoughBounds& bounds);

        [[nodiscard]] Bounds boundsOf(std::size_t child) const {
            return {{low[0][child], low[1][child], low[2][child]}, {high[0][child], high[1][child], high[2][child]}};
        }

        /// One bit for each child.
        [[nodiscard, gnu::always_inline]] unsigned childrenOverlapping(const RoughBounds& query) const {
            std::array<unsigned, width> bits{1, 2, 4, 8};
            for (std::size_t i = 0; i < width; ++i) {
                const auto gapAlong = [&](std::size_t axis) {
                    return std::max(low[axis][i] - query.high[axis], query.low[axis] - high[axis][i]);
                };
                bits[i] &= -static_cast<unsigned>(std::max(std::max(gapAlong(0), gapAlong(1)), gapAlong(2)) <= 0);
            }
            return bits[0] | bits[1] | bits[2] | bits[3];
        }
    };

    [[nodiscard]] RoughBounds rough(const Bounds& bounds) const;

    template <class Accepts, class IsWanted>
    [[nodiscard]] bool anyIn(const Bounds& bounds, const Accepts& accepts, const IsWanted& isWanted) const {
        if (levels_.empty()) {
            return false;
        }
        const RoughBounds query = rough(bounds);
        // The children that are still to be looked at, for each node on the way down from the root.
        std::array<unsigned, 16> waiting{};
        std::size_t level = levels_.size() - 1;
        std::size_t node = 0;
        waiting[level] = levels_[level][node].childrenOverlapping(query);
        while (level < levels_.size()) {
            if (waiting[level] == 0) {
                ++level;
                node /= width;
                continue;
            }
            const auto child = static_cast<std::size_t>(std::countr_zero(waiting[level]));
            waiting[level] &= waiting[level] - 1;
            if (!accepts(levels_[level][node], child)) {
                continue;
            }
            if (level > 0) {
                --level;
                node = node * width + child;
                waiting[level] = levels_[level][node].childrenOverlapping(query);
            } else if (isWanted(items_[node * width + child])) {
                return true;
            }
        }
        return false;
    }

    /// A point among the items, so that floats are precise enough however far away the level is.
    Vec3 origin_;
    std::vector<std::uint32_t> items_;
    /// From the leaves up to the root. The children of node n are entries 4n to 4n + 3 of the level below, or of the
    /// items.
    std::vector<std::vector<Node>> levels_;
};

} // namespace sightline
