#include "analysis/analysis.hpp"

#include "formats/map/level_probe.hpp"
#include "inspect/surface_view.hpp"

namespace sightline {

Analysis::Findings& Analysis::current() {
    if (worldNumber_ != session_.worldNumber()) {
        worldNumber_ = session_.worldNumber();
        agentSearches_ = {};
        checker_ = {};

        revision_ = problemsRevision_ = nullptr;
    }
    if (replan_ != session_.debugger().replan()) {
        replan_ = session_.debugger().replan();
        findings_ = {};
        verdicts_.reset();
    }
    // Another agent's profile, or a saved query, can change without a replan.
    if (revision_ != session_.revision()) {
        revision_ = session_.revision();
        findings_.otherAgents.reset();
        verdicts_.reset();
    }
    return findings_;
}

Searcher& Analysis::finishedSearch() {
    return session_.debugger().searcherAt(replan_->stepCount());
}

const Failure* Analysis::failure() {
    std::optional<Failure>& failure = current().failure;
    const bool hasFailed = replan_->status != Status::Found && replan_->status != Status::Pending;
    if (!failure && hasFailed && !session_.isPreviewing()) {
        failure = finishedSearch().explainFailure();
        Failure::Cause& cause = failure->cause;
        cause.reason = withLevelsCause(cause.reason, cause.place, *session_.source(), replan_->query.agent.body);
    }
    return failure ? &*failure : nullptr;
}

const std::optional<Gap>& Analysis::tightestGap() {
    Findings& findings = current();
    // On a large map, looking for it would halve the frame rate of a drag.
    constexpr std::size_t mostFaces = 10000;
    const bool waits = session_.isPreviewing() && SurfaceView(session_.world()).faceCount() > mostFaces;
    if (!waits && !findings.hasLookedForGap) {
        findings.hasLookedForGap = true;
        if (replan_->status == Status::Found) {
            findings.gap = finishedSearch().tightestGap();
        }
    }
    return findings.gap;
}

const std::vector<AgentRoute>& Analysis::otherAgents() {
    std::optional<std::vector<AgentRoute>>& routes = current().otherAgents;
    if (!routes && replan_->choice.isOnGrid()) {
        // Their routes are on the graph, and would not be comparable with one that goes cell by cell.
        routes.emplace();
    } else if (!routes) {
        routes = agentSearches_.routes(session_.world(), session_.map(), replan_->query);
    }
    return *routes;
}

void Analysis::setVia(std::optional<Vec3> via) {
    via_ = via;
    findings_.detour.reset();
}

const Detour& Analysis::detour() {
    std::optional<Detour>& detour = current().detour;
    if (!detour) {
        detour = via_ ? explainDetour(session_.world(), session_.map(), replan_->query, session_.trip().agent, *via_)
                      : Detour{};
    }
    return *detour;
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

const GraphRival& Analysis::graphRival() {
    std::optional<GraphRival>& rival = current().rival;
    if (rival) {
        return *rival;
    }
    rival.emplace().walkableCells = finishedSearch().countNodes();
    // The graph's search starts and ends where the grid's did, in the middles of two cells.
    Query query = replan_->query;
    query.from = replan_->start;
    query.to = replan_->goal;
    if (auto search = Search::begin(session_.world(), query)) {
        search->advance();
        rival->expanded = search->effort().expanded;
        rival->route = search->route();
    }
    return *rival;
}

const std::string& Analysis::goalSnapReason() {
    std::optional<std::string>& reason = current().goalSnapReason;
    if (reason) {
        return *reason;
    }
    reason.emplace();
    if (!replan_->choice.isOnGrid()) {
        auto unsnapped = Search::begin(session_.world(), {replan_->start, replan_->query.to, replan_->query.agent});
        if (unsnapped && unsnapped->advance(0) == Status::GoalBlocked) {
            reason = unsnapped->reason();
        }
    }
    return *reason;
}

const std::vector<Problem>& Analysis::problems() {
    current();
    if (problemsRevision_ && session_.isPreviewing()) {
        return problems_;
    }
    if (!problemsRevision_ || anyEditBetween(problemsRevision_, revision_, &MapEdit::changesContents) ||
        anyEditBetween(problemsRevision_, revision_, &MapEdit::changesAgents) ||
        anyEditBetween(problemsRevision_, revision_, &MapEdit::changesIgnoredIslands)) {
        problems_ = findProblems(session_.world(), session_.map(), *session_.source());
    }
    problemsRevision_ = revision_;
    return problems_;
}

const std::vector<QueryVerdict>& Analysis::queryVerdicts() {
    current();
    if (!verdicts_) {
        verdicts_ = checker_.check(session_.world(), session_.map(), !session_.isPreviewing());
    }
    return *verdicts_;
}

} // namespace sightline
