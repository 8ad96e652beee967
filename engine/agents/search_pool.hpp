#pragma once

#include "agents/crowd_member.hpp"
#include "search/diagnosis/partial_route.hpp"

namespace sightline {

/// The search for one goal and one profile. It runs backwards from the goal, so each member that uses it only moves its
/// start, and gains by what the others have found.
struct SharedSearch {
    explicit SharedSearch(Planner first) : planner(std::move(first)) {}

    Planner planner;
    PartialSearch partial;
    /// Whether a member is in the middle of using it.
    bool isHeld = false;
    std::uint64_t lastUse = 0;
};

/// A crowd's searches. Only those that were last used are kept, so that memory does not grow with the crowd.
class SearchPool {
public:
    /// Holds the search for the query's goal, and moves its start. Null if another member holds it.
    SharedSearch* take(const CrowdMember& member, const Query& query);
    /// Ends a member's use of it.
    void release(SharedSearch& search);
    /// A search that has failed, and shows that this one will too, or else null. When a door shuts on many agents, that
    /// spares all but the first from searching everything beyond it.
    const SharedSearch* proofOfFailure(const Planner& planner);
    /// Null if there is none for this goal and profile.
    [[nodiscard]] const SharedSearch* find(const Query& query) const { return match(query); }

private:
    [[nodiscard]] SharedSearch* match(const Query& query) const;
    /// The search for the member's last goal, if that is free and near enough to the new one to be of use.
    [[nodiscard]] SharedSearch* matchLastGoal(const CrowdMember& member, Query query) const;
    SharedSearch& begin(const CrowdMember& member, const Query& query);

    std::vector<std::unique_ptr<SharedSearch>> searches_;
    /// The last few that found no path, latest first. They may have been put to other uses since.
    std::vector<SharedSearch*> failures_;
    std::uint64_t uses_ = 0;
};

} // namespace sightline
