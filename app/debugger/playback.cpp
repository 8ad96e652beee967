#include "debugger/playback.hpp"

namespace sightline {

namespace {

/// The last replan that has a search to watch. One that ends a walk has none.
std::size_t lastSearchOf(const Timeline& timeline) {
    const std::size_t last = timeline.end().replan;
    return last > 0 && timeline.at(last)->isArrival() ? last - 1 : last;
}

/// Whether there is nothing more to watch after this moment.
bool isOver(const Timeline& timeline, const Cursor& cursor) {
    const std::size_t last = lastSearchOf(timeline);
    return cursor >= Cursor{last, timeline.at(last)->stepCount()};
}

} // namespace

void Playback::goTo(Debugger& debugger, const Cursor& cursor) {
    isPlaying_ = false;
    phase_ = 1;
    stopReason_.clear();
    debugger.seek(cursor);
}

void Playback::togglePlay(Debugger& debugger) {
    const bool plays = !isPlaying_;
    Cursor cursor = debugger.cursor();
    if (plays && isOver(debugger.timeline(), cursor)) {
        cursor = {lastSearchOf(debugger.timeline()), 0};
    }
    goTo(debugger, cursor);
    isPlaying_ = plays;
    stepsOwed_ = 0;
}

void Playback::stepForward(Debugger& debugger) {
    if (debugger.isAtEnd()) {
        goTo(debugger, {lastSearchOf(debugger.timeline()), 0});
        return;
    }
    const Timeline& timeline = debugger.timeline();
    goTo(debugger, timeline.cursorAt(timeline.positionOf(debugger.cursor()) + 1));
    phase_ = 0;
}

void Playback::stepBack(Debugger& debugger) {
    const Timeline& timeline = debugger.timeline();
    goTo(debugger, timeline.cursorAt(std::max<std::size_t>(timeline.positionOf(debugger.cursor()), 1) - 1));
}

void Playback::previousReplan(Debugger& debugger) {
    auto [replan, step] = debugger.cursor();
    if (step == 0 && replan > 0) {
        --replan;
    }
    goTo(debugger, {replan, 0});
}

void Playback::nextReplan(Debugger& debugger) {
    std::size_t replan = debugger.cursor().replan;
    if (debugger.isAtResult() && !debugger.isAtEnd()) {
        ++replan;
    }
    goTo(debugger, {replan, debugger.timeline().at(replan)->stepCount()});
}

std::optional<std::string> Playback::findHit(Debugger& debugger, std::size_t step, bool checksInvariants) const {
    const Replan& replan = *debugger.replan();
    for (const TraceEvent& event : replan.eventsOf(step)) {
        if (const NodeNumber node = replan.first->nameAt(event.node); breakpoints.nodes.contains(node)) {
            return "Breakpoint on " + labelOf(node);
        }
        if (breakpoints.kinds.contains(event.kind)) {
            return "Breakpoint: " + std::string(event.kind->words);
        }
    }
    if (checksInvariants && breakpoints.onBrokenInvariant) {
        return debugger.searcherAt(step).findBrokenInvariant();
    }
    return std::nullopt;
}

void Playback::tick(Debugger& debugger, double seconds) {
    constexpr double longestAnimation = 0.7;
    // Any quicker, and it would only flicker.
    constexpr double shortestAnimation = 0.1;
    const double duration = isPlaying_ ? std::min(longestAnimation, 1 / stepsPerSecond) : longestAnimation;
    phase_ = std::min(1.0, phase_ + seconds / duration);
    if (!isPlaying_) {
        return;
    }
    const Deadline deadline(std::chrono::milliseconds(20));
    Cursor cursor = debugger.cursor();
    for (stepsOwed_ += seconds * stepsPerSecond; isPlaying_ && stepsOwed_ >= 1;) {
        cursor = debugger.timeline().cursorAt(debugger.timeline().positionOf(cursor) + 1);
        if (cursor.replan != debugger.cursor().replan) {
            debugger.seek(cursor);
        }
        stopReason_ = findHit(debugger, cursor.step, true).value_or("");
        isPlaying_ = stopReason_.empty() && !isOver(debugger.timeline(), cursor);
        stepsOwed_ -= 1;
        phase_ = duration < shortestAnimation ? 1 : 0;
        if (deadline.hasPassed()) {
            // Playback slows down rather than falling ever further behind.
            stepsOwed_ = 0;
        }
    }
    if (cursor != debugger.cursor()) {
        debugger.seek(cursor);
    }
}

void Playback::onReplan(Debugger& debugger) {
    const Cursor end = debugger.cursor();
    if (pausesOnReplan) {
        goTo(debugger, {end.replan, 0});
        return;
    }
    goTo(debugger, end);
    for (std::size_t step = 1; !breakpoints.isEmpty() && step <= end.step; ++step) {
        // Checking the invariants at every step would stall each edit, so only the result is checked here.
        if (auto hit = findHit(debugger, step, step == end.step)) {
            debugger.seek({end.replan, step});
            stopReason_ = std::move(*hit);
            return;
        }
    }
}

} // namespace sightline
