#include "agents/steering.hpp"

#include "agents/precedence.hpp"
#include "agents/way_round.hpp"

namespace sightline {
namespace {

constexpr std::size_t mostNeighbours = 8;
/// How far ahead an agent avoids others, and walls, in seconds.
constexpr double agentHorizon = 1;
constexpr double wallHorizon = 0.15;
/// It looks no farther than this many radii, and in a jam only the lesser.
constexpr double sightRadii = 8;
constexpr double jamSightRadii = 3;
/// An overlap is undone at a rate that would take this long.
constexpr double separationSeconds = 0.25;
/// Close to others, an agent takes at least this long to reach its speed. The best velocity there can change from one
/// frame to the next, and following that at once would make it jitter.
constexpr double jostleSeconds = 0.15;
/// The share of the ground that a settled group covers.
constexpr double groupDensity = 0.7;

Encounter encounterWith(const CrowdMember& member, const Neighbour& neighbour) {
    return {neighbour.direction * neighbour.distance, neighbour.touching, member.velocity(),
            neighbour.member->velocity()};
}

/// Whether the other will come on regardless, so that standing still is not enough.
bool mustDodge(const CrowdMember& member, const CrowdMember& other) {
    if (other.isDriven()) {
        return other.motion().priority >= member.motion().priority;
    }
    return other.isWalking() && other.motion().priority > member.motion().priority;
}

bool holdsOff(const CrowdMember& member, const Neighbour& neighbour) {
    return neighbour.gap() < neighbour.touching / 2 &&
           distance(xz(neighbour.member->position()), xz(member.goal())) <
               distance(xz(member.position()), xz(member.goal())) - member.radius() / 2;
}

/// Both of two agents choose the same side. Head on, they keep to the right.
double sideToPass(const CrowdMember& member, const Neighbour& neighbour) {
    const CrowdMember& other = *neighbour.member;
    const Vec2 relative = member.wish() + member.velocity() - other.wish() - other.velocity();
    return cross(neighbour.direction, relative) >= -0.02 * length(relative) ? 1 : -1;
}

} // namespace

void Steering::findNeighbours(const CrowdMember& member, const Neighbourhood& neighbourhood, double seconds) {
    const double radii = member.rightOfWay().secondsHeldUp() > 0 ? jamSightRadii : sightRadii;
    neighbours_.clear();
    neighbourhood.find(member, member.position(), radii * member.radius() + 2 * member.motion().speed * seconds,
                       neighbours_);
    // An insertion sort that keeps only the first few.
    std::size_t kept = 0;
    for (const Neighbour neighbour : neighbours_) {
        if (kept == mostNeighbours && neighbour.gap() >= neighbours_[kept - 1].gap()) {
            continue;
        }
        kept = std::min(kept + 1, mostNeighbours);
        std::size_t slot = kept - 1;
        for (; slot > 0 && neighbours_[slot - 1].gap() > neighbour.gap(); --slot) {
            neighbours_[slot] = neighbours_[slot - 1];
        }
        neighbours_[slot] = neighbour;
    }
    neighbours_.resize(kept);
}

double Steering::radiusOfGroupAt(Vec3 destination) {
    const auto groupAt = [&](Vec3 point) -> Group& { return groups_[{point.x, point.y, point.z}]; };
    if (groups_.empty()) {
        for (const CrowdMember& member : members_) {
            if (member.hasSettled()) {
                groupAt(*member.destination()).room += member.radius() * member.radius();
            }
        }
    }
    return std::sqrt(groupAt(destination).room / groupDensity);
}

bool Steering::isAsNearAsItGets(const CrowdMember& member, const Neighbour& neighbour) {
    constexpr double patienceSeconds = 1;
    const CrowdMember& other = *neighbour.member;
    const double left = member.distanceLeft() - member.motion().stoppingDistance;
    // In a nook there may be no room for the other to make way.
    if (left < 2 * neighbour.touching && member.rightOfWay().secondsWithoutGain() > 4 * patienceSeconds) {
        return true;
    }
    if (other.isWalking()) {
        return false;
    }
    if (other.hasSettled() && areOneGroup(member, other)) {
        const double beyond = distance(other.position(), *other.destination());
        const bool isHeldUp =
            member.rightOfWay().secondsHeldUp() > patienceSeconds && left < beyond + 2 * neighbour.touching;
        if (isHeldUp || left <= radiusOfGroupAt(*other.destination()) + member.radius()) {
            return true;
        }
    }
    const bool isInItsPlace = !other.isAwayFromItsPlace() || !mayPush(member, other);
    return isInItsPlace && left < 2.2 * neighbour.touching &&
           distance(xz(other.position()), xz(*member.destination())) < 0.9 * neighbour.touching;
}

void Steering::meetNeighbours(CrowdMember& member, double seconds) {
    for (const Neighbour& neighbour : neighbours_) {
        const CrowdMember& other = *neighbour.member;
        if (!member.isWalking() || neighbour.gap() > 2 * neighbour.touching) {
            return;
        }
        if (other.isWalking() && other.motion().priority == member.motion().priority &&
            areGoingTheSameWay(member, other)) {
            member.rightOfWay().joinConvoyOf(other.rightOfWay());
        } else if (other.rank().isAbove(member.rank())) {
            member.rightOfWay().noteGivingWay();
        }
        const bool isInContact = neighbour.gap() < 0.2 * neighbour.touching + member.motion().speed * seconds;
        if (isInContact && isAsNearAsItGets(member, neighbour)) {
            member.settle();
        }
    }
}

Vec2 Steering::separation(CrowdMember& member) const {
    Vec2 velocity;
    for (const Neighbour& neighbour : neighbours_) {
        const CrowdMember& other = *neighbour.member;
        const double overlap = -neighbour.gap();
        if (overlap > 0.03 * neighbour.touching && other.motion().priority >= member.motion().priority &&
            !pressesOn(member, other)) {
            velocity = velocity - neighbour.direction * (overlap / separationSeconds);
            if (other.isWalking() || other.isDriven()) {
                member.makeWay(!areOneGroup(member, other));
            }
        }
    }
    return velocity;
}

void Steering::listAvoidances(CrowdMember& member, double seconds) {
    double horizon = agentHorizon;
    if (member.isWalking()) {
        // What lies beyond its goal is no danger.
        horizon = std::min(horizon, member.distanceLeft() / member.motion().speed);
    }
    horizon = std::max(horizon, seconds);
    avoidances_.clear();
    bool isSwerving = false;
    for (const Neighbour& neighbour : neighbours_) {
        const CrowdMember& other = *neighbour.member;
        const bool dodges = mustDodge(member, other) && other.velocity() != Vec2{};
        if (neighbour.isEntangled() || pressesOn(member, other) || (!dodges && member.wish() == Vec2{})) {
            continue;
        }
        const Encounter encounter = encounterWith(member, neighbour);
        const double share = other.isWalking() && member.isWalking() && !pressesOn(other, member) ? 0.5 : 1;
        const bool isThreat = timeToTouch(encounter, member.wish() - other.velocity()) < horizon;
        // Left to itself, ORCA creeps up to what is dead ahead. So the nearest such one is passed instead.
        const bool swerves =
            isThreat && !isSwerving && !areGoingTheSameWay(member, other) && (dodges || member.isWalking());
        isSwerving = isSwerving || swerves;
        HalfPlane plane =
            swerves ? passing(encounter, sideToPass(member, neighbour), share) : avoiding(encounter, horizon, share);
        if (!dodges) {
            // Standing still is always allowed. That keeps a dense crowd calm, and its half-planes from conflicting.
            plane.least = std::min(plane.least, 0.0);
        } else if (isThreat) {
            member.makeWay(true);
        }
        avoidances_.push_back(plane);
    }
}

Vec2 Steering::velocityOf(CrowdMember& member, double seconds) {
    const double speed = member.motion().speed;
    const Vec2 apart = separation(member);
    listAvoidances(member, seconds);
    Vec2 velocity = member.wish();
    if (apart != Vec2{} ||
        !std::ranges::all_of(avoidances_, [&](const HalfPlane& each) { return each.holds(velocity); })) {
        // The route keeps clear of walls, so they matter only to an agent that leaves it.
        Footwork& footwork = member.footwork();
        const double horizon = std::max(wallHorizon, seconds);
        planes_.clear();
        for (const Segment& wall : footwork.wallsNear(*member.place(), footwork.clearance() + speed * horizon)) {
            if (const auto plane = keepingOff(wall, xz(member.position()), footwork.clearance())) {
                planes_.push_back({plane->normal, plane->least / horizon});
            }
        }
        planes_.insert(planes_.end(), avoidances_.begin(), avoidances_.end());
        velocity = nearestAllowed(velocity + apart, speed, planes_);
    }
    const Vec2 change = velocity - member.velocity();
    double acceleration = member.motion().acceleration;
    if (!neighbours_.empty() && neighbours_.front().gap() < neighbours_.front().touching / 2) {
        acceleration = std::min(acceleration, speed / jostleSeconds);
    }
    if (const double most = acceleration * seconds; length(change) > most) {
        velocity = member.velocity() + normalized(change) * most;
    }
    return length(velocity) > speed * (1 + roundingSlack) ? normalized(velocity) * speed : velocity;
}

std::span<const Vec2> Steering::steer(std::span<CrowdMember> members, const Neighbourhood& neighbourhood,
                                      double seconds) {
    members_ = members;
    groups_.clear();
    velocities_.assign(members.size(), {});
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (members[i].canBeMoved()) {
            findNeighbours(members[i], neighbourhood, seconds);
            meetNeighbours(members[i], seconds);
            members[i].noteHeldOff(
                members[i].hasSettled() &&
                std::ranges::any_of(neighbours_, [&](const Neighbour& each) { return holdsOff(members[i], each); }));
            if (members[i].isWalking() && members[i].takeTurnToLookRound()) {
                lookForWayRound(members[i], neighbourhood);
            }
            velocities_[i] = velocityOf(members[i], seconds);
        }
    }
    return velocities_;
}

} // namespace sightline
