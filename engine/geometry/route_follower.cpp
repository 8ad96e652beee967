#include "geometry/route_follower.hpp"

#include "geometry/vector_math.hpp"

#include <algorithm>

namespace sightline {

RouteFollower::RouteFollower(Route route) : route_(std::move(route)), position_(route_.points.front()) {}

void RouteFollower::advance(double length) {
    while (!hasArrived()) {
        const double gap = distance(position_, route_.points[next_]);
        if (gap > length) {
            position_ = lerp(position_, route_.points[next_], length / gap);
            return;
        }
        position_ = route_.points[next_++];
        length -= gap;
    }
}

bool RouteFollower::isOnLink() const {
    return std::ranges::any_of(route_.links, [&](const LinkUse& link) { return link.point + 1 == next_; });
}

std::vector<Vec3> RouteFollower::remainingPoints() const {
    std::vector<Vec3> points{position_};
    points.insert(points.end(), route_.points.begin() + static_cast<std::ptrdiff_t>(next_), route_.points.end());
    return points;
}

} // namespace sightline
