#pragma once

#include "search/planner.hpp"
#include "surface/free_point_scan.hpp"

namespace sightline {

/// Whether the search has failed, from a start where the agent can stand.
bool wantsPartialRoute(const Planner& planner);

/// Finds the route to the reachable point that is nearest to a failed search's goal, a few steps at a time.
///
/// It takes the free points round the goal in order of distance, and searches for each until one has a route. A search
/// that fails has closed all the nodes that lead to its goal, and the start can reach none of them. So any later point
/// that leads to one of those is passed over, and each part of the map is searched only once.
class PartialSearch {
public:
    /// Returns whether it has finished. It notices if the failed search has changed. That must be current, with a free
    /// start. `proof` is the search that has shown there to be no path, which may be another one, or null.
    bool advance(const Planner& failed, const Planner* proof, std::size_t steps);
    /// Empty until it has finished.
    [[nodiscard]] Route route();

private:
    enum class Stage : std::uint8_t { Choosing, Searching, TryingLastGoal, Finished };

    void follow(const Planner& failed, const Planner* proof);
    void beginChoosing(const Planner* proof);
    /// Forgets what was ruled out before.
    void ruleOutOnly(const Planner* proof);
    void ruleOutAllBehind(const Planner& proof);
    bool isWorthASearch(const SurfacePoint& place);
    void step(const Planner* proof);

    Stage stage_ = Stage::Finished;
    /// These three tell whether the failed search is still the same.
    std::uint64_t serial_ = 0;
    ChangeLog::Version version_ = 0;
    Vec3 start_;

    Vec3 goal_;
    std::optional<Planner> planner_;
    /// Nothing once the start itself is all that is left to try.
    std::optional<FreePointScan> scan_;
    /// What the start is known not to reach.
    NodeSet ruledOutNodes_;
    std::vector<TripEnd> ruledOutGoals_;
    SiteScanner scanner_;
    TripEnd probe_;
};

/// All at once. If the search has not failed, this is its own route.
Route partialRoute(Planner& planner);

} // namespace sightline
