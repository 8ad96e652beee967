#include "tools/analysis.hpp"

namespace sightline {

Analysis::Findings& Analysis::current() {
    if (worldNumber_ != session_.worldNumber()) {
        worldNumber_ = session_.worldNumber();
        convoy_ = {};
    }
    if (replan_ != session_.debugger().replan()) {
        replan_ = session_.debugger().replan();
        findings_ = {};
    }
    // Another agent's profile can change without a replan.
    if (state_ != session_.shownState()) {
        state_ = session_.shownState();
        findings_.otherAgents.reset();
    }
    return findings_;
}

Planner& Analysis::finishedPlanner() {
    return session_.debugger().plannerAt(replan_->stepCount());
}

const Failure* Analysis::failure() {
    std::optional<Failure>& failure = current().failure;
    if (!failure && replan_->status != Status::Found && replan_->status != Status::Pending &&
        !session_.isPreviewing()) {
        failure = explainFailure(finishedPlanner());
    }
    return failure ? &*failure : nullptr;
}

const std::optional<Gap>& Analysis::tightestGap() {
    Findings& findings = current();
    if (!std::exchange(findings.hasGap, true) && replan_->status == Status::Found) {
        findings.gap = tightestGapOf(finishedPlanner());
    }
    return findings.gap;
}

const std::vector<AgentRoute>& Analysis::otherAgents() {
    std::optional<std::vector<AgentRoute>>& routes = current().otherAgents;
    if (!routes) {
        routes = convoy_.routes(session_.world(), *state_, replan_->query);
    }
    return *routes;
}

void Analysis::setVia(std::optional<Vec3> via) {
    via_ = via;
    findings_.viaRoute.reset();
}

const Route& Analysis::routeThroughVia() {
    std::optional<Route>& route = current().viaRoute;
    if (!route) {
        route = via_ ? routeVia(session_.world(), replan_->query, *via_) : Route{};
    }
    return *route;
}

const Sweep& Analysis::sweep(const SweepAxis& axis) {
    std::optional<Sweep>& sweep = current().sweep;
    if (!sweep || sweep->axis() != axis) {
        sweep.emplace(replan_->query, axis);
    }
    if (!session_.isPreviewing()) {
        sweep->work(session_.world(), Deadline(std::chrono::milliseconds(25)));
    }
    return *sweep;
}

} // namespace sightline
