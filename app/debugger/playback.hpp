#pragma once

#include "debugger/debugger.hpp"
#include "platform/clock.hpp"

#include <set>

namespace sightline {

struct Breakpoints {
    /// Stops at any step that changes one of these.
    std::set<NodeNumber> nodes;
    std::set<const EventKind*> kinds;
    /// Checks the real search after every step, which is slow on a large map.
    bool onBrokenInvariant = false;

    [[nodiscard]] bool isEmpty() const { return nodes.empty() && kinds.empty() && !onBrokenInvariant; }
};

/// Moves a debugger's cursor: by single steps, by replans, or at a speed until a breakpoint.
class Playback {
public:
    Breakpoints breakpoints;
    double stepsPerSecond = 6;
    /// After an edit, wait before the first step instead of showing the result.
    bool pausesOnReplan = false;

    [[nodiscard]] bool isPlaying() const { return isPlaying_; }
    /// How far the shown step's animation has got, from 0 to 1.
    [[nodiscard]] double phase() const { return phase_; }
    /// Why it last stopped by itself. Empty once it has moved on.
    [[nodiscard]] const std::string& stopReason() const { return stopReason_; }

    /// At the end of the timeline, these two begin the last replan again.
    void togglePlay(Debugger& debugger);
    void stepForward(Debugger& debugger);
    void stepBack(Debugger& debugger);
    /// To the start of this replan, or else of the one before.
    void previousReplan(Debugger& debugger);
    /// To the end of this replan, or else of the one after.
    void nextReplan(Debugger& debugger);
    void goTo(Debugger& debugger, const Cursor& cursor);

    void tick(Debugger& debugger, double seconds);
    /// Call when a replan has been recorded. Goes back to its first breakpoint, or to its start if asked to pause.
    void onReplan(Debugger& debugger);

private:
    /// The breakpoint that a step of the shown replan hits, in words.
    [[nodiscard]] std::optional<std::string> findHit(Debugger& debugger, std::size_t step, bool checksInvariants) const;

    bool isPlaying_ = false;
    double stepsOwed_ = 0;
    double phase_ = 1;
    std::string stopReason_;
};

} // namespace sightline
