#pragma once

#include "search/diagnosis/reachability.hpp"
#include "search/planner.hpp"
#include "surface/free_point_scan.hpp"

namespace sightline {

/// Whether the search has failed, from a start where the agent can stand.
bool wantsPartialRoute(const Planner& planner);

/// Finds the route to the reachable point that is nearest to a failed search's goal, a few steps at a time. It floods
/// the graph from the start, tries the free points round the goal in order of distance, and searches for the first that
/// the flood has reached.
class PartialSearch {
public:
    PartialSearch() = default;
    /// Its parts refer to each other.
    PartialSearch(const PartialSearch&) = delete;
    PartialSearch(PartialSearch&&) = delete;
    PartialSearch& operator=(const PartialSearch&) = delete;
    PartialSearch& operator=(PartialSearch&&) = delete;
    ~PartialSearch() = default;

    /// Returns whether it has finished. The failed search must be current, and its start free. It notices if the failed
    /// search has changed.
    bool advance(const Planner& failed, std::size_t steps);
    /// Empty until it has finished.
    [[nodiscard]] Route route();

private:
    enum class Stage : std::uint8_t { Flooding, Choosing, Searching, TryingLastGoal, Finished };

    void follow(const Planner& failed);
    void beginFlood();
    void step();
    void beginSearch(Vec3 goal);

    Stage stage_ = Stage::Finished;
    /// These three tell whether the failed search is still the same.
    std::uint64_t serial_ = 0;
    ChangeLog::Version version_ = 0;
    Vec3 start_;

    Vec3 goal_;
    std::optional<Planner> planner_;
    std::optional<Reachability> reachability_;
    std::optional<FreePointScan> scan_;
};

/// All at once. If the search has not failed, this is its own route.
Route partialRoute(Planner& planner);

} // namespace sightline
