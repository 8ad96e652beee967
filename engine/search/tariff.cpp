#include "search/tariff.hpp"

#include "geometry/number_text.hpp"
#include "surface/surface_builder.hpp"

#include <numeric>

namespace sightline {
namespace {

/// Crossing the map on its cheapest ground comes to about this many whole cost units. That is fine enough for the
/// padding never to change a route, and leaves room for routes that are 2^26 times as dear.
constexpr double unitsPerCrossing = 0x1p34;
/// Where regions differ by more than this, the scale gives way to the dearest so that no sum overflows.
constexpr double widestRateRatio = 0x1p16;

Result<> validate(const AgentProfile& agent) {
    if (std::isnan(agent.radius) || agent.radius < 0 || agent.radius > maxCoordinate) {
        return failure("the radius is " + toText(agent.radius) + ", but must be from 0 to " + toText(maxCoordinate));
    }
    for (const auto& [name, level] : agent.access) {
        if (!std::isfinite(level)) {
            return failure("the access level of \"" + name + "\" is not a finite number");
        }
    }
    return {};
}

} // namespace

Result<Tariff> Tariff::create(const WorldState& world, const AgentProfile& agent) {
    auto weights = validate(agent).and_then([&] { return world.costs().toVector(agent.weights, 1, "weight"); });
    if (!weights) {
        return failure(weights.error().message);
    }
    Tariff tariff;
    tariff.fullRadius_ = agent.radius;
    const double clearance = agent.radius - world.contents().erodedBy;
    // An agent too small to tell from rounding is a point.
    tariff.body_.radius = clearance < smallestRadius(world.surface()) ? 0 : clearance;
    tariff.body_.passes = world.costs().passesFor(agent.access);
    tariff.access_ = agent.access;
    tariff.weights_ = std::move(*weights);
    double cheapest = infinity;
    double dearest = 0;
    for (const RegionId id : world.costs().regions().ids()) {
        const CostModel::RegionEntry& region = world.costs().regions()[id];
        const double rate = tariff.weigh(region.costs);
        tariff.rates_.add(rate);
        if (!admits(region.ground.gates, tariff.body_.passes) ||
            !(region.isDefined || world.terrain().usesRegion(id))) {
            continue;
        }
        if (rate < 1 / (maxCostOrWeight * maxCostOrWeight)) {
            return failure((region.isDefined ? "region \"" + region.name + '"' : "open ground") +
                           " would cost the agent nothing; it needs a cost above 0 whose weight is above 0");
        }
        cheapest = std::min(cheapest, rate);
        dearest = std::max(dearest, rate);
    }
    const double extent = length(world.surface().bounds().size());
    world.layout().links.forEach(
        [&](LinkId, const PlacedLink& link) { dearest = std::max(dearest, tariff.weigh(link.costs) / extent); });
    const double typical = cheapest < infinity ? std::max(cheapest, dearest / widestRateRatio) : 1;
    tariff.scale_ = std::exp2(std::round(std::log2(unitsPerCrossing / (typical * extent))));
    tariff.refresh(world);
    return tariff;
}

void Tariff::refresh(const WorldState& world) {
    body_.passes = world.costs().passesFor(access_);
    cheapestRate_ = infinity;
    for (const RegionId id : world.costs().regions().ids()) {
        const double here = rate(world.costs().regions()[id].ground);
        if (here < cheapestRate_ && world.terrain().usesRegion(id)) {
            cheapestRate_ = here;
        }
    }
    cheapestGround_ = cheapestRate_ < infinity ? cheapestRate_ : 0;
    world.layout().links.forEach([&](LinkId, const PlacedLink& placed) {
        isOutgrown_ = isOutgrown_ || scaled(weigh(placed.costs)) > 4 * unitsPerCrossing * widestRateRatio;
        if (const auto& [from, to] = placed.ends; placed.link.enabled && from && to) {
            // Each end can move by up to a radius.
            const double span = distance(from->point, to->point) + 2 * (body_.radius + 32 * world.surface().hairline());
            cheapestRate_ = std::min(cheapestRate_, cost(placed) / span);
        }
    });
    cheapestRate_ = cheapestRate_ < infinity ? cheapestRate_ : 0;
}

double Tariff::weigh(const CostVector& costs) const {
    return std::inner_product(costs.begin(), costs.end(), weights_.begin(), 0.0);
}

double Tariff::cost(std::span<const Stretch> stretches) const {
    double total = 0;
    for (const Stretch& stretch : stretches) {
        total += rate(stretch) < infinity ? rate(stretch) * stretch.length : infinity;
    }
    return total;
}

double Tariff::cost(const Survey& survey) const {
    double total = cost(survey.pinches);
    for (const Stretch& piece : survey.pieces) {
        total += cost({&piece, 1});
    }
    return total;
}

double Tariff::cost(const PlacedLink& link) const {
    const bool fits = fullRadius_ <= link.link.maxRadius.value_or(infinity);
    return fits && admits(link.gates, body_.passes) ? weigh(link.costs) : infinity;
}

} // namespace sightline
