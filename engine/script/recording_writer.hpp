#pragma once

#include "script/operations.hpp"

#include <span>
#include <utility>

namespace sightline {

/// The agent is written out in full, since the map may have none like it.
op::Plan planOf(const Query& query);

/// One turn of a search: what it was asked, and how far it got.
struct RecordedReplan {
    /// The whole query, with its ends where they are now.
    op::Plan plan;
    /// Whether the search began afresh. A search's first turn is always written as a new plan.
    bool isNewPlan = false;
    /// Nothing for a trip that is only noted, with no search behind it.
    std::optional<Status> status{};
    /// These two are only used if the status is Found.
    std::optional<double> cost{};
    std::optional<double> graphCost{};
    /// How many steps it took in this turn. Only used if the status is Pending.
    std::size_t steps = 0;
    /// Enough steps for the search to end. A `step` operation cannot say "to the end", so it is given this limit.
    std::size_t stepsToFinish = 1'000'000'000;
    /// Tells several searches apart.
    std::string search{};
    std::string cause{};
    std::optional<GameEffort> inGame{};
};

/// Turns the history of a world and its searches into the operations of a replay script. A game's Recorder, the live
/// link and the editor's timeline all write through it.
class RecordingWriter {
public:
    /// Notes edits of the world. They are written with the next replan.
    void noteEdits(std::span<const Action> edits);
    [[nodiscard]] bool hasUnwrittenEdits() const { return !unwritten_.empty(); }
    /// Writes them now, so that they run no search.
    void writeEdits();

    /// Writes the noted edits, then a `plan` or the moves of the ends. If there is none of these, writes a `step`.
    /// The last of these operations runs the search, and expects the same result if the search ended.
    void write(const RecordedReplan& replan);
    /// Writes the noted edits, and then an operation that concerns no search.
    void writeAside(Action action);
    /// Frees what is kept of a search. If it has another turn, that is written as a new plan.
    void forget(const std::string& search) { ends_.erase(search); }

    [[nodiscard]] const std::vector<Operation>& operations() const { return operations_; }
    std::vector<Operation> takeOperations() { return std::exchange(operations_, {}); }

private:
    void append(Action action, std::optional<std::size_t> steps);

    std::vector<Action> unwritten_;
    /// Each search's start and goal in its last turn, by its name.
    std::map<std::string, std::pair<LoosePoint, LoosePoint>> ends_;
    bool hasNamedSearch_ = false;
    std::vector<Operation> operations_;
};

} // namespace sightline
