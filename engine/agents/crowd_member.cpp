// How a member of a crowd follows its route.
#include "agents/crowd_member.hpp"

namespace sightline {
namespace {

/// An agent that has been pushed more than this many radii from its leg replans, because it may now have a better way.
constexpr double driftLimit = 3;
/// How far on, in radii, the point lies that tells which way an agent is going. It should be beyond a doorway that the
/// agent is queueing for.
constexpr double onwardRadii = 12;
/// An agent that makes less than this share of the speed that it wants is held up.
constexpr double heldUpShare = 0.4;
/// It plans to brake with this share of its acceleration, and keeps the rest for steering.
constexpr double brakingShare = 0.8;

} // namespace

void CrowdMember::standAt(const SurfacePoint& place) {
    place_ = place;
    wasPlaced_ = true;
    position_ = footwork_->world().surface().position(place);
}

void CrowdMember::makeWay(bool comesBack) {
    if (comesBack && !isWalking()) {
        wayBack_.leave(xz(position_), radius_);
    } else {
        wayBack_.clear();
    }
}

void CrowdMember::cutCorners() {
    // Others may keep it from reaching a corner exactly. Coming near it or beyond it is enough, if the next one can be
    // reached in a straight line from there.
    while (!route_.isLastCorner() && route_.linkAtCorner() == nullptr) {
        const Vec2 past = xz(position_ - route_.corner());
        const bool isRound =
            length(past) <= 2 * radius_ || dot(past, xz(route_.followingCorner() - route_.corner())) > 0;
        if (!isRound || !canGoStraightTo(route_.followingCorner())) {
            return;
        }
        // The corner may be there to keep it off costly ground. In a crush that has to give way.
        if (!rightOfWay_.isPressing() &&
            !footwork_->isFairShortCut(*place_, xz(route_.corner()), xz(route_.followingCorner()))) {
            return;
        }
        route_.passCorner();
    }
}

double CrowdMember::safeSpeed() const {
    const double braking = 2 * brakingShare * motion_.acceleration;
    const Vec2 toCorner = xz(route_.corner() - position_);
    const Vec2 beyond =
        normalized(route_.pointAfter(xz(position_), length(toCorner) + 4 * radius_) - xz(route_.corner()));
    // This share of its speed has to be shed at the corner, within about a radius.
    const double turn = dot(toCorner, beyond) < 0 ? 1 : std::abs(cross(normalized(toCorner), beyond));
    const double room = std::max(distanceLeft() - motion_.stoppingDistance, 0.0);
    return std::sqrt(braking * (turn > 0 ? std::min(room, length(toCorner) + 1.5 * radius_ / (turn * turn)) : room));
}

bool CrowdMember::takeTurnToLookRound() {
    constexpr double secondsBetweenLooks = 0.7;
    if (!rightOfWay_.isPressing() || isOnDetour() || secondsUntilLookRound_ > 0) {
        return false;
    }
    secondsUntilLookRound_ = secondsBetweenLooks;
    return true;
}

void CrowdMember::takeDetour(std::vector<Vec2> points, std::size_t cornersPassed) {
    const double before = distanceLeft();
    detour_ = std::move(points);
    for (; cornersPassed > 0; --cornersPassed) {
        route_.passCorner();
    }
    rightOfWay_.noteNewRoute(distanceLeft() - before);
    secondsUnchecked_ = 0;
}

void CrowdMember::followDetour(double seconds) {
    constexpr double mostSecondsOnLeg = 1.5;
    const double gap = distance(xz(position_), detour_.back());
    const bool isThere = gap <= std::max(radius_ / 3, motion_.speed * seconds);
    secondsUnchecked_ += rightOfWay_.secondsHeldUp() > 0 ? seconds : 0;
    if (isThere) {
        detour_.pop_back();
        secondsUnchecked_ = 0;
    } else if (secondsUnchecked_ > mostSecondsOnLeg) {
        detour_.clear();
    }
    // Its route may have been replaced meanwhile, by one from where it was then.
    wantsRoute_ = wantsRoute_ || detour_.empty();
}

void CrowdMember::aim(double seconds) {
    if (isWalking() && motion_.stoppingDistance > 0 && distanceLeft() <= motion_.stoppingDistance) {
        settle();
    }
    frameStart_ = xz(position_);
    wish_ = onward_ = {};
    if (!isWalking()) {
        if (const auto target = canBeMoved() ? wayBack_.target() : std::nullopt) {
            const double gap = distance(frameStart_, *target);
            const double braking = std::sqrt(2 * brakingShare * motion_.acceleration * gap);
            wish_ = normalized(*target - frameStart_) * std::min({motion_.speed / 2, gap / seconds, braking});
        }
        return;
    }
    if (!isOnDetour()) {
        cutCorners();
    }
    const Vec2 target = isOnDetour() ? detour_.back() : xz(route_.corner());
    double speed = motion_.speed;
    if (motion_.acceleration < infinity) {
        const double onDetour = std::sqrt(motion_.acceleration * (distance(frameStart_, target) + radius_));
        speed = std::min(speed, isOnDetour() ? onDetour : safeSpeed());
    }
    // Walking back into one that has just pushed it would make it jitter.
    if (rightOfWay_.pushedBy().isAbove(rank())) {
        speed = 0;
    }
    wish_ = normalized(target - frameStart_) * speed;
    onward_ = normalized(route_.pointAfter(frameStart_, onwardRadii * radius_) - frameStart_);
}

bool CrowdMember::reachCorner() {
    if (const LinkUse* link = route_.linkAtCorner()) {
        boardLink(*link);
        return false;
    }
    if (route_.isLastCorner()) {
        settle();
        return false;
    }
    route_.passCorner();
    return true;
}

void CrowdMember::settle() {
    dropRoute();
    wish_ = {};
    // If it has been sent on, or an edit may have opened the rest of the way, it stands and waits for its next route.
    if (routeGoal_ != query_.to || (isRoutePartial_ && isWaiting())) {
        return;
    }
    trip_ = isRoutePartial_ ? Progress::Failed : Progress::Arrived;
    abandonSearch();
    wantsRoute_ = false;
    rightOfWay_.giveUpTicket();
    frameStart_ = xz(position_);
}

void CrowdMember::checkTheWay(double seconds) {
    constexpr double secondsBetweenChecks = 0.25;
    constexpr double mostRadiiBack = 6;
    const std::optional<Vec3> previous = route_.previousCorner();
    const Segment leg{xz(previous.value_or(position_)), xz(route_.corner())};
    secondsUnchecked_ += seconds;
    if (secondsUnchecked_ < secondsBetweenChecks) {
        return;
    }
    secondsUnchecked_ = 0;
    const double drift = std::sqrt(squaredDistance(leg, xz(position_)));
    wantsRoute_ = wantsRoute_ || drift > driftLimit * radius_;
    // It may have been pushed back round a corner.
    if (rightOfWay_.secondsHeldUp() > 0 && !canGoStraightTo(route_.corner())) {
        if (previous && distance(*previous, position_) < mostRadiiBack * radius_ && canGoStraightTo(*previous)) {
            route_.turnBack();
        } else {
            wantsRoute_ = isRouteInDoubt_ = true;
        }
    }
}

void CrowdMember::checkTheWayBack(double seconds) {
    constexpr double mostSecondsHeldUp = 1.5;
    // Two whose places are in each other's way would otherwise push each other for ever.
    constexpr int mostReturns = 3;
    wayBack_.tick(seconds, xz(position_), radius_);
    if (!wayBack_.target() || !canBeMoved()) {
        return;
    }
    const Vec2 place = wayBack_.place();
    if (rightOfWay_.secondsHeldUp() > mostSecondsHeldUp) {
        wayBack_.clear();
        // Only one that has a route can ask others to make way.
        if (progress() == Progress::Arrived && distance(place, xz(position_)) > radius_ && returns_++ < mostReturns) {
            setOut();
            isReturning_ = true;
        }
    } else if (wayBack_.target() != place && footwork_->straightTo(*place_, place)) {
        wayBack_.goStraight();
    }
}

void CrowdMember::endFrame(double seconds) {
    if (isDriven()) {
        return;
    }
    const Vec2 before = std::exchange(velocity_, (xz(position_) - frameStart_) * (1 / seconds));
    // An agent that is gathering speed, or turning as fast as it can, is not held up.
    const double gain = dot(velocity_ - before, normalized(wish_));
    const bool isSlow = dot(velocity_, wish_) < heldUpShare * dot(wish_, wish_);
    rightOfWay_.tick(seconds, isSlow && !isOnLink() && gain < motion_.acceleration * seconds / 2);
    if (!isWalking()) {
        checkTheWayBack(seconds);
        return;
    }
    route_.keepUpWith(xz(position_));
    rightOfWay_.noteDistanceLeft(distanceLeft(), radius_ / 2, seconds);
    secondsUntilLookRound_ -= seconds;
    if (isOnDetour()) {
        followDetour(seconds);
    } else {
        checkTheWay(seconds);
    }
}

bool CrowdMember::boardLink(const LinkUse& link) {
    // While a replan is due, the link may have been switched off or lead away from the goal. So it boards only once a
    // search from this very place has chosen the link.
    if (isWaiting() && (!plannedAt_ || distance(*plannedAt_, position_) > radius_)) {
        isRouteInDoubt_ = true;
        return false;
    }
    ride_ = {link.id, route_.corner(), route_.followingCorner()};
    linkStage_ = motion_.linkCrossing == LinkCrossing::Instant ? LinkStage::Across : LinkStage::Crossing;
    abandonSearch();
    route_.passCorner();
    return true;
}

bool CrowdMember::crossLink(double seconds) {
    if (linkStage_ == LinkStage::Crossing && motion_.linkCrossing != LinkCrossing::Animated) {
        const double gap = distance(position_, ride_->to);
        const double stride = 2 * motion_.speed * seconds;
        position_ = gap > stride ? lerp(position_, ride_->to, stride / gap) : ride_->to;
        linkStage_ = gap > stride ? LinkStage::Crossing : LinkStage::Across;
    }
    return linkStage_ == LinkStage::Across;
}

void CrowdMember::leaveLink(const std::optional<SurfacePoint>& beside) {
    const Vec3 before = std::exchange(position_, ride_->to);
    linkStage_ = LinkStage::Off;
    hasLeftLink_ = true;
    place_.reset();
    if (beside) {
        standAt(*beside);
    } else {
        findPlacement();
    }
    if (beside && !route_.empty() && !route_.isLastCorner() && route_.linkAtCorner() == nullptr) {
        route_.passCorner();
    }
    // A jump has no velocity.
    frameStart_ = frameStart_ + xz(position_ - before);
}

} // namespace sightline
