#include "geometry/route_follower.hpp"

#include "geometry/vector_math.hpp"

#include <algorithm>

namespace sightline {

RouteFollower::RouteFollower(Route route) : route_(std::move(route)), position_(route_.points.front()) {}

void RouteFollower::advance(double length) {
    while (!hasArrived()) {
        const double gap = distance(position_, route_.points[next_]);
        if (!approachNextPoint(length)) {
            return;
        }
        passNextPoint();
        length -= gap;
    }
}

bool RouteFollower::isOnLink() const {
    return std::ranges::any_of(route_.links, [&](const LinkUse& link) { return link.point + 1 == next_; });
}

bool RouteFollower::isLinkNext() const {
    return std::ranges::find(route_.links, next_, &LinkUse::point) != route_.links.end();
}

std::vector<Vec3> RouteFollower::remainingPoints() const {
    std::vector<Vec3> points{position_};
    points.insert(points.end(), route_.points.begin() + static_cast<std::ptrdiff_t>(next_), route_.points.end());
    return points;
}

Segment RouteFollower::currentLeg() const {
    const std::size_t previous = std::max<std::size_t>(next_, 1) - 1;
    return {xz(route_.points[previous]), xz(route_.points[next_])};
}

void RouteFollower::follow(Route route) {
    route_ = std::move(route);
    next_ = std::min<std::size_t>(1, route_.points.size() - 1);
}

void RouteFollower::dropRoute() {
    route_ = {};
    next_ = 0;
}

bool RouteFollower::approachNextPoint(double length) {
    const Vec3 target = route_.points[next_];
    const double gap = distance(position_, target);
    if (gap > length) {
        position_ = lerp(position_, target, length / gap);
        return false;
    }
    position_ = target;
    return true;
}

} // namespace sightline
