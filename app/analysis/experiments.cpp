#include "analysis/experiments.hpp"

#include "analysis/comparison.hpp"
#include "analysis/experiment_maps.hpp"
#include "geometry/route_follower.hpp"
#include "inspect/world_view.hpp"
#include "platform/clock.hpp"
#include "platform/task_monitor.hpp"

#include <chrono>

namespace sightline {
namespace {

constexpr std::size_t placeCount = 10;

template <class Work>
double microsFor(const Work& work) {
    const auto began = Clock::now();
    work();
    return microsSince(began);
}

/// Spread over the map, each on the nearest free ground.
std::vector<Vec3> spreadPlaces(WorldView world) {
    const Box bounds = world.surface().bounds();
    std::vector<Vec3> places;
    for (std::size_t i = 0; i < placeCount; ++i) {
        const double share = (static_cast<double>(i) + 0.5) / placeCount;
        const Vec3 wanted{bounds.size().x * share, 0,
                          bounds.size().z * std::fmod(share * placeCount * std::numbers::phi, 1)};
        places.push_back(world.nearestFreePoint(wanted, bounds.longerSide(), 0.2).value_or(wanted));
    }
    return places;
}

/// Mean microseconds for one of each.
struct OperationTimes {
    double build = infinity;
    double obstacle = infinity;
    double goal = infinity;
    double search = infinity;
};

void timeSearches(const World& world, std::span<const Vec3> places, OperationTimes& best) {
    double goal = 0;
    double search = 0;
    for (const Vec3 from : places) {
        for (const Vec3 to : places) {
            auto trip = Search::begin(world, {from, to, {}});
            if (trip && from != to) {
                // The goal's edges are found and priced by the first step.
                goal += microsFor([&] { trip->advance(1); });
                search += microsFor([&] { trip->advance(); });
            }
        }
    }
    best.goal = std::min(best.goal, goal / (placeCount * (placeCount - 1)));
    best.search = std::min(best.search, search / (placeCount * (placeCount - 1)));
}

Result<> timeOperations(const LoadedMap& map, OperationTimes& best) {
    Result<World> world = failure("");
    best.build = std::min(best.build, microsFor([&] { world = World::build(map.mesh, map.file.contents); }));
    if (!world) {
        return failure(world.error().message);
    }
    const std::vector<Vec3> places = spreadPlaces(WorldView(*world));
    timeSearches(*world, places, best);
    Result<> added;
    double micros = 0;
    for (std::size_t i = 0; added && i < places.size(); ++i) {
        const Vec2 at = xz(places[i]);
        const Area area{{at + Vec2{-1, -1.5}, at + Vec2{1, -1.5}, at + Vec2{1, 1.5}, at + Vec2{-1, 1.5}}, 0, 1, {}};
        micros += microsFor([&] { added = world->setObstacle({"dropped " + std::to_string(i), area}); });
    }
    best.obstacle = std::min(best.obstacle, micros / placeCount);
    return added;
}

/// The first plan, then moves along the first 70% of its route, each to a place beside it, on alternate sides.
std::vector<Operation> driftAlong(const Route& route, const Trip& trip) {
    constexpr int moves = 15;
    std::vector<Operation> operations(1);
    operations.back().action = op::Plan{loose(trip.from), loose(trip.to), {}, 5, {}};
    RouteFollower follower(route);
    for (int move = 0; move < moves; ++move) {
        follower.advance(0.7 * route.length / (moves + 1));
        while (follower.isOnLink()) {
            follower.advance(0.5);
        }
        operations.emplace_back().action =
            op::Move{loose(follower.position() + Vec3{0, 0, move % 2 == 0 ? 2.0 : -2.0})};
    }
    return operations;
}

} // namespace

Result<std::vector<Chart>> runScalingExperiment(TaskMonitor* monitor) {
    Chart chart{
        "microseconds", {}, {{"build the graph", {}}, {"add an obstacle", {}}, {"make the goal", {}}, {"search", {}}}};
    for (const int blocks : yardBlocks) {
        const auto map = yardMap(blocks);
        OperationTimes best;
        for (int run = 0; run < 5; ++run) {
            const auto timed = enterStage(monitor, "Timing the operations").and_then([&] {
                return map.and_then([&](const LoadedMap& yard) { return timeOperations(yard, best); });
            });
            if (!timed) {
                return failure(timed.error().message);
            }
        }
        chart.cases.push_back(std::to_string(4 * blocks + 1) + " corners");
        const std::array times{best.build, best.obstacle, best.goal, best.search};
        for (std::size_t i = 0; i < times.size(); ++i) {
            chart.series[i].values.push_back(times[i]);
        }
    }
    return std::vector{chart};
}

Result<std::vector<Chart>> runReplanningExperiment(TaskMonitor* monitor) {
    return continentsMap().and_then([&](LoadedMap map) {
        const Trip trip = map.file.trip.value_or(Trip{});
        return buildWorld(map, monitor).and_then([&](const World& world) {
            return Search::begin(world, {trip.from, trip.to, {}})
                .and_then([&](Search search) -> Result<std::vector<Chart>> {
                    if (search.advance() != Status::Found) {
                        return failure("the experiment's trip has no route: " + search.reason());
                    }
                    return compareReplanners(map, driftAlong(search.route(), trip), monitor, true);
                });
        });
    });
}

} // namespace sightline
