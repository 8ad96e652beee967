#include "debugger/replay_runner.hpp"

#include "formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace sightline {
namespace {

template <class Item>
bool hasId(const std::vector<Item>& items, const std::string& id) {
    return std::ranges::find(items, id, &Item::id) != items.end();
}

} // namespace

Report runAndReport(Search& search, std::size_t steps, bool wantsPartial) {
    const Effort before = search.effort();
    const auto began = std::chrono::steady_clock::now();
    Report report;
    report.status = search.advance(steps);
    report.route = search.route();
    report.micros = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
    report.effort = {search.effort().expanded - before.expanded,
                     search.effort().startEdgesPriced - before.startEdgesPriced};
    report.reason = search.reason();
    if (wantsPartial && report.status != Status::Found) {
        report.route = search.partialRoute();
    }
    return report;
}

std::optional<std::string> findMismatch(const Report& report, const Expectation& expect) {
    const Status wanted = expect.status.value_or(expect.cost ? Status::Found : report.status);
    if (report.status != wanted) {
        return fmt::format("expected the status {}, but it is {}", nameOf(wanted), nameOf(report.status));
    }
    if (expect.cost && std::abs(report.route.cost - *expect.cost) > expect.tolerance * std::abs(*expect.cost)) {
        return fmt::format("expected the cost {}, but it is {}", *expect.cost, report.route.cost);
    }
    return std::nullopt;
}

ReplayRunner::ReplayRunner(const MapFile& map, World& world, Query defaults, bool wantsPartial)
    : map_(map), world_(world), defaults_(std::move(defaults)), wantsPartial_(wantsPartial) {}

Result<std::optional<Report>> ReplayRunner::run(const Operation& operation) {
    currentName_ = operation.search.value_or(currentName_);
    if (const auto done = std::visit([&](const auto& action) { return apply(action); }, operation.action); !done) {
        return failure(done.error().message);
    }
    if (searches_.empty() && !operation.expect.status && !operation.expect.cost) {
        return std::nullopt;
    }
    return current().map([&](NamedSearch* named) {
        return std::optional(runAndReport(named->search, operation.steps.value_or(Search::toTheEnd), wantsPartial_));
    });
}

Result<ReplayRunner::NamedSearch*> ReplayRunner::current() {
    const auto found = searches_.find(currentName_);
    if (found == searches_.end()) {
        return failure(currentName_.empty() ? "this needs a \"plan\" before it"
                                            : "no \"plan\" has begun the search " + quote(currentName_));
    }
    return &found->second;
}

Result<> ReplayRunner::begin(const Query& query) {
    return Search::begin(world_, query).map([&](Search search) {
        searches_.insert_or_assign(currentName_, NamedSearch{query, std::move(search)});
    });
}

Result<> ReplayRunner::apply(const op::Plan& plan) {
    Query query = defaults_;
    query.snap = plan.snap.value_or(query.snap);
    query.replanner = plan.replanner.value_or(query.replanner);
    return resolve(map_, plan.agent, defaults_.agent)
        .map([&](const AgentProfile& agent) { query.agent = agent; })
        .and_then([&] { return resolve(world_, plan.from).map([&](Vec3 point) { query.from = point; }); })
        .and_then([&] { return resolve(world_, plan.to).map([&](Vec3 point) { query.to = point; }); })
        .and_then([&] { return begin(query); });
}

Result<> ReplayRunner::apply(const op::Move& move) {
    return current().and_then([&](NamedSearch* named) {
        return resolve(world_, move.to).map([&](Vec3 point) {
            named->query.from = point;
            named->search.moveStart(point);
        });
    });
}

Result<> ReplayRunner::apply(const op::Step& /*step*/) {
    return current().map([](NamedSearch*) {});
}

Result<> ReplayRunner::apply(const op::SetAgent& change) {
    return current().and_then([&](NamedSearch* named) {
        return resolve(map_, change.agent, named->query.agent).and_then([&](const AgentProfile& agent) {
            Query query = named->query;
            query.agent = agent;
            return begin(query);
        });
    });
}

Result<> ReplayRunner::apply(const op::AddObstacle& addition) {
    if (hasId(world_.contents().obstacles, addition.obstacle.id)) {
        return failure("there is already an obstacle " + quote(addition.obstacle.id) + "; use \"move_obstacle\"");
    }
    return world_.setObstacle(addition.obstacle);
}

Result<> ReplayRunner::apply(const op::MoveObstacle& move) {
    if (!hasId(world_.contents().obstacles, move.obstacle.id)) {
        return failure("there is no obstacle " + quote(move.obstacle.id));
    }
    return world_.setObstacle(move.obstacle);
}

Result<> ReplayRunner::apply(const op::AddZone& addition) {
    if (hasId(world_.contents().zones, addition.zone.id)) {
        return failure("there is already a zone " + quote(addition.zone.id));
    }
    return world_.setZone(addition.zone);
}

Result<> ReplayRunner::apply(const op::SetLink& change) {
    const std::vector<Link>& links = world_.contents().links;
    const auto found = std::ranges::find(links, change.id, &Link::id);
    if (found == links.end()) {
        return failure("there is no link " + quote(change.id));
    }
    Link link = *found;
    link.enabled = change.enabled;
    return world_.setLink(link);
}

} // namespace sightline
