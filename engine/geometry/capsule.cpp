#include "geometry/capsule.hpp"

#include <array>

namespace sightline {
namespace {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// A capsule's border lies on two segments and two circles.
struct Border {
    std::array<Segment, 2> flanks;
    std::array<Circle, 2> caps;
};

Border borderOf(const Capsule& capsule) {
    const auto [from, to] = capsule.side;
    const Vec2 aside = normalized(leftOf(to - from)) * capsule.gap;
    return {{{{from + aside, to + aside}, {from - aside, to - aside}}}, {{{from, capsule.gap}, {to, capsule.gap}}}};
}

void addCrossings(const Segment& a, const Segment& b, std::vector<Vec2>& points) {
    if (const auto t = crossingParameter(a, b); t && *t >= 0 && *t <= 1) {
        points.push_back(a.at(*t));
    }
}

void addCrossings(const Segment& segment, const Circle& circle, std::vector<Vec2>& points) {
    const double middle = projection(segment, circle.centre);
    const Vec2 gap = segment.at(middle) - circle.centre;
    const double squaredHalfChord = circle.radius * circle.radius - dot(gap, gap);
    if (squaredHalfChord < 0) {
        return;
    }
    const double half = std::sqrt(squaredHalfChord) / distance(segment.from, segment.to);
    for (const double t : {middle - half, middle + half}) {
        if (t >= 0 && t <= 1) {
            points.push_back(segment.at(t));
        }
    }
}

void addCrossings(const Circle& a, const Circle& b, std::vector<Vec2>& points) {
    const double apart = distance(a.centre, b.centre);
    if (apart == 0) {
        return;
    }
    const double along = (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2 * apart);
    const double squaredHalfChord = a.radius * a.radius - along * along;
    if (squaredHalfChord >= 0) {
        const Vec2 direction = normalized(b.centre - a.centre);
        for (const double side : {-1.0, 1.0}) {
            points.push_back(a.centre + direction * along + leftOf(direction) * (side * std::sqrt(squaredHalfChord)));
        }
    }
}

void addCrossings(const Border& a, const Border& b, std::vector<Vec2>& points) {
    for (std::size_t i = 0; i < 2; ++i) {
        for (std::size_t j = 0; j < 2; ++j) {
            addCrossings(a.flanks[i], b.flanks[j], points);
            addCrossings(a.flanks[i], b.caps[j], points);
            addCrossings(b.flanks[i], a.caps[j], points);
            addCrossings(a.caps[i], b.caps[j], points);
        }
    }
}

} // namespace

void appendNearestPoints(const Capsule& capsule, Vec2 target, std::vector<Vec2>& points) {
    const Border border = borderOf(capsule);
    for (std::size_t part = 0; part < 2; ++part) {
        const Circle& cap = border.caps[part];
        points.push_back(nearestPoint(border.flanks[part], target));
        points.push_back(cap.centre + normalized(target - cap.centre) * cap.radius);
    }
}

void appendCrossings(const Capsule& a, const Capsule& b, std::vector<Vec2>& points) {
    if (a.side.box().grown(a.gap + b.gap).overlaps(b.side.box())) {
        addCrossings(borderOf(a), borderOf(b), points);
    }
}

} // namespace sightline
