#include "debugger/replay_runner.hpp"

#include "formats/map/level_probe.hpp"
#include "formats/replay/replay_script.hpp"
#include "formats/tables/loose_point.hpp"
#include "formats/text.hpp"
#include "inspect/world_view.hpp"
#include "platform/clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace sightline {

Report advanceAndTime(Searcher& searcher, std::size_t steps) {
    const Effort before = searcher.effort();
    const auto began = Clock::now();
    Report report;
    report.status = searcher.advance(steps);
    report.micros = microsSince(began);
    report.effort = {searcher.effort().expanded - before.expanded,
                     searcher.effort().startEdgesPriced - before.startEdgesPriced};
    return report;
}

Report runAndReport(Searcher& searcher, const LoadedMap& source, std::size_t steps, bool wantsPartial) {
    Report report = advanceAndTime(searcher, steps);
    const auto began = Clock::now();
    report.route = searcher.route();
    report.micros += microsSince(began);
    const Failure::Cause cause = searcher.reasonAndPlace();
    report.reason = withLevelsCause(cause.reason, cause.place, source, searcher.query().agent.body);
    report.warnings = searcher.warnings();
    if (wantsPartial && report.status != Status::Found) {
        report.route = searcher.partialRoute();
    }
    return report;
}

std::optional<std::string> findMismatch(const Report& report, const Expectation& expect) {
    const Status wanted = expect.status.value_or(expect.cost || expect.graphCost ? Status::Found : report.status);
    if (report.status != wanted) {
        return fmt::format("expected the status {}, but it is {}", nameOf(wanted), nameOf(report.status));
    }
    const auto differs = [&](std::optional<double> expected, double found, double slack = 0) {
        return expected && std::abs(found - *expected) > expect.tolerance * std::abs(*expected) + slack;
    };
    if (differs(expect.cost, report.route.cost)) {
        return fmt::format("expected the cost {}, but it is {}", expect.cost.value_or(0), report.route.cost);
    }
    // The search pads each edge's cost a little, which shows on a route of no length.
    constexpr double padding = 1e-6;
    if (differs(expect.graphCost, report.route.graphCost, padding)) {
        return fmt::format("expected the graph cost {}, but it is {}", expect.graphCost.value_or(0),
                           report.route.graphCost);
    }
    return std::nullopt;
}

bool isNearOptimalDrift(const Report& report, const Expectation& expect) {
    // The 99th percentile that docs/algorithm.md gives for a bounded graph, which is the loosest that it gives.
    constexpr double allowedRise = 0.03;
    const auto isNear = [](std::optional<double> expected, double found) {
        return expected && found <= *expected * (1 + allowedRise);
    };
    return report.status == Status::Found && expect.status.value_or(Status::Found) == Status::Found &&
           (isNear(expect.cost, report.route.cost) || isNear(expect.graphCost, report.route.graphCost));
}

Result<> ReplayRunner::apply(const Operation& operation) {
    currentName_ = operation.search.value_or(currentName_);
    return std::visit([&](const auto& action) { return perform(action); }, operation.action);
}

Result<std::optional<Report>> ReplayRunner::run(const Operation& operation) {
    if (const auto done = apply(operation); !done) {
        return failure(done.error().message);
    }
    const Expectation& expect = operation.expect;
    if ((searches_.empty() || isAside(operation.action)) && !expect.status && !expect.cost && !expect.graphCost) {
        return std::nullopt;
    }
    return current().map([&](NamedSearch* search) -> std::optional<Report> {
        Report report = runAndReport(*search->searcher, *map_.source, operation.steps.value_or(Search::toTheEnd),
                                     options_.wantsPartial);
        report.reuse = search->searcher->takeReuse();
        return report;
    });
}

Result<ReplayRunner::NamedSearch*> ReplayRunner::current() {
    if (const auto found = searches_.find(currentName_); found != searches_.end()) {
        NamedSearch& search = found->second;
        noteUse();
        return (search.searcher ? Result<>{} : begin(search.choice, Query(search.query))).map([&] { return &search; });
    }
    if (currentName_.empty()) {
        return failure("this needs a \"plan\" before it");
    }
    return failure("no \"plan\" has begun the search " + quote(currentName_));
}

Result<> ReplayRunner::begin(const AlgorithmChoice& choice, const Query& query) {
    return beginSearch(choice, map_.searchSetting(), query).map([&](std::unique_ptr<Searcher> searcher) {
        searches_.insert_or_assign(currentName_, NamedSearch{choice, query, std::move(searcher)});
        noteUse();
    });
}

void ReplayRunner::noteUse() {
    if (options_.mostSearches == ReplayOptions{}.mostSearches || (!recent_.empty() && recent_.back() == currentName_)) {
        return;
    }
    std::erase(recent_, currentName_);
    recent_.push_back(currentName_);
    if (recent_.size() > options_.mostSearches) {
        searches_.at(recent_.front()).searcher.reset();
        recent_.pop_front();
    }
}

bool ReplayRunner::isCurrentExact() const {
    const NamedSearch& search = searches_.at(currentName_);
    return search.choice.algorithm->info().space == SearchSpace::Grid ||
           WorldView(map_.world).givesExactRoutes(search.query.agent);
}

Result<> ReplayRunner::perform(const op::Plan& plan) {
    Query query = options_.query;
    query.snap = plan.snap.value_or(query.snap);
    query.replanner = plan.replanner.value_or(query.replanner);
    query.refine = plan.refine.value_or(query.refine);
    return resolve(map_.source->file, plan.agent, options_.query.agent)
        .map([&](const AgentProfile& agent) { query.agent = agent; })
        .and_then([&] { return resolve(map_.world, plan.from).map([&](Vec3 point) { query.from = point; }); })
        .and_then([&] { return resolve(map_.world, plan.to).map([&](Vec3 point) { query.to = point; }); })
        .and_then([&] { return begin(plan.algorithm.value_or(options_.choice), query); });
}

Result<> ReplayRunner::perform(const op::Move& move) {
    return current().and_then([&](NamedSearch* search) {
        return resolve(map_.world, move.to).map([&](Vec3 point) {
            search->searcher->moveStart(search->query.from = point);
        });
    });
}

Result<> ReplayRunner::perform(const op::MoveGoal& move) {
    return current().and_then([&](NamedSearch* search) {
        return resolve(map_.world, move.to).and_then([&](Vec3 point) {
            return search->searcher->moveGoal(point).map([&] { search->query.to = point; });
        });
    });
}

Result<> ReplayRunner::perform(const op::Rebuild& rebuild) {
    if (!options_.openMap) {
        return failure("\"rebuild\" cannot be used here");
    }
    return options_.openMap(rebuild.map).map([&](BuiltMap built) {
        searches_.clear();
        recent_.clear();
        map_ = std::move(built);
    });
}

Result<> ReplayRunner::perform(const op::Step& /*step*/) {
    return current().map([](NamedSearch*) {});
}

Result<> ReplayRunner::perform(const op::SetAgent& change) {
    return current().and_then([&](NamedSearch* search) {
        Query query = search->query;
        return resolve(map_.source->file, change.agent, query.agent).and_then([&](const AgentProfile& agent) {
            query.agent = agent;
            return begin(search->choice, query);
        });
    });
}

} // namespace sightline
