#pragma once

#include "algorithms/best_first_search.hpp"
#include "algorithms/listing.hpp"

// What the best-first searches have in common. Each keeps an open and a closed list. They differ in which open node
// they close next, in where a node leads, and in what they call their numbers.
namespace sightline {

/// When a line of the pseudo-code is run. `Bypass` is for a node that takes the closed node's parent as its own.
enum class BestFirstLine : std::uint8_t { OpenStart, Loop, Close, Expand, Bypass, Open, Lower, Finish };

/// One of a node's numbers, such as F.
struct NodeScore {
    std::string_view name;
    double (*of)(double g, double h);
};
inline constexpr NodeScore fScore{"F", [](double g, double h) { return g + h; }};
inline constexpr NodeScore gScore{"G", [](double g, double) { return g; }};
inline constexpr NodeScore hScore{"H", [](double, double h) { return h; }};

struct BestFirstInfo {
    using MakeSearch = Result<std::unique_ptr<BestFirstSearch>> (*)(const SearchSetting&, const GridOptions&,
                                                                    const Query&);

    std::string_view name;
    std::string_view title;
    SearchSpace space = SearchSpace::Grid;
    GridOptionsRead reads{};
    bool isAnyAngle = false;
    /// Whether a node's parent can be far from it.
    bool hasLongEdges = false;
    Listing<BestFirstLine> pseudoCode;
    /// The first decides which node is closed next. If there are three, it is the sum of the other two.
    std::vector<NodeScore> scores;
    /// What an expansion opens, and the list that they wait in.
    std::string_view successor = "neighbour";
    std::string_view openTitle = "Open";
    /// Whether it can miss the best route whatever its heuristic, and what to say when it may.
    bool isInexact = false;
    std::string_view caveat = "this heuristic can overestimate, so a route may not be the best";
    MakeSearch makeSearch = nullptr;
};

class BestFirstAlgorithm final : public Algorithm {
public:
    explicit BestFirstAlgorithm(BestFirstInfo kind);

    [[nodiscard]] const BestFirstInfo& kind() const { return kind_; }

    [[nodiscard]] Result<std::unique_ptr<Searcher>> begin(const SearchSetting& setting, const GridOptions& options,
                                                          const Query& query) const override;
    [[nodiscard]] bool mayMissBest(const GridOptions& options, const Lattice& lattice) const override;
    [[nodiscard]] Explanation explain(const Trace& trace, std::size_t step, std::string_view cause) const override;
    [[nodiscard]] std::string describe(const Trace& trace, const TraceEvent& event) const override;
    [[nodiscard]] Fact describe(const Effort& effort) const override;

private:
    [[nodiscard]] Explanation explainStart(const Trace& trace, std::string_view cause) const;
    void explainExpansion(const Trace& trace, std::span<const TraceEvent> events, Explanation& explanation) const;

    BestFirstInfo kind_;
};

} // namespace sightline
