#pragma once

#include "search/planner.hpp"
#include "search/spatial/disc_cast.hpp"

namespace sightline {

/// Moves the agents of one profile over the ground, and keeps them out of solids. They all share one of these.
class Footwork {
public:
    /// The filter's radius must be above 0.
    Footwork(const WorldState& world, QueryFilter filter)
        : pricer_(world, std::move(filter)), version_(world.log().version()) {}

    [[nodiscard]] const WorldState& world() const { return pricer_.world(); }
    /// How far its centre keeps from walls.
    [[nodiscard]] double clearance() const { return pricer_.radius(); }
    /// The query must be for this profile.
    [[nodiscard]] Planner plannerFor(const Query& query) { return {world(), pricer().filter(), query}; }

    /// No route costs less than this for each unit of distance in the XZ plane.
    double cheapestRate() { return pricer().filter().cheapestRate(); }
    /// The end of a straight step, if nothing is in the way.
    std::optional<SurfacePoint> straightTo(const SurfacePoint& from, Vec2 to);
    /// Whether going straight to `to` costs little more than going by way of the corner. That way must be open.
    bool isFairShortCut(const SurfacePoint& from, Vec2 corner, Vec2 to);
    SurfacePoint slide(const SurfacePoint& from, Vec2 to) { return caster_.slide(pricer(), from, to); }
    /// Valid until the next call of any of these.
    std::span<const Segment> wallsNear(const SurfacePoint& place, double reach) {
        return pricer().meter().solidsNear(world().terrain(), place, place.point, reach);
    }
    /// Unlike the start of a search, this never snaps through a wall. `known` is the position's face, if that is known.
    PlacedPoint placeOnOwnSide(Vec3 position, std::optional<SurfacePoint> known, double snap);
    /// As for the start of a search.
    std::optional<SurfacePoint> placeAnywhere(Vec3 position, double snap);

private:
    /// Catches up with the world's edits.
    LegPricer& pricer();

    LegPricer pricer_;
    DiscCaster caster_;
    ChangeLog::Version version_;
};

} // namespace sightline
