#include "debugger/replan_log.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// Makes the query the map's trip. The trip names an agent of the map that equals the query's, and one is added if
/// the query's has weights or access of its own.
void setTrip(MapFile& map, const Query& query, const AlgorithmChoice& choice) {
    auto named = std::ranges::find_if(map.agents, [&](const auto& entry) { return entry.second == query.agent; });
    if (named == map.agents.end() && !(query.agent.weights.empty() && query.agent.access.empty())) {
        named = map.agents.insert_or_assign("scripted", query.agent).first;
    }
    if (named == map.agents.end()) {
        map.trip = Trip{query.from, query.to, "", query.agent.radius, choice};
    } else {
        map.trip = Trip{query.from, query.to, named->first, {}, choice};
    }
}

ReplayOptions withFewSearches(ReplayOptions options) {
    options.mostSearches = 256;
    return options;
}

} // namespace

ReplanLog::ReplanLog(BuiltMap map, ReplayOptions options)
    : map_(std::move(map)), runner_(map_, withFewSearches(std::move(options))),
      revision_(firstRevisionOf(map_.source->file)) {}

const LoggedReplan* ReplanLog::find(std::size_t number) const {
    const std::size_t first = end_ - replans_.size();
    return number >= first && number < end_ ? &replans_[number - first] : nullptr;
}

std::vector<std::string> ReplanLog::searchNames() const {
    std::vector<std::string> names;
    for (const auto& [name, history] : searches_) {
        if (!history.replans.empty()) {
            names.push_back(name);
        }
    }
    return names;
}

const std::deque<std::size_t>& ReplanLog::replansOf(const std::string& search) const {
    static const std::deque<std::size_t> none;
    const auto found = searches_.find(search);
    return found != searches_.end() ? found->second.replans : none;
}

const LoggedReplan* ReplanLog::lastTripOf(const std::string& search, std::size_t bound) const {
    const std::deque<std::size_t>& numbers = replansOf(search);
    for (auto after = std::ranges::lower_bound(numbers, bound); after != numbers.begin(); --after) {
        if (const LoggedReplan* replan = find(after[-1]); replan->isWholeTrip) {
            return replan;
        }
    }
    return nullptr;
}

ReplanRequest ReplanLog::withTrip(ReplanRequest request, const std::optional<Looks>& looks) {
    request.revision = drafter_.derive(request.revision, [&](MapFile& file) {
        setTrip(file, request.query, request.choice);
        if (looks) {
            file.looks = *looks;
        }
    });
    return request;
}

Result<> ReplanLog::addAll(std::span<const Operation> operations, Check check, TaskMonitor* monitor) {
    for (const Operation& operation : operations) {
        const auto done = enterStage(monitor, "Playing the script").and_then([&] {
            return add(operation, check, &operation == &operations.back());
        });
        if (!done) {
            return failure(fmt::format("line {}", operation.line), done.error());
        }
    }
    return {};
}

Result<> ReplanLog::add(const Operation& operation, Check check, bool isLast) {
    const Action& action = operation.action;
    const std::string editWords = describeEdit(contents(), action);
    if (auto done = runner_.apply(operation); !done) {
        return done;
    }
    if (isAside(action)) {
        addAside(action);
        return {};
    }
    if (isEdit(action)) {
        addRevision([&](MapFile& file) { file.contents = contents(); }, editWords);
    } else {
        SearchHistory& history = searches_[runner_.currentName()];
        history.hasLeft = false;
        const bool isRepair = std::exchange(repairsNextPlan_, false);
        history.isNewPlan = history.isNewPlan || (isOneOf<op::Plan, op::SetAgent>(action) && !isRepair);
        history.hasStartMoved = history.hasStartMoved || isOneOf<op::Move>(action);
        history.hasGoalMoved = history.hasGoalMoved || isOneOf<op::MoveGoal>(action);
    }
    const bool isBatched = operation.steps == 0 && !operation.page && !isLast;
    if (isBatched || !runner_.current()) {
        return {};
    }
    return addReplan(operation, check);
}

void ReplanLog::addRevision(const MapChange& change, std::string words) {
    // A revision keeps all its ancestors. So the history begins again now and then, and what nothing shows is freed.
    constexpr std::size_t longestHistory = 1000;
    revision_ = drafter_.derive(revision_, change);
    lastEdit_ = std::move(words);
    if (++editCount_ % longestHistory == 0) {
        revision_ = firstRevisionOf(drafter_.map());
    }
}

std::string ReplanLog::causeOf(const SearchHistory& history) const {
    std::vector<std::string> causes;
    if (history.isNewPlan) {
        causes.emplace_back("New plan");
    } else if (history.hasGoalMoved) {
        causes.emplace_back(history.hasStartMoved ? "Both ends moved" : "The goal moved");
    } else if (history.hasStartMoved) {
        causes.emplace_back("The start moved");
    }
    if (const std::size_t edits = editCount_ - history.editsSeen; edits > 0 && history.count > 0) {
        causes.push_back(edits == 1 ? lastEdit_ : fmt::format("{}, the last of {} edits", lastEdit_, edits));
    }
    return causes.empty() ? "More steps" : fmt::format("{}", fmt::join(causes, "; "));
}

Result<> ReplanLog::addReplan(const Operation& operation, Check check) {
    ReplayRunner::NamedSearch& search = *runner_.current().value();
    SearchHistory& history = searches_[runner_.currentName()];
    Expectation expect = operation.expect;
    // A search's steps depend on its landmarks, which a script does not hold. So one that ended is run to its end.
    const bool hasEnded = expect.status.value_or(Status::Pending) != Status::Pending;
    const std::size_t steps = hasEnded && (operation.inGame || expect.graphCost)
                                  ? Search::toTheEnd
                                  : operation.steps.value_or(Search::toTheEnd);
    ReplanRow row{end_, operation.cause.empty() ? causeOf(history) : operation.cause, runner_.currentName()};
    row.status = expect.status.value_or(Status::Pending);
    std::optional<double> cost = expect.graphCost ? expect.graphCost : expect.cost;
    if (check == Check::Nothing) {
        ++unchecked_;
    } else {
        Report report = advanceAndTime(*search.searcher, steps);
        report.route = search.searcher->route();
        if (check == Check::ResultLoosely && !runner_.isCurrentExact() && isNearOptimalDrift(report, expect)) {
            expect = {};
        }
        row.mismatch = findMismatch(report, expect).value_or("");
        row.steps = report.effort.expanded + report.effort.startEdgesPriced;
        row.micros = report.micros;
        if (!operation.inGame || !expect.status) {
            row.status = report.status;
            cost = report.status == Status::Found ? std::optional(report.route.cost) : std::nullopt;
        }
    }
    if (operation.inGame) {
        row.steps = operation.inGame->steps;
        row.micros = operation.inGame->micros;
    }
    const bool isWholeTrip = operation.cause.empty() || !operation.inGame;
    if (isWholeTrip && cost) {
        if (history.cost) {
            row.costChange = *cost - *history.cost;
        }
        history.cost = cost;
    }
    history.status = isWholeTrip && row.status != Status::Pending ? row.status : history.status;
    mismatches_ += row.mismatch.empty() ? 0U : 1U;

    ReplanRequest request{row.cause, revision_,         search.query,         search.choice,
                          steps,     history.isNewPlan, history.hasGoalMoved, expect,
                          end_,      row.search};
    replans_.push_back({std::move(request), map_.source, operation.line, crowd_.end(), isWholeTrip});
    rows_.push_back(std::move(row));
    history.replans.push_back(end_++);
    history.isNewPlan = history.hasStartMoved = history.hasGoalMoved = false;
    history.editsSeen = editCount_;
    ++history.count;
    dropOldest();
    return {};
}

void ReplanLog::dropOldest() {
    constexpr std::size_t mostReplans = 200'000;
    if (rows_.size() > mostReplans) {
        searches_.at(rows_.front().search).replans.pop_front();
        forgetIfOver(rows_.front().search);
        rows_.pop_front();
        replans_.pop_front();
    }
}

void ReplanLog::forgetIfOver(const std::string& search) {
    const SearchHistory& history = searches_.at(search);
    if (history.hasLeft && history.replans.empty()) {
        runner_.forget(search);
        searches_.erase(search);
    }
}

void ReplanLog::noteDeparture(const WalkerIdentity& who) {
    if (const auto history = searches_.find(who.name); history != searches_.end()) {
        history->second.hasLeft = true;
        forgetIfOver(who.name);
    }
}

void ReplanLog::forgetAgents() {
    for (const auto& [key, walker] : std::exchange(agents_, {})) {
        noteDeparture(*walker.who);
    }
    clockOffsets_.clear();
}

void ReplanLog::addAside(const Action& action) {
    if (const auto* agent = std::get_if<op::AddAgent>(&action)) {
        const WalkerIdentity who{{agent->crowd, agent->id}, agent->label, agent->radius, agent->colour};
        agents_[who.key] = {std::make_shared<const WalkerIdentity>(who)};
    } else if (const auto* frame = std::get_if<op::ShowCrowd>(&action)) {
        addFrame(*frame);
    } else if (const auto* note = std::get_if<op::Note>(&action)) {
        notes_.push_back(note->text);
    } else {
        addRevision([&](MapFile& file) { file = map_.source->file; }, "the graph was rebuilt");
        repairsNextPlan_ = std::get<op::Rebuild>(action).repairs;
    }
}

/// Each crowd counts its own seconds, from when it was made and only while it is updated. The log has one clock, which
/// any of them can move on.
double ReplanLog::clockAt(const op::ShowCrowd& frame) {
    const double now = crowd_.empty() ? frame.seconds : crowd_.at(crowd_.end()).seconds;
    double& offset =
        clockOffsets_.try_emplace(frame.crowd, clockOffsets_.empty() ? 0 : now - frame.seconds).first->second;
    if (clockOffsets_.size() > 1) {
        offset = std::max(offset, now - frame.seconds);
    }
    const double seconds = frame.seconds + offset;
    if (frame.agents.empty()) {
        clockOffsets_.erase(frame.crowd);
    }
    return seconds;
}

void ReplanLog::addFrame(const op::ShowCrowd& frame) {
    CrowdMoment moment{clockAt(frame), revision_, end_, {}};
    decltype(agents_) staying;
    for (const op::ShowCrowd::Agent& agent : frame.agents) {
        if (auto entry = agents_.extract({frame.crowd, agent.id})) {
            Walker& walker = entry.mapped();
            walker = {walker.who,     agent.position, 0, agent.secondsHeldUp, 0, Status::Pending,
                      agent.progress, agent.isWaiting};
            if (const auto history = searches_.find(walker.who->name); history != searches_.end()) {
                walker.replans = history->second.count;
                walker.status = history->second.status;
            }
            staying.insert(std::move(entry));
        }
    }
    // The agents of other crowds stay where they were last seen.
    for (auto gone = agents_.lower_bound({frame.crowd, 0}); gone != agents_.end() && gone->first.first == frame.crowd;
         gone = agents_.erase(gone)) {
        noteDeparture(*gone->second.who);
    }
    agents_.merge(staying);
    std::ranges::transform(agents_, std::back_inserter(moment.walkers), [](const auto& entry) { return entry.second; });
    crowd_.append(std::move(moment));
}

} // namespace sightline
