#include "search/query_filter.hpp"

#include "geometry/number_text.hpp"
#include "geometry/tolerances.hpp"
#include "surface/footing.hpp"
#include "surface/surface_builder.hpp"

#include <numeric>

namespace sightline {
namespace {

/// Crossing the map on its cheapest ground comes to about this many whole cost units. That is fine enough for the
/// padding never to change a route, and leaves room for routes that are 2^26 times as costly.
constexpr double unitsPerCrossing = 0x1p34;
/// If the costliest rate is more than this many times the cheapest, the units are made coarser so that no sum
/// overflows.
constexpr double widestRateRatio = 0x1p16;
/// What `renewed` charges for ground that would cost nothing, as a share of the cheapest other ground.
constexpr double freeGroundShare = 1e-3;

Result<> validate(const AgentProfile& agent) {
    if (std::isnan(agent.radius) || agent.radius < 0 || agent.radius > maxCoordinate) {
        return failure("the radius is " + toText(agent.radius) + ", but must be from 0 to " + toText(maxCoordinate));
    }
    for (const auto& [name, level] : agent.access) {
        if (!std::isfinite(level)) {
            return failure("the access level of \"" + name + "\" is not a finite number");
        }
    }
    return sightline::validate(agent.body);
}

} // namespace

Result<QueryFilter> QueryFilter::create(const WorldState& world, const AgentProfile& agent) {
    auto weights = validate(agent).and_then([&] { return world.costs().toVector(agent.weights, 1, "weight"); });
    if (!weights) {
        return failure(weights.error().message);
    }
    const auto barrier = world.costs().barrierTo(world.costs().bodyOf(agent));
    if (!barrier) {
        return failure(barrier.error().message);
    }
    QueryFilter filter;
    filter.limits_.barrier = world.ignoresBodies() ? 0 : *barrier;
    filter.fullRadius_ = agent.radius;
    const double clearance = agent.radius - world.contents().erodedBy;
    // An agent too small to tell from rounding is a point.
    filter.limits_.radius = clearance < smallestRadius(world.surface()) ? 0 : clearance;
    filter.access_ = agent.access;
    filter.grantAccess(world.costs());
    filter.weights_ = std::move(*weights);
    if (const auto free = filter.price(world)) {
        const CostModel::RegionEntry& region = world.costs().regions()[*free];
        const std::string subject = region.isDefined ? "region \"" + region.name + '"' : "open ground";
        return failure(subject + " would cost the agent nothing; it needs a cost above 0 whose weight is above 0");
    }
    return filter;
}

QueryFilter QueryFilter::renewed(const WorldState& world) const {
    QueryFilter filter = *this;
    filter.price(world);
    return filter;
}

std::optional<RegionId> QueryFilter::price(const WorldState& world) {
    std::vector<RegionId> free;
    double cheapest = infinity;
    double costliest = 0;
    rates_ = {};
    for (const RegionId id : world.costs().regions().ids()) {
        const CostModel::RegionEntry& region = world.costs().regions()[id];
        const double rate = weigh(region.costs);
        rates_.add(rate);
        if (!admits(region.ground.requiredAccess, limits_.grantedAccess) ||
            !(region.isDefined || world.terrain().usesRegion(id))) {
            continue;
        }
        if (rate < 1 / (maxCostOrWeight * maxCostOrWeight)) {
            free.push_back(id);
            continue;
        }
        cheapest = std::min(cheapest, rate);
        costliest = std::max(costliest, rate);
    }
    if (!free.empty()) {
        cheapest = (cheapest < infinity ? cheapest : 1) * freeGroundShare;
    }
    for (const RegionId id : free) {
        rates_[id] = rates_[world.costs().regions()[id].ground.costs] = cheapest;
    }
    const double extent = length(world.surface().bounds().size());
    world.layout().links.forEach(
        [&](LinkId, const PlacedLink& link) { costliest = std::max(costliest, weigh(link.costs) / extent); });
    const double typical = cheapest < infinity ? std::max(cheapest, costliest / widestRateRatio) : 1;
    scale_ = portable::nearestPowerOfTwo(unitsPerCrossing / (typical * extent));
    costsVersion_ = world.costs().version();
    isOutOfDate_ = false;
    refresh(world);
    return free.empty() ? std::nullopt : std::optional(free.front());
}

void QueryFilter::grantAccess(const CostModel& model) {
    limits_.grantedAccess = model.grantedBy(access_) | (model.barriers() & ~limits_.barrier);
}

void QueryFilter::refresh(const WorldState& world) {
    grantAccess(world.costs());
    isOutOfDate_ = isOutOfDate_ || costsVersion_ != world.costs().version();
    cheapestRate_ = infinity;
    for (const RegionId id : world.costs().regions().ids()) {
        const double here = rate(world.costs().regions()[id].ground);
        if (here < cheapestRate_ && world.terrain().usesRegion(id)) {
            cheapestRate_ = here;
        }
    }
    cheapestGround_ = cheapestRate_ < infinity ? cheapestRate_ : 0;
    world.layout().links.forEach([&](LinkId, const PlacedLink& placed) {
        isOutOfDate_ = isOutOfDate_ || scaled(weigh(placed.costs)) > 4 * unitsPerCrossing * widestRateRatio;
        if (const auto& [from, to] = placed.ends; placed.link.enabled && from && to) {
            // Each end can move by up to a radius.
            const double span = distance(from->point, to->point) +
                                2 * (limits_.radius + snapOvershootEpsilons * world.surface().epsilon());
            cheapestRate_ = std::min(cheapestRate_, cost(placed) / span);
        }
    });
    // An agent that may go nowhere still needs a finite heuristic.
    if (cheapestRate_ == infinity) {
        cheapestRate_ = 0;
    }
}

bool QueryFilter::isKnownByRate(const CostModel& model, RegionId costs) const {
    return std::ranges::none_of(model.regions(), [&](const CostModel::RegionEntry& other) {
        return other.ground.costs != costs && std::abs(rate(other.ground.costs) / rate(costs) - 1) < 1e-3;
    });
}

double QueryFilter::weigh(const CostVector& costs) const {
    return std::inner_product(costs.begin(), costs.end(), weights_.begin(), 0.0);
}

double QueryFilter::cost(std::span<const GroundSection> sections) const {
    double total = 0;
    for (const GroundSection& section : sections) {
        // A pinch has zero length, and infinity times zero is not a number.
        if (rate(section) == infinity) {
            return infinity;
        }
        total += rate(section) * section.length;
    }
    return total;
}

double QueryFilter::cost(const GroundTrace& trace) const {
    return cost(trace.pinches) + cost(trace.sections);
}

double QueryFilter::cost(const PlacedLink& link) const {
    const bool fits = fullRadius_ <= link.link.maxRadius.value_or(infinity);
    if (!fits || !admits(link.requiredAccess, limits_.grantedAccess)) {
        return infinity;
    }
    return weigh(link.costs);
}

} // namespace sightline
