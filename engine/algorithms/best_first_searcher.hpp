#pragma once

#include "algorithms/best_first.hpp"
#include "graph/world_state.hpp"

namespace sightline {

/// It cannot repair itself, so any move or edit starts it again.
class BestFirstSearcher final : public Searcher {
public:
    /// Call `restart` first. The algorithm must outlive the searcher and its traces.
    BestFirstSearcher(const BestFirstAlgorithm& algorithm, const SearchSetting& setting, const GridOptions& options)
        : algorithm_(&algorithm), setting_(setting), options_(options) {}

    Result<> restart(const Query& query) override;
    void moveStart(Vec3 position) override;
    Status advance(std::size_t steps) override { return advance(steps, nullptr); }
    Route route() override { return search_->route(); }
    Route partialRoute() override;
    std::string reason() override { return reasonAndPlace().reason; }
    Failure::Cause reasonAndPlace() override;
    [[nodiscard]] std::vector<std::string> warnings() const override { return search_->warnings(); }
    [[nodiscard]] Effort effort() const override { return {expanded_, 0}; }

    [[nodiscard]] const Query& query() const override { return query_; }
    [[nodiscard]] bool isCurrent() const override { return hasBegun_ && !hasWorldChanged(); }
    std::size_t countNodes() override { return search_->countNodes(); }

    Trace record(std::size_t steps) override;
    Result<> resume(const Trace& trace, std::size_t step) override;

    Result<std::string> verify() override;
    Failure explainFailure() override;

private:
    [[nodiscard]] bool hasWorldChanged() const { return version_ != internalsOf(*setting_.world).log().version(); }
    [[nodiscard]] bool isOnGrid() const { return algorithm_->info().space == SearchSpace::Grid; }
    /// The engine's own search for the same query, run to its end. It can say why the graph has no route.
    [[nodiscard]] std::unique_ptr<Searcher> finishedOnGraph() const;
    Result<> readWorld(const Query& query);
    Status advance(std::size_t steps, std::vector<TraceEvent>* events);

    const BestFirstAlgorithm* algorithm_;
    SearchSetting setting_;
    GridOptions options_;
    Query query_;
    /// It remembers what things cost, so it is made again when the world or the agent changes.
    std::unique_ptr<BestFirstSearch> search_;
    ChangeLog::Version version_ = 0;
    bool hasBegun_ = false;
    std::size_t expanded_ = 0;
};

} // namespace sightline
