#pragma once

#include "geometry/segment.hpp"
#include "graph/change_log.hpp"

#include <sightline/search.hpp>

#include <span>

namespace sightline {

/// A part of a route, by the indices of its end points.
struct Stretch {
    /// Nothing if it begins where the agent is.
    std::optional<std::size_t> first;
    std::size_t last = 0;
};

/// What is left of an agent's route. The agent may be beside the route, and steers for its next corner: a point where
/// it turns as seen from above, or where a link begins or ends. The points between corners only follow the ground.
///
/// All but `empty` and `points` need a route that is not empty.
class RouteAhead {
public:
    RouteAhead() = default;
    /// Heads for the route's first point, which must exist. A point within `tolerance` of a straight line is no corner.
    RouteAhead(Route route, double tolerance);

    [[nodiscard]] bool empty() const { return corner_ == corners_.size(); }
    [[nodiscard]] std::span<const Vec3> points() const { return std::span(route_.points).subspan(next_); }
    [[nodiscard]] const Route& whole() const { return route_; }

    [[nodiscard]] Vec3 corner() const { return route_.points[corners_[corner_]]; }
    [[nodiscard]] bool isLastCorner() const { return corner_ + 1 == corners_.size(); }
    /// There must be one.
    [[nodiscard]] Vec3 followingCorner() const { return route_.points[corners_[corner_ + 1]]; }
    /// The link that begins at the corner, if any.
    [[nodiscard]] const LinkUse* linkAtCorner() const { return linkFrom(corners_[corner_]); }
    /// The corner before, unless there is none or a link has come since.
    [[nodiscard]] std::optional<Vec3> previousCorner() const;

    [[nodiscard]] double distanceFrom(Vec3 position) const {
        return distance(position, route_.points[next_]) + lengthsLeft_[next_];
    }
    /// The point that lies this far on in the XZ plane. It stops short at a link.
    [[nodiscard]] Vec2 pointAfter(Vec2 position, double span) const;

    /// The corners on the way to that point, and then the point.
    [[nodiscard]] std::vector<Vec2> cornersWithin(Vec2 position, double span) const;

    /// From the corner before the first leg ahead that comes near these edits, to the corner after the last.
    [[nodiscard]] std::optional<Stretch> stretchNear(Vec3 position, const ChangeSet& edits, double margin) const;
    /// What is left of the route, with a stretch replaced. It has no costs. Nothing if the agent has already entered
    /// that stretch.
    [[nodiscard]] std::optional<Route> patched(Vec3 position, const Stretch& stretch, const Route& patch) const;

    void passCorner();
    /// There must be a previous corner.
    void turnBack();
    /// Passes the points before the corner that the position has come level with.
    void keepUpWith(Vec2 position);

private:
    [[nodiscard]] const LinkUse* linkFrom(std::size_t point) const;
    template <class Visit>
    void visitCornersWithin(Vec2 position, double span, const Visit& visit) const;

    Route route_;
    /// Holds the whole route.
    Box box_;
    /// From each point to the end.
    std::vector<double> lengthsLeft_;
    /// Indices into the route's points.
    std::vector<std::size_t> corners_;
    /// An index into `corners_`.
    std::size_t corner_ = 0;
    /// The first point that has not been passed.
    std::size_t next_ = 0;
};

} // namespace sightline
