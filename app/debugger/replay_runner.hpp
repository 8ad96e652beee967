#pragma once

#include "document/world_edits.hpp"
#include "search/planner.hpp"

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

/// Advances the search, and reports on this advance alone, but for the route and the reason.
Report advanceAndTime(Search& search, std::size_t steps);
/// The same, in full. The time includes reading out the route.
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
    /// Does the operation, but takes no steps.
    Result<> apply(const Operation& operation);

    /// The search that the last operation concerned, and its name.
    Result<Search*> current();
    [[nodiscard]] const std::string& currentName() const { return currentName_; }

private:
    Result<> perform(const op::Plan& plan);
    Result<> perform(const op::Move& move);
    Result<> perform(const op::Step& step);
    Result<> perform(const op::SetAgent& change);
    template <class Edit>
    Result<> perform(const Edit& edit) {
        return applyEdit(world_, edit);
    }

    Result<> begin(const Query& query);

    const MapFile& map_;
    World& world_;
    Query defaults_;
    bool wantsPartial_;
    std::map<std::string, Search> searches_;
    std::string currentName_;
};

} // namespace sightline
