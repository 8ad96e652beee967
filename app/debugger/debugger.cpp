#include "debugger/debugger.hpp"

#include "document/world_edits.hpp"

#include <stdexcept>

namespace sightline {
namespace {

/// For what the world has accepted once before, and so cannot refuse.
void insist(const Result<>& outcome) {
    if (!outcome) {
        throw std::logic_error("a recorded moment was refused: " + outcome.error().message);
    }
}

} // namespace

Debugger::Debugger(World world, Search search)
    : world_(std::move(world)), names_(world_.state()), search_(std::move(search)) {}

Result<std::unique_ptr<Debugger>> Debugger::create(World world, const Situation& first) {
    return Search::begin(world, first.query).map([&](Search search) {
        auto debugger = std::make_unique<Debugger>(std::move(world), std::move(search));
        debugger->finishReplan(first, true);
        return debugger;
    });
}

void Debugger::show(const MapContents& contents) {
    insist(bringUpTo(world_, contents));
    names_.catchUp(world_.state());
}

void Debugger::seek(const Cursor& cursor) {
    const bool isSameReplan = cursor.replan == cursor_.replan;
    cursor_ = cursor;
    if (!isSameReplan) {
        show(replan()->map->contents);
    }
    frame_ = replan()->frameAt(cursor_.step);
    queues_ = queuesOf(frame_);
}

void Debugger::replaceTimeline(Timeline timeline, const Cursor& cursor) {
    timeline_ = std::move(timeline);
    cursor_ = cursor;
    show(replan()->map->contents);
    seek(cursor);
}

void Debugger::keepOnlyLastAfter(Timeline earlier, const Cursor& moment) {
    earlier.cutAt(moment);
    earlier.append(replan());
    timeline_ = std::move(earlier);
    cursor_ = timeline_.end();
}

Planner& Debugger::plannerAt(std::size_t step) {
    Planner& planner = search_.planner();
    if (searchReplan_ != replan() || step < searchStep_ || step > searchStep_ + 1 || !planner.isCurrent()) {
        insist(planner.restart(replan()->query));
        restore(planner, names_, replan()->frameAt(step));
        planner.advance(0);
    } else {
        planner.advance(step - searchStep_);
    }
    searchReplan_ = replan();
    searchStep_ = step;
    return planner;
}

Result<> Debugger::replanFor(const Situation& situation) {
    const bool isNewPlan = situation.isNewPlan || !isSameSearch(replan()->query, situation.query);
    Planner& planner = isNewPlan ? search_.planner() : plannerAt(cursor_.step);
    searchReplan_.reset();
    auto ready = bringUpTo(world_, situation.map->contents).and_then([&] {
        return isNewPlan ? planner.restart(situation.query) : Result<>{};
    });
    if (!ready) {
        show(replan()->map->contents);
        return ready;
    }
    if (planner.query().from != situation.query.from) {
        planner.moveStart(situation.query.from);
    }
    names_.catchUp(world_.state());
    timeline_.cutAt(cursor_);
    finishReplan(situation, isNewPlan);
    return {};
}

Result<> Debugger::adopt(const Situation& situation, Planner& other) {
    return search_.restart(situation.query).map([&] {
        other.advance(0);
        restore(search_.planner(), names_, frameOf(other, names_));
        timeline_.cutAt(cursor_);
        finishReplan(situation, true);
    });
}

void Debugger::finishReplan(const Situation& situation, bool isNewPlan) {
    Replan made;
    made.cause = situation.cause;
    made.map = situation.map;
    made.isNewPlan = isNewPlan;
    record(made, search_.planner(), names_, situation.steps);
    timeline_.append(std::make_shared<const Replan>(std::move(made)));
    cursor_ = timeline_.end();
    searchReplan_ = replan();
    searchStep_ = cursor_.step;
    seek(cursor_);
}

} // namespace sightline
