#pragma once

#include "debugger/built_map.hpp"
#include "script/world_edits.hpp"

#include <deque>

namespace sightline {

/// The outcome of one query or replan, as the command line reports it.
struct Report {
    Status status = Status::Pending;
    /// Empty unless a route was found, or a partial one was asked for.
    Route route;
    std::string reason;
    Effort effort;
    double micros = 0;
    std::vector<std::string> warnings{};
    /// Only a replay counts this.
    Reuse reuse{};
};

/// Advances the search, and reports the status, effort and time of this advance alone.
Report advanceAndTime(Searcher& searcher, std::size_t steps);
/// The same, with the route and the reason. The time includes reading out the route.
Report runAndReport(Searcher& searcher, const LoadedMap& source, std::size_t steps, bool wantsPartial);

/// How the report differs from what was expected, if it does.
std::optional<std::string> findMismatch(const Report& report, const Expectation& expect);

/// Whether a near-optimal route differs from the one expected only as two versions of Sightline may: it is cheaper, or
/// costlier by no more than the documented quality allows.
bool isNearOptimalDrift(const Report& report, const Expectation& expect);

struct ReplayOptions {
    /// These two supply whatever a `plan` leaves out.
    Query query{};
    AlgorithmChoice choice{};
    bool wantsPartial = false;
    /// Reads and builds the map that a `rebuild` names. Without it, that operation is refused.
    std::function<Result<BuiltMap>(const std::string&)> openMap{};
    /// Past this many, the search that was used longest ago forgets its work, though not its query.
    std::size_t mostSearches = std::numeric_limits<std::size_t>::max();
};

/// Plays a replay script's operations on a world.
class ReplayRunner {
public:
    /// One of the script's searches.
    struct NamedSearch {
        AlgorithmChoice choice;
        Query query;
        /// Null while it has forgotten its work.
        std::unique_ptr<Searcher> searcher;
    };

    explicit ReplayRunner(BuiltMap& map, ReplayOptions options = {}) : map_(map), options_(std::move(options)) {}

    /// No report until the first `plan`, or for an operation that concerns no search.
    Result<std::optional<Report>> run(const Operation& operation);
    /// Does the operation, but takes no steps.
    Result<> apply(const Operation& operation);

    /// The search that the last operation concerned, and its name.
    Result<NamedSearch*> current();
    /// Whether that search's route is exactly the best there is, so that no version of Sightline may change its cost.
    [[nodiscard]] bool isCurrentExact() const;
    [[nodiscard]] const std::string& currentName() const { return currentName_; }
    /// That search then needs a new `plan`.
    void forget(const std::string& name) {
        searches_.erase(name);
        std::erase(recent_, name);
    }

private:
    Result<> perform(const op::Plan& plan);
    Result<> perform(const op::Move& move);
    Result<> perform(const op::Step& step);
    Result<> perform(const op::SetAgent& change);
    Result<> perform(const op::MoveGoal& move);
    Result<> perform(const op::Rebuild& rebuild);
    template <class Edit>
    Result<> perform(const Edit& edit) {
        return applyEdit(map_.world, edit);
    }
    Result<> begin(const AlgorithmChoice& choice, const Query& query);
    void noteUse();

    BuiltMap& map_;
    ReplayOptions options_;
    std::map<std::string, NamedSearch> searches_;
    /// The names of those that have their work, by their last use. It is kept only if their number is limited.
    std::deque<std::string> recent_;
    std::string currentName_;
};

} // namespace sightline
