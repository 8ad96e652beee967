#include "agents/crowd_planner.hpp"

namespace sightline {
namespace {

/// A turn is long enough to finish most searches.
constexpr std::size_t stepsPerTurn = 2048;
/// Each search that is set aside holds on to its memory.
constexpr std::size_t mostSetAside = 32;

/// What a step counts for in each lane.
constexpr std::array<std::uint64_t, 3> laneWeights{1, 8, 2};

} // namespace

bool CrowdPlanner::isEmpty(Lane lane) const {
    if (lane == SetAside) {
        return setAside_.empty();
    }
    return (lane == Hurried ? hurried_ : unhurried_).order.empty();
}

void CrowdPlanner::resumeJob() {
    lane_ = SetAside;
    job_ = setAside_.front();
    setAside_.pop_front();
}

void CrowdPlanner::beginJob(Queue& queue, Roster& roster) {
    const AgentId id = queue.order.front();
    queue.order.pop_front();
    queue.members.erase(id);
    CrowdMember* member = roster.find(id);
    if (member == nullptr || !member->wantsNewSearch()) {
        return;
    }
    const std::optional<Stretch> stretch = member->stretchToPatch();
    if (SharedSearch* search = pool_.take(*member, stretch ? member->queryFor(*stretch) : member->query())) {
        job_ = Job{id, member->beginSearch(stretch.has_value()), search, stretch};
    } else {
        // Its search is held by one of the jobs that have been set aside.
        queue.push(id);
        resumeJob();
    }
}

void CrowdPlanner::takeTurn(Roster& roster) {
    workInTurn_ = 0;
    constexpr std::array lanes{Hurried, Unhurried, SetAside};
    lane_ = std::ranges::min(lanes, {}, [&](Lane lane) { return std::pair(isEmpty(lane), charges_[lane]); });
    // A lane that has been idle saves up no credit.
    for (std::uint64_t& charge : charges_) {
        charge = std::max(charge, charges_[lane_]);
    }
    if (lane_ == SetAside) {
        resumeJob();
    } else {
        beginJob(lane_ == Hurried ? hurried_ : unhurried_, roster);
    }
}

std::size_t CrowdPlanner::stepSearch(Job& job, CrowdMember& member) {
    Planner& planner = job.search->planner;
    const bool wasCurrent = planner.isCurrent();
    const std::size_t before = planner.stepsTaken();
    Status status = wasCurrent && job.proof != nullptr ? Status::Pending : planner.advance(1);
    std::size_t work = planner.stepsTaken() - before;
    job.steps += work;
    if (!wasCurrent) {
        job.proof = status == Status::Pending ? pool_.proofOfFailure(planner) : nullptr;
        // Catching up takes no steps, but does visit every node that the search holds. This is its rough worth.
        work += 4 + planner.state().nodes.size() / 8;
    }
    if (job.proof != nullptr) {
        status = Status::NoPath;
    }
    if (job.stretch) {
        if (status != Status::Pending) {
            noteEnd(job, member);
            member.takePatch(*job.stretch, planner.route());
        }
        return work;
    }
    if (!member.acceptStart(planner.graph().start())) {
        status = Status::StartBlocked;
    }
    const Vec3 start = planner.query().from;
    // The start is not moved while the search is pending. Each move undoes some work, so with a small budget it might
    // never finish. But the member may have walked far meanwhile, and one repair spares it the way back.
    if (status == Status::Found && member.position() != start && !std::exchange(job.hasCaughtUp, true)) {
        planner.moveStart(member.position());
        return work;
    }
    const bool goesPartWay =
        member.motion().takesPartialRoutes && (status == Status::NoPath || status == Status::GoalBlocked);
    // The other search is of use only at once, since it may then be put to another use.
    const Planner* proof = job.proof != nullptr && !wasCurrent ? &job.proof->planner : &planner;
    if (status == Status::Pending || (goesPartWay && !job.search->partial.advance(planner, proof, 1))) {
        return work;
    }
    Route route;
    if (goesPartWay || status == Status::Found) {
        route = goesPartWay ? job.search->partial.route() : planner.route();
    }
    work += route.points.size();
    noteEnd(job, member);
    if (route.points.empty()) {
        member.takeFailure(start);
    } else {
        member.takeRoute(std::move(route), start, goesPartWay);
    }
    return work;
}

void CrowdPlanner::noteEnd(const Job& job, const CrowdMember& member) {
    SearchTurn turn = job.search->planner.turn(job.steps);
    turn.micros = job.micros;
    if (job.proof != nullptr) {
        turn.status = Status::NoPath;
    }
    turns_.push_back({member.id(), member.label(), job.stretch ? CrowdTurn::Kind::Patch : CrowdTurn::Kind::WholeRoute,
                      std::move(turn)});
}

std::size_t CrowdPlanner::stepJob(Roster& roster) {
    CrowdMember* member = roster.find(job_->member);
    const auto isWanted = [&] { return member != nullptr && member->awaits(job_->number); };
    const std::size_t work = std::max<std::size_t>(1, isWanted() ? stepSearch(*job_, *member) : 0);
    workInTurn_ += work;
    charges_[lane_] += work * laneWeights[lane_];
    if (!isWanted()) {
        pool_.release(*job_->search);
        job_.reset();
    } else if (workInTurn_ >= stepsPerTurn && setAside_.size() < mostSetAside) {
        setAside_.push_back(*job_);
        job_.reset();
    }
    // One that has been sent on meanwhile need not wait for the next frame.
    if (!job_ && member != nullptr && member->wantsNewSearch()) {
        (member->isInAHurry() ? hurried_ : unhurried_).push(member->id());
    }
    return work;
}

CrowdFrame CrowdPlanner::work(Roster& roster, const PlanningBudget& budget,
                              std::chrono::steady_clock::time_point began) {
    turns_.clear();
    for (const CrowdMember& member : roster.all()) {
        if (member.wantsNewSearch()) {
            (member.isInAHurry() ? hurried_ : unhurried_).push(member.id());
        }
    }
    // A step cannot be interrupted, and one that reads a long route is slow. So some time is kept in hand for the last.
    longestStep_ -= longestStep_ / 32;
    const std::chrono::nanoseconds lastStart = budget.time - std::min(longestStep_ / 2, budget.time / 2);
    CrowdFrame frame{.time = std::chrono::steady_clock::now() - began};
    // The budget is checked after each step, since one step may price many edges.
    // Any budget allows one, or a crowd that takes longer than that to look over would never search.
    while (frame.work < budget.steps && (frame.time < lastStart || (frame.work == 0 && budget.time.count() > 0)) &&
           hasWork()) {
        if (!job_) {
            takeTurn(roster);
            continue;
        }
        const std::size_t turnsBefore = turns_.size();
        frame.work += stepJob(roster);
        const std::chrono::nanoseconds before = std::exchange(frame.time, std::chrono::steady_clock::now() - began);
        longestStep_ = std::max(longestStep_, frame.time - before);
        const double micros = std::chrono::duration<double, std::micro>(frame.time - before).count();
        if (turns_.size() > turnsBefore) {
            turns_.back().turn.micros += micros;
        } else if (job_) {
            job_->micros += micros;
        }
    }
    frame.waiting = static_cast<std::size_t>(std::ranges::count_if(roster.all(), &CrowdMember::isWaiting));
    return frame;
}

} // namespace sightline
