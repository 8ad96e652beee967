#pragma once

#include "debugger/timeline.hpp"
#include "document/query_checker.hpp"

namespace sightline {

/// What a replan is to be made for.
struct Situation {
    std::string cause;
    MapState map;
    Query query;
    std::size_t steps = Search::toTheEnd;
    /// Starts afresh even where the search before it could be repaired.
    bool isNewPlan = false;
};

/// A world, the timeline of one agent's search on it, and the moment that is shown.
///
/// Each replan runs at once and is recorded; stepping and scrubbing only read the record. The world always has the
/// contents of the moment that is shown.
class Debugger {
public:
    static Result<std::unique_ptr<Debugger>> create(World world, const Situation& first);

    Debugger(World world, Search search);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const NodeNames& names() const { return names_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const Cursor& cursor() const { return cursor_; }
    [[nodiscard]] const std::shared_ptr<const Replan>& replan() const { return timeline_.at(cursor_.replan); }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Queues& queues() const { return queues_; }
    [[nodiscard]] bool isAtEnd() const { return cursor_ == timeline_.end(); }
    /// Whether the shown replan has taken all its steps.
    [[nodiscard]] bool isAtResult() const { return cursor_.step == replan()->stepCount(); }

    void seek(const Cursor& cursor);
    /// Swaps in a timeline that was recorded on this world, and goes to that moment of it.
    void replaceTimeline(Timeline timeline, const Cursor& cursor);

    /// Puts the shown replan straight after that moment of an earlier timeline, so that a drag leaves no trail.
    void keepOnlyLastAfter(Timeline earlier, const Cursor& moment);

    /// Drops all after the cursor, repairs the search from there, and goes to the result. If it fails, nothing changes.
    Result<> replanFor(const Situation& situation);
    /// Starts a plan from where another search of the same world has got to.
    Result<> adopt(const Situation& situation, Planner& other);

    /// The real search, as it was at a moment of the shown replan. Valid until the next call or change.
    Planner& plannerAt(std::size_t step);

private:
    void show(const MapContents& contents);
    void finishReplan(const Situation& situation, bool isNewPlan);

    World world_;
    NodeNames names_;
    Search search_;
    /// The moment that the search is at.
    std::shared_ptr<const Replan> searchReplan_;
    std::size_t searchStep_ = 0;
    Timeline timeline_;
    Cursor cursor_;
    Frame frame_;
    Queues queues_;
};

} // namespace sightline
