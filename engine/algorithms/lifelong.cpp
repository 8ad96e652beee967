#include "algorithms/lifelong.hpp"

#include "algorithms/lifelong_searcher.hpp"
#include "algorithms/lifelong_state.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline::lifelong {
namespace {

TableColumn column(std::string_view title, float width, std::string (*textOf)(const CellValues&)) {
    return {title, width, [textOf](const Snapshot& snapshot, NodeSlot slot) {
                return textOf(State::valuesOf(snapshot).cells[slot]);
            }};
}

AlgorithmInfo about(const Info& kind) {
    const TableColumn key = column("key", 2, [](const CellValues& cell) { return keyText(cell.key); });
    const TableColumn g = column("g", 1, [](const CellValues& cell) { return scoreText(cell.g); });
    const TableColumn rhs = column("rhs", 1, [](const CellValues& cell) { return scoreText(cell.rhs); });
    const TableColumn h = column("h", 1, [](const CellValues& cell) { return scoreText(cell.h); });
    const TableColumn parent{"parent", 1.3F, parentLabel};
    const std::string question = "Click the cell that is taken from U next.";
    AlgorithmInfo info{
        .name = kind.name,
        .title = kind.title,
        .space = SearchSpace::Grid,
        .repairs = true,
        .reads = {.heuristic = true},
        .pseudoCode = codeOf(kind.pseudoCode),
        .eventKinds = {&settled, &retracted, &rhsChanged},
        .tables =
            {{"U", kind.keyHelp, Ink::Open, 1, {key, g, rhs, h, parent}},
             {"Consistent", "Cells whose g and rhs are equal and finite, by g.", Ink::Closed, 1, {g, rhs, parent}}},
        .legend = {{Ink::Open, "g > rhs"},
                   {Ink::Stale, "g < rhs"},
                   {Ink::Closed, "g = rhs"},
                   {Ink::Highlight, "route"}},
        .scoresKey = "key on top, g left, rhs right",
        .scoresKeyFromAfar = "Zoom in for g and rhs",
        .tip = kind.tip,
        .quiz = {question, question, "That cell is not in U.", "has the key", {"rhs", "key"}}};
    if (kind.root == Root::Goal) {
        info.eventKinds.push_back(&requeued);
    }
    return info;
}

} // namespace

CellAlgorithm::CellAlgorithm(Info kind) : Algorithm(about(kind)), kind_(std::move(kind)) {}

Result<std::unique_ptr<Searcher>> CellAlgorithm::begin(const SearchSetting& setting, const GridOptions& options,
                                                       const Query& query) const {
    std::unique_ptr<Searcher> searcher =
        std::make_unique<CellSearcher>(kind_.root, setting, info().reads.appliedTo(options));
    return searcher->restart(query).map([&] { return std::move(searcher); });
}

Explanation CellAlgorithm::explainStart(const Trace& trace, std::string_view cause) const {
    const Figures sizes = trace.first->figures();
    const auto queued = static_cast<std::size_t>(sizes.at("U"));
    Explanation explanation;
    if (sizes.at("closed") == 0 && queued == 1) {
        explanation.sentence = fmt::format("{}: the search begins at the {}, which has rhs = 0 and is alone in U.",
                                           cause, kind_.root == Root::Start ? "start" : "goal");
        light(explanation, kind_.pseudoCode, Line::Initialize);
        return explanation;
    }
    explanation.sentence = fmt::format("{}: U holds {}.", cause, counted(queued, "cell"));
    if (sizes.at("km") > 0) {
        explanation.sentence += " km is " + scoreText(sizes.at("km")) + '.';
    }
    light(explanation, kind_.pseudoCode, Line::Change);
    return explanation;
}

Explanation CellAlgorithm::explainStep(const Trace& trace, std::size_t step) const {
    const std::span<const TraceEvent> events = trace.eventsOf(step);
    const TraceEvent& main = events.front();
    Explanation explanation{labelOf(trace.first->nameAt(main.node)) + ' ' + describe(trace, main) + '.', {}};
    light(explanation, kind_.pseudoCode, Line::Take);
    if (main.kind == &requeued) {
        light(explanation, kind_.pseudoCode, Line::Requeue);
        return explanation;
    }
    light(explanation, kind_.pseudoCode, main.kind == &settled ? Line::Settle : Line::Retract);
    if (events.size() > 1) {
        explanation.sentence += fmt::format(" It {} the rhs of {}.", main.kind == &settled ? "lowers" : "changes",
                                            counted(events.size() - 1, "neighbour"));
    }
    light(explanation, kind_.pseudoCode, Line::Update);
    return explanation;
}

Explanation CellAlgorithm::explain(const Trace& trace, std::size_t step, std::string_view cause) const {
    Explanation explanation = step == 0 ? explainStart(trace, cause) : explainStep(trace, step);
    if (step < trace.stepCount()) {
        return explanation;
    }
    if (trace.status == Status::Found) {
        explanation.sentence +=
            fmt::format(" No key is below the {}'s: done.", kind_.root == Root::Start ? "goal" : "start");
    } else if (trace.status == Status::NoPath) {
        explanation.sentence += " U is empty, so there is no route.";
    } else {
        explanation.sentence +=
            trace.status == Status::Pending ? " The search was interrupted here." : " An end is blocked, so it waits.";
    }
    light(explanation, kind_.pseudoCode, trace.status == Status::Found ? Line::Finish : Line::Loop);
    return explanation;
}

std::string CellAlgorithm::describe(const Trace& trace, const TraceEvent& event) const {
    const Values& values = State::valuesOf(*trace.first);
    const auto keyOf = [&](double least) {
        const double h = values.cells[event.node].h;
        const std::string modifier = values.keyModifier > 0 ? " + " + scoreText(values.keyModifier) : "";
        return fmt::format("key {} + {}{} = {}", scoreText(least), scoreText(h), modifier,
                           scoreText(least + h + values.keyModifier));
    };
    const std::string before = scoreText(event.before);
    const std::string after = scoreText(event.after);
    if (event.kind == &settled) {
        return fmt::format("settles, with {}: g falls from {} to its rhs, {}", keyOf(event.after), before, after);
    }
    if (event.kind == &retracted) {
        return fmt::format("is retracted, with {}: its g of {} is below its rhs, and becomes ∞", keyOf(event.before),
                           before);
    }
    if (event.kind == &requeued) {
        return fmt::format("has an old key, {}, and goes back into U with {}", before, after);
    }
    const std::string via = event.via != noSlot ? ", with the parent " + labelOf(trace.first->nameAt(event.via)) : "";
    if (event.before == event.after) {
        return "keeps its rhs" + via;
    }
    return fmt::format("rhs {} from {} to {}{}", event.after < event.before ? "falls" : "rises", before, after, via);
}

Fact CellAlgorithm::describe(const Effort& effort) const {
    return {"Cells expanded", std::to_string(effort.expanded)};
}

} // namespace sightline::lifelong
