// The routes that the refiner tries because sliding cannot reach them.
#include "search/refinement/refiner.hpp"

namespace sightline {
namespace {

/// Detours are tried from a leg that is longer than its chord by this share, and by this share of the route's cost.
constexpr double leastExcessOfLeg = 0.03;
constexpr double leastExcessOfRoute = 0.005;

/// A detour or a shortcut is taken if it saves this share of the route's cost.
constexpr double leastGainOfDetour = 1e-4;
/// A shortcut joins the route again at one of this many stops after its end.
constexpr std::size_t mostStopsPassed = 4;

} // namespace

bool Refiner::tryDetours() {
    bool hasGained = false;
    for (std::size_t i = 1; i < stops().size(); ++i) {
        if (!std::exchange(stops()[i].hasTriedDetours, true) && tryDetour(i)) {
            hasGained = true;
            ++i;
        }
    }
    return hasGained;
}

bool Refiner::tryDetour(std::size_t index) {
    const Stop& from = stops()[index - 1];
    Stop& to = stops()[index];
    const std::span<const TracePiece> pieces = route_->piecesOf(to.arrival);
    if (pieces.size() < 3) {
        return false;
    }
    // The bend goes beside the middle of the climbing.
    double walked = 0;
    double climbing = 0;
    double stepped = 0;
    Vec2 moment;
    Vec2 behind = from.place.point;
    for (const TracePiece& piece : pieces) {
        const double extra = piece.length - distance(behind, xz(piece.end));
        walked += piece.length;
        climbing += extra;
        stepped += isRiser(piece) ? dot(piece.gradient, xz(piece.end) - behind) : 0;
        moment = moment + (lerp(behind, xz(piece.end), 0.5) - from.place.point) * extra;
        behind = xz(piece.end);
    }
    // Stairs have to be climbed whichever way the leg goes. Only steps that it comes down again can be avoided.
    const Vec3 chord = pieces.back().end - startOf(pieces, from.place.point) - Vec3{0, stepped, 0};
    const double excess = 1 - (length(chord) + std::abs(stepped)) / walked;
    if (excess < leastExcessOfLeg || excess * to.arrival.cost < leastExcessOfRoute * scale_) {
        return false;
    }
    const Vec2 middle = from.place.point + moment * (1 / climbing);
    // A bend this far aside is as much longer as the climbing is, if it could avoid all of that.
    const Vec2 farthest = leftOf(to.place.point - from.place.point) * std::sqrt(excess / 2);
    std::optional<Stop> best;
    DrapedLeg onward = to.arrival;
    double leastCost = to.arrival.cost - leastGainOfDetour * scale_;
    for (const double share : {0.2, -0.2, 0.6, -0.6}) {
        const auto bend = waypointAt(from.place, middle + farthest * share);
        if (!bend) {
            continue;
        }
        const DrapedLeg first = route_->trace(*pricer_, from, *bend);
        const DrapedLeg second = route_->trace(*pricer_, *bend, to);
        if (first.cost + second.cost < leastCost && DrapedRoute::isClear(*pricer_, from, *bend) &&
            DrapedRoute::isClear(*pricer_, *bend, to)) {
            leastCost = first.cost + second.cost;
            best = {*bend, first};
            onward = second;
        }
    }
    if (!best) {
        return false;
    }
    to.arrival = onward;
    to.hasTriedDetours = false;
    stops().insert(stops().begin() + static_cast<std::ptrdiff_t>(index), *best);
    unsettleAround(index);
    return true;
}

bool Refiner::tryShortcuts() {
    const bool hasStartGained = tryShortcut(true);
    return tryShortcut(false) || hasStartGained;
}

bool Refiner::tryShortcut(bool isAtStart) {
    // Stops and legs are counted from the end in question.
    const auto indexOf = [&](std::size_t count) { return isAtStart ? count : stops().size() - 1 - count; };
    const auto holderOfLeg = [&](std::size_t count) -> const Stop& {
        return stops()[std::max(indexOf(count - 1), indexOf(count))];
    };
    if (stops().size() < 2 || holderOfLeg(1).link.valid()) {
        return false;
    }
    const SurfacePoint end = stops()[indexOf(0)].place;
    // A route has a stop at each border where it bends, so a border that is farther than that stop is of no use.
    const double reach = distance(end.point, stops()[indexOf(1)].place.point);

    double mostGain = leastGainOfDetour * scale_;
    std::size_t rejoined = 0;
    for (const CheapBorder& border : borderFinder_.near(*pricer_, end, reach)) {
        double cost = 0;
        for (std::size_t count = 1; count < stops().size() && count <= mostStopsPassed; ++count) {
            if (holderOfLeg(count).link.valid()) {
                break;
            }
            cost += holderOfLeg(count).arrival.cost;
            const auto [first, last] = std::minmax({indexOf(0), indexOf(count)});
            const Vec2 target = stops()[indexOf(count)].place.point;
            const double span = distance(stops()[indexOf(count - 1)].place.point, target);
            const double onwardRate = span > 0 ? holderOfLeg(count).arrival.cost / span : border.dearRate;
            for (const auto& [entry, exit, estimate] : border.shortcuts(end.point, target, onwardRate)) {
                if (estimate >= cost - mostGain) {
                    continue;
                }
                const std::array bends = isAtStart ? std::array{entry, exit} : std::array{exit, entry};
                if (const auto traced = traceVia(stops()[first], bends, stops()[last], cost - mostGain)) {
                    mostGain = cost - *traced;
                    rejoined = count;
                    std::swap(moved_, bestShortcut_);
                }
            }
        }
    }
    if (rejoined == 0) {
        return false;
    }
    const auto [first, last] = std::minmax({indexOf(0), indexOf(rejoined)});
    replaceRun(first, last, bestShortcut_);
    for (std::size_t i = 1; i < bestShortcut_.size(); ++i) {
        unsettleAround(first + i);
    }
    return true;
}

std::optional<double> Refiner::traceVia(const Stop& from, std::span<const Vec2> bends, const Stop& to,
                                        double costToBeat) {
    const double epsilon = pricer_->world().surface().epsilon();
    moved_.assign(1, from);
    for (const Vec2 bend : bends) {
        if (distance(bend, moved_.back().place.point) <= epsilon || distance(bend, to.place.point) <= epsilon) {
            continue;
        }
        const auto waypoint = waypointAt(moved_.back().place, bend);
        if (!waypoint) {
            return std::nullopt;
        }
        moved_.push_back({*waypoint});
    }
    moved_.push_back(to);
    double cost = 0;
    for (std::size_t i = 1; i < moved_.size(); ++i) {
        moved_[i].arrival = route_->trace(*pricer_, moved_[i - 1], moved_[i]);
        cost += moved_[i].arrival.cost;
        if (cost >= costToBeat || !DrapedRoute::isClear(*pricer_, moved_[i - 1], moved_[i])) {
            return std::nullopt;
        }
    }
    return cost;
}

} // namespace sightline
