#include "search/refinement/refiner.hpp"

#include "geometry/tolerances.hpp"
#include "surface/access_ring.hpp"

namespace sightline {
namespace {

constexpr int maxRounds = 12;
constexpr int attemptsPerRun = 6;
constexpr int attemptsPerStop = 3;

// These are shares of the route's cost.
/// A crease gets a stop if that would save this much.
constexpr double leastGainOfBend = 2e-5;
/// A run is moved if that would save this much. It is less for a run whose model is exact, since one move then does it.
constexpr double leastGainOfMove = 1e-4;
constexpr double leastGainOfExactMove = 1e-7;

/// The share of a border by which a stop is moved off a vertex, to see whether that border is worth sliding along.
constexpr double probeShare = 1e-3;

} // namespace

void Refiner::refine(LegPricer& pricer, DrapedRoute& route, bool slides) {
    pricer_ = &pricer;
    route_ = &route;
    scale_ = route.cost();
    if (scale_ == infinity) {
        return;
    }
    dropNeedless();
    const auto isSettled = [](const Stop& stop) { return stop.isSettled; };
    for (int round = 0; slides && round < maxRounds; ++round) {
        if (round == 0) {
            tryDetours();
        } else if (std::ranges::all_of(stops(), isSettled) && !tryDetours() && !tryShortcuts()) {
            break;
        }
        slideRuns();
        dropNeedless();
    }
}

bool Refiner::isHeld(std::size_t index) const {
    if (index == 0 || index + 1 == stops().size() || stops()[index].link.valid() || stops()[index + 1].link.valid()) {
        return true;
    }
    const Stop& stop = stops()[index];
    const Vec2 bend = normalized(stop.place.point - stops()[index - 1].place.point) -
                      normalized(stops()[index + 1].place.point - stop.place.point);
    return stop.outwards != Vec2{} && dot(bend, stop.outwards) > -tangentSlack;
}

bool Refiner::isFixed(std::size_t index) const {
    const auto hasLength = [&](std::size_t stop) { return stops()[stop].arrival.first != stops()[stop].arrival.end; };
    return isHeld(index) || stops()[index].isSqueezed || !hasLength(index) || !hasLength(index + 1);
}

void Refiner::unsettleAround(std::size_t index) {
    for (std::size_t i = index > 0 ? index - 1 : 0; i <= index + 1 && i < stops().size(); ++i) {
        stops()[i].isKnownToBeNeeded = false;
    }
    stops()[index].isSettled = false;
}

void Refiner::replaceRun(std::size_t first, std::size_t last, std::span<const Stop> run) {
    const auto begin = stops().begin() + static_cast<std::ptrdiff_t>(first);
    stops().insert(stops().erase(begin, begin + static_cast<std::ptrdiff_t>(last - first + 1)), run.begin(), run.end());
}

void Refiner::dropNeedless() {
    // Each pass drops at most every other stop. Dropping a long row of them one by one would trace an ever longer leg.
    for (bool hasDropped = true; std::exchange(hasDropped, false);) {
        for (std::size_t i = 1; i + 1 < stops().size(); ++i) {
            if (!std::exchange(stops()[i].isKnownToBeNeeded, true) && tryToDrop(i)) {
                hasDropped = true;
            }
        }
    }
}

bool Refiner::tryToDrop(std::size_t index) {
    if (isHeld(index)) {
        return false;
    }
    const Stop& before = stops()[index - 1];
    Stop& after = stops()[index + 1];
    const DrapedLeg direct = route_->trace(*pricer_, before, after);
    if (direct.cost > (stops()[index].arrival.cost + after.arrival.cost) * (1 + costSlack) ||
        !DrapedRoute::isClear(*pricer_, before, after)) {
        return false;
    }
    after.arrival = direct;
    stops().erase(stops().begin() + static_cast<std::ptrdiff_t>(index));
    unsettleAround(index);
    return true;
}

void Refiner::slideRuns() {
    stops().front().isSettled = true;
    for (std::size_t first = 0; first + 1 < stops().size();) {
        std::size_t last = first + 1;
        bool isSettled = std::exchange(stops()[last].isSettled, true);
        while (!isFixed(last)) {
            isSettled = std::exchange(stops()[++last].isSettled, true) && isSettled;
        }
        const bool canBend = last > first + 1 || route_->piecesOf(stops()[last].arrival).size() > 1;
        first = !isSettled && canBend ? slideRun(first, last) : last;
    }
}

std::size_t Refiner::slideRun(std::size_t first, std::size_t last) {
    if (!slideTogether(first, last, attemptsPerRun) || last <= first + 2 ||
        std::ranges::none_of(model_.points(), &ModelPoint::isOnBorder)) {
        return last;
    }
    // Each stop now goes as far as it can alone. That may add stops beside it.
    bool isSettled = stops()[last].isSettled;
    for (std::size_t before = first; before + 2 <= last;) {
        std::size_t after = before + 2;
        slideTogether(before, after, attemptsPerStop);
        isSettled = std::exchange(stops()[after].isSettled, true) && isSettled;
        last += after - (before + 2);
        before = after - 1;
    }
    stops()[last].isSettled = isSettled;
    return last;
}

bool Refiner::slideTogether(std::size_t first, std::size_t& last, int attempts) {
    for (std::size_t i = first + 1; i < last; ++i) {
        if (!stops()[i].hasChosenConstraint) {
            chooseConstraint(i);
        }
    }
    double oldCost = 0;
    for (std::size_t i = first + 1; i <= last; ++i) {
        oldCost += stops()[i].arrival.cost;
    }
    model_.build(*route_, pricer_->filter(), first, last, leastGainOfBend * scale_);
    const double enough = (model_.isApproximate() ? leastGainOfMove : leastGainOfExactMove) * scale_;
    int attempt = 0;
    for (; attempt < attempts && model_.chain().size() > 2; ++attempt) {
        const double expected = slider_.solve(model_.chain(), enough / (model_.isApproximate() ? 10 : 1000));
        if (expected < enough) {
            break;
        }
        // A move that saves much less than expected has gone too far somewhere, and another attempt may do better.
        const double wanted = attempt + 2 < attempts ? expected / 4 : costSlack * oldCost;
        if (!moveStops() || !traceMovedLegs(oldCost - wanted)) {
            continue;
        }
        replaceRun(first, last, moved_);
        last = first + moved_.size() - 1;
        double saved = oldCost;
        for (std::size_t i = first + 1; i <= last; ++i) {
            saved -= stops()[i].arrival.cost;
            unsettleAround(i);
            stops()[i].isSettled = true;
        }
        // Each round saves a small part of what the one before did.
        stops()[last].isSettled = saved < 4 * enough;
        break;
    }
    return attempt > 0;
}

void Refiner::holdBackLeg(std::size_t to) {
    model_.holdBack(to - 1, slider_.shiftOf(to - 1));
    model_.holdBack(to, slider_.shiftOf(to));
}

std::optional<Waypoint> Refiner::waypointAt(const SurfacePoint& near, Vec2 point) const {
    const Terrain& terrain = pricer_->world().terrain();
    const auto cast = raycastTo(terrain.surface(), near, point);
    if (!cast || (terrain.mayTouchObstacle(cast->end) && freeWedges(terrain, cast->end).size() != 1) ||
        (terrain.mayTouchRestricted(point) &&
         AccessRing(terrain, cast->end).openWedges(pricer_->filter().limits().grantedAccess) != 1)) {
        return std::nullopt;
    }
    return Waypoint{cast->end};
}

bool Refiner::moveStops() {
    const double epsilon = pricer_->world().surface().epsilon();
    moved_.clear();
    for (std::size_t i = 0; i < model_.points().size(); ++i) {
        const ModelPoint& origin = model_.points()[i];
        const ConstrainedPoint& point = model_.chain()[i];
        const double shift = slider_.shiftOf(i);
        if (!origin.isNew && shift == 0) {
            moved_.push_back(stops()[origin.stop]);
            continue;
        }
        const auto waypoint = waypointAt(moved_.back().place, xz(point.position + point.direction * shift));
        if (!waypoint) {
            holdBackLeg(i);
            return false;
        }
        Stop stop{*waypoint, {}, origin.constraint, origin.isOnBorder, true};
        if (origin.constraint) {
            const double gap = std::min(distance(origin.constraint->from, stop.place.point),
                                        distance(origin.constraint->to, stop.place.point));
            stop.hasChosenConstraint = gap > epsilon;
            if (squaredDistance(*origin.constraint, stop.place.point) > epsilon * epsilon) {
                stop.constraint.reset();
            }
        }
        moved_.push_back(stop);
    }
    return true;
}

bool Refiner::traceMovedLegs(double costToBeat) {
    double cost = 0;
    double worstSurprise = 0;
    const auto surpriseOf = [&](std::size_t leg) {
        return moved_[leg].arrival.cost - slider_.expectedCostOfLeg(model_.chain(), leg);
    };
    for (std::size_t i = 1; i < moved_.size(); ++i) {
        moved_[i].arrival = route_->trace(*pricer_, moved_[i - 1], moved_[i]);
        cost += moved_[i].arrival.cost;
        worstSurprise = std::max(worstSurprise, surpriseOf(i));
    }
    bool isOpen = cost < costToBeat;
    for (std::size_t i = 1; i < moved_.size(); ++i) {
        if (cost < costToBeat ? !DrapedRoute::isClear(*pricer_, moved_[i - 1], moved_[i])
                              : surpriseOf(i) >= worstSurprise / 4) {
            holdBackLeg(i);
            isOpen = false;
        }
    }
    return isOpen;
}

void Refiner::listBordersThrough(const SurfacePoint& place) {
    const Terrain& terrain = pricer_->world().terrain();
    const Surface& surface = terrain.surface();
    const auto add = [&](const Segment& side) {
        const auto isSame = [&](const Segment& known) {
            return (known.from == side.from && known.to == side.to) || (known.from == side.to && known.to == side.from);
        };
        if (squaredDistance(side, place.point) < surface.epsilon() * surface.epsilon() &&
            std::ranges::none_of(borders_, isSame)) {
            borders_.push_back(side);
        }
    };
    const auto addZonesOn = [&](FaceId face) {
        for (const FootprintId zone : terrain.zones().on(face)) {
            for (std::size_t i = 0; i < terrain.zones()[zone].outline.size(); ++i) {
                add(sideOf(terrain.zones()[zone].outline, i));
            }
        }
    };
    borders_.clear();
    FaceId last;
    forEachSector(surface, place, [&](const Sector& sector) {
        if (std::exchange(last, sector.face) == sector.face || terrain.cell(sector.face).isAmidOneGround) {
            return;
        }
        addZonesOn(sector.face);
        for (std::size_t side = 0; side < 3; ++side) {
            const FaceId beside = surface.face(sector.face).neighbours[side];
            if (!beside.valid()) {
                continue;
            }
            if (terrain.bareGround(beside) != terrain.bareGround(sector.face)) {
                add(surface.side(sector.face, side));
            }
            // A point of a zone's outline may have been rounded out of the zone's cells.
            if (terrain.zones().on(sector.face).size() < terrain.zones().on(beside).size()) {
                addZonesOn(beside);
            }
        }
    });
}

void Refiner::chooseConstraint(std::size_t index) {
    Stop& stop = stops()[index];
    Stop& next = stops()[index + 1];
    stop.hasChosenConstraint = true;
    listBordersThrough(stop.place);
    stop.isOnBorder = !borders_.empty();
    stop.constraint.reset();
    if (borders_.size() <= 1) {
        if (stop.isOnBorder) {
            stop.constraint = borders_.front();
        }
        return;
    }
    // Unless some border gains, the stop is kept to a segment of no length.
    const Stop atVertex = stop;
    const Vec2 vertex = stop.place.point;
    stop.constraint = Segment{vertex, vertex};
    double best = (stop.arrival.cost + next.arrival.cost) * (1 - costSlack);
    for (const Segment& border : borders_) {
        for (const Vec2 far : {border.from, border.to}) {
            if (distance(far, vertex) < pricer_->world().surface().epsilon()) {
                continue;
            }
            const auto trial = waypointAt(atVertex.place, lerp(vertex, far, probeShare));
            if (!trial) {
                continue;
            }
            const DrapedLeg arrival = route_->trace(*pricer_, stops()[index - 1], *trial);
            const DrapedLeg onward = route_->trace(*pricer_, *trial, next);
            if (arrival.cost + onward.cost < best && arrival.first != arrival.end && onward.first != onward.end &&
                DrapedRoute::isClear(*pricer_, stops()[index - 1], *trial) &&
                DrapedRoute::isClear(*pricer_, *trial, next)) {
                best = arrival.cost + onward.cost;
                stop = {*trial, arrival, border, true, true};
                stop.isSettled = true;
                next.arrival = onward;
            }
        }
    }
}

} // namespace sightline
