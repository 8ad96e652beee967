#pragma once

#include <sightline/search.hpp>

#include <vector>

namespace sightline {

/// A position that moves along a route.
class RouteFollower {
public:
    /// Starts at the route's first point, which must exist.
    explicit RouteFollower(Route route);

    /// Moves on by this length, or to the end.
    void advance(double length);

    [[nodiscard]] Vec3 position() const { return position_; }
    [[nodiscard]] bool hasArrived() const { return next_ == route_.points.size(); }
    /// Whether the current leg is a link. On a link the agent is off the surface, so it cannot replan until it steps
    /// off.
    [[nodiscard]] bool isOnLink() const;
    /// The position, then the points that are still ahead.
    [[nodiscard]] std::vector<Vec3> remainingPoints() const;

private:
    Route route_;
    Vec3 position_;
    /// The index of the point that it is heading for, or the number of points once it has arrived.
    std::size_t next_ = 1;
};

} // namespace sightline
