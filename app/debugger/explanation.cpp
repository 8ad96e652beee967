#include "debugger/explanation.hpp"

#include "debugger/grid_replan.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

using Kind = SearchEvent::Kind;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describeEvent(const Frame& frame, const SearchEvent& event) {
    const std::string via = event.via == noSlot ? "" : ", by " + labelOf(frame.nameAt(event.via));
    const std::string change = fmt::format("{} from {} to {}", event.after < event.before ? "falls" : "rises",
                                           costText(event.before), costText(event.after));
    switch (event.kind) {
    case Kind::Settled:
        return "settles: g " + change + via;
    case Kind::Retracted:
        return "is retracted: its g of " + costText(event.before) + " no longer holds";
    case Kind::Priced:
        return event.after < infinity ? "is priced: the edge from the start costs " + costText(event.after)
                                      : "is priced: the start has no edge to it";
    case Kind::RuledOut:
        return "skips V: the start has no useful edge to it";
    case Kind::RhsChanged:
        return event.before == event.after ? "keeps its rhs" + via : "rhs " + change + via;
    default:
        return event.before == event.after ? "The best route now goes" + via.substr(1)
                                           : "The best route's cost " + change + via;
    }
}

Explanation explainStart(const Replan& replan) {
    const Queues queues = queuesOf(replan.first);
    const bool isFresh = queues.closed.empty() && queues.u.size() == 1;
    return {isFresh ? replan.cause + ": the search starts at the goal, which is alone in U."
                    : fmt::format("{}: {} in U, {} in V, and {} still CLOSED.", replan.cause,
                                  counted(queues.u.size(), "node"), queues.v.size(), queues.closed.size()),
            {CodeLine::Prepare}};
}

std::vector<CodeLine> linesRun(Kind kind, bool changesNeighbours, bool changesStart) {
    if (kind == Kind::Priced) {
        return {CodeLine::ChooseV, CodeLine::Price, CodeLine::OfferPriced};
    }
    const bool settles = kind == Kind::Settled;
    std::vector<CodeLine> lines = settles
                                      ? std::vector{CodeLine::ChooseSettle, CodeLine::Settle, CodeLine::OfferSettled}
                                      : std::vector{CodeLine::ChooseRetract, CodeLine::Retract};
    if (changesStart && !settles) {
        lines.push_back(CodeLine::RecomputeStart);
    }
    if (changesNeighbours) {
        lines.push_back(settles ? CodeLine::Lower : CodeLine::Recompute);
    }
    return lines;
}

Explanation explainStep(const Replan& replan, std::size_t step) {
    const std::span<const SearchEvent> events = replan.eventsOf(step);
    const SearchEvent& main = events.front();
    const NodeNumber name = replan.first.nameAt(main.node);
    std::string sentence =
        (name == goalNumber ? "The goal" : labelOf(name)) + ' ' + describeEvent(replan.first, main) + '.';
    const auto neighbours = static_cast<std::size_t>(std::ranges::count(events, Kind::RhsChanged, &SearchEvent::kind));
    if (neighbours > 0) {
        sentence += fmt::format(" It {} the rhs of {}.", main.kind == Kind::Settled ? "lowers" : "changes",
                                counted(neighbours, "neighbour"));
    }
    const auto start = std::ranges::find(events, Kind::StartChanged, &SearchEvent::kind);
    if (start != events.end()) {
        sentence += ' ' + describeEvent(replan.first, *start) + '.';
    }
    return {sentence, linesRun(main.kind, neighbours > 0, start != events.end()), main.node};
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

} // namespace

std::span<const PseudoCodeLine> pseudoCode() {
    static constexpr std::array<PseudoCodeLine, 14> lines{{
        {CodeLine::Prepare, "apply edits, re-key U and V"},
        {CodeLine::Loop, "while a key < rhs(start):"},
        {CodeLine::ChooseV, "  if V has the least key, u:"},
        {CodeLine::Price, "    price the edge start→u"},
        {CodeLine::OfferPriced, "    offer u to the start"},
        {CodeLine::ChooseSettle, "  elif U's top u has g > rhs:"},
        {CodeLine::Settle, "    g(u) := rhs(u); CLOSE u"},
        {CodeLine::OfferSettled, "    put u in V, or offer it"},
        {CodeLine::Lower, "    lower its neighbours' rhs"},
        {CodeLine::ChooseRetract, "  else:  (g < rhs)"},
        {CodeLine::Retract, "    g(u) := ∞; reopen u"},
        {CodeLine::RecomputeStart, "    redo the start, if by u"},
        {CodeLine::Recompute, "    redo each rhs that is by u"},
        {CodeLine::Finish, "follow the best successors"},
    }};
    return lines;
}

Explanation explain(const Replan& replan, std::size_t step) {
    if (replan.grid) {
        return explainGrid(replan, step);
    }
    Explanation explanation = step == 0 ? explainStart(replan) : explainStep(replan, step);
    if (step == replan.stepCount()) {
        explanation.sentence += endingOf(replan.status);
        explanation.lines.push_back(replan.status == Status::Found ? CodeLine::Finish : CodeLine::Loop);
    }
    return explanation;
}

std::vector<HistoryEntry> historyOf(const Timeline& timeline, const Cursor& upTo, NodeNumber node, std::size_t most) {
    std::vector<HistoryEntry> history;
    for (std::size_t index = upTo.replan + 1; index-- > 0 && history.size() < most;) {
        const Replan& replan = *timeline.at(index);
        // Names start again with each new graph.
        if (replan.era != timeline.at(upTo.replan)->era) {
            break;
        }
        for (std::size_t step = index == upTo.replan ? upTo.step : replan.stepCount(); step > 0; --step) {
            const std::span<const SearchEvent> events = replan.eventsOf(step);
            for (std::size_t i = events.size(); i-- > 0;) {
                if (replan.first.nameAt(events[i].node) == node && history.size() < most) {
                    history.push_back(
                        {{index, step}, (replan.grid ? describeGridEvent : describeEvent)(replan.first, events[i])});
                }
            }
        }
    }
    return history;
}

std::string_view describe(SearchEvent::Kind kind) {
    return std::array{
        "a node settles", "a node is retracted",  "a start edge is priced",
        "a node skips V", "a node's rhs changes", "the best route changes"}[static_cast<std::size_t>(kind)];
}

std::string costText(double cost) {
    if (cost == infinity) {
        return "∞";
    }
    if (cost >= 1e7 || (cost > 1e-6 && cost < 0.1)) {
        return fmt::format("{:.3g}", cost);
    }
    return fmt::format("{:.{}f}", cost, cost < 1000 ? 2 : 1);
}

} // namespace sightline
