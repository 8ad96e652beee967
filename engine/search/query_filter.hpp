#pragma once

#include "graph/world_state.hpp"
#include "search/node_queue.hpp"
#include "surface/ground_trace.hpp"
#include "surface/placement.hpp"

namespace sightline {

/// What the map's grounds and links cost one agent, and which of them it may use. A rate is a cost per unit of length.
/// The filter also converts costs to the whole numbers that the search works in.
class QueryFilter {
public:
    /// Fails for a negative radius, an unknown weight, or a region that would cost the agent nothing.
    static Result<QueryFilter> create(const WorldState& world, const AgentProfile& agent);

    /// Call after the world has been edited. Zones and links come and go, and that can change the cheapest rates.
    void refresh(const WorldState& world);

    /// True once a region's costs have changed, or a link has been added that is so costly that sums could overflow in
    /// this filter's units.
    [[nodiscard]] bool isOutOfDate() const { return isOutOfDate_; }
    /// The filter to replace it with. An agent that is under way cannot be refused, so ground that has come to cost it
    /// nothing is taken to cost very little.
    [[nodiscard]] QueryFilter renewed(const WorldState& world) const;

    /// Whether the two give every edge and link the same cost, in the same units.
    [[nodiscard]] bool pricesAlike(const QueryFilter& other) const {
        return fullRadius_ == other.fullRadius_ && scale_ == other.scale_ && weights_ == other.weights_ &&
               access_ == other.access_ && limits_.barrier == other.limits_.barrier &&
               costsVersion_ == other.costsVersion_;
    }

    [[nodiscard]] const AgentLimits& limits() const { return limits_; }
    [[nodiscard]] std::span<const double> weights() const { return weights_; }
    /// No edge or link costs less than this for each unit of distance in the XZ plane.
    [[nodiscard]] double cheapestRate() const { return cheapestRate_; }
    /// The same, leaving out links.
    [[nodiscard]] double cheapestGround() const { return cheapestGround_; }

    /// Whether no other costs come to the same rate, so that what a leg costs shows which ground it is on.
    [[nodiscard]] bool isKnownByRate(const CostModel& model, RegionId costs) const;
    [[nodiscard]] double rate(RegionId costs) const { return rates_[costs]; }
    /// Infinite where the agent may not go.
    [[nodiscard]] double rate(const Ground& ground) const {
        return admits(ground.requiredAccess, limits_.grantedAccess) ? rates_[ground.costs] : infinity;
    }
    [[nodiscard]] const Ground& cheaperSide(const GroundSection& section) const {
        return rate(section.right) < rate(section.left) ? section.right : section.left;
    }
    [[nodiscard]] double rate(const GroundSection& section) const { return rate(cheaperSide(section)); }

    [[nodiscard]] double cost(std::span<const GroundSection> sections) const;
    [[nodiscard]] double cost(const GroundTrace& trace) const;
    /// Infinite if the agent is too wide or lacks access.
    [[nodiscard]] double cost(const PlacedLink& link) const;

    /// Converts an edge's cost to the search's units, and adds `edgePadding`.
    [[nodiscard]] Cost toEdgeCost(double cost) const {
        const double scaled = cost * scale_;
        if (scaled < static_cast<double>(infiniteCost) / 2) {
            return static_cast<Cost>(scaled) + edgePadding;
        }
        return infiniteCost;
    }
    /// The least that a walk of this distance in the XZ plane can cost.
    [[nodiscard]] Cost lowerBoundFor(double xzDistance) const {
        return static_cast<Cost>(xzDistance * scaled(cheapestGround_));
    }
    /// In the search's units, and not yet rounded.
    [[nodiscard]] double scaled(double cost) const { return cost * scale_; }
    /// The inverse of toNumber.
    [[nodiscard]] Cost fromNumber(double cost) const {
        return cost < infinity ? static_cast<Cost>(cost * scale_) : infiniteCost;
    }
    [[nodiscard]] double toNumber(Cost cost) const {
        return cost >= infiniteCost ? infinity : static_cast<double>(cost) / scale_;
    }

private:
    void grantAccess(const CostModel& model);
    /// Works out the rates and the units. Returns the first region that the agent may enter and that costs it nothing.
    std::optional<RegionId> price(const WorldState& world);
    [[nodiscard]] double weigh(const CostVector& costs) const;

    AgentLimits limits_;
    /// The radius as the profile gives it, which links' limits apply to. On an eroded mesh, `limits_.radius` is less.
    double fullRadius_ = 0;
    NamedValues access_;
    CostVector weights_;
    IdVector<RegionId, double> rates_;
    double cheapestGround_ = 0;
    double cheapestRate_ = 0;
    double scale_ = 1;
    std::uint64_t costsVersion_ = 0;
    bool isOutOfDate_ = false;
};

} // namespace sightline
