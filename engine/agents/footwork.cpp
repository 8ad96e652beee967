#include "agents/footwork.hpp"

namespace sightline {

LegPricer& Footwork::pricer() {
    if (version_ != world().log().version()) [[unlikely]] {
        version_ = world().log().version();
        pricer_.refresh();
        if (pricer_.filter().isOutOfDate()) {
            pricer_.filter() = pricer_.filter().renewed(world());
        }
    }
    return pricer_;
}

std::optional<SurfacePoint> Footwork::straightTo(const SurfacePoint& from, Vec2 to) {
    const auto cast = raycastTo(world().surface(), from, to);
    if (!cast || !caster_.reaches(pricer(), from, cast->end)) {
        return std::nullopt;
    }
    return cast->end;
}

bool Footwork::isFairShortCut(const SurfacePoint& from, Vec2 corner, Vec2 to) {
    if (world().terrain().hasOneGround()) {
        return true;
    }
    const auto first = raycastTo(world().surface(), from, corner);
    const auto second = first ? raycastTo(world().surface(), first->end, to) : std::nullopt;
    const auto direct = raycastTo(world().surface(), from, to);
    return !second || !direct ||
           pricer().cost(direct->ray) <=
               pricer().cost(first->ray) + pricer().cost(second->ray) + cheapestRate() * clearance() / 4;
}

PlacedPoint Footwork::placeOnOwnSide(Vec3 position, std::optional<SurfacePoint> known, double snap) {
    if (!known) {
        known = world().surface().project(position);
    }
    return placeAgent(world().terrain(), pricer().meter(), {position, known}, {.ownSide = snap, .anySide = 0},
                      pricer().filter().limits());
}

std::optional<SurfacePoint> Footwork::placeAnywhere(Vec3 position, double snap) {
    TripEnd end;
    placeEnd(end, position, snap, pricer());
    return end.isFree() ? end.place : std::nullopt;
}

} // namespace sightline
