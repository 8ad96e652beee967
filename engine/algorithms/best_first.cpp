#include "algorithms/best_first.hpp"

#include "algorithms/best_first_lists.hpp"
#include "algorithms/best_first_searcher.hpp"
#include "algorithms/cell_graph.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

const BestFirstEvents& eventsOf(const BestFirstInfo& kind) {
    return kind.space == SearchSpace::Grid ? cellEvents : nodeEvents;
}

std::vector<TableColumn> columnsFor(const BestFirstInfo& kind) {
    std::vector<TableColumn> columns;
    for (const NodeScore& score : kind.scores) {
        const auto textOf = [score](const Snapshot& snapshot, NodeSlot slot) {
            const BestFirstSearch::Visit& visit = BestFirstLists::of(snapshot).visit(slot);
            return scoreText(score.of(visit.g, visit.h));
        };
        columns.push_back({score.name, 1, textOf});
    }
    columns.push_back({"parent", 1.7F, parentLabel});
    return columns;
}

AlgorithmInfo infoFor(const BestFirstInfo& kind) {
    const BestFirstEvents& events = eventsOf(kind);
    const std::string noun = kind.space == SearchSpace::Grid ? "cell" : "node";
    const std::string question = "Click the " + noun + " that is closed next.";
    AlgorithmInfo info{
        .name = kind.name,
        .title = kind.title,
        .space = kind.space,
        .reads = kind.reads,
        .isAnyAngle = kind.isAnyAngle,
        .hasLongEdges = kind.hasLongEdges,
        .caveat = kind.caveat,
        .pseudoCode = codeOf(kind.pseudoCode),
        .eventKinds = {&events.closed, &events.opened, &events.lowered},
        .tables = {{kind.openTitle, "Reached but not yet closed, in the order in which they would be taken.", Ink::Open,
                    1, columnsFor(kind)},
                   {"Closed", "Done with, in the order in which they were closed.", Ink::Closed, 1, columnsFor(kind)}},
        .legend = {{Ink::Open, "open"}, {Ink::Closed, "closed"}},
        .tip = "Space plays the search, and ← and → step it. Drag the agent or the flag to move them.",
        .quiz = {question, question, "That " + noun + " is not open.", fmt::format("has {} =", kind.scores[0].name)}};
    // The parts are asked for before their sum.
    std::ranges::transform(kind.scores, std::back_inserter(info.quiz.values), &NodeScore::name);
    std::ranges::rotate(info.quiz.values, info.quiz.values.begin() + 1);
    if (kind.space == SearchSpace::Grid) {
        info.legend.push_back({Ink::Highlight, "route"});
        info.scoresKey = info.scoresKeyFromAfar = fmt::format("{} on top", kind.scores[0].name);
        info.scoresKey += kind.scores.size() == 3 ? ", G left, H right" : "";
    }
    return info;
}

std::string describeEnding(const Trace& trace, bool hasLongEdges) {
    switch (trace.status) {
    case Status::Found:
        if (hasLongEdges) {
            return " The goal's parents lead back to the start.";
        }
        return " It is the goal. Its parents lead back to the start in " +
               counted(trace.route.points.size() - 1, "move") + '.';
    case Status::NoPath:
        return " Nothing is open, so there is no route.";
    default:
        return " The search was interrupted here.";
    }
}

} // namespace

BestFirstAlgorithm::BestFirstAlgorithm(BestFirstInfo kind) : Algorithm(infoFor(kind)), kind_(std::move(kind)) {}

Result<std::unique_ptr<Searcher>> BestFirstAlgorithm::begin(const SearchSetting& setting, const GridOptions& options,
                                                            const Query& query) const {
    std::unique_ptr<Searcher> searcher =
        std::make_unique<BestFirstSearcher>(*this, setting, kind_.reads.appliedTo(options));
    return searcher->restart(query).map([&] { return std::move(searcher); });
}

bool BestFirstAlgorithm::mayMissBest(const GridOptions& options, const Lattice& lattice) const {
    return kind_.isInexact || (kind_.reads.heuristic && canOverestimate(options, lattice));
}

Explanation BestFirstAlgorithm::explainStart(const Trace& trace, std::string_view cause) const {
    if (trace.first->nodeCount() == 0) {
        return {fmt::format("{}: the agent cannot stand at the {}.", cause,
                            trace.status == Status::StartBlocked ? "start" : "goal"),
                {}};
    }
    const std::string start = kind_.space == SearchSpace::Grid ? ", " + labelOf(trace.first->nameAt(0)) + ',' : "";
    Explanation explanation{fmt::format("{}: only the start{} is open.", cause, start), {}};
    if (kind_.scores.back().name == hScore.name) {
        explanation.sentence += " Its H is " + scoreText(BestFirstLists::of(*trace.first).visit(0).h) + '.';
    }
    light(explanation, kind_.pseudoCode, BestFirstLine::OpenStart);
    return explanation;
}

void BestFirstAlgorithm::explainExpansion(const Trace& trace, std::span<const TraceEvent> events,
                                          Explanation& explanation) const {
    using enum BestFirstLine;
    const auto count = [&](const auto& matches) {
        return static_cast<std::size_t>(std::ranges::count_if(events.subspan(1), matches));
    };
    light(explanation, kind_.pseudoCode, Expand);
    const std::size_t opened = count([&](const TraceEvent& event) { return event.kind == &eventsOf(kind_).opened; });
    const std::size_t lowered = events.size() - 1 - opened;
    if (opened > 0) {
        explanation.sentence += " It opens " + counted(opened, kind_.successor) + '.';
        light(explanation, kind_.pseudoCode, Open);
    }
    if (lowered > 0) {
        explanation.sentence += " It lowers the G of " + counted(lowered, "open " + std::string(kind_.successor)) + '.';
        light(explanation, kind_.pseudoCode, Lower);
    }
    if (const std::size_t bypasses = count([&](const TraceEvent& event) { return event.via != events[0].node; });
        bypasses > 0) {
        explanation.sentence += fmt::format(" Of these, {} can see {}, which becomes their parent.", bypasses,
                                            labelOf(trace.first->nameAt(events[0].via)));
        light(explanation, kind_.pseudoCode, Bypass);
    }
}

Explanation BestFirstAlgorithm::explain(const Trace& trace, std::size_t step, std::string_view cause) const {
    if (step == 0) {
        return explainStart(trace, cause);
    }
    const std::span<const TraceEvent> events = trace.eventsOf(step);
    Explanation explanation{subjectOf(trace.first->nameAt(events[0].node)) + ' ' + describe(trace, events[0]) + '.',
                            {}};
    light(explanation, kind_.pseudoCode, BestFirstLine::Close);
    const bool isLast = step == trace.stepCount();
    if (!isLast || trace.status != Status::Found) {
        explainExpansion(trace, events, explanation);
    }
    if (isLast) {
        explanation.sentence += describeEnding(trace, kind_.hasLongEdges);
        light(explanation, kind_.pseudoCode,
              trace.status == Status::Found ? BestFirstLine::Finish : BestFirstLine::Loop);
    }
    return explanation;
}

std::string BestFirstAlgorithm::describe(const Trace& trace, const TraceEvent& event) const {
    const double h = BestFirstLists::of(*trace.first).visit(event.node).h;
    const auto textOf = [&](std::size_t score) { return scoreText(kind_.scores[score].of(event.after, h)); };
    std::string sum = std::string(kind_.scores.front().name) + " = ";
    if (kind_.scores.size() == 3) {
        sum += "G + H = " + textOf(1) + " + " + textOf(2) + " = ";
    }
    sum += textOf(0);
    if (event.kind == &eventsOf(kind_).closed) {
        return "is closed, with " + sum;
    }
    return fmt::format("{}, with the parent {} and {}",
                       event.kind == &eventsOf(kind_).lowered ? "gets cheaper" : "is opened",
                       labelOf(trace.first->nameAt(event.via)), sum);
}

Fact BestFirstAlgorithm::describe(const Effort& effort) const {
    return {kind_.space == SearchSpace::Grid ? "Cells closed" : "Nodes closed", std::to_string(effort.expanded)};
}

} // namespace sightline
