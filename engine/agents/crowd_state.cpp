#include "agents/crowd_state.hpp"

#include "surface/surface_builder.hpp"

namespace sightline {
namespace {

/// The least radius that a member is given, as a share of the map's longer side. An agent of radius 0 could not slide
/// along walls.
constexpr double leastRadiusShare = 1e-4;
/// On a large map, that share would be wider than a real agent.
constexpr double leastRadiusCap = 0.01;
/// A longer frame is moved in parts, so that agents can still react to each other. There is a limit to their number, so
/// that a frame that has stalled does not make the next one stall too.
constexpr double longestMoveSeconds = 0.1;
constexpr double mostMoves = 10;
/// A velocity could not be worked out from a shorter move.
constexpr double shortestMoveSeconds = 1e-9;

/// Reports sample the agents this often, or less often if that would be too many agents in a second.
constexpr double secondsBetweenSamples = 0.049;
constexpr double mostSamplesPerSecond = 20'000;

} // namespace

Result<std::shared_ptr<Footwork>> CrowdState::footworkFor(const AgentProfile& agent) {
    auto filter = QueryFilter::create(*world_, agent);
    if (!filter) {
        return failure(filter.error().message);
    }
    for (auto [entry, end] = footworks_.equal_range(agent.radius); entry != end; ++entry) {
        if (auto known = entry->second.second.lock(); known && entry->second.first == agent) {
            return known;
        }
    }
    if (footworks_.size() > 2 * roster_.all().size()) {
        std::erase_if(footworks_, [](const auto& entry) { return entry.second.second.expired(); });
    }
    auto made = std::make_shared<Footwork>(*world_, std::move(*filter));
    footworks_.insert({agent.radius, {agent, made}});
    return made;
}

Result<AgentId> CrowdState::add(Query query, double speed) {
    const double least = world_->contents().erodedBy +
                         std::max(std::min(world_->surface().bounds().longerSide() * leastRadiusShare, leastRadiusCap),
                                  2 * smallestRadius(world_->surface()));
    // A radius that is negative or not a number is left as it is, for the filter to refuse.
    if (query.agent.radius >= 0) {
        query.agent.radius = std::max(query.agent.radius, least);
    }
    return validate(Motion{.speed = speed})
        .and_then([&] { return validateEnds(query); })
        .and_then([&] { return footworkFor(query.agent); })
        .map([&](std::shared_ptr<Footwork> footwork) {
            const AgentId id{nextId_++};
            roster_.add(CrowdMember(id, std::move(query), speed, std::move(footwork)));
            return id;
        });
}

Result<CrowdMember*> CrowdState::find(AgentId id) {
    if (CrowdMember* member = roster_.find(id)) {
        return member;
    }
    return failure("the crowd has no agent " + std::to_string(static_cast<std::uint32_t>(id)), ErrorCode::NotFound);
}

void CrowdState::move(double seconds) {
    const std::span<CrowdMember> members = roster_.all();
    for (CrowdMember& member : members) {
        if (member.isWalking() && member.rightOfWay().wantsNewTicket()) {
            member.rightOfWay().takeTicket(nextTicket_++);
        }
        member.aim(seconds);
    }
    neighbourhood_.rebuild(members);
    mover_.moveAll(members, steering_.steer(members, neighbourhood_, seconds), neighbourhood_, seconds);
    for (CrowdMember& member : members) {
        member.endFrame(seconds);
    }
}

CrowdFrame CrowdState::update(double seconds, const PlanningBudget& budget) {
    const auto began = std::chrono::steady_clock::now();
    if (version_ != world_->log().version()) {
        const auto edits = world_->log().since(std::exchange(version_, world_->log().version()));
        std::ranges::for_each(roster_.all(), [&](CrowdMember& member) { member.noticeEdits(edits); });
    }
    const CrowdFrame frame = planner_.work(roster_, budget, began);
    std::ranges::for_each(roster_.all(), &CrowdMember::beginUpdate);
    if (seconds > shortestMoveSeconds && seconds < infinity) {
        const double moves = std::min(std::ceil(seconds / longestMoveSeconds), mostMoves);
        for (int i = 0; i < static_cast<int>(moves); ++i) {
            move(seconds / moves);
        }
        seconds_ += std::min(seconds, maxCoordinate);
    }
    const auto count = static_cast<double>(roster_.all().size());
    isSampled_ = seconds_ - sampledAt_ >= std::max(secondsBetweenSamples, count / mostSamplesPerSecond);
    sampledAt_ = isSampled_ ? seconds_ : sampledAt_;
    if (WorldWatcher* watcher = world_->watcher()) {
        watcher->onCrowd(*this);
    }
    return frame;
}

CrowdReport CrowdState::report(bool isFirst) const {
    CrowdReport made{serial(), seconds_, turns(), std::nullopt, serial_};
    if (!isFirst && !isSampled_) {
        return made;
    }
    std::vector<AgentSample>& agents = made.agents.emplace();
    agents.reserve(members().size());
    for (const CrowdMember& member : members()) {
        agents.push_back({member.id(), member.progress(), member.isWaiting(), member.position(), member.radius(),
                          member.secondsHeldUp(), member.label()});
        const bool isSearchDue = member.isWaiting() || member.isDriven();
        if (isFirst && !isSearchDue && std::ranges::count(turns(), member.id(), &CrowdTurn::agent) == 0) {
            made.turns.push_back({member.id(), member.label(), CrowdTurn::Kind::TripSoFar, {member.query()}});
        }
    }
    return made;
}

} // namespace sightline
