// The engine's own search, as the debugger presents it. It is D* Lite (Koenig and Likhachev, 2002) on the visibility
// graph, with the second queue V of Kauko and Mattila's "Mobile Games Pathfinding", which prices the start's edges
// only when they could matter. search/incremental_search.hpp has the search itself.
#include "algorithms/incremental_searcher.hpp"
#include "algorithms/registry.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline::incremental {
namespace {

/// Each with the lines of the paper's Figure 2 that it stands for. A star marks one that the figure lacks.
constexpr auto listing = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"4", "rhs(goal) ← 0, in a new plan"},
    {"52", "update rhs of each changed edge"},
    {"37", "re-key U;  V ← CLOSED"},
    {"9", "while least key < rhs(start):"},
    {"10", "  if V has the least key:"},
    {"11", "    u ← pop V;  price c(start, u)"},
    {"*", "    Offer(u)"},
    {"19", "  else if U's top u has g > rhs:"},
    {"20", "    g(u) ← rhs(u);  pop U"},
    {"26", "    add u to CLOSED;  Offer(u)"},
    {"23", "    for each predecessor p of u:"},
    {"24", "      lower rhs(p) to c(p, u) + g(u)"},
    {"27", "  else:  g(u) ← ∞"},
    {"*", "    drop u from CLOSED and V"},
    {"30", "    for each p whose parent is u:"},
    {"32", "      rhs(p) ← min c(p, s) + g(s)"},
    {"44", "follow the parents to the goal"},
    {"", "Offer(u):"},
    {"41", "  if c(start, u) is unknown:  put u in V"},
    {"*", "  else lower rhs(start) to c + g(u)"},
});

/// One for each line above.
enum Line : std::uint8_t {
    Initialize,
    ApplyChanges,
    Rekey,
    Loop,
    ChooseV,
    Price,
    OfferPriced,
    ChooseSettle,
    Settle,
    OfferSettled,
    EachPredecessor,
    Lower,
    Retract,
    Reopen,
    EachChild,
    Recompute,
    Finish,
    Offer,
    PutInV,
    LowerStart
};
static_assert(listing.size() == LowerStart + 1);

template <std::size_t Part>
std::vector<std::string_view> columnOfListing() {
    std::vector<std::string_view> texts;
    std::ranges::transform(listing, std::back_inserter(texts), [](const auto& line) { return std::get<Part>(line); });
    return texts;
}

TableColumn column(std::string_view title, float width, std::string (*textOf)(const NodeValues&)) {
    return {title, width, [textOf](const Snapshot& snapshot, NodeSlot slot) {
                return textOf(State::valuesOf(snapshot).nodes[slot]);
            }};
}

std::string keyText(const std::pair<double, double>& key) {
    return costText(key.first) + ", " + costText(key.second);
}

std::vector<NodeTable> tables() {
    const TableColumn keyInU = column("key", 2.1F, [](const NodeValues& node) { return keyText(node.keyInU()); });
    const TableColumn keyInV = column("key", 2.1F, [](const NodeValues& node) { return keyText(node.keyInV()); });
    const TableColumn g = column("g", 1, [](const NodeValues& node) { return costText(node.g); });
    const TableColumn rhs = column("rhs", 1, [](const NodeValues& node) { return costText(node.rhs); });
    const TableColumn startEdge = column("start edge", 1.7F, [](const NodeValues& node) -> std::string {
        return node.startEdge ? costText(*node.startEdge) : "?";
    });
    const TableColumn via{"parent", 1.15F, parentLabel};
    return {{"U",
             "Nodes whose g and rhs differ, by key: (min(g, rhs) + h, min(g, rhs)).",
             Ink::Open,
             7,
             {keyInU, g, rhs, via}},
            {"V",
             "CLOSED nodes whose edge from the start has not been priced, by key: (g + h, g).",
             Ink::Waiting,
             6,
             {keyInV, g, rhs}},
            {"CLOSED", "Nodes with a finite g, by g.", Ink::Closed, 7, {g, rhs, via, startEdge}}};
}

AlgorithmInfo about() {
    return {
        .name = "incremental",
        .title = "Incremental search",
        .space = SearchSpace::Graph,
        .repairs = true,
        .isAnyAngle = true,
        .hasLongEdges = true,
        .pseudoCode = columnOfListing<1>(),
        .sourceLines = columnOfListing<0>(),
        .sourceHelp = "The line of Figure 2 in Kauko and Mattila's paper. A star marks a step that the figure lacks.",
        .eventKinds = {&settled, &retracted, &priced, &ruledOut, &rhsChanged, &startChanged},
        .tables = tables(),
        .legend = {{Ink::Open, "U, g > rhs"}, {Ink::Stale, "U, g < rhs"}, {Ink::Waiting, "V"}, {Ink::Closed, "CLOSED"}},
        .tip = "The search runs back from the goal. ← and → step it, and the tables show its queues.",
        .quiz = {"Click the node that is taken next.",
                 "Click the node that is taken next, from U or from V.",
                 "That node is in neither U nor V.",
                 "has the key",
                 {"rhs", "key"}}};
}

std::vector<std::size_t> linesRun(const Trace& trace, std::size_t step) {
    const std::span<const TraceEvent> events = trace.eventsOf(step);
    const auto has = [&](const EventKind& kind) { return std::ranges::count(events, &kind, &TraceEvent::kind) > 0; };
    const TraceEvent& main = events.front();
    std::vector<std::size_t> lines;
    if (main.kind == &retracted) {
        lines = {Retract, Reopen};
        if (has(rhsChanged) || has(startChanged)) {
            lines.insert(lines.end(), {EachChild, Recompute});
        }
        return lines;
    }
    if (main.kind == &priced) {
        lines = {ChooseV, Price, OfferPriced};
    } else {
        lines = {ChooseSettle, Settle, OfferSettled};
    }
    if (has(rhsChanged)) {
        lines.insert(lines.end(), {EachPredecessor, Lower});
    }
    if (has(startChanged)) {
        lines.push_back(LowerStart);
    } else if (main.kind == &settled && State::valuesOf(*trace.snapshotAt(step)).nodes[main.node].isInV()) {
        lines.push_back(PutInV);
    }
    return lines;
}

Explanation explainStart(const Trace& trace, std::string_view cause) {
    const Figures sizes = trace.first->figures();
    if (sizes.at("closed") == 0 && sizes.at("U") == 1) {
        return {fmt::format("{}: the search starts at the goal, which is alone in U.", cause), {Initialize}};
    }
    const auto size = [&](const char* table) { return static_cast<std::size_t>(sizes.at(table)); };
    return {fmt::format("{}: {} in U, {} in V, and {} still CLOSED.", cause, counted(size("U"), "node"), size("V"),
                        size("closed")),
            {ApplyChanges, Rekey}};
}

std::string_view endingOf(Status status) {
    switch (status) {
    case Status::Found:
        return " No key is lower than the start's: done.";
    case Status::NoPath:
        return " Both queues are empty: there is no route.";
    case Status::Pending:
        return " The search was interrupted here.";
    default:
        return " An end is blocked, so the search waits.";
    }
}

class IncrementalAlgorithm final : public Algorithm {
public:
    IncrementalAlgorithm() : Algorithm(about()) {}

    [[nodiscard]] Result<std::unique_ptr<Searcher>> begin(const SearchSetting& setting, const GridOptions& /*options*/,
                                                          const Query& query) const override {
        return Search::begin(*setting.world, query).map([&](Search search) -> std::unique_ptr<Searcher> {
            return std::make_unique<GraphSearcher>(std::move(search), setting.names);
        });
    }

    [[nodiscard]] Explanation explain(const Trace& trace, std::size_t step, std::string_view cause) const override {
        Explanation explanation = step == 0 ? explainStart(trace, cause) : explainStep(trace, step);
        if (step == trace.stepCount()) {
            explanation.sentence += endingOf(trace.status);
            explanation.lines.push_back(trace.status == Status::Found ? Finish : Loop);
        }
        return explanation;
    }

    [[nodiscard]] std::string describe(const Trace& trace, const TraceEvent& event) const override {
        std::string via;
        if (event.via != noSlot) {
            via = ", with the parent " + labelOf(trace.first->nameAt(event.via));
        }
        const std::string change = fmt::format("{} from {} to {}", event.after < event.before ? "falls" : "rises",
                                               costText(event.before), costText(event.after));
        if (event.kind == &settled) {
            return "settles: g " + change + via;
        }
        if (event.kind == &retracted) {
            return "is retracted: its g of " + costText(event.before) + " no longer holds";
        }
        if (event.kind == &priced && event.after < infinity) {
            return "is priced: the edge from the start costs " + costText(event.after);
        }
        if (event.kind == &priced) {
            return "is priced: the start has no edge to it";
        }
        if (event.kind == &ruledOut) {
            return "skips V: the start has no useful edge to it";
        }
        if (event.kind == &rhsChanged) {
            return (event.before == event.after ? "keeps its rhs" : "rhs " + change) + via;
        }
        if (event.before == event.after) {
            return "The start's parent is now " + labelOf(trace.first->nameAt(event.via));
        }
        return "rhs(start) " + change + via;
    }

    [[nodiscard]] Fact describe(const Effort& effort) const override {
        return {"Expanded, priced", fmt::format("{}, {}", effort.expanded, effort.startEdgesPriced)};
    }

private:
    [[nodiscard]] Explanation explainStep(const Trace& trace, std::size_t step) const {
        const std::span<const TraceEvent> events = trace.eventsOf(step);
        const TraceEvent& main = events.front();
        const NodeNumber name = trace.first->nameAt(main.node);
        std::string sentence = subjectOf(name) + ' ' + describe(trace, main) + '.';
        const auto neighbours = static_cast<std::size_t>(std::ranges::count(events, &rhsChanged, &TraceEvent::kind));
        if (neighbours > 0) {
            sentence += fmt::format(" It {} the rhs of {}.", main.kind == &settled ? "lowers" : "changes",
                                    counted(neighbours, "neighbour"));
        }
        const auto start = std::ranges::find(events, &startChanged, &TraceEvent::kind);
        if (start != events.end()) {
            sentence += ' ' + describe(trace, *start) + '.';
        }
        return {sentence, linesRun(trace, step)};
    }
};

} // namespace
} // namespace sightline::incremental

const sightline::Algorithm& sightline::incrementalAlgorithm() {
    static const incremental::IncrementalAlgorithm algorithm;
    return algorithm;
}
