#pragma once

#include "algorithms/incremental_state.hpp"
#include "algorithms/reuse_meter.hpp"
#include "inspect/algorithm.hpp"
#include "search/planner.hpp"

namespace sightline::incremental {

/// Where the planner has put its start and its goal.
std::pair<Vec3, Vec3> endsOf(const Planner& planner);
/// Where the node is for the planner's agent.
Vec3 positionOf(Planner& planner, NodeId node);

/// The search that games use, with the means to record it and to put it back into a recorded state.
class GraphSearcher final : public Searcher {
public:
    GraphSearcher(Search search, const NodeNames* names) : search_(std::move(search)), names_(names) {}

    Result<> restart(const Query& query) override { return search_.restart(query); }
    void moveStart(Vec3 position) override { search_.moveStart(position); }
    Result<> moveGoal(Vec3 position) override {
        search_.moveGoal(position);
        return {};
    }
    Status advance(std::size_t steps) override { return search_.advance(steps, meter_ ? &*meter_ : nullptr); }
    Route route() override { return search_.route(); }
    Route partialRoute() override { return search_.partialRoute(); }
    std::string reason() override { return search_.reason(); }
    Failure::Cause reasonAndPlace() override;
    [[nodiscard]] std::vector<std::string> warnings() const override { return search_.warnings(); }
    [[nodiscard]] Effort effort() const override { return search_.effort(); }

    [[nodiscard]] const Query& query() const override { return Planner::of(search_).query(); }
    [[nodiscard]] bool isCurrent() const override { return Planner::of(search_).isCurrent(); }
    std::size_t countNodes() override { return planner().world().graph().nodes().size(); }

    Reuse takeReuse() override { return (meter_ ? *meter_ : meter_.emplace()).measure(planner()); }
    void keepHeuristicSteady() override { planner().keepLandmarksSteady(); }
    void priceOwnSubGraphOnly() override { planner().pricesOwnSubGraphOnly(); }

    Trace record(std::size_t steps) override;
    Result<> resume(const Trace& trace, std::size_t step) override;
    void takeOver(Search& other) override;

    std::optional<std::string> findBrokenInvariant() override;
    Result<std::string> verify() override;
    Failure explainFailure() override;
    std::optional<Gap> tightestGap() override;

    /// The values that the search has now.
    Values values() { return valuesOf(planner()); }

private:
    Planner& planner() { return Planner::of(search_); }
    Values valuesOf(Planner& source) const;
    /// Adds the nodes that the search has reached since the values were taken, with no costs yet.
    void addNewNodes(Values& values, Planner& source) const;
    void restore(const Values& values, Status status);

    Search search_;
    const NodeNames* names_;
    /// Nothing until reuse is first asked for.
    std::optional<ReuseMeter> meter_;
};

} // namespace sightline::incremental
