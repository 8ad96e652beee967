#pragma once

#include "formats/replay_script.hpp"

namespace sightline {

/// The outcome of one query or replan, as the command line reports it.
struct Report {
    Status status = Status::Pending;
    /// Empty unless a route was found, or a partial one was asked for.
    Route route;
    std::string reason;
    Effort effort;
    double micros = 0;
};

/// Advances the search, and reports on this advance alone.
Report runAndReport(Search& search, std::size_t steps, bool wantsPartial);

/// How the report differs from what was expected, if it does.
std::optional<std::string> findMismatch(const Report& report, const Expectation& expect);

/// Plays a replay script's operations on a world.
class ReplayRunner {
public:
    /// `defaults` supplies whatever a `plan` leaves out.
    ReplayRunner(const MapFile& map, World& world, Query defaults, bool wantsPartial);

    /// No report until the first `plan`.
    Result<std::optional<Report>> run(const Operation& operation);

private:
    struct NamedSearch {
        Query query;
        Search search;
    };

    Result<> apply(const op::Plan& plan);
    Result<> apply(const op::Move& move);
    Result<> apply(const op::Step& step);
    Result<> apply(const op::SetAgent& change);
    Result<> apply(const op::AddObstacle& addition);
    Result<> apply(const op::MoveObstacle& move);
    Result<> apply(const op::RemoveObstacle& removal) { return world_.removeObstacle(removal.id); }
    Result<> apply(const op::AddZone& addition);
    Result<> apply(const op::RemoveZone& removal) { return world_.removeZone(removal.id); }
    Result<> apply(const op::SetLink& change);
    Result<> begin(const Query& query);
    Result<NamedSearch*> current();

    const MapFile& map_;
    World& world_;
    Query defaults_;
    bool wantsPartial_;
    std::map<std::string, NamedSearch> searches_;
    std::string currentName_;
};

} // namespace sightline
