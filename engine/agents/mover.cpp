#include "agents/mover.hpp"

#include "agents/precedence.hpp"

namespace sightline {
namespace {

// These two are shares of the sum of two radii.
/// The nearest that a move may bring two centres.
constexpr double coreShare = 0.72;
/// A push begins here.
constexpr double pushShare = 0.92;

/// The longest chain of agents that one push can move.
constexpr std::size_t longestPush = 16;

bool entersACore(Vec2 point, std::span<const Neighbour> near) {
    return std::ranges::any_of(near, [&](const Neighbour& neighbour) {
        const double least = std::min(coreShare * neighbour.touching, neighbour.distance) * (1 - roundingSlack);
        return !neighbour.isEntangled() && distance(point, xz(neighbour.member->position())) < least;
    });
}

/// Walkers will clear a link's end by themselves, and pushing them away from it could keep them from boarding.
bool makesRoomFor(const CrowdMember& rider, const CrowdMember& other) {
    return other.canBeMoved() && !other.isWalking() && other.motion().priority <= rider.motion().priority;
}

/// In a queue for a link, it need not wait to stand on the very spot, where someone may be in its way for good.
bool mayBoardFromAfar(const CrowdMember& member, double gap) {
    if (member.route().linkAtCorner() == nullptr) {
        return false;
    }
    return gap <= member.radius() || (member.rightOfWay().secondsWithoutGain() > 1 && gap <= 5 * member.radius() &&
                                      member.footwork().straightTo(*member.place(), xz(member.route().corner())));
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
    allowances_[indexOf(member)] -= distance(from.point, end.point);
    member.standAt(end);
    return end.point == point;
}

void Mover::shove(CrowdMember& member, Vec2 step, const Push& push) {
    const double span = std::min(length(step), allowances_[indexOf(member)]);
    lastPushers_[indexOf(member)] = push.origin;
    if (member.rightOfWay().resists(push.origin->rank(), step)) {
        return;
    }
    member.rightOfWay().notePushBy(push.origin->rank(), step);
    if (span > roundingSlack * member.radius()) {
        member.makeWay(!areOneGroup(member, *push.origin));
        stepTo(member, xz(member.position()) + normalized(step) * span, {push.origin, push.depth + 1});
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
    bool gives = push.depth == 0 ? pressesOn(origin, other) : &other != &origin && mayPush(origin, other);
    if (origin.isOnLink()) {
        gives = makesRoomFor(origin, other);
    }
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
    // Being pushed has used up some of its speed.
    const double allowance = std::max(0.0, allowances_[indexOf(member)]) * (1 + roundingSlack);
    double stride = std::min(allowance, std::max(length(velocity), length(member.wish())) * seconds_);
    if (length(velocity) * seconds_ > allowance) {
        velocity = normalized(velocity) * (allowance / seconds_);
    }
    // A corner that is within reach is stepped on exactly, and the rest of the stride goes on along the route.
    while (member.isWalking() && !member.isOnDetour()) {
        const Vec2 here = xz(member.position());
        const Vec2 corner = xz(member.route().corner());
        const double gap = distance(here, corner);
        const bool mayBoard = !isOnCourse && mayBoardFromAfar(member, gap);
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

void Mover::stepOff(CrowdMember& member) {
    constexpr int rings = 6;
    const Vec3 end = member.ride()->to;
    std::vector<Neighbour> near;
    neighbourhood_->find(member, end, rings * member.radius(), near);
    const auto hasRoom = [&](Vec2 point) {
        return std::ranges::all_of(near, [&](const Neighbour& each) {
            return distance(point, xz(each.member->position())) >= pushShare * each.touching;
        });
    };
    const std::optional<SurfacePoint> origin =
        hasRoom(xz(end)) ? std::nullopt : member.footwork().placeAnywhere(end, 0);
    std::optional<SurfacePoint> beside;
    // Each ring of eight places is a radius wider than the last, and begins on the side that the route goes on to.
    const Vec2 onward =
        member.route().empty() || member.route().isLastCorner() ? Vec2{} : xz(member.route().followingCorner() - end);
    Vec2 spoke = onward != Vec2{} ? normalized(onward) : Vec2{1, 0};
    for (int i = 0; origin && !beside && i < 8 * rings; ++i) {
        const int ring = 1 + i / 8;
        if (const Vec2 point = xz(end) + spoke * (ring * member.radius()); hasRoom(point)) {
            beside = member.footwork().straightTo(*origin, point);
        }
        spoke = normalized(spoke + leftOf(spoke));
    }
    if (!origin || beside) {
        member.leaveLink(beside);
        neighbourhood_->add(member);
        return;
    }
    for (const Neighbour& neighbour : near) {
        if (neighbour.gap() < 0 && makesRoomFor(member, *neighbour.member)) {
            shove(*neighbour.member, neighbour.direction * -neighbour.gap(), {&member});
        }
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
        allowances_.push_back(member.motion().speed * seconds);
        fastest = std::max(fastest, member.motion().speed);
    }
    neighbourhood.setSlack(1.01 * fastest * seconds);
    for (std::size_t i = 0; i < members.size(); ++i) {
        const bool wasOnLink = members[i].isOnLink();
        if (members[i].canBeMoved()) {
            walk(members[i], velocities[i]);
        }
        if (members[i].isOnLink() && members[i].crossLink(wasOnLink ? seconds : 0)) {
            stepOff(members[i]);
        }
    }
}

} // namespace sightline
