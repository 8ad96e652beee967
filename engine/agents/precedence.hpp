#pragma once

#include "agents/crowd_member.hpp"

// Who gives way to whom. See right_of_way.hpp.
namespace sightline {

inline bool areGoingTheSameWay(const CrowdMember& a, const CrowdMember& b) {
    return dot(a.onward(), b.onward()) > 0.6;
}

/// Whether they were sent to one place.
inline bool areOneGroup(const CrowdMember& a, const CrowdMember& b) {
    return a.destination() && b.destination() &&
           distance(*a.destination(), *b.destination()) < 0.9 * (a.radius() + b.radius());
}

inline bool comesBefore(const CrowdMember& a, const CrowdMember& b) {
    if (a.rank().isAbove(b.rank()) || b.rank().isAbove(a.rank())) {
        return a.rank().isAbove(b.rank());
    }
    // In a convoy, the one in front comes first.
    if (const double lead = dot(xz(a.position() - b.position()), a.onward() + b.onward());
        lead != 0 && areGoingTheSameWay(a, b)) {
        return lead > 0;
    }
    return a.rightOfWay().ownTicket() < b.rightOfWay().ownTicket();
}

/// Whether a push that began with `pusher` may move the other.
inline bool mayPush(const CrowdMember& pusher, const CrowdMember& other) {
    return pusher.isWalking() && other.canBeMoved() && comesBefore(pusher, other) &&
           !other.rightOfWay().pushedBy().isAbove(pusher.rank()) &&
           !pusher.rightOfWay().pushedBy().isAbove(pusher.rank());
}

/// Whether it walks straight at the other, and relies on pushing.
inline bool pressesOn(const CrowdMember& pusher, const CrowdMember& other) {
    return (pusher.rightOfWay().isPressing() || pusher.motion().priority > other.motion().priority) &&
           mayPush(pusher, other);
}

} // namespace sightline
