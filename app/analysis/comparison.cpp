#include "analysis/comparison.hpp"

#include "debugger/replay_runner.hpp"
#include "inspect/world_view.hpp"
#include "platform/clock.hpp"

#include <fmt/format.h>

#include <chrono>

namespace sightline {
namespace {

struct Measurement {
    Effort effort;
    double micros = 0;
    /// What the search minimised, which is infinite if there is no route.
    double cost = 0;
};

struct Method {
    std::string_view name;
    Replanner replanner = Replanner::Incremental;
    bool pricesOwnSubGraphOnly = false;
};

bool isMeasured(const Operation& operation) {
    return operation.steps != 0;
}

/// Leaves the world as it found it.
Result<std::vector<Measurement>> measure(BuiltMap& map, std::span<const Operation> operations, const Method& method,
                                         TaskMonitor* monitor) {
    ReplayRunner runner(map);
    std::vector<Measurement> measurements;
    for (Operation operation : operations) {
        if (auto* plan = std::get_if<op::Plan>(&operation.action)) {
            // Only the graph's search has replanners, so a trip that went cell by cell is compared on the graph.
            plan->algorithm = AlgorithmChoice{};
            plan->replanner = method.replanner;
        }
        const auto search = enterStage(monitor, "Timing the replanners")
                                .and_then([&] { return runner.apply(operation); })
                                .and_then([&] { return runner.current(); });
        if (!search) {
            return failure(search.error().message);
        }
        Searcher& searcher = *(*search)->searcher;
        // Or the methods that run last would have the landmarks that the first ones worked for.
        searcher.keepHeuristicSteady();
        if (isMeasured(operation)) {
            if (method.pricesOwnSubGraphOnly) {
                searcher.priceOwnSubGraphOnly();
            }
            const Report report = advanceAndTime(searcher, Search::toTheEnd);
            const double cost = report.status == Status::Found ? searcher.route().graphCost : infinity;
            measurements.push_back({report.effort, report.micros, cost});
        }
    }
    return bringUpTo(map.world, map.source->file.contents).map([&] { return measurements; });
}

/// Runs again while there is time, since the first run also pays for cold caches.
Result<std::vector<Measurement>> measureBest(BuiltMap& map, std::span<const Operation> operations, const Method& method,
                                             TaskMonitor* monitor) {
    constexpr int leastRuns = 2;
    constexpr int mostRuns = 25;
    const Deadline deadline(std::chrono::milliseconds(200));
    auto best = measure(map, operations, method, monitor);
    for (int runs = 1; best && runs < mostRuns && (runs < leastRuns || !deadline.hasPassed()); ++runs) {
        const auto again = measure(map, operations, method, monitor);
        for (std::size_t i = 0; again && i < best->size(); ++i) {
            (*best)[i].micros = std::min((*best)[i].micros, (*again)[i].micros);
        }
    }
    return best;
}

std::vector<Method> methodsOf(bool hasBaseline) {
    std::vector<Method> methods;
    methods.reserve(replannerNames.size() + 1);
    for (std::size_t i = 0; i < replannerNames.size(); ++i) {
        methods.push_back({replannerNames[i], static_cast<Replanner>(i)});
    }
    if (hasBaseline) {
        methods.push_back({"scratch-sub-graph", Replanner::ScratchAll, true});
    }
    return methods;
}

} // namespace

Result<std::vector<Chart>> compareReplanners(const LoadedMap& map, std::span<const Operation> operations,
                                             TaskMonitor* monitor, bool hasBaseline) {
    auto world = buildWatchedWorld(map.mesh, worldContentsOf(map.file), monitor);
    if (!world) {
        return failure(world.error().message);
    }
    BuiltMap built{std::make_shared<const LoadedMap>(map), std::move(*world)};
    std::vector<std::string> cases;
    for (const Operation& operation : operations) {
        if (isMeasured(operation)) {
            cases.push_back(fmt::format("{} {}", cases.size() + 1, actionNames[operation.action.index()]));
        }
    }
    if (cases.empty()) {
        return failure("there is nothing to compare, since no search on this timeline has taken a step");
    }
    std::vector<Chart> charts{
        {"start edges priced", cases, {}}, {"nodes expanded", cases, {}}, {"microseconds", cases, {}}};
    std::vector<double> costs;
    const std::vector<Method> methods = methodsOf(hasBaseline);
    for (const Method& method : methods) {
        const auto measurements = measureBest(built, operations, method, monitor);
        if (!measurements) {
            return failure(measurements.error().message);
        }
        for (Chart& chart : charts) {
            chart.series.push_back({std::string(method.name), {}});
        }
        for (std::size_t i = 0; i < measurements->size(); ++i) {
            const Measurement& each = (*measurements)[i];
            charts[0].series.back().values.push_back(static_cast<double>(each.effort.startEdgesPriced));
            charts[1].series.back().values.push_back(static_cast<double>(each.effort.expanded));
            charts[2].series.back().values.push_back(each.micros);
            costs.resize(std::max(costs.size(), i + 1), each.cost);
            if (each.cost != costs[i] && std::abs(each.cost - costs[i]) > 1e-6 * std::min(each.cost, costs[i])) {
                return failure(fmt::format("at \"{}\", {} finds a cost of {} but {} finds {}", cases[i], method.name,
                                           each.cost, methods.front().name, costs[i]));
            }
        }
    }
    return charts;
}

} // namespace sightline
