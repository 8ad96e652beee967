#include "session/log_player.hpp"

#include "session/session.hpp"

namespace sightline {
namespace {

/// How many replans on each side of a chosen one are put on the timeline with it.
constexpr std::size_t usualContext = 25;
/// Up to this many are made to join a later replan to the timeline, rather than beginning a new one.
constexpr std::ptrdiff_t mostToJoin = 100;

} // namespace

LogPlayer::LogPlayer(Session& session, std::unique_ptr<ReplanLog> log) : session_(session), log_(std::move(log)) {
    sources_[session.worldNumber()] = log_->firstSource();
}

void LogPlayer::showReplan(std::size_t number) {
    if (const LoggedReplan* replan = log_->find(number)) {
        isKeepingUp_ = false;
        followed_ = replan->request.search;
        frame_ = replan->frame;
        reached_ = {std::nullopt, nullptr};
        goTo(number + 1, nullptr, usualContext);
    }
}

void LogPlayer::showWholeSearch(const std::string& search) {
    isKeepingUp_ = false;
    followed_ = search;
    frame_ = log_->replansOf(search).empty() ? 0 : log_->find(log_->replansOf(search).back())->frame;
    reached_ = {std::nullopt, nullptr};
    goTo(log_->end(), nullptr, log_->end());
}

void LogPlayer::follow(const std::string& search) {
    followed_ = search;
    if (isKeepingUp_) {
        keepUp();
    } else if (log_->crowd().empty()) {
        showWholeSearch(search);
    } else if (const auto& numbers = log_->replansOf(search);
               !numbers.empty() && numbers.front() >= log_->crowd().at(frame_).replansBefore) {
        showReplan(numbers.front());
    } else {
        showFrame(frame_);
    }
}

void LogPlayer::showFrame(std::size_t frame) {
    if (!log_->crowd().empty()) {
        isKeepingUp_ = false;
        frame_ = frame;
        const CrowdMoment& moment = log_->crowd().at(frame);
        goTo(moment.replansBefore, moment.revision, usualContext);
    }
}

void LogPlayer::keepUp() {
    isKeepingUp_ = true;
    if (!followed_ && !log_->rows().empty()) {
        followed_ = log_->rows().front().search;
    }
    goTo(log_->end(), log_->present(), usualContext);
}

std::optional<std::size_t> LogPlayer::indexOnTimeline(std::size_t number) const {
    const Timeline& timeline = session_.debugger().timeline();
    for (std::size_t index = timeline.size(); index-- > 0;) {
        if (timeline.at(index)->logged == number) {
            return index;
        }
    }
    return std::nullopt;
}

void LogPlayer::goTo(std::size_t replansBefore, Revision map, std::size_t context) {
    const std::deque<std::size_t>& numbers = log_->replansOf(followed_.value_or(""));
    const auto afterTarget = std::ranges::lower_bound(numbers, replansBefore);
    Job job{afterTarget != numbers.begin() ? std::optional(afterTarget[-1]) : std::nullopt, std::move(map)};
    const Debugger& debugger = session_.debugger();
    if (!job_ && reached_ == std::pair(job.target, job.map) && shown_ == debugger.replan() && debugger.isAtResult()) {
        return;
    }
    if (job.target && !indexOnTimeline(*job.target)) {
        const std::ptrdiff_t earlier = afterTarget - 1 - numbers.begin();
        auto first = afterTarget - 1;
        // The timeline may already have an earlier replan of this search to go on from.
        for (std::ptrdiff_t back = 1; !job.base && back <= std::min(earlier, mostToJoin); ++back) {
            job.base = indexOnTimeline(afterTarget[-1 - back]);
            first = afterTarget - back;
        }
        if (!job.base) {
            first = afterTarget - 1 - std::min(earlier, static_cast<std::ptrdiff_t>(context));
            // Only from its plan on does a repair reuse what it did in the game. But a game will not wait for that.
            while (!isKeepingUp_ && first != numbers.begin() && !log_->find(*first)->request.isNewPlan) {
                --first;
            }
        }
        const auto later = static_cast<std::ptrdiff_t>(job.map ? 0 : context);
        job.queue.assign(first, afterTarget + std::min(later, numbers.end() - afterTarget));
    }
    job_ = std::move(job);
}

Result<> LogPlayer::replan(const ReplanRequest& request, const std::shared_ptr<const LoadedMap>& source) {
    if (sources_[session_.worldNumber()] == source) {
        return session_.debugger().replanFor(request);
    }
    return BuiltMap::buildAt(*source, request.revision)
        .and_then([&](BuiltMap built) { return session_.debugger().replanOn(std::move(built), request); })
        .map([&] { sources_[session_.worldNumber()] = source; });
}

Result<> LogPlayer::play(const LoggedReplan& replan, Job& job) {
    Debugger& debugger = session_.debugger();
    ReplanRequest request = log_->withTrip(replan.request, looks_);
    request.isNewPlan = request.isNewPlan || !job.base;
    const std::size_t base = std::min(job.base.value_or(Search::toTheEnd), debugger.timeline().size() - 1);
    if (const Cursor end{base, debugger.timeline().at(base)->stepCount()}; debugger.cursor() != end) {
        debugger.seek(end);
    }
    const Result<> done = this->replan(request, replan.source);
    if (done && !job.base) {
        Timeline fromHere;
        fromHere.append(debugger.replan());
        debugger.replaceTimeline(fromHere, fromHere.end());
    }
    job.base = debugger.cursor().replan;
    return done;
}

Result<> LogPlayer::finish(const Job& job) {
    Debugger& debugger = session_.debugger();
    const Timeline& timeline = debugger.timeline();
    const std::size_t index = (job.target ? indexOnTimeline(*job.target) : std::nullopt).value_or(timeline.size() - 1);
    // Going back to the recorded replan at each edit would take longer and longer, in a game that edits every frame.
    const bool hasOwn =
        job.map && isKeepingUp_ && index + 2 == timeline.size() && timeline.at(index + 1) == own_.lock();
    const Cursor recorded{index, timeline.at(index)->stepCount()};
    session_.playback().goTo(debugger, hasOwn ? timeline.end() : recorded);
    reached_ = {job.target, job.map};
    if (!job.map) {
        return {};
    }
    // The search has not run since the map last changed. The editor runs it, so that what is shown agrees. The
    // search's next replan will take the place of this one.
    const Replan& last = *debugger.replan();
    ReplanRequest request = log_->withTrip(
        {"The map has changed since (this replan is the editor's)", job.map, last.query, last.choice}, looks_);
    request.search = last.search;
    const bool isSameMap = !anyEditBetween(last.revision, request.revision, &MapEdit::changesContents);
    if (isSameMap) {
        return {};
    }
    std::optional<Timeline> earlier = hasOwn ? std::optional(timeline) : std::nullopt;
    return replan(request, log_->source()).map([&] {
        if (earlier) {
            debugger.keepOnlyLastAfter(std::move(*earlier), recorded);
        }
        own_ = debugger.replan();
    });
}

void LogPlayer::noticeUsersMoves() {
    const Debugger& debugger = session_.debugger();
    if (job_ || !shown_) {
        return;
    }
    if (isKeepingUp_ && (debugger.replan() != shown_ || !debugger.isAtResult())) {
        hold();
    }
    if (std::exchange(shown_, debugger.replan()) != debugger.replan()) {
        reached_ = {std::nullopt, nullptr};
        if (const LoggedReplan* replan = shown_->logged ? log_->find(*shown_->logged) : nullptr) {
            frame_ = replan->frame;
        }
    }
}

void LogPlayer::updateDocument() {
    const Timeline& timeline = session_.debugger().timeline();
    const Revision& latest = timeline.at(timeline.size() - 1)->revision;
    Document& document = session_.document();
    if (document.revision() == latest) {
        return;
    }
    if (document.isUntouched()) {
        document.reset(latest);
    } else if (document.revision() == documented_) {
        document.amend(latest);
    } else {
        // Undo brings back what the user had made of the map.
        document.change("Show the recording", latest);
    }
    documented_ = latest;
}

Result<bool> LogPlayer::work(const Deadline& deadline) {
    if (session_.isPreviewing() || session_.rebuild()) {
        return false;
    }
    noticeUsersMoves();
    if (isKeepingUp_ && !job_) {
        keepUp();
    }
    if (!job_) {
        return false;
    }
    Job job = std::exchange(job_, std::nullopt).value();
    Playback& playback = session_.playback();
    session_.walk().stop();
    Result<> done;
    bool hasStopped = false;
    for (bool isFirst = true; done && !hasStopped && !job.queue.empty() && (isFirst || !deadline.hasPassed());
         isFirst = false) {
        const LoggedReplan* replan = log_->find(job.queue.front());
        job.queue.pop_front();
        const bool isNews = isKeepingUp_ && job.base;
        done = replan != nullptr ? play(*replan, job) : Result<>{};
        if (done && replan != nullptr && isNews) {
            playback.onReplan(session_.debugger());
            hasStopped = playback.pausesOnReplan || !playback.stopReason().empty();
            frame_ = replan->frame;
        }
    }
    if (done && !hasStopped && job.queue.empty()) {
        done = finish(job);
    } else if (done && !hasStopped) {
        job_ = std::move(job);
    }
    isKeepingUp_ = isKeepingUp_ && done && !hasStopped;
    shown_ = session_.debugger().replan();
    updateDocument();
    return done.map([&] { return job_.has_value(); });
}

} // namespace sightline
