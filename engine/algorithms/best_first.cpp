#include "algorithms/best_first.hpp"

#include "algorithms/best_first_searcher.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

std::vector<TableColumn> columnsFor(const BestFirstInfo& kind) {
    std::vector<TableColumn> columns;
    for (const CellScore& score : kind.scores) {
        const auto textOf = [score](const Snapshot& snapshot, NodeSlot slot) {
            const GridSearch::Visit& cell = CellLists::of(snapshot).cell(slot);
            return scoreText(score.of(cell.g, cell.h));
        };
        columns.push_back({score.name, 1, textOf});
    }
    columns.push_back({"parent", 1.7F, parentLabel});
    return columns;
}

AlgorithmInfo infoFor(const BestFirstInfo& kind) {
    constexpr std::string_view question = "Click the cell that is closed next.";
    return {.name = kind.name,
            .title = kind.title,
            .space = SearchSpace::Grid,
            .takesHeuristic = kind.takesHeuristic,
            .pseudoCode = {kind.pseudoCode.begin(), kind.pseudoCode.end()},
            .eventKinds = {&cellClosed, &cellOpened, &cellLowered},
            .tables = {{"Open", "Cells that have a G but are not closed, in the order in which they would be taken.",
                        Ink::Open, 1, columnsFor(kind)},
                       {"Closed", "Cells that are done with, by G.", Ink::Closed, 1, columnsFor(kind)}},
            .legend = {{Ink::Open, "open"}, {Ink::Closed, "closed"}, {Ink::Highlight, "route"}},
            .scoresKey = kind.scoresKey,
            .scoresKeyFromAfar = kind.scoresKeyFromAfar,
            .tip = "Space plays the search, and ← and → step it. Drag the agent or the flag to move them.",
            .quiz = {question, question, "That cell is not open.", kind.hasPriority}};
}

void light(Explanation& explanation, std::initializer_list<BestFirstLine> lines) {
    for (const BestFirstLine line : lines) {
        explanation.lines.push_back(static_cast<std::size_t>(line));
    }
}

std::string describeEnding(const Trace& trace) {
    switch (trace.status) {
    case Status::Found:
        return fmt::format(" It is the goal. Its parents lead back to the start in {} moves.",
                           trace.route.points.size() - 1);
    case Status::NoPath:
        return " The open list is empty: there is no route.";
    default:
        return " The search was interrupted here.";
    }
}

} // namespace

BestFirstAlgorithm::BestFirstAlgorithm(BestFirstInfo kind) : Algorithm(infoFor(kind)), kind_(std::move(kind)) {}

Result<std::unique_ptr<Searcher>> BestFirstAlgorithm::begin(const SearchSetting& setting, const GridOptions& options,
                                                            const Query& query) const {
    GridOptions used = options;
    if (!kind_.takesHeuristic) {
        used.heuristic = Heuristic::Zero;
    }
    std::unique_ptr<Searcher> searcher = std::make_unique<BestFirstSearcher>(kind_, setting, used);
    return searcher->restart(query).map([&] { return std::move(searcher); });
}

bool BestFirstAlgorithm::mayMissBest(const GridOptions& options, const Lattice& lattice) const {
    return kind_.takesHeuristic && canOverestimate(options, lattice);
}

Explanation BestFirstAlgorithm::explainStart(const Trace& trace, std::string_view cause) const {
    if (trace.first->nodeCount() == 0) {
        return {fmt::format("{}: {}.", cause, blockedEndReason(trace.status)), {}};
    }
    Explanation explanation{fmt::format("{}: only the start, {}, is open.", cause, labelOf(trace.first->nameAt(0))),
                            {}};
    if (kind_.takesHeuristic) {
        explanation.sentence += " Its H is " + scoreText(CellLists::of(*trace.first).cell(0).h) + '.';
    }
    light(explanation, {BestFirstLine::OpenStart});
    return explanation;
}

Explanation BestFirstAlgorithm::explain(const Trace& trace, std::size_t step, std::string_view cause) const {
    using enum BestFirstLine;
    if (step == 0) {
        return explainStart(trace, cause);
    }
    const std::span<const TraceEvent> events = trace.eventsOf(step);
    Explanation explanation{labelOf(trace.first->nameAt(events[0].node)) + ' ' + describe(trace, events[0]) + '.', {}};
    light(explanation, {Choose, Close});
    if (const auto opened = std::ranges::count(events, &cellOpened, &TraceEvent::kind); opened > 0) {
        explanation.sentence += " It opens " + counted(static_cast<std::size_t>(opened), "neighbour") + '.';
        light(explanation, {Neighbours, Open});
    }
    if (const auto lowered = std::ranges::count(events, &cellLowered, &TraceEvent::kind); lowered > 0) {
        const std::string cells = lowered == 1 ? "an open cell" : std::to_string(lowered) + " open cells";
        explanation.sentence += " It gives " + cells + " a lower G.";
        light(explanation, {Neighbours, IfCheaper, Lower});
    }
    if (step == trace.stepCount()) {
        explanation.sentence += describeEnding(trace);
        light(explanation, {trace.status == Status::Found ? Finish : Loop});
    }
    return explanation;
}

std::string BestFirstAlgorithm::describe(const Trace& trace, const TraceEvent& event) const {
    const double h = CellLists::of(*trace.first).cell(event.node).h;
    const auto textOf = [&](std::size_t score) { return scoreText(kind_.scores[score].of(event.after, h)); };
    std::string sum = std::string(kind_.scores.front().name) + " = ";
    if (kind_.scores.size() == 3) {
        sum += textOf(1) + " + " + textOf(2) + " = ";
    }
    sum += textOf(0);
    if (event.kind == &cellClosed) {
        return "is closed, with " + sum;
    }
    return fmt::format("{}, with the parent {} and {}", event.kind == &cellLowered ? "gets cheaper" : "is opened",
                       labelOf(trace.first->nameAt(event.via)), sum);
}

Fact BestFirstAlgorithm::describe(const Effort& effort) const {
    return {"Cells closed", std::to_string(effort.expanded)};
}

} // namespace sightline
