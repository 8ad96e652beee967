#pragma once

#include "debugger/built_map.hpp"
#include "debugger/timeline.hpp"

namespace sightline {

/// What a replan is to be made for.
struct ReplanRequest {
    std::string cause;
    Revision revision;
    Query query;
    AlgorithmChoice choice{};
    std::size_t steps = Search::toTheEnd;
    /// Starts afresh even where the search before it could be repaired.
    bool isNewPlan = false;
    /// Repairs the search even if the goal has moved.
    bool movesGoal = false;
    /// These three are for a replan of a recording. See Replan.
    Expectation expect{};
    std::optional<std::size_t> logged{};
    std::string search{};
};

/// The world of the stretch of a timeline between two rebuilds. It lives for as long as any of its replans.
struct WorldVersion {
    std::size_t number = 0;
    BuiltMap map;
    NodeNames names;
    /// Null before the first replan.
    std::unique_ptr<Searcher> searcher{};
    AlgorithmChoice searcherChoice{};
};

/// The timeline of one agent's search, and the moment that is shown.
///
/// Each replan runs at once and is recorded; stepping and scrubbing only read the record. The world always has the
/// contents of the moment that is shown.
class Debugger {
public:
    static Result<std::unique_ptr<Debugger>> create(BuiltMap built, const ReplanRequest& first);

    [[nodiscard]] const WorldVersion& version() const { return *version_; }
    [[nodiscard]] const World& world() const { return version_->map.world; }
    [[nodiscard]] const NodeNames& names() const { return version_->names; }
    /// The map of the shown replan.
    [[nodiscard]] const MapFile& map() const { return map_.map(); }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const Cursor& cursor() const { return cursor_; }
    [[nodiscard]] const std::shared_ptr<const Replan>& replan() const { return timeline_.at(cursor_.replan); }
    [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
    /// The rows of one of the shown algorithm's tables.
    [[nodiscard]] std::span<const NodeSlot> rowsOf(std::size_t table) const { return rows_[table]; }

    [[nodiscard]] bool isAtEnd() const { return cursor_ == timeline_.end(); }
    /// Whether the shown replan is the last.
    [[nodiscard]] bool isPresent() const { return cursor_.replan == timeline_.end().replan; }
    /// Whether the shown replan has taken all its steps.
    [[nodiscard]] bool isAtResult() const { return cursor_.step == replan()->stepCount(); }
    /// What the shown step did. At the result, no step stands out.
    [[nodiscard]] std::span<const TraceEvent> shownEvents() const {
        return replan()->eventsOf(isAtResult() ? 0 : cursor_.step);
    }
    /// The node that the shown step took from a queue, or `noNode`.
    [[nodiscard]] NodeNumber shownSubject() const;

    void seek(const Cursor& cursor);
    /// Swaps in a timeline that this debugger recorded, and goes to that moment of it.
    void replaceTimeline(Timeline timeline, const Cursor& cursor);

    /// Puts the shown replan straight after that moment of an earlier timeline, so that a drag leaves no trail. Its
    /// `edits` do not lead from that moment, so such a timeline is only for showing.
    void keepOnlyLastAfter(Timeline earlier, const Cursor& moment);

    /// Drops all after the cursor, repairs the search from there, and goes to the result. If it fails, nothing changes.
    Result<> replanFor(const ReplanRequest& request);
    /// The same for a change that needed a new world.
    Result<> replanOn(BuiltMap built, const ReplanRequest& request);
    /// Starts a plan from where another search of the shown world has got to.
    Result<> takeOver(Search& other, const ReplanRequest& request);

    /// The real search, as it was at a moment of the shown replan. Valid until the next call or change.
    Searcher& searcherAt(std::size_t step);
    /// How many nodes a new search expands for the shown replan's query.
    std::size_t expansionsFromScratch();
    /// Holds the shown replan against its invariants and against another algorithm. Returns what it found, in words.
    Result<std::string> verify();

private:
    void showReplan();
    /// Gives the version a search that has taken no steps. If it fails, the old search stands.
    static Result<> restartSearcher(WorldVersion& version, const AlgorithmChoice& choice, const Query& query);
    void record(const ReplanRequest& request, bool isNewPlan, std::vector<Action> edits);

    std::shared_ptr<WorldVersion> version_;
    std::size_t versionCount_ = 0;
    WorkingCopy map_;
    /// The moment that the searcher is at.
    std::shared_ptr<const Replan> searcherReplan_;
    std::size_t searcherStep_ = 0;
    /// The replan that `expansionsFromScratch` was last worked out for, and the answer.
    std::pair<std::weak_ptr<const Replan>, std::size_t> fromScratch_;
    Timeline timeline_;
    Cursor cursor_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::vector<std::vector<NodeSlot>> rows_;
};

/// How the map's trip is to be searched. A trip that asks for cells on a map that has none is searched on the graph.
AlgorithmChoice algorithmOfTrip(const MapFile& map, const LoadedMap& source);

} // namespace sightline
