#pragma once

#include "algorithms/lifelong_search.hpp"
#include "algorithms/listing.hpp"

// What LPA* and D* Lite have in common, as the debugger presents them.
namespace sightline::lifelong {

/// When a line of the pseudo-code is run. `Definition` is for one that never is.
enum class Line : std::uint8_t { Definition, Initialize, Change, Loop, Take, Requeue, Settle, Retract, Update, Finish };

struct Info {
    std::string_view name;
    std::string_view title;
    Root root = Root::Start;
    Listing<Line> pseudoCode;
    std::string_view keyHelp;
    std::string_view tip;
};

class CellAlgorithm final : public Algorithm {
public:
    explicit CellAlgorithm(Info kind);

    [[nodiscard]] Result<std::unique_ptr<Searcher>> begin(const SearchSetting& setting, const GridOptions& options,
                                                          const Query& query) const override;
    [[nodiscard]] Explanation explain(const Trace& trace, std::size_t step, std::string_view cause) const override;
    [[nodiscard]] std::string describe(const Trace& trace, const TraceEvent& event) const override;
    [[nodiscard]] Fact describe(const Effort& effort) const override;

private:
    [[nodiscard]] Explanation explainStart(const Trace& trace, std::string_view cause) const;
    [[nodiscard]] Explanation explainStep(const Trace& trace, std::size_t step) const;

    Info kind_;
};

} // namespace sightline::lifelong
