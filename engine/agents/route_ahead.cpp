#include "agents/route_ahead.hpp"

namespace sightline {

RouteAhead::RouteAhead(Route route, double tolerance)
    : route_(std::move(route)), lengthsLeft_(route_.points.size()), corners_{0} {
    const std::vector<Vec3>& points = route_.points;
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        lengthsLeft_[i - 1] = lengthsLeft_[i] + distance(points[i - 1], points[i]);
    }
    box_.include(xz(points.front()));
    for (std::size_t i = 1; i < points.size(); ++i) {
        box_.include(xz(points[i]));
        if (i + 1 == points.size() || linkFrom(i) != nullptr || linkFrom(i - 1) != nullptr ||
            squaredDistance({xz(points[corners_.back()]), xz(points[i + 1])}, xz(points[i])) > tolerance * tolerance) {
            corners_.push_back(i);
        }
    }
}

const LinkUse* RouteAhead::linkFrom(std::size_t point) const {
    const auto found = std::ranges::find(route_.links, point, &LinkUse::point);
    return found != route_.links.end() ? &*found : nullptr;
}

std::optional<Vec3> RouteAhead::previousCorner() const {
    if (corner_ == 0 || linkFrom(corners_[corner_ - 1]) != nullptr) {
        return std::nullopt;
    }
    return route_.points[corners_[corner_ - 1]];
}

template <class Visit>
void RouteAhead::visitCornersWithin(Vec2 position, double span, const Visit& visit) const {
    for (const std::size_t index : std::span(corners_).subspan(corner_)) {
        const Vec2 next = xz(route_.points[index]);
        const double gap = distance(position, next);
        visit(gap > span ? lerp(position, next, span / gap) : next);
        if (gap > span || linkFrom(index) != nullptr) {
            return;
        }
        position = next;
        span -= gap;
    }
}

Vec2 RouteAhead::pointAfter(Vec2 position, double span) const {
    Vec2 last = position;
    visitCornersWithin(position, span, [&](Vec2 corner) { last = corner; });
    return last;
}

std::vector<Vec2> RouteAhead::cornersWithin(Vec2 position, double span) const {
    std::vector<Vec2> corners;
    visitCornersWithin(position, span, [&](Vec2 corner) { corners.push_back(corner); });
    return corners;
}

std::optional<Stretch> RouteAhead::stretchNear(Vec3 position, const ChangeSet& edits, double margin) const {
    Box reach = box_;
    reach.include(xz(position));
    std::optional<Stretch> stretch;
    if (std::ranges::none_of(edits.boxes, [&](const Box& box) { return box.grown(margin).overlaps(reach); })) {
        return stretch;
    }
    std::optional<std::size_t> previous;
    for (const std::size_t index : std::span(corners_).subspan(corner_)) {
        if (edits.comesWithin(margin, {xz(previous ? route_.points[*previous] : position), xz(route_.points[index])})) {
            stretch = Stretch{stretch ? stretch->first : previous, index};
        }
        previous = index;
    }
    return stretch;
}

std::optional<Route> RouteAhead::patched(Vec3 position, const Stretch& stretch, const Route& patch) const {
    if (next_ > stretch.first.value_or(stretch.last)) {
        return std::nullopt;
    }
    Route joined;
    // Appends the points from `first` up to `end`, and the links that start at them.
    const auto append = [&](const Route& part, std::size_t first, std::size_t end) {
        for (const LinkUse& link : part.links) {
            if (link.point >= first && link.point < end) {
                joined.links.push_back({link.id, link.point - first + joined.points.size()});
            }
        }
        std::ranges::copy(std::span(part.points).subspan(first, end - first), std::back_inserter(joined.points));
    };
    if (stretch.first) {
        joined.points.push_back(position);
        append(route_, next_, *stretch.first);
    }
    append(patch, 0, patch.points.size() - 1);
    append(route_, stretch.last, route_.points.size());
    return joined;
}

void RouteAhead::passCorner() {
    next_ = corners_[corner_++] + 1;
}

void RouteAhead::turnBack() {
    next_ = corners_[--corner_];
}

void RouteAhead::keepUpWith(Vec2 position) {
    for (; next_ < corners_[corner_]; ++next_) {
        const Vec2 point = xz(route_.points[next_]);
        if (dot(position - point, xz(corner()) - point) < 0) {
            return;
        }
    }
}

} // namespace sightline
