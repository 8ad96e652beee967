// Members avoid each other by local steering, after the separation and unaligned collision avoidance behaviours of
// Reynolds (1999), "Steering Behaviors for Autonomous Characters". Their searches share a budget by round robin.
#include "agents/crowd_state.hpp"

#include "geometry/box_index.hpp"

namespace sightline {
namespace {

/// The members take turns to search. A turn is long enough to finish most replans. The budget is checked after each
/// step, since one step may price many edges.
constexpr std::size_t stepsPerTurn = 256;

/// The least radius that a member is given, as a share of the map's longer side. An agent of radius 0 could not slide
/// along walls.
constexpr double leastRadiusShare = 1e-4;
/// On a large map, that share would be wider than a real agent.
constexpr double mostLeastRadius = 0.01;
/// How far ahead an agent looks for others, in its own radii.
constexpr double lookAheadRadii = 2.5;

bool isInTheWay(const CrowdMember& member) {
    return member.state() == Progress::Travelling && !member.isOnLink();
}

/// The change of velocity, as a share of full speed, that steers one agent clear of another. `comesFirst` breaks the
/// tie when both stand on the same point, so that they part in opposite directions.
Vec2 avoidance(const CrowdMember& member, const CrowdMember& other, bool comesFirst) {
    const double touching = member.radius() + other.radius();
    const Vec3 apart = member.position() - other.position();
    const double gap = length(xz(apart)) - touching;
    if (std::abs(apart.y) > 2 * touching || gap > lookAheadRadii * member.radius()) {
        return {};
    }
    Vec2 away = normalized(xz(apart));
    if (xz(apart) == Vec2{}) {
        away = {comesFirst ? 1.0 : -1.0, 0};
    }
    const Vec2 relative = (member.wantedVelocity() - other.velocity()) * (1 / member.speed());
    const double closing = std::max(0.0, -dot(relative, away));
    const double nearness = 1 - std::max(gap, 0.0) / (lookAheadRadii * member.radius());
    // Each passes on the side that it is already heading for. Head on, both turn the same way round.
    const Vec2 aside = leftOf(away) * (dot(relative, leftOf(away)) >= 0 ? 1 : -1);
    const double overlap = std::max(0.0, -gap) / touching;
    return aside * (0.6 * closing * nearness) + away * (0.6 * closing * nearness * nearness + 6 * overlap);
}

} // namespace

Result<AgentId> CrowdState::add(Query query, double speed) {
    if (!std::isfinite(speed) || speed <= 0) {
        return failure("an agent's speed must be above 0");
    }
    const double least = world_->contents().erodedBy +
                         std::max(std::min(world_->surface().bounds().longerSide() * leastRadiusShare, mostLeastRadius),
                                  2 * smallestRadius(world_->surface()));
    // A radius that is negative or not a number is left as it is, for the planner to refuse.
    if (query.agent.radius >= 0) {
        query.agent.radius = std::max(query.agent.radius, least);
    }
    return Planner::create(*world_, query).map([&](Planner planner) {
        members_.emplace_back(std::move(planner), speed);
        return ids_.emplace_back(AgentId{nextId_++});
    });
}

Result<std::size_t> CrowdState::indexOf(AgentId id) const {
    const auto found = std::ranges::lower_bound(ids_, id);
    if (found == ids_.end() || *found != id) {
        return failure("the crowd has no agent " + std::to_string(static_cast<std::uint32_t>(id)));
    }
    return static_cast<std::size_t>(found - ids_.begin());
}

void CrowdState::remove(std::size_t index) {
    turn_ %= members_.size();
    if (index < turn_) {
        --turn_;
    }
    members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(index));
    ids_.erase(ids_.begin() + static_cast<std::ptrdiff_t>(index));
}

void CrowdState::noticeEdits() {
    const auto edits = world_->log().since(std::exchange(version_, world_->log().version()));
    for (CrowdMember& member : members_) {
        if (!edits) {
            member.forgetFace();
        }
        if (!edits || member.isConcernedBy(*edits)) {
            member.requestReplan();
        }
        if (!edits || edits->comesWithin(member.radius(), {xz(member.position()), xz(member.position())})) {
            member.findPlacement();
        }
    }
}

CrowdFrame CrowdState::shareBudget(const PlanningBudget& budget) {
    const auto began = std::chrono::steady_clock::now();
    if (version_ != world_->log().version()) {
        noticeEdits();
    }
    // A call cannot be interrupted, and one that reads a long route is slow. So some time is kept in hand for the last.
    longestCall_ -= longestCall_ / 32;
    const std::chrono::nanoseconds lastStart = budget.time - std::min(longestCall_ / 2, budget.time / 2);
    CrowdFrame frame;
    for (std::size_t idle = 0; frame.work < budget.steps && frame.time < lastStart && idle < members_.size();) {
        CrowdMember& member = members_[turn_ % members_.size()];
        // The loop ends early once it has passed every member without finding one that is waiting.
        if (member.isWaiting()) {
            idle = 0;
        } else {
            ++idle;
        }
        if (!member.isWaiting() || workInTurn_ >= stepsPerTurn) {
            ++turn_;
            workInTurn_ = 0;
            continue;
        }
        const std::size_t work = std::max<std::size_t>(1, member.search(1));
        frame.work += work;
        workInTurn_ += work;
        const std::chrono::nanoseconds before = std::exchange(frame.time, std::chrono::steady_clock::now() - began);
        longestCall_ = std::max(longestCall_, frame.time - before);
    }
    return frame;
}

std::vector<Vec2> CrowdState::steer() const {
    std::vector<Box> boxes;
    boxes.reserve(members_.size());
    for (const CrowdMember& member : members_) {
        boxes.push_back(Box{xz(member.position()), xz(member.position())}.grown(member.radius()));
    }
    const BoxIndex index(boxes);
    std::vector<Vec2> velocities;
    velocities.reserve(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const CrowdMember& member = members_[i];
        Vec2 velocity = member.wantedVelocity();
        index.forEachOverlapping(boxes[i].grown(lookAheadRadii * member.radius()), [&](std::uint32_t other) {
            if (other != i && isInTheWay(members_[other])) {
                velocity = velocity + avoidance(member, members_[other], i < other) * member.speed();
            }
        });
        if (length(velocity) > member.speed()) {
            velocity = normalized(velocity) * member.speed();
        }
        velocities.push_back(velocity);
    }
    return velocities;
}

CrowdFrame CrowdState::update(double seconds, const PlanningBudget& budget) {
    CrowdFrame frame = shareBudget(budget);
    const std::vector<Vec2> velocities = steer();
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (members_[i].isWaiting()) {
            ++frame.waiting;
        }
        if (seconds > 0 && seconds < infinity && members_[i].state() == Progress::Travelling) {
            members_[i].move(velocities[i], seconds);
        }
    }
    return frame;
}

} // namespace sightline
