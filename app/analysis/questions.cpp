#include "analysis/questions.hpp"

#include "document/first_trip.hpp"

namespace sightline {

void Answerer::update(const Wants& wants, const Deadline& deadline) {
    const Answers before = answers_;
    if (std::exchange(worldNumber_, session_.worldNumber()) != session_.worldNumber()) {
        workers_ = {};
        answers_ = {};
    }
    // Some steps cannot be cut into slices, and on a very large map they would make a drag stutter.
    constexpr std::size_t mostFacesWhileDragging = 10000;
    if (session_.isPreviewing() && SurfaceView(session_.world()).faceCount() > mostFacesWhileDragging) {
        isBusy_ = false;
        return;
    }
    answers_.gaps = wants.gaps ? answers_.gaps : nullptr;
    answers_.traffic = wants.traffic ? answers_.traffic : nullptr;
    answers_.heat = wants.heat ? answers_.heat : nullptr;
    isBusy_ = !updateReach(wants, deadline) || (wants.gaps && !updateGaps(deadline)) ||
              (wants.traffic && !updateTraffic(deadline)) || (wants.heat && !updateHeat(deadline));
    if (answers_ != before) {
        ++revision_;
    }
}

bool Answerer::updateReach(const Wants& wants, const Deadline& deadline) {
    auto reach = wants.reach ? workers_.reach.find(session_.world(), query(), deadline) : nullptr;
    std::shared_ptr<const Reach> rival;
    if (wants.reach && !reach) {
        return false;
    }
    const auto agent = session_.map().agents.find(options.rival);
    if (reach && wants.rivalReach && agent != session_.map().agents.end()) {
        const Query trip{query().from, query().to, agent->second, editorSnap(session_.world(), agent->second.radius)};
        rival = workers_.rivalReach.find(session_.world(), trip, deadline);
        if (!rival) {
            return false;
        }
    }
    if (reach != answers_.reach || rival != answers_.rivalReach) {
        answers_.sharedReach = rival ? std::make_shared<const SharedReach>(SharedReach::of(*reach, *rival)) : nullptr;
        answers_.reach = std::move(reach);
        answers_.rivalReach = std::move(rival);
    }
    return true;
}

bool Answerer::updateGaps(const Deadline& deadline) {
    GapQuestion question = GapQuestion::of(session_.world(), session_.map(), query(), options.widestGap);
    question.snap = editorSnap(session_.world(), question.agents.back().second.radius);
    auto rows = workers_.gaps.survey(session_.world(), question, deadline);
    if (!rows) {
        return false;
    }
    answers_.gaps = std::move(rows);
    return true;
}

bool Answerer::updateTraffic(const Deadline& deadline) {
    const std::shared_ptr<const Reach> reach = workers_.reach.find(session_.world(), query(), deadline);
    if (!reach) {
        return false;
    }
    if (const std::tuple key(reach, options, session_.revision()); std::exchange(workers_.trafficKey, key) != key) {
        std::vector<Query> trips;
        if (options.trafficEnds) {
            trips =
                randomTrips(SurfaceView(session_.world()), *reach, query(), *options.trafficEnds, options.tripCount, 1);
        } else {
            for (const SavedQuery& saved : session_.map().queries) {
                trips.push_back({saved.trip.from, saved.trip.to, agentOf(session_.map(), saved.trip), saved.snap});
            }
        }
        workers_.traffic = std::make_shared<Traffic>(std::move(trips));
    }
    workers_.traffic->work(session_.world(), deadline);
    if (workers_.traffic->isDone()) {
        answers_.traffic = workers_.traffic;
    }
    return workers_.traffic->isDone();
}

bool Answerer::updateHeat(const Deadline& deadline) {
    const std::shared_ptr<const FreeSpace> space = workers_.heatSpace.find(session_.world(), query().agent, deadline);
    if (!space) {
        return false;
    }
    const Replan& replan = *session_.debugger().replan();
    const Query trip{replan.start, replan.goal, query().agent};
    if (!workers_.heat || !workers_.heat->isFor(trip, space)) {
        workers_.heat = std::make_shared<HeatMap>(session_.world(), trip, space);
    }
    if (!workers_.heat->isDone()) {
        workers_.heat->work(deadline);
        ++revision_;
    }
    answers_.heat = workers_.heat;
    return workers_.heat->isDone();
}

} // namespace sightline
