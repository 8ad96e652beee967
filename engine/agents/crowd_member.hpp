#pragma once

#include "geometry/route_follower.hpp"
#include "search/planner.hpp"

#include <sightline/crowd.hpp>

namespace sightline {

/// One agent of a crowd. It follows its route without entering solids, and has a search of its own that keeps the route
/// up to date.
class CrowdMember {
public:
    CrowdMember(Planner planner, double speed);

    [[nodiscard]] Progress state() const { return state_; }
    [[nodiscard]] Vec3 position() const { return follower_.position(); }
    [[nodiscard]] double radius() const { return planner_.query().agent.radius; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] Vec2 velocity() const { return velocity_; }
    /// On a link it is off the surface.
    [[nodiscard]] bool isOnLink() const { return isOnLink_; }
    /// Whether its search wants a share of the budget.
    [[nodiscard]] bool isWaiting() const { return !isOnLink_ && (wantsReplan_ || isSearching_ || nextGoal_); }
    /// The points of its route that are still ahead.
    [[nodiscard]] std::span<const Vec3> ahead() const { return follower_.ahead(); }
    [[nodiscard]] Planner& planner() { return planner_; }
    [[nodiscard]] const Planner& planner() const { return planner_; }

    Result<> send(Vec3 goal);
    /// False if the edits cannot have changed its best route.
    [[nodiscard]] bool isConcernedBy(const ChangeSet& edits) const;
    void requestReplan();
    /// Call if the surface may have new cells, and then findPlacement.
    void forgetFace() { surfacePoint_.reset(); }
    /// Moves it out of any obstacle or forbidden zone that now covers it, if there is a free point within its snap
    /// distance.
    void findPlacement();
    /// Searches for at most this many steps. Returns the work done, in steps, which also counts catching up.
    std::size_t search(std::size_t steps);
    /// Where it would go at full speed if it were alone.
    [[nodiscard]] Vec2 wantedVelocity() const;
    /// Moves at about this velocity, as far as solids allow.
    void move(Vec2 velocity, double seconds);

private:
    /// The surface point at the end of a straight step, if the agent can take that step.
    std::optional<SurfacePoint> stepTo(Vec2 point);
    void standAt(const SurfacePoint& surfacePoint);
    /// Begins the search for the goal that it was last sent to, if it has not yet.
    void turnToNextGoal();
    /// Starts on the route that the search has found. Returns how many points it took over, which counts as work.
    std::size_t takeRoute();
    /// Passes the waypoints that it can reach within this distance, and boards a link if it comes to one.
    void passWaypoints(double stride);
    void crossLink(double stride);
    void stride(Vec2 step);

    Planner planner_;
    double speed_;
    Progress state_ = Progress::Travelling;
    /// Nothing if it has no free point to stand on. On a link, it is where the member boarded.
    std::optional<SurfacePoint> surfacePoint_;
    RouteFollower follower_;
    /// Where it has been sent since its search began.
    std::optional<Vec3> nextGoal_;
    /// Where it stood throughout its last search, unless an edit has come since.
    std::optional<Vec3> plannedAt_;
    Vec2 velocity_;
    /// How long others have held it up. Past a limit it stops avoiding them and pushes through, so that no jam lasts.
    double secondsJammed_ = 0;
    bool wasPlaced_ = false;
    bool isOnLink_ = false;
    bool wantsReplan_ = true;
    bool isSearching_ = false;
    /// Whether the search is for a new goal, and has yet to be repaired for the way that the member has walked
    /// meanwhile.
    bool mayCatchUp_ = false;
};

} // namespace sightline
