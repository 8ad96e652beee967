#include "agents/crowd_member.hpp"

#include "geometry/number_text.hpp"

namespace sightline {
namespace {

/// An agent that has been pushed more than this many radii from its leg replans, because it may now have a better way.
constexpr double driftLimit = 3;
/// An agent that others have held up for this long ignores them until it is moving again.
constexpr double patienceSeconds = 1.5;

} // namespace

CrowdMember::CrowdMember(Planner planner, double speed)
    : planner_(std::move(planner)), speed_(speed), follower_(planner_.query().from) {
    findPlacement();
}

void CrowdMember::standAt(const SurfacePoint& surfacePoint) {
    surfacePoint_ = surfacePoint;
    wasPlaced_ = true;
    follower_.moveTo(planner_.world().surface().position(surfacePoint));
}

Result<> CrowdMember::send(Vec3 goal) {
    if (!std::isfinite(goal.x) || !std::isfinite(goal.y) || !std::isfinite(goal.z)) {
        return failure("the point " + toText(goal) + " is not finite");
    }
    if (state_ == Progress::Travelling && goal == planner_.query().to) {
        nextGoal_.reset();
        return {};
    }
    state_ = Progress::Travelling;
    nextGoal_ = goal;
    return {};
}

void CrowdMember::turnToNextGoal() {
    if (!nextGoal_) {
        return;
    }
    Query query = planner_.query();
    query.to = *nextGoal_;
    nextGoal_.reset();
    mayCatchUp_ = true;
    // An edit can have brought in ground that would cost this agent nothing.
    if (!planner_.restart(query)) {
        state_ = Progress::Failed;
    }
}

bool CrowdMember::isConcernedBy(const ChangeSet& edits) const {
    // A new obstacle can also change where an end is snapped to, or where a link is boarded.
    const double margin = radiiOfInfluence * radius();
    const Query& query = planner_.query();
    if (!edits.onlyObstructs || state_ == Progress::Failed ||
        edits.comesWithin(margin + query.snap, {xz(query.to), xz(query.to)}) ||
        edits.comesWithin(margin + query.snap, {xz(position()), xz(position())})) {
        return true;
    }
    Vec2 last = xz(position());
    return std::ranges::any_of(ahead(), [&](Vec3 point) {
        return edits.comesWithin(margin, {std::exchange(last, xz(point)), xz(point)});
    });
}

void CrowdMember::requestReplan() {
    plannedAt_.reset();
    if (state_ == Progress::Failed) {
        state_ = Progress::Travelling;
    }
    wantsReplan_ = state_ == Progress::Travelling;
}

void CrowdMember::findPlacement() {
    if (isOnLink_) {
        return;
    }
    const Terrain& terrain = planner_.world().terrain();
    LegPricer& pricer = planner_.graph().pricer();
    if (!surfacePoint_) {
        surfacePoint_ = terrain.surface().project(position());
    }
    // Unlike the start of a search, a member is never moved through a wall.
    const SnapReach reach{.ownSide = planner_.query().snap, .anySide = 0};
    const PlacedPoint placed =
        placeAgent(terrain, pricer.meter(), {position(), surfacePoint_}, reach, pricer.filter().limits());
    if (placed.isFree() && placed.place) {
        standAt(*placed.place);
    } else {
        surfacePoint_.reset();
    }
    if (!placed.isFree() || placed.movedFrom) {
        follower_.dropRoute();
    }
}

std::size_t CrowdMember::search(std::size_t steps) {
    std::size_t work = 0;
    // The search's start is not moved while it is pending. Each move undoes some work, so with a small budget it might
    // never finish.
    if (!isSearching_) {
        turnToNextGoal();
        planner_.moveStart(position());
        wantsReplan_ = false;
    }
    if (!planner_.isCurrent()) {
        // Catching up takes no steps, but does visit every node that the search holds. This is its rough worth in
        // steps.
        work += 4 + planner_.state().nodes.size() / 8;
    }
    const Effort before = planner_.state().effort;
    Status status = planner_.advance(steps);
    const Effort after = planner_.state().effort;
    work += after.expanded - before.expanded + after.startEdgesPriced - before.startEdgesPriced;
    // A new member may be snapped to either side of a wall. Once it has stood somewhere, it must not be moved through
    // one, so such a start counts as blocked.
    const TripEnd& start = planner_.graph().start();
    const bool isWalledIn = wasPlaced_ && start.hasChangedSides;
    if (isWalledIn) {
        status = Status::StartBlocked;
    }
    // It may have walked far along its old route. One repair is cheap, and spares it the way back.
    if (status == Status::Found && std::exchange(mayCatchUp_, false) && position() != planner_.query().from) {
        planner_.moveStart(position());
        status = Status::Pending;
    }
    isSearching_ = status == Status::Pending;
    // The search tries harder to place its start, so it may have found a free point where findPlacement found none.
    if (!surfacePoint_ && start.isFree() && !isWalledIn) {
        standAt(*start.place);
    }
    if (status == Status::Found) {
        work += takeRoute();
    } else if (!isSearching_) {
        // If the member has moved since the search began, there may be a route from where it is now.
        wantsReplan_ = position() != planner_.query().from;
        if (!wantsReplan_ && !nextGoal_) {
            state_ = Progress::Failed;
        }
        follower_.dropRoute();
    }
    return work;
}

std::size_t CrowdMember::takeRoute() {
    Route route = planner_.route();
    const std::size_t pointCount = route.points.size();
    follower_.follow(std::move(route));
    wantsReplan_ = false;
    // The member may have moved since the search began. It heads for the route's second point if it can. If that is
    // blocked, or the first leg is a link that it has yet to board, it goes back to the first point.
    const bool hasMoved = position() != planner_.query().from;
    plannedAt_ = hasMoved ? std::nullopt : std::optional(position());
    if (follower_.isOnLink() || (hasMoved && !stepTo(xz(ahead().front())))) {
        follower_.headForStart();
    }
    if (follower_.isHeadingForStart() && hasMoved && !stepTo(xz(ahead().front()))) {
        // With no route it holds still, so the next search starts from where it really is.
        follower_.dropRoute();
        wantsReplan_ = true;
        return 0;
    }
    return pointCount;
}

std::optional<SurfacePoint> CrowdMember::stepTo(Vec2 point) {
    LegPricer& pricer = planner_.graph().pricer();
    const Terrain& terrain = planner_.world().terrain();
    if (!surfacePoint_) {
        return std::nullopt;
    }
    const auto cast = raycastTo(terrain.surface(), *surfacePoint_, point);
    if (!cast || !pricer.meter().isClear(terrain, *surfacePoint_, point, pricer.radius()) ||
        (terrain.hasRestrictions() && pricer.cost(cast->ray) == infinity)) {
        return std::nullopt;
    }
    return cast->end;
}

Vec2 CrowdMember::wantedVelocity() const {
    if (ahead().empty() || isOnLink_) {
        return {};
    }
    return normalized(xz(ahead().front() - position())) * speed_;
}

void CrowdMember::passWaypoints(double stride) {
    while (!ahead().empty() && !isOnLink_) {
        const Vec2 waypoint = xz(ahead().front());
        const double gap = distance(xz(position()), waypoint);
        std::optional<SurfacePoint> reached;
        if (gap <= stride) {
            reached = stepTo(waypoint);
        }
        const bool boardsHere = follower_.isLinkNext();
        // Others may keep it from reaching a waypoint exactly. Coming near is enough, if the next one can be reached in
        // a straight line from there.
        const bool cutsCorner =
            !reached && gap <= 2 * radius() && !boardsHere && ahead().size() > 1 && stepTo(xz(ahead()[1]));
        if (!reached && !cutsCorner) {
            return;
        }
        if (reached) {
            standAt(*reached);
            stride -= gap;
        }
        // While a replan is due, the link may have been switched off or lead away from the goal. So it boards only once
        // a search from this very place has chosen the link.
        const bool isLinkConfirmed = plannedAt_ && distance(*plannedAt_, position()) <= radius();
        if (boardsHere && isWaiting() && !isLinkConfirmed) {
            return;
        }
        follower_.passNextPoint();
        isOnLink_ = boardsHere;
        if (ahead().empty() && !isWaiting()) {
            state_ = Progress::Arrived;
        }
    }
}

void CrowdMember::crossLink(double stride) {
    if (!follower_.approachNextPoint(stride)) {
        return;
    }
    surfacePoint_.reset();
    isOnLink_ = false;
    findPlacement();
    wantsReplan_ = wantsReplan_ || ahead().empty();
}

void CrowdMember::stride(Vec2 step) {
    const Vec2 here = xz(position());
    const Vec2 wanted = normalized(wantedVelocity()) * length(step);
    // Try the step that avoids the others. If a wall is in the way, try the direction of the route. If that is blocked
    // too, ask for a replan and try turning aside, by angles in radians, to slide along the wall.
    for (const Vec2 trial :
         {step, wanted, rotated(wanted, 0.6), rotated(wanted, -0.6), rotated(wanted, 1.2), rotated(wanted, -1.2)}) {
        if (const auto surfacePoint = stepTo(here + trial)) {
            standAt(*surfacePoint);
            return;
        }
        wantsReplan_ = wantsReplan_ || trial == wanted;
    }
}

void CrowdMember::move(Vec2 velocity, double seconds) {
    const Vec2 before = xz(position());
    if (isOnLink_) {
        crossLink(2 * speed_ * seconds);
        velocity_ = (xz(position()) - before) * (1 / seconds);
        return;
    }
    passWaypoints(speed_ * seconds);
    if (!ahead().empty() && !isOnLink_ && distance(xz(position()), xz(ahead().front())) > 0) {
        const Vec2 wanted = wantedVelocity();
        const bool isMakingWay = dot(velocity, wanted) > 0.3 * speed_ * speed_;
        secondsJammed_ = std::clamp(secondsJammed_ + (isMakingWay ? -seconds : seconds), 0.0, 2 * patienceSeconds);
        const double left = speed_ * seconds - distance(before, xz(position()));
        stride((secondsJammed_ > patienceSeconds ? wanted : velocity) * (std::max(left, 0.0) / speed_));
        const Segment leg = follower_.currentLeg();
        wantsReplan_ = wantsReplan_ || std::sqrt(squaredDistance(leg, xz(position()))) > driftLimit * radius();
    }
    velocity_ = (xz(position()) - before) * (1 / seconds);
}

} // namespace sightline
