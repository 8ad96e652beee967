#include "session/rival.hpp"

#include "session/opening.hpp"

namespace sightline {
namespace {

constexpr std::size_t mostAnswers = 64;

/// Whether the user asked for a new plan. An algorithm that cannot repair makes one after every edit, unasked.
bool isFreshStart(const Timeline& timeline, std::size_t index) {
    if (index == 0) {
        return true;
    }
    const Replan& replan = *timeline.at(index);
    const Replan& before = *timeline.at(index - 1);
    const bool hasSameQuestion = replan.version == before.version && replan.edits.empty() &&
                                 replan.query.from == before.query.from && replan.query.to == before.query.to;
    return replan.isNewPlan && (replan.algorithm().info().repairs || hasSameQuestion);
}

} // namespace

const Rival::Answer* Rival::answerTo(const std::shared_ptr<const Replan>& question) const {
    const auto found = std::ranges::find(answers_, question, [](const Answer& each) { return each.question.lock(); });
    return found != answers_.end() ? &*found : nullptr;
}

std::size_t Rival::firstNeeded(const Debugger& lead) const {
    std::size_t first = lead.cursor().replan;
    while (choice_.algorithm->info().repairs && lead.cursor().replan - first < mostAnswers / 2 &&
           !isFreshStart(lead.timeline(), first) && answerTo(lead.timeline().at(first - 1)) == nullptr) {
        --first;
    }
    return first;
}

ReplanRequest Rival::requestFor(const Replan& question, bool isNewPlan) const {
    // The ends are where the lead put them, which may be in the middles of cells or where the agent has room.
    Query query = question.query;
    query.from = question.start;
    query.to = question.goal;
    return {question.cause,
            question.revision,
            query,
            choice_,
            Search::toTheEnd,
            isNewPlan,
            choice_.isOnGrid() || !question.isNewPlan};
}

void Rival::keep(const std::shared_ptr<const Replan>& question, const Debugger& own) {
    std::erase_if(answers_, [](const Answer& each) { return each.question.expired(); });
    if (answers_.size() == mostAnswers) {
        answers_.pop_front();
    }
    shownWorld_ = question->version->number;
    answers_.push_back({question, shownWorld_, own.replan()});
}

void Rival::show(const Answer& known, Debugger& own) {
    Timeline alone;
    alone.append(known.replan);
    own.replaceTimeline(alone, alone.end());
    shownWorld_ = known.world;
}

Result<> Rival::answer(const Timeline& questions, std::size_t index, Debugger& own) {
    const std::shared_ptr<const Replan>& question = questions.at(index);
    if (answerTo(question) != nullptr) {
        return {};
    }
    const Answer* before = isFreshStart(questions, index) ? nullptr : answerTo(questions.at(index - 1));
    if (before != nullptr) {
        show(*before, own);
    }
    const ReplanRequest request = requestFor(*question, before == nullptr);
    const auto onNewWorld = [&] {
        return BuiltMap::buildAt(*question->version->map.source, question->revision).and_then([&](BuiltMap built) {
            return own.replanOn(std::move(built), request);
        });
    };
    return (question->version->number == shownWorld_ ? own.replanFor(request) : onNewWorld()).map([&] {
        keep(question, own);
    });
}

Result<std::unique_ptr<Session>> Rival::open(const Debugger& lead) {
    const std::shared_ptr<const Replan>& question = lead.timeline().at(firstNeeded(lead));
    return BuiltMap::buildAt(*question->version->map.source, question->revision)
        .and_then([&](BuiltMap built) { return openSessionAt(std::move(built), requestFor(*question, true)); })
        .and_then([&](std::unique_ptr<Session> own) {
            keep(question, own->debugger());
            return follow(lead, *own).map([&] { return std::move(own); });
        });
}

Result<> Rival::follow(const Debugger& lead, Session& own) {
    Debugger& debugger = own.debugger();
    const Answer* known = answerTo(lead.replan());
    if (known != nullptr && known->replan == debugger.replan()) {
        return {};
    }
    for (std::size_t index = firstNeeded(lead); known == nullptr && index <= lead.cursor().replan; ++index) {
        if (auto done = answer(lead.timeline(), index, debugger); !done) {
            return done;
        }
    }
    show(*answerTo(lead.replan()), debugger);
    own.goToPresent();
    own.document().reset(lead.replan()->revision);
    return {};
}

double bestCostOf(const Debugger& debugger, bool isAnyAngle) {
    const Replan& replan = *debugger.replan();
    AlgorithmChoice exact;
    if (!isAnyAngle) {
        const GridOptions& moves = replan.choice.grid;
        exact = {algorithmsFor(SearchSpace::Grid).front(), {moves.hasDiagonals, moves.cutsCorners}};
    }
    const Query query{replan.start, replan.goal, replan.query.agent, replan.query.snap};
    const auto searcher = beginSearch(exact, debugger.version().map.searchSetting(), query);
    const double best =
        searcher && (*searcher)->advance(Search::toTheEnd) == Status::Found ? (*searcher)->route().cost : infinity;
    // The graph is only nearly exact on mixed ground, and it shuts gaps that a cut corner passes.
    return replan.status == Status::Found ? std::min(best, replan.route.cost) : best;
}

std::optional<double> excessOver(double best, const Replan& replan) {
    if (replan.status != Status::Found) {
        return std::nullopt;
    }
    const double share = best > 0 ? replan.route.cost / best - 1 : 0;
    return share < 1e-7 ? 0 : 100 * share;
}

} // namespace sightline
