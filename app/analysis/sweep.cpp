#include "analysis/sweep.hpp"

#include "analysis/wording.hpp"
#include "inspect/world_view.hpp"

namespace sightline {
namespace {

/// Whether the first route ever gets far from the second, or out of its sight, as it does when they pass on opposite
/// sides of a pillar. Distance is measured in 3D, so that two routes on different floors are apart.
bool straysFrom(WorldView world, const Route& route, const Route& other, double tolerance) {
    for (const Vec3 point : route.points) {
        Vec3 nearest = other.points.front();
        for (std::size_t i = 1; i < other.points.size(); ++i) {
            const Vec3 from = other.points[i - 1];
            const double t = std::clamp(projection({xz(from), xz(other.points[i])}, xz(point)), 0.0, 1.0);
            if (const Vec3 onLeg = lerp(from, other.points[i], t); distance(point, onLeg) < distance(point, nearest)) {
                nearest = onLeg;
            }
        }
        // A point agent touches the walls, so the line of sight is drawn between points a little way in from both ends.
        const Vec3 near = lerp(point, nearest, 0.01);
        const Vec3 far = lerp(point, nearest, 0.99);
        const bool isOnWall = !world.isInSight(near, near) || !world.isInSight(far, far);
        if (distance(point, nearest) > tolerance || (!isOnWall && !world.isInSight(near, far))) {
            return true;
        }
    }
    return false;
}

bool goDifferentWays(WorldView world, const Route& a, const Route& b, double tolerance) {
    if (a.points.empty() || b.points.empty()) {
        return false;
    }
    return !std::ranges::equal(a.links, b.links, {}, &LinkUse::id, &LinkUse::id) ||
           straysFrom(world, a, b, tolerance) || straysFrom(world, b, a, tolerance);
}

} // namespace

std::string Sweep::summary() const {
    const auto hasRoute = [](const SweepSample& sample) { return !sample.route.points.empty(); };
    if (std::ranges::none_of(samples_, hasRoute)) {
        return "There is no route at any of these values.";
    }
    std::vector<std::string> flips;
    std::vector<std::string> breaks;
    for (std::size_t i = 1; i < samples_.size(); ++i) {
        const std::string value = shortNumber(samples_[i].value);
        if (samples_[i].flips) {
            flips.push_back(value);
        } else if (hasRoute(samples_[i - 1]) && !hasRoute(samples_[i])) {
            breaks.push_back("no route from " + value + " up");
        } else if (i > 1 && !hasRoute(samples_[i - 1]) && hasRoute(samples_[i])) {
            breaks.push_back("one again from " + value);
        }
    }
    if (breaks.empty()) {
        return flips.empty() ? "The route goes the same way throughout." : "The route flips at " + listed(flips) + '.';
    }
    return (flips.empty() ? "The route keeps its way" : "The route flips at " + listed(flips)) + ", but there is " +
           listed(breaks) + '.';
}

void Sweep::work(const World& world, const Deadline& deadline) {
    const double step = axis_.most / (sampleCount - 1);
    double tolerance = SurfaceView(world).extent() / 30;
    if (axis_.component.empty()) {
        // A wider agent keeps further from the corners, even when it goes the same way.
        tolerance += 2 * step;
    }
    while (!isDone()) {
        SweepSample sample{step * static_cast<double>(samples_.size()), {}};
        Query query = query_;
        if (axis_.component.empty()) {
            query.agent.radius = sample.value;
        } else {
            query.agent.weights[axis_.component] = sample.value;
        }
        // A weight of 0 can make some ground free, and then there is no answer to plot.
        auto search = Search::begin(world, query);
        if (search && search->advance() == Status::Found) {
            sample.route = search->route();
        }
        sample.flips =
            !samples_.empty() && goDifferentWays(WorldView(world), samples_.back().route, sample.route, tolerance);
        samples_.push_back(std::move(sample));
        if (deadline.hasPassed()) {
            return;
        }
    }
}

} // namespace sightline
