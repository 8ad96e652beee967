#pragma once

#include "analysis/detour.hpp"
#include "analysis/other_routes.hpp"
#include "analysis/problems.hpp"
#include "analysis/query_checker.hpp"
#include "analysis/sweep.hpp"
#include "session/session.hpp"

namespace sightline {

/// The same trip on the visibility graph, to set beside a search that went cell by cell.
struct GraphRival {
    std::size_t walkableCells = 0;
    std::size_t expanded = 0;
    /// Empty if it finds none.
    Route route;
};

/// What is worked out about the shown replan beyond its record. Each part is made when first asked for, and kept
/// until another replan is shown.
class Analysis {
public:
    explicit Analysis(Session& session) : session_(session) {}

    /// Null unless the shown replan failed. It is not worked out during a gesture, which it would slow down.
    const Failure* failure();
    const std::optional<Gap>& tightestGap();
    const std::vector<AgentRoute>& otherAgents();

    /// The point that the user thinks the route should pass, and why it does not. That is empty while there is no
    /// point.
    void setVia(std::optional<Vec3> via);
    [[nodiscard]] const std::optional<Vec3>& via() const { return via_; }
    const Detour& detour();

    /// Each call works on it for a share of a frame, until it is done.
    const Sweep& sweep(const SweepAxis& axis);

    /// The shown replan must be a grid search.
    const GraphRival& graphRival();

    /// Why the goal had to be moved to where the agent can stand. Empty if it was not.
    const std::string& goalSnapReason();
    /// During a gesture the problems stay as they were before it.
    const std::vector<Problem>& problems();
    const std::vector<QueryVerdict>& queryVerdicts();

private:
    /// What holds for as long as one replan is shown.
    struct Findings {
        std::optional<Failure> failure;
        bool hasLookedForGap = false;
        std::optional<Gap> gap;
        std::optional<Detour> detour;
        std::optional<Sweep> sweep;
        std::optional<GraphRival> rival;
        std::optional<std::string> goalSnapReason;
        std::optional<std::vector<AgentRoute>> otherAgents;
    };

    /// Drops whatever the session has moved on from, and returns the rest.
    Findings& current();
    Searcher& finishedSearch();

    Session& session_;
    std::shared_ptr<const Replan> replan_;
    Revision revision_;
    std::size_t worldNumber_ = 0;
    Findings findings_;
    PerAgentSearches agentSearches_;
    QueryChecker checker_;
    std::optional<std::vector<QueryVerdict>> verdicts_;

    std::vector<Problem> problems_;
    /// The revision in which the problems were found. Null before they have been.
    Revision problemsRevision_;
    std::optional<Vec3> via_;
};

} // namespace sightline
