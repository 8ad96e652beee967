// Velocity obstacles alone deadlock where two streams meet in a doorway, because neither gives way. So one agent of any
// two has the right of way, and may push the other aside when it is held up. As in PIBT (Okumura and others, 2019,
// "Priority Inheritance with Backtracking"), the oldest trip comes first, and hands its rank on to those in its way.

#pragma once

#include "geometry/vector_math.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sightline {

/// Tickets are given out in rising order, and the lowest comes first.
using Ticket = std::uint64_t;
/// That of an agent that is going nowhere.
inline constexpr Ticket noTicket = std::numeric_limits<Ticket>::max();

struct Rank {
    int priority = std::numeric_limits<int>::min();
    Ticket ticket = noTicket;

    [[nodiscard]] bool isAbove(const Rank& other) const {
        return priority != other.priority ? priority > other.priority : ticket < other.ticket;
    }
};

/// One agent's standing among the others.
class RightOfWay {
public:
    [[nodiscard]] Ticket ownTicket() const { return own_; }
    /// Its own, or that of its convoy: the neighbours that are going its way.
    [[nodiscard]] Ticket ticket() const { return std::min(own_, borrowed_); }
    /// The rank that has lately pushed it. No lower one may push it back.
    [[nodiscard]] const Rank& pushedBy() const { return pushedBy_; }
    [[nodiscard]] double secondsHeldUp() const { return secondsHeldUp_; }
    [[nodiscard]] double secondsWithoutGain() const { return secondsWithoutGain_; }
    /// Whether it has stopped steering round those that it may push.
    [[nodiscard]] bool isPressing() const { return pressingFor_ > 0; }
    /// True if it needs a ticket and has none, or if it has had the right of way for long and still got nowhere. Others
    /// should then have their turn.
    [[nodiscard]] bool wantsNewTicket() const { return own_ == noTicket || secondsStuck_ > mostSecondsStuck; }

    void takeTicket(Ticket ticket) {
        *this = {};
        own_ = ticket;
    }
    void giveUpTicket() { takeTicket(noTicket); }

    /// A borrowed ticket lapses soon after its owner has left, however often it has been handed on.
    void joinConvoyOf(const RightOfWay& other) {
        const double left = other.own_ <= other.borrowed_ ? borrowedSeconds : other.borrowedFor_;
        if (other.ticket() < ticket() || (other.ticket() == borrowed_ && left > borrowedFor_)) {
            borrowed_ = other.ticket();
            borrowedFor_ = left;
        }
    }

    /// Equals may not push it straight back the way that it has just been pushed, or it would shake between them.
    [[nodiscard]] bool resists(const Rank& rank, Vec2 direction) const {
        return pushedFor_ > pushedSeconds / 2 && !rank.isAbove(pushedBy_) && dot(direction, pushedAlong_) < 0;
    }
    void notePushBy(const Rank& rank, Vec2 direction) {
        pushedAlong_ = direction;
        pushedBy_ = rank;
        pushedFor_ = pushedSeconds;
    }
    void notePushing() { pressingFor_ = pressingSeconds; }
    /// Waiting for one's turn is not being stuck.
    void noteGivingWay() { secondsStuck_ = 0; }

    /// An agent can keep moving and yet get nowhere, by swerving to and fro. So it also presses on when it has not
    /// gained `leastGain` for a while.
    void noteDistanceLeft(double distance, double leastGain, double seconds) {
        if (distance < leastLeft_ - leastGain) {
            leastLeft_ = distance;
            secondsWithoutGain_ = 0;
        } else {
            secondsWithoutGain_ += seconds;
        }
        if (secondsWithoutGain_ > mostSecondsWithoutGain) {
            notePushing();
        }
    }
    void noteNewRoute(double longerBy) { leastLeft_ += longerBy; }

    void tick(double seconds, bool isHeldUp) {
        secondsHeldUp_ = isHeldUp ? secondsHeldUp_ + seconds : std::max(0.0, std::min(secondsHeldUp_, 1.0) - seconds);
        secondsStuck_ = isHeldUp ? secondsStuck_ + seconds : std::max(0.0, secondsStuck_ - seconds);
        pressingFor_ = secondsHeldUp_ > patienceSeconds ? pressingSeconds : std::max(0.0, pressingFor_ - seconds);
        borrowedFor_ = std::max(0.0, borrowedFor_ - seconds);
        pushedFor_ = std::max(0.0, pushedFor_ - seconds);
        if (borrowedFor_ == 0) {
            borrowed_ = noTicket;
        }
        if (pushedFor_ == 0) {
            pushedBy_ = {};
        }
    }

private:
    static constexpr double patienceSeconds = 0.2;
    static constexpr double pressingSeconds = 0.6;
    static constexpr double borrowedSeconds = 1.5;
    static constexpr double pushedSeconds = 0.4;
    static constexpr double mostSecondsWithoutGain = 1;
    static constexpr double mostSecondsStuck = 5;

    Ticket own_ = noTicket;
    Ticket borrowed_ = noTicket;
    Rank pushedBy_;
    Vec2 pushedAlong_;
    /// These three count down, in seconds.
    double borrowedFor_ = 0;
    double pushedFor_ = 0;
    double pressingFor_ = 0;
    double secondsHeldUp_ = 0;
    double secondsStuck_ = 0;
    double leastLeft_ = std::numeric_limits<double>::infinity();
    double secondsWithoutGain_ = 0;
};

} // namespace sightline
