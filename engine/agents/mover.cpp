#include "agents/mover.hpp"

#include "agents/precedence.hpp"

namespace sightline {
namespace {

// These two are shares of the sum of two radii.
/// The nearest that a move may bring two centres.
constexpr double coreShare = 0.72;
/// A push begins here.
constexpr double pushShare = 0.92;
/// A push moves an agent at up to this many times its own speed.
constexpr double pushSpeed = 1.5;
/// The longest chain of agents that one push can move.
constexpr std::size_t longestPush = 16;

bool entersACore(Vec2 point, std::span<const Neighbour> near) {
    return std::ranges::any_of(near, [&](const Neighbour& neighbour) {
        const double least = std::min(coreShare * neighbour.touching, neighbour.distance) * (1 - roundingSlack);
        return !neighbour.isEntangled() && distance(point, xz(neighbour.member->position())) < least;
    });
}

} // namespace

bool Mover::shiftTo(CrowdMember& member, Vec2 point, std::span<const Neighbour> near) {
    const SurfacePoint from = *member.place();
    const Vec2 wanted = point - from.point;
    Footwork& footwork = member.footwork();
    planes_.clear();
    for (const Neighbour& neighbour : near) {
        if (!neighbour.isEntangled()) {
            planes_.push_back(
                {neighbour.direction * -1, std::min(0.0, coreShare * neighbour.touching - neighbour.distance)});
        }
    }
    const Vec2 step = nearestAllowed(wanted, length(wanted), planes_);
    SurfacePoint end = footwork.slide(from, step == wanted ? point : from.point + step);
    if (entersACore(end.point, near)) {
        // A wall has turned it into a neighbour, so look for a step that keeps off both.
        for (const Segment& wall : footwork.wallsNear(from, footwork.clearance() + length(wanted))) {
            if (const auto plane = keepingOff(wall, from.point, footwork.clearance())) {
                planes_.push_back(*plane);
            }
        }
        end = footwork.slide(from, from.point + nearestAllowed(wanted, length(wanted), planes_));
        if (entersACore(end.point, near)) {
            return false;
        }
    }
    member.standAt(end);
    return end.point == point;
}

void Mover::shove(CrowdMember& member, Vec2 step, const Push& push) {
    double& allowance = allowances_[indexOf(member)];
    const double span = std::min(length(step), allowance);
    lastPushers_[indexOf(member)] = push.origin;
    member.rightOfWay().notePushBy(push.origin->rank());
    if (span > 0) {
        member.makeWay(!areOneGroup(member, *push.origin));
        const Vec2 before = xz(member.position());
        stepTo(member, before + normalized(step) * span, {push.origin, push.depth + 1});
        allowance -= std::max(distance(before, xz(member.position())), span / 4);
    }
}

void Mover::pushAside(CrowdMember& member, Vec2 point, const Neighbour& neighbour, const Push& push) {
    CrowdMember& other = *neighbour.member;
    const CrowdMember& origin = *push.origin;
    const Vec2 step = point - xz(member.position());
    const double overlap = pushShare * neighbour.touching - distance(point, xz(other.position()));
    if (overlap <= 0 || dot(step, neighbour.direction) <= 0 || push.depth == longestPush ||
        lastPushers_[indexOf(other)] == &origin) {
        return;
    }
    const bool gives = origin.isOnLink()
                           ? other.canBeMoved() && other.motion().priority <= origin.motion().priority
                           : (push.depth == 0 ? pressesOn(origin, other) : &other != &origin && mayPush(origin, other));
    if (!gives) {
        return;
    }
    if (push.depth == 0) {
        member.rightOfWay().notePushing();
    }
    // Leaning to one side clears the way, where a straight push would only carry the other along.
    const Vec2 aside = normalized(leftOf(step)) * (cross(step, neighbour.direction) > 0 ? 0.5 : -0.5);
    shove(other, (neighbour.direction + aside) * std::min(overlap, 1.2 * length(step)), push);
}

bool Mover::stepTo(CrowdMember& member, Vec2 point, const Push& push) {
    const Vec2 here = xz(member.position());
    const std::size_t first = near_.size();
    neighbourhood_->find(member, member.position(), distance(here, point), near_);
    const std::size_t end = near_.size();
    for (std::size_t i = first; i < end; ++i) {
        pushAside(member, point, Neighbour(near_[i]), push);
    }
    // Those that were pushed have moved, and may have pushed others nearer.
    if (std::ranges::any_of(std::span(near_).subspan(first), [&](const Neighbour& each) {
            return lastPushers_[indexOf(*each.member)] == push.origin;
        })) {
        near_.resize(first);
        neighbourhood_->find(member, member.position(), distance(here, point), near_);
    }
    const bool isThere = shiftTo(member, point, std::span(near_).subspan(first));
    near_.resize(first);
    return isThere;
}

void Mover::walk(CrowdMember& member, Vec2 velocity) {
    const Push push{&member};
    const bool isOnCourse = velocity == member.wish();
    double stride = std::max(length(velocity), length(member.wish())) * seconds_;
    // A corner that is within reach is stepped on exactly, and the rest of the stride goes on along the route.
    while (member.isWalking()) {
        const Vec2 here = xz(member.position());
        const Vec2 corner = xz(member.route().corner());
        const double gap = distance(here, corner);
        // In a queue for a link, it need not wait to stand on the very spot.
        const bool mayBoard = !isOnCourse && gap <= member.radius() && member.route().linkAtCorner() != nullptr;
        if (gap > stride && !mayBoard) {
            velocity = isOnCourse ? (corner - here) * (stride / (gap * seconds_)) : velocity;
            break;
        }
        const bool isThere = mayBoard || gap == 0 || stepTo(member, corner, push);
        if (!isThere || !member.reachCorner() || !isOnCourse) {
            return;
        }
        stride -= gap;
    }
    if (velocity != Vec2{}) {
        stepTo(member, xz(member.position()) + velocity * seconds_, push);
    }
}

void Mover::ride(CrowdMember& member, double seconds) {
    if (!member.crossLink(seconds)) {
        return;
    }
    std::vector<Neighbour> inTheWay;
    neighbourhood_->find(member, member.ride()->to, 0, inTheWay);
    bool hasRoom = true;
    for (const Neighbour& neighbour : inTheWay) {
        CrowdMember& other = *neighbour.member;
        if (neighbour.distance < pushShare * neighbour.touching && other.canBeMoved() &&
            other.motion().priority <= member.motion().priority) {
            shove(other, neighbour.direction * -neighbour.gap(), {&member});
        }
    }
    for (const Neighbour& neighbour : inTheWay) {
        hasRoom = hasRoom &&
                  distance(xz(member.ride()->to), xz(neighbour.member->position())) >= coreShare * neighbour.touching;
    }
    if (hasRoom) {
        member.leaveLink();
        neighbourhood_->add(member);
    }
}

void Mover::moveAll(std::span<CrowdMember> members, std::span<const Vec2> velocities, Neighbourhood& neighbourhood,
                    double seconds) {
    members_ = members;
    neighbourhood_ = &neighbourhood;
    seconds_ = seconds;
    allowances_.clear();
    lastPushers_.assign(members.size(), nullptr);
    double fastest = 0;
    for (const CrowdMember& member : members) {
        allowances_.push_back(pushSpeed * member.motion().speed * seconds);
        fastest = std::max(fastest, member.motion().speed);
    }
    neighbourhood.setSlack((1 + pushSpeed) * fastest * seconds);
    for (std::size_t i = 0; i < members.size(); ++i) {
        const bool wasOnLink = members[i].isOnLink();
        if (members[i].canBeMoved()) {
            walk(members[i], velocities[i]);
        }
        if (members[i].isOnLink()) {
            ride(members[i], wasOnLink ? seconds : 0);
        }
    }
}

} // namespace sightline
