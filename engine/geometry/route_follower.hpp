#pragma once

#include "geometry/segment.hpp"

#include <sightline/search.hpp>

#include <span>
#include <vector>

namespace sightline {

/// A position that moves along a route, and the point of the route that it is heading for.
///
/// advance() keeps the position on the route. A caller that steers for itself, as a crowd does, uses moveTo() and
/// passNextPoint() instead, and the position may then lie beside the route.
class RouteFollower {
public:
    /// Starts at the route's first point, which must exist.
    explicit RouteFollower(Route route);
    /// Stands at this position with no route, which counts as having arrived.
    explicit RouteFollower(Vec3 position) : position_(position), next_(0) {}

    /// Moves on by this length, or to the end.
    void advance(double length);

    [[nodiscard]] Vec3 position() const { return position_; }
    [[nodiscard]] bool hasArrived() const { return next_ == route_.points.size(); }
    /// Whether the current leg is a link. On a link the agent is off the surface, so it cannot replan until it steps
    /// off.
    [[nodiscard]] bool isOnLink() const;
    /// Whether a link starts at the next point.
    [[nodiscard]] bool isLinkNext() const;
    /// The points that are still ahead, beginning with the next.
    [[nodiscard]] std::span<const Vec3> ahead() const { return std::span(route_.points).subspan(next_); }
    /// The position, then the points that are still ahead.
    [[nodiscard]] std::vector<Vec3> remainingPoints() const;
    /// The leg that ends at the next point, seen from above. There must be a next point.
    [[nodiscard]] Segment currentLeg() const;

    /// Takes a new route, which must have a point, and heads for its second point if it has one. The position stays.
    void follow(Route route);
    /// Heads for the route's first point instead, for when the second cannot be reached straight from the position.
    void headForStart() { next_ = 0; }
    [[nodiscard]] bool isHeadingForStart() const { return next_ == 0; }
    /// Forgets the route. The position stays.
    void dropRoute();

    void moveTo(Vec3 position) { position_ = position; }
    /// Moves straight towards the next point by at most this length, and returns whether it got there.
    bool approachNextPoint(double length);
    /// Counts the next point as passed, wherever the position is.
    void passNextPoint() { ++next_; }

private:
    Route route_;
    Vec3 position_;
    /// The index of the point that it is heading for, or the number of points once it has arrived.
    std::size_t next_ = 1;
};

} // namespace sightline
