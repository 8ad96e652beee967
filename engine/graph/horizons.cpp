#include "graph/horizons.hpp"

#include "geometry/portable_order.hpp"

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// A horizon is this many times the side of its leaf. Above the square root of 2, all the nodes of a leaf are joined.
/// The rest gives a route enough directions to be nearly straight.
constexpr double horizonPerSide = 2.05;

double weightOf(std::span<const WeightedPoint> points, bool onlyCorners) {
    double total = 0;
    for (const WeightedPoint& each : points) {
        total += each.isCorner || !onlyCorners ? each.weight : 0;
    }
    return total;
}

} // namespace

Horizons::Horizons(const Box& bounds, double area, std::vector<WeightedPoint> points, double capacity)
    : capacity_(capacity) {
    // The odd margins keep the leaves' sides off the lines of a tile map, where relays would stand against walls.
    const double side = bounds.longerSide();
    const Vec2 low = bounds.low - Vec2{0.00731, 0.00517} * side;
    squares_.push_back({{low, low + Vec2{1.0137, 1.0137} * side}});
    // A tight cluster of small things must not get leaves that are small beside an agent.
    leastSide_ = std::sqrt(area * capacity / std::max(weightOf(points, false), 1.0)) / 6;
    split(0, points, weightOf(points, true) <= capacity_);
}

void Horizons::split(std::size_t index, std::span<WeightedPoint> points, bool hasFewCorners) {
    const Box box = squares_[index].box;
    if (weightOf(points, false) <= capacity_ || box.longerSide() < 2 * leastSide_) {
        return;
    }
    const Vec2 centre = box.centre();
    const std::size_t first = squares_.size();
    squares_[index].firstChild = static_cast<std::uint32_t>(first);
    const double cornerSide = hasFewCorners ? squares_[index].cornerSide : box.longerSide() / 2;
    for (const Vec2 corner : {box.low, Vec2{box.high.x, box.low.z}, Vec2{box.low.x, box.high.z}, box.high}) {
        squares_.push_back({Box::around(centre, corner), cornerSide});
    }
    for (std::size_t child = first; child < first + 4; ++child) {
        const Box quarter = squares_[child].box;
        const auto rest =
            portable::partition(points, [&](const WeightedPoint& each) { return quarter.contains(each.point); });
        const std::span<WeightedPoint> inside(points.begin(), rest.begin());
        split(child, inside, weightOf(inside, true) <= capacity_);
        points = rest;
    }
}

template <class Visit>
void Horizons::forEachLeaf(const Box& box, const Visit& visit, std::size_t index) const {
    const Square& square = squares_[index];
    if (!square.box.overlaps(box)) {
        return;
    }
    if (square.firstChild == 0) {
        visit(square);
        return;
    }
    for (std::size_t child = square.firstChild; child < square.firstChild + 4; ++child) {
        forEachLeaf(box, visit, child);
    }
}

Horizon Horizons::at(Vec2 point) const {
    // A point on the side of two leaves belongs to both.
    Horizon horizon{0, 0};
    forEachLeaf(Box{point, point}.grown(1e-6 * leastSide_), [&](const Square& leaf) {
        horizon.any = std::max(horizon.any, horizonPerSide * leaf.box.longerSide());
        horizon.betweenCorners = std::max(horizon.betweenCorners, horizonPerSide * leaf.cornerSide);
    });
    return horizon;
}

std::vector<Segment> Horizons::sidesMeeting(const Box& box) const {
    std::vector<Segment> sides;
    forEachLeaf(box, [&](const Square& leaf) {
        const auto [low, high] = leaf.box;
        const std::array<Segment, 4> own{
            {{low, {low.x, high.z}}, {low, {high.x, low.z}}, {{high.x, low.z}, high}, {{low.x, high.z}, high}}};
        for (std::size_t i = 0; i < own.size(); ++i) {
            // The smaller of two leaves lists the side between them. Of two alike, it is the one that has it first.
            const Vec2 beyond = lerp(leaf.box.centre(), own[i].at(0.4), 1.01);
            bool isListed = false;
            forEachLeaf({beyond, beyond}, [&](const Square& other) {
                isListed = other.box.longerSide() > (i < 2 ? 0.75 : 1.5) * leaf.box.longerSide();
            });
            if (isListed && meets(own[i], box)) {
                sides.push_back(own[i]);
            }
        }
    });
    return sides;
}

} // namespace sightline
