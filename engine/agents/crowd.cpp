#include "agents/crowd_state.hpp"
#include "geometry/number_text.hpp"
#include "search/diagnosis/diagnosis.hpp"
#include "surface/surface_builder.hpp"

#include <sightline/crowd.hpp>

namespace sightline {
namespace {

Result<> requireFinite(Vec3 point) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z)) {
        return failure("the point " + toText(point) + " is not finite");
    }
    return {};
}

Diagnosis diagnosisOf(const CrowdMember& member) {
    if (member.progress() != Progress::Failed && !member.isRoutePartial()) {
        return {};
    }
    Planner planner = member.footwork().plannerFor(member.query());
    planner.advance(Search::toTheEnd);
    return diagnose(planner);
}

} // namespace

Crowd::Crowd(const World& world) : state_(std::make_unique<CrowdState>(world)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<AgentId> Crowd::add(const Query& query, double speed) {
    return state_->add(query, speed);
}

Result<> Crowd::send(AgentId id, Vec3 goal) {
    return state_->find(id).and_then(
        [&](CrowdMember* member) { return requireFinite(goal).map([&] { member->send(goal); }); });
}

Result<> Crowd::remove(AgentId id) {
    return state_->find(id).map([&](const CrowdMember*) { state_->remove(id); });
}

Result<Motion> Crowd::motion(AgentId id) const {
    return state_->find(id).map([](const CrowdMember* member) { return member->motion(); });
}

Result<> Crowd::setMotion(AgentId id, const Motion& motion) {
    return state_->find(id).and_then(
        [&](CrowdMember* member) { return validate(motion).map([&] { member->setMotion(motion); }); });
}

Result<> Crowd::stop(AgentId id) {
    return state_->find(id).map([](CrowdMember* member) { member->stop(); });
}

Result<> Crowd::resume(AgentId id) {
    return state_->find(id).map([](CrowdMember* member) { member->resume(); });
}

Result<> Crowd::warp(AgentId id, Vec3 position) {
    return state_->find(id).and_then(
        [&](CrowdMember* member) { return requireFinite(position).and_then([&] { return member->warp(position); }); });
}

Result<> Crowd::drive(AgentId id, Vec3 position, Vec2 velocity) {
    if (!(length(velocity) <= maxCoordinate)) {
        return failure("the velocity is " + toText(length(velocity)) + ", but must be at most " +
                       toText(maxCoordinate));
    }
    return state_->find(id).and_then(
        [&](CrowdMember* member) { return requireFinite(position).map([&] { member->drive(position, velocity); }); });
}

Result<> Crowd::finishLink(AgentId id) {
    return state_->find(id).and_then([](CrowdMember* member) -> Result<> {
        if (!member->isOnLink()) {
            return failure("the agent is not on a link", ErrorCode::WrongState);
        }
        member->finishLink();
        return {};
    });
}

Result<> Crowd::setLabel(AgentId id, const AgentLabel& label) {
    return state_->find(id).map([&](CrowdMember* member) { member->setLabel(label); });
}

CrowdFrame Crowd::update(double seconds, const PlanningBudget& budget) {
    return state_->update(seconds, budget);
}

Result<CrowdAgent> Crowd::agent(AgentId id) const {
    return state_->find(id).map([](const CrowdMember* member) { return member->report(); });
}

Result<std::vector<Vec3>> Crowd::routeLeft(AgentId id) const {
    return state_->find(id).map([](const CrowdMember* member) {
        std::vector<Vec3> points;
        if (!member->route().empty()) {
            points.push_back(member->position());
            std::ranges::copy(member->route().points(), std::back_inserter(points));
        }
        return points;
    });
}

Result<std::optional<LinkRide>> Crowd::link(AgentId id) const {
    return state_->find(id).map([](const CrowdMember* member) { return member->ride(); });
}

Result<std::string> Crowd::reason(AgentId id) {
    return state_->find(id).map([](const CrowdMember* member) { return diagnosisOf(*member).reason; });
}

Result<std::vector<NoRouteCause>> Crowd::causes(AgentId id) {
    return state_->find(id).map([](const CrowdMember* member) { return diagnosisOf(*member).asData(); });
}

} // namespace sightline
