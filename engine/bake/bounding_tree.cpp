#include "bake/bounding_tree.hpp"

#include <utility>

namespace sightline {
namespace {

constexpr float farthest = std::numeric_limits<float>::infinity();

struct CentredItem {
    std::array<float, 3> centre{};
    std::uint32_t index = 0;
};

/// Splits the items across their longest axis. The first part is a power of two, so that it fills its nodes.
std::array<std::span<CentredItem>, 2> splitInTwo(std::span<CentredItem> items) {
    std::array<float, 3> low = items.front().centre;
    std::array<float, 3> high = low;
    for (const CentredItem& item : items) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], item.centre[axis]);
            high[axis] = std::max(high[axis], item.centre[axis]);
        }
    }
    const auto axis =
        std::ranges::max(std::array<std::size_t, 3>{0, 2, 1}, {}, [&](std::size_t i) { return high[i] - low[i]; });
    const std::size_t first = std::bit_floor(items.size() - 1);
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(first), {},
                             [axis](const CentredItem& item) { return std::pair(item.centre[axis], item.index); });
    return {items.first(first), items.subspan(first)};
}

void splitDownTo(std::size_t size, std::span<CentredItem> items, std::vector<std::span<CentredItem>>* parts) {
    if (items.size() > size) {
        for (const std::span<CentredItem> part : splitInTwo(items)) {
            splitDownTo(size, part, parts);
        }
    } else if (parts != nullptr) {
        parts->push_back(items);
    } else {
        std::ranges::sort(items, {}, &CentredItem::index);
    }
}

} // namespace

BoundingTree::Node::Node() {
    low.fill({farthest, farthest, farthest, farthest});
    high.fill({-farthest, -farthest, -farthest, -farthest});
}

void BoundingTree::Node::include(std::size_t child, const RoughBounds& bounds) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis][child] = std::min(low[axis][child], bounds.low[axis]);
        high[axis][child] = std::max(high[axis][child], bounds.high[axis]);
    }
}

BoundingTree::RoughBounds BoundingTree::rough(const Bounds& bounds) const {
    const auto rounded = [&](Vec3 corner, double outwards) {
        const auto one = [&](double value) {
            return static_cast<float>(value + outwards * std::numeric_limits<float>::epsilon() * std::abs(value));
        };
        const Vec3 local = corner - origin_;
        return std::array{one(local.x), one(local.y), one(local.z)};
    };
    return {rounded(bounds.low, -1), rounded(bounds.high, 1)};
}

BoundingTree::BoundingTree(std::span<const Bounds> items, const Workers& workers) {
    if (items.empty()) {
        return;
    }
    origin_ = items.front().low;
    std::vector<CentredItem> order;
    order.reserve(items.size());
    for (const Bounds& bounds : items) {
        const Vec3 centre = lerp(bounds.low, bounds.high, 0.5);
        order.push_back({rough({centre, centre}).low, static_cast<std::uint32_t>(order.size())});
    }
    constexpr std::size_t leastWorthAThread = 4096;
    std::vector<std::span<CentredItem>> parts;
    splitDownTo(std::max(leastWorthAThread, order.size() / workers.count()), order, &parts);
    inParallel(parts.size(), 1, workers, [&](std::size_t i) { splitDownTo(width, parts[i], nullptr); });

    std::vector<Node> nodes((order.size() + width - 1) / width);
    for (std::size_t i = 0; i < order.size(); ++i) {
        items_.push_back(order[i].index);
        nodes[i / width].include(i % width, rough(items[order[i].index]));
    }
    while (nodes.size() > 1) {
        std::vector<Node> parents((nodes.size() + width - 1) / width);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const auto& [low, high] = nodes[i];
            for (std::size_t child = 0; child < width; ++child) {
                parents[i / width].include(i % width, {{low[0][child], low[1][child], low[2][child]},
                                                       {high[0][child], high[1][child], high[2][child]}});
            }
        }
        levels_.push_back(std::exchange(nodes, std::move(parents)));
    }
    levels_.push_back(std::move(nodes));
}

} // namespace sightline
