// Looking at a crowd's frames, whoever's crowd it is. crowd_control.cpp runs the editor's own.
#include "analysis/crowd_control.hpp"
#include "inspect/figure_text.hpp"
#include "inspect/search_view.hpp"

namespace sightline {
namespace {

bool hasNoRoute(const Walker& walker) {
    return walker.status != Status::Found && walker.status != Status::Pending;
}

/// The breakpoint that the walker hits as it changes so, in words. Empty if there is none.
std::string findHit(const CrowdBreakpoints& breakpoints, const Walker* before, const Walker& walker) {
    if (breakpoints.onNoRoute && hasNoRoute(walker) && (before == nullptr || !hasNoRoute(*before))) {
        return walker.who->name + " has no route";
    }
    const auto isStuck = [&](const Walker& each) {
        return std::max(each.secondsHeldUp, each.secondsWaiting) >= breakpoints.stuckSeconds;
    };
    if (breakpoints.onStuck && isStuck(walker) && (before == nullptr || !isStuck(*before))) {
        return walker.who->name + " has been stuck for " + scoreText(breakpoints.stuckSeconds) + " s";
    }
    return "";
}

} // namespace

bool CrowdControl::isRecorded() const {
    return session_.player() != nullptr && !session_.player()->log().crowd().empty();
}

const CrowdLog& CrowdControl::log() const {
    return isRecorded() ? session_.player()->log().crowd() : ownLog_;
}

std::size_t CrowdControl::shownFrame() const {
    const std::size_t wanted = isRecorded() ? session_.player()->shownFrame() : rewoundTo_.value_or(ownLog_.end());
    return log().empty() ? 0 : std::clamp(wanted, log().first(), log().end() - 1);
}

std::span<const Walker> CrowdControl::walkers() const {
    if (log().empty() || (!isRecorded() && !hasOwnCrowd())) {
        return {};
    }
    return log().at(shownFrame()).walkers;
}

bool CrowdControl::isRunning() const {
    return isPlaying_ || (isRecorded() && session_.player()->isKeepingUp());
}

void CrowdControl::setRunning(bool runs) {
    if (log().empty()) {
        return;
    }
    if (isRecorded()) {
        // A recording that has been played to its end begins again.
        const bool isOver = runs && shownFrame() + 1 == log().end() && session_.attachment() == nullptr;
        rewindTo(isOver ? log().first() : shownFrame());
    }
    isPlaying_ = runs;
    secondsOwed_ = 0;
    stopReason_.clear();
}

void CrowdControl::show(std::size_t frame) {
    if (isRecorded()) {
        session_.player()->showFrame(frame);
        return;
    }
    const bool isLatest = frame + 1 >= ownLog_.end();
    rewoundTo_ = isLatest ? std::nullopt : std::optional(frame);
    const Timeline& timeline = session_.debugger().timeline();
    for (std::size_t index = timeline.size(); index-- > 0;) {
        if (isLatest || timeline.at(index)->revision == ownLog_.at(frame).revision) {
            if (index != session_.debugger().cursor().replan) {
                session_.playback().goTo(session_.debugger(), {index, timeline.at(index)->stepCount()});
            }
            return;
        }
    }
}

void CrowdControl::rewindTo(std::size_t frame) {
    if (!log().empty()) {
        isPlaying_ = false;
        stopReason_.clear();
        show(std::clamp(frame, log().first(), log().end() - 1));
        lastChecked_ = shownFrame();
    }
}

void CrowdControl::checkBreakpoints(std::size_t from) {
    const std::size_t last = shownFrame();
    for (std::size_t frame = std::max(from, log().first()) + 1;
         (breakpoints.onNoRoute || breakpoints.onStuck) && frame <= last; ++frame) {
        for (const Walker& walker : log().at(frame).walkers) {
            if (const std::string hit = findHit(breakpoints, log().at(frame - 1).find(*walker.who), walker);
                !hit.empty()) {
                chosen_ = walker.who;
                keepsLastFrame_ = true;
                rewindTo(frame);
                if (isRecorded()) {
                    session_.player()->follow(walker.who->name);
                }
                stopReason_ = "Breakpoint: " + hit;
                return;
            }
        }
    }
}

bool CrowdControl::tick(double seconds) {
    if (walkers().empty() && !isRecorded()) {
        return false;
    }
    const bool wasRunning = isRunning();
    bool isBusy = false;
    if (isPlaying_ && !isRecorded() && !rewoundTo_) {
        isBusy = updateOwnCrowd(seconds);
        // Its newest frame is replaced until it is old enough to keep, so that one is looked at again.
        lastChecked_ = std::min(lastChecked_, std::max<std::size_t>(shownFrame(), 1) - 1);
    } else if (isPlaying_) {
        std::size_t frame = shownFrame();
        for (secondsOwed_ += seconds; frame + 1 < log().end() && secondsOwed_ > 0; ++frame) {
            secondsOwed_ -= std::clamp(log().at(frame + 1).seconds - log().at(frame).seconds, 0.0, 1.0);
        }
        show(frame);
        isBusy = true;
        if (isRecorded() && frame + 1 == log().end()) {
            isPlaying_ = false;
            if (session_.attachment() != nullptr) {
                session_.goLive();
            }
        }
    }
    if (const std::size_t from = std::exchange(lastChecked_, shownFrame()); wasRunning) {
        stopReason_.clear();
        checkBreakpoints(from);
    }
    return isBusy;
}

std::optional<Query> CrowdControl::queryOf(const Walker& walker) const {
    if (!isRecorded()) {
        Query query = sightline::queryOf(*crowd_, AgentId{walker.who->key.second});
        query.from = walker.position;
        return query;
    }
    const LoggedReplan* trip =
        session_.player()->log().lastTripOf(walker.who->name, log().at(shownFrame()).replansBefore);
    return trip != nullptr ? std::optional(trip->request.query) : std::nullopt;
}

std::string CrowdControl::reasonOf(const Walker& walker) {
    constexpr std::size_t mostReasons = 10'000;
    if (!hasNoRoute(walker)) {
        return "";
    }
    const std::pair key(walker.who->name, walker.replans);
    if (const auto known = reasons_.find(key); known != reasons_.end()) {
        return known->second;
    }
    const std::optional<Query> query = queryOf(walker);
    auto search = query ? Search::begin(session_.world(), *query) : failure("");
    // The map that is shown may already have changed, and the agent have yet to replan.
    if (!search || search->advance() != walker.status) {
        return std::string(wordsFor(walker.status));
    }
    if (reasons_.size() == mostReasons) {
        reasons_.clear();
    }
    return reasons_[key] = search->reason();
}

std::vector<Vec3> CrowdControl::routeAhead(std::size_t index) const {
    const Walker& walker = walkers()[index];
    if (!isRecorded() && !rewoundTo_) {
        return crowd_->routeLeft(AgentId{walker.who->key.second}).value();
    }
    return {};
}

void CrowdControl::debug(std::size_t index) {
    const Walker walker = walkers()[index];
    chosen_ = walker.who;
    if (isRecorded()) {
        session_.player()->follow(walker.who->name);
        return;
    }
    isPlaying_ = false;
    const AgentId id{walker.who->key.second};
    Search search = copySearchOf(session_.world(), *crowd_, id);
    search.moveStart(walker.position);
    session_.adopt(search, worldNumber_, walker.who->profile);
}

} // namespace sightline
