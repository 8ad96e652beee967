// What a game can tell a member of a crowd, and ask of it.
#include "agents/crowd_member.hpp"
#include "geometry/number_text.hpp"

namespace sightline {

Result<> validate(const Motion& motion) {
    if (!std::isfinite(motion.speed) || motion.speed <= 0) {
        return failure("an agent's speed must be finite, and above 0");
    }
    if (!(motion.acceleration > 0)) {
        return failure("an agent's acceleration must be above 0");
    }
    if (!std::isfinite(motion.stoppingDistance) || motion.stoppingDistance < 0) {
        return failure("the stopping distance is " + toText(motion.stoppingDistance) + ", but must be 0 or more");
    }
    if (motion.linkCrossing > LinkCrossing::Animated) {
        return failure("there is no such way to cross a link");
    }
    return {};
}

CrowdMember::CrowdMember(AgentId id, Query query, double speed, std::shared_ptr<Footwork> footwork)
    : position_(query.from), radius_(query.agent.radius), id_(id), motion_{.speed = speed},
      footwork_(std::move(footwork)), query_(std::move(query)) {
    findPlacement();
}

Progress CrowdMember::progress() const {
    if (control_ == Control::Own) {
        return isReturning_ && trip_ == Progress::Travelling ? Progress::Arrived : trip_;
    }
    return isDriven() ? Progress::Driven : Progress::Stopped;
}

CrowdAgent CrowdMember::report() const {
    return {position_,    velocity_,       progress(),     isWaiting(),    isOnLink(),
            hasLeftLink_, isRoutePartial_, distanceLeft(), secondsHeldUp()};
}

void CrowdMember::setLabel(const AgentLabel& label) {
    // A game may set it in every frame, and each new pointer would introduce the agent again.
    if (!label_ || *label_ != label) {
        label_ = std::make_shared<const AgentLabel>(label);
    }
}

Query CrowdMember::query() const {
    Query query = query_;
    query.from = position_;
    return query;
}

void CrowdMember::setOut() {
    if (std::exchange(trip_, Progress::Travelling) != Progress::Travelling) {
        destination_.reset();
        isReturning_ = false;
    }
    wantsRoute_ = true;
    wayBack_.clear();
}

void CrowdMember::forgetTheWay() {
    dropRoute();
    linkStage_ = LinkStage::Off;
    destination_.reset();
    abandonSearch();
    isRoutePartial_ = false;
    isReturning_ = false;
    setOut();
}

void CrowdMember::send(Vec3 goal) {
    resume();
    const bool isSameGoal = std::exchange(query_.to, goal) == goal;
    if (isSameGoal && trip_ != Progress::Arrived) {
        return;
    }
    // One that has arrived stirs only if it could get nearer. It may have been pushed away, or its way may have
    // cleared.
    const double shift = distance(goal, routeGoal_);
    if (trip_ == Progress::Arrived) {
        const bool isThere = isSameGoal && shift == 0 && (isAwayFromItsPlace() || position_ == destination_);
        if (isThere || (isHeldOff_ && shift < 2 * radius_)) {
            return;
        }
    }
    isRouteInDoubt_ = isRouteInDoubt_ || shift > distanceLeft() / 4;
    isReturning_ = false;
    returns_ = 0;
    setOut();
}

void CrowdMember::setMotion(const Motion& motion) {
    const Motion old = std::exchange(motion_, motion);
    const bool mayComeNearer = trip_ == Progress::Arrived && motion.stoppingDistance < old.stoppingDistance;
    const bool isCutOff = trip_ == Progress::Failed || isRoutePartial_;
    if (mayComeNearer || (isCutOff && motion.takesPartialRoutes != old.takesPartialRoutes)) {
        setOut();
    }
}

void CrowdMember::stop() {
    const bool wasDriven = std::exchange(control_, Control::Stopped) == Control::Driven;
    abandonSearch();
    if (wasDriven) {
        place_.reset();
        findPlacement();
    }
}

void CrowdMember::resume() {
    if (isDriven()) {
        stop();
    }
    if (std::exchange(control_, Control::Own) == Control::Stopped && trip_ == Progress::Travelling) {
        wayBack_.clear();
    }
}

Result<> CrowdMember::warp(Vec3 position) {
    const auto place = footwork_->placeAnywhere(position, query_.snap);
    if (!place) {
        return failure("the agent cannot stand within " + toText(query_.snap) + " of " + toText(position));
    }
    forgetTheWay();
    standAt(*place);
    velocity_ = {};
    return {};
}

void CrowdMember::drive(Vec3 position, Vec2 velocity) {
    forgetTheWay();
    control_ = Control::Driven;
    position_ = position;
    velocity_ = velocity;
    place_ = footwork_->world().project(position);
    // The game may take it through walls, so it has no side of its own.
    wasPlaced_ = false;
}

} // namespace sightline
