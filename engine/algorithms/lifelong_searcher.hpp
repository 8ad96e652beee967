#pragma once

#include "algorithms/lifelong_search.hpp"
#include "inspect/algorithm.hpp"

#include <set>

namespace sightline::lifelong {

/// Keeps a CellSearch in step with its query and with the world's edits, and records it.
class CellSearcher final : public Searcher {
public:
    /// Call `restart` first.
    CellSearcher(Root root, const SearchSetting& setting, const GridOptions& options);

    Result<> restart(const Query& query) override;
    void moveStart(Vec3 position) override;
    Result<> moveGoal(Vec3 position) override;
    Status advance(std::size_t steps) override;
    Route route() override { return search_->route(); }
    std::string reason() override;
    [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_; }
    [[nodiscard]] Effort effort() const override { return {search_->expanded() - expandedBefore_, 0}; }

    [[nodiscard]] const Query& query() const override { return query_; }
    [[nodiscard]] bool isCurrent() const override { return hasEnds_ && !hasWorldChanged(); }
    std::size_t countNodes() override { return search_->cells().countWalkable(); }
    Reuse takeReuse() override;

    Trace record(std::size_t steps) override;
    Result<> resume(const Trace& trace, std::size_t step) override;
    bool carryOver(const Snapshot& earlier) override;

    std::optional<std::string> findBrokenInvariant() override;
    Result<std::string> verify() override;
    Failure explainFailure() override;

private:
    [[nodiscard]] bool hasWorldChanged() const { return version_ != internalsOf(*setting_.world).log().version(); }
    Result<CellGraph> readWorld(const AgentProfile& agent);
    void catchUp();

    Root root_;
    SearchSetting setting_;
    GridOptions options_;
    std::vector<std::string> warnings_;
    Query query_;
    std::unique_ptr<CellSearch> search_;
    ChangeLog::Version version_ = 0;
    bool hasEnds_ = false;
    std::size_t expandedBefore_ = 0;
    /// Nothing until reuse is first asked for. Then the cells that had a g, and those that have been expanded since.
    std::optional<std::set<Cell>> closedBefore_;
    std::set<Cell> expandedSince_;
};

} // namespace sightline::lifelong
