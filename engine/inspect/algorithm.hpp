#pragma once

#include "inspect/algorithm_choice.hpp"
#include "inspect/node_names.hpp"
#include "inspect/searcher.hpp"

#include <functional>

namespace sightline {

struct TableColumn {
    std::string_view title;
    /// Relative to the other columns.
    float width = 1;
    std::function<std::string(const Snapshot&, NodeSlot)> textOf;
};

/// For a column of any algorithm's: the label of the node's parent, if it has one.
std::string parentLabel(const Snapshot& snapshot, NodeSlot slot);

/// A queue or a set of nodes, as the debugger lists it.
struct NodeTable {
    std::string_view title;
    std::string_view help;
    Ink ink = Ink::Open;
    /// Relative to the other tables.
    float width = 1;
    std::vector<TableColumn> columns;
};

struct LegendEntry {
    Ink ink = Ink::Open;
    std::string_view label;
};

struct QuizWords {
    /// What the panel asks, and what the status bar says.
    std::string question;
    std::string hint;
    /// For an answer that is in no queue.
    std::string notQueued;
    /// Comes between a node and its priority, as in "has the key".
    std::string hasPriority;
    /// The figures of a queued node that are worth asking for.
    std::vector<std::string_view> values{};
};

/// Which of the GridOptions an algorithm reads, besides the moves, and what it does without them.
struct GridOptionsRead {
    bool heuristic = false;
    bool weight = false;
    bool ties = false;
    Heuristic fixedHeuristic = Heuristic::Zero;
    TieBreak fixedTies = TieBreak::Newest;

    [[nodiscard]] GridOptions appliedTo(const GridOptions& given) const {
        return {given.hasDiagonals, given.cutsCorners, heuristic ? given.heuristic : fixedHeuristic,
                weight ? given.weight : 1, ties ? given.ties : fixedTies};
    }
};

/// All that is fixed about an algorithm.
struct AlgorithmInfo {
    /// In files and on the command line.
    std::string_view name;
    /// For people.
    std::string_view title;
    SearchSpace space = SearchSpace::Graph;
    /// Whether a move or an edit repairs the search, rather than starting it again.
    bool repairs = false;
    GridOptionsRead reads{};
    /// Whether its routes can head in any direction, and not only from a cell to its neighbour.
    bool isAnyAngle = false;
    /// Whether a node's parent can be farther away than the next cell.
    bool hasLongEdges = false;
    /// What to tell the user when `mayMissBest` holds.
    std::string_view caveat{};

    std::vector<std::string_view> pseudoCode;
    /// Empty, or for each line, the lines that do the same in the published listing.
    std::vector<std::string_view> sourceLines{};
    std::string_view sourceHelp{};
    std::vector<const EventKind*> eventKinds;
    std::vector<NodeTable> tables;
    std::vector<LegendEntry> legend;
    /// How to read the numbers in a cell, and what to say instead while cells are too small for them.
    std::string scoresKey{};
    std::string scoresKeyFromAfar{};
    /// A tip for someone who is stepping through it for the first time.
    std::string_view tip;
    QuizWords quiz;
};

/// What one step did.
struct Explanation {
    /// One sentence or two, with the step's numbers.
    std::string sentence;
    /// The lines of the pseudo-code that it ran, counting from 0.
    std::vector<std::size_t> lines;
};

/// Where a search takes place. All three must outlive the searcher.
struct SearchSetting {
    const World* world = nullptr;
    /// Null if the map has no cells.
    const Lattice* lattice = nullptr;
    /// Needed only to record, resume and check. The caller keeps it up to date with the world.
    const NodeNames* names = nullptr;
};

/// A way of searching. The debugger, the lessons and the command line know algorithms only through this.
class Algorithm {
public:
    explicit Algorithm(AlgorithmInfo info) : info_(std::move(info)) {}
    Algorithm(const Algorithm&) = delete;
    Algorithm(Algorithm&&) = delete;
    Algorithm& operator=(const Algorithm&) = delete;
    Algorithm& operator=(Algorithm&&) = delete;
    virtual ~Algorithm() = default;

    [[nodiscard]] const AlgorithmInfo& info() const { return info_; }

    /// Does no searching yet. Fails if the query makes no sense. If the map does not suit it, the searcher warns.
    [[nodiscard]] virtual Result<std::unique_ptr<Searcher>>
    begin(const SearchSetting& setting, const GridOptions& options, const Query& query) const = 0;
    /// Whether these options can give a route that is not the best.
    [[nodiscard]] virtual bool mayMissBest(const GridOptions& /*options*/, const Lattice& /*lattice*/) const {
        return false;
    }

    /// The trace must be one of this algorithm's. `cause` is what the user did, with which step 0's sentence begins.
    [[nodiscard]] virtual Explanation explain(const Trace& trace, std::size_t step, std::string_view cause) const = 0;
    /// What an event did to its node, as in "settles: g falls from ∞ to 3.70, by goal".
    [[nodiscard]] virtual std::string describe(const Trace& trace, const TraceEvent& event) const = 0;
    [[nodiscard]] virtual Fact describe(const Effort& effort) const = 0;

private:
    AlgorithmInfo info_;
};

/// Begins a search with the chosen algorithm and options.
Result<std::unique_ptr<Searcher>> beginSearch(const AlgorithmChoice& choice, const SearchSetting& setting,
                                              const Query& query);

} // namespace sightline
