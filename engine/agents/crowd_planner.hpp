#pragma once

#include "agents/roster.hpp"
#include "agents/search_pool.hpp"

#include <deque>
#include <unordered_set>

namespace sightline {

/// Shares a frame's budget among the members that want a route.
///
/// There are three lanes: the members that have no route that they can trust, those that may have a better one, and the
/// long searches that have been set aside to let others past. Each lane has its share of the work, so none is starved.
class CrowdPlanner {
public:
    /// The budget's time runs from `began`.
    CrowdFrame work(Roster& roster, const PlanningBudget& budget, std::chrono::steady_clock::time_point began);
    [[nodiscard]] const SearchPool& pool() const { return pool_; }
    /// The searches that the last `work` finished.
    [[nodiscard]] const std::vector<CrowdTurn>& turns() const { return turns_; }

private:
    enum Lane : std::uint8_t { Hurried, Unhurried, SetAside, LaneCount };

    /// One member's use of a shared search.
    struct Job {
        AgentId member{};
        std::uint32_t number = 0;
        SharedSearch* search = nullptr;
        /// Nothing if it is for a whole route.
        std::optional<Stretch> stretch;
        /// Whether the search has been repaired for the way that the member has walked since it began.
        bool hasCaughtUp = false;
        /// Another search that has shown there to be no path.
        const SharedSearch* proof = nullptr;
        /// These two are for the debugger.
        std::size_t steps = 0;
        double micros = 0;
    };

    struct Queue {
        std::deque<AgentId> order;
        std::unordered_set<AgentId> members;

        void push(AgentId id) {
            if (members.insert(id).second) {
                order.push_back(id);
            }
        }
    };

    [[nodiscard]] bool isEmpty(Lane lane) const;
    [[nodiscard]] bool hasWork() const {
        return job_ || !isEmpty(Hurried) || !isEmpty(Unhurried) || !isEmpty(SetAside);
    }
    /// Takes from the lane that is most behind with its share. There may still be no job afterwards.
    void takeTurn(Roster& roster);
    void beginJob(Queue& queue, Roster& roster);
    void resumeJob();
    /// Returns the work done, in steps, which also counts catching up and reading the route.
    std::size_t stepJob(Roster& roster);
    std::size_t stepSearch(Job& job, CrowdMember& member);

    void noteEnd(const Job& job, const CrowdMember& member);

    SearchPool pool_;
    std::vector<CrowdTurn> turns_;
    Queue hurried_;
    Queue unhurried_;
    std::deque<Job> setAside_;
    /// It carries over from frame to frame.
    std::optional<Job> job_;
    Lane lane_ = Hurried;
    /// The work that each lane has had, weighted by how little it is due.
    std::array<std::uint64_t, LaneCount> charges_{};
    std::size_t workInTurn_ = 0;
    /// About the longest that one step has lately taken.
    std::chrono::nanoseconds longestStep_{};
};

} // namespace sightline
