#pragma once

#include "debugger/timeline.hpp"

namespace sightline {

/// The lines of the pseudo-code that is shown beside the view.
enum class CodeLine : std::uint8_t {
    Prepare,
    Loop,
    ChooseV,
    Price,
    OfferPriced,
    ChooseSettle,
    Settle,
    OfferSettled,
    Lower,
    ChooseRetract,
    Retract,
    RecomputeStart,
    Recompute,
    Finish
};

struct PseudoCodeLine {
    CodeLine line;
    std::string_view text;
};

std::span<const PseudoCodeLine> pseudoCode();

struct Explanation {
    /// One sentence or two, with the step's numbers.
    std::string sentence;
    /// The lines that the step ran.
    std::vector<CodeLine> lines;
    /// The node that it took from a queue.
    NodeSlot subject = noSlot;
};

/// Step 0 is the state that the plan, move or edit left.
Explanation explain(const Replan& replan, std::size_t step);

struct HistoryEntry {
    Cursor cursor;
    std::string text;
};

/// What happened to a node up to the cursor, newest first.
std::vector<HistoryEntry> historyOf(const Timeline& timeline, const Cursor& upTo, NodeNumber node, std::size_t most);

/// Such as "a node settles".
std::string_view describe(SearchEvent::Kind kind);

/// With two decimals, unless it is very large or small, or the sign for infinity.
std::string costText(double cost);

} // namespace sightline
