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

void Refiner::listEndRuns(bool isAtStart) {
    endRuns_.clear();
    double cost = 0;
    for (std::size_t count = 1; count < stops().size() && count <= mostStopsPassed; ++count) {
        const std::size_t far = isAtStart ? count : stops().size() - 1 - count;
        const std::size_t legEnd = isAtStart ? far : far + 1;
        const Stop& stop = stops()[legEnd];
        if (stop.link.valid()) {
            return;
        }
        cost += stop.arrival.cost;
        const double span = distance(stops()[legEnd - 1].place.point, stop.place.point);
        endRuns_.push_back({isAtStart ? 0 : far, isAtStart ? far : stops().size() - 1, stops()[far].place.point, cost,
                            span > 0 ? stop.arrival.cost / span : 0});
    }
}

bool Refiner::tryShortcut(bool isAtStart) {
    listEndRuns(isAtStart);
    if (endRuns_.empty()) {
        return false;
    }
    const SurfacePoint end = isAtStart ? stops().front().place : stops().back().place;
    // A route has a stop at each border where it bends, so a border that is farther than that stop is of no use.
    const double reach = distance(end.point, endRuns_.front().farPoint);

    double mostGain = leastGainOfDetour * scale_;
    const EndRun* beaten = nullptr;
    for (const CheapBorder& border : borderFinder_.near(*pricer_, end, reach)) {
        for (const EndRun& run : endRuns_) {
            for (const auto& [entry, exit, estimate] : border.shortcuts(end.point, run.farPoint, run.farRate)) {
                if (estimate >= run.cost - mostGain) {
                    continue;
                }
                const std::array bends = isAtStart ? std::array{entry, exit} : std::array{exit, entry};
                if (const auto cost = traceVia(stops()[run.first], bends, stops()[run.last], run.cost - mostGain)) {
                    mostGain = run.cost - *cost;
                    beaten = &run;
                    std::swap(moved_, bestShortcut_);
                }
            }
        }
    }
    if (beaten == nullptr) {
        return false;
    }
    replaceRun(beaten->first, beaten->last, bestShortcut_);
    for (std::size_t i = 1; i < bestShortcut_.size(); ++i) {
        unsettleAround(beaten->first + i);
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
