#include "duel.hpp"

#include "app_support/sessions.hpp"
#include "detour.hpp"
#include "workload.hpp"

namespace sightline::test {
namespace {

constexpr float defaultEdgeError = 1.3F;

/// One contestant's times and routes over many trips.
class Score {
public:
    /// `shortest` is Sightline's length for the same trip.
    void add(double milliseconds, double length, double shortest) {
        milliseconds_ += milliseconds;
        ++trips_;
        if (length < infinity && shortest > 0 && shortest < infinity) {
            excesses_.push_back(100 * (length / shortest - 1));
        }
        missed_ += length == infinity && shortest < infinity ? 1 : 0;
    }

    [[nodiscard]] double micros() const { return 1000 * milliseconds_ / trips_; }

    [[nodiscard]] Json toJson() const {
        const double total = std::accumulate(excesses_.begin(), excesses_.end(), 0.0);
        return {{"micros", micros()},
                {"trips", trips_},
                {"missed", missed_},
                {"mean_excess_percent", total / static_cast<double>(excesses_.size())},
                {"worst_excess_percent", excesses_.empty() ? 0 : percentile(excesses_, 1)}};
    }

private:
    double milliseconds_ = 0;
    int trips_ = 0;
    int missed_ = 0;
    std::vector<double> excesses_;
};

/// Detour's routes do not follow the ground, so both are measured in plan.
double planLength(const Route& route) {
    double total = route.points.empty() ? infinity : 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        total += length(sightline::plan(route.points[i] - route.points[i - 1]));
    }
    return total;
}

Vec3 pointAlong(const Route& route, double share) {
    double left = share * route.length;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const double leg = distance(route.points[i - 1], route.points[i]);
        if (left < leg) {
            return lerp(route.points[i - 1], route.points[i], left / leg);
        }
        left -= leg;
    }
    return route.points.back();
}

class Duel {
public:
    explicit Duel(Workload workload)
        : map_(std::move(workload.map)), trips_(std::move(workload.trips)), level_(map_),
          world_(buildOnThreads(map_, 1)), search_(begin(world_, trips_.front())), exactMesh_(level_.bake(0)),
          exact_(*exactMesh_) {}

    void timeBuilds(Json& result) {
        // The first search of a size works out its landmarks, so that counts as building.
        const double ours = bestMillisecondsFor([&] {
            const World world = buildOnThreads(map_, 1);
            begin(world, trips_.front()).advance();
        });
        const double exact = bestMillisecondsFor([&] { (void)level_.bake(0); });
        result["build_speedup"] = exact / ours;
        result["build_ms"] = {{"sightline", ours},
                              {"detour_exact", exact},
                              {"detour_default", bestMillisecondsFor([&] { (void)level_.bake(defaultEdgeError); })}};
    }

    void timeColdQueries(Json& result) {
        const double micros = coldMicros(world_, trips_);
        Score ours;
        std::vector<double> lengths;
        for (const Query& query : trips_) {
            planInto(search_, query, route_);
            lengths.push_back(planLength(route_));
            ours.add(micros / 1000, lengths.back(), lengths.back());
        }
        const auto roughMesh = level_.bake(defaultEdgeError);
        DetourSearch rough(*roughMesh);
        const Score exact = coldScore(exact_, lengths);
        const Score byDefault = coldScore(rough, lengths);
        result["cold_speedup"] = exact.micros() / micros;
        result["cold_speedup_default"] = byDefault.micros() / micros;
        result["cold"] = {
            {"sightline", ours.toJson()}, {"detour_exact", exact.toJson()}, {"detour_default", byDefault.toJson()}};
    }

    void timeDrift(Json& result) {
        const std::vector<Drift> drifts = chooseDrifts();
        Score ours;
        Score fresh;
        Score corridor;
        std::vector<double> lengths;
        for (const Drift& drift : drifts) {
            planInto(search_, drift.trip, route_);
            const double time = millisecondsFor([&] {
                search_.moveStart(drift.offRoute);
                search_.advance();
                search_.readRoute(route_);
            });
            lengths.push_back(planLength(route_));
            ours.add(time, lengths.back(), lengths.back());
        }
        for (std::size_t i = 0; i < drifts.size(); ++i) {
            const Drift& drift = drifts[i];
            exact_.find(drift.onRoute, drift.trip.to);
            exact_.keepCorridor();
            const double repair = millisecondsFor([&] { exact_.repairCorridor(drift.offRoute); });
            corridor.add(repair, exact_.length(), lengths[i]);
            const double query = millisecondsFor([&] { exact_.find(drift.offRoute, drift.trip.to); });
            fresh.add(query, exact_.length(), lengths[i]);
        }
        result["drift_speedup"] = fresh.micros() / ours.micros();
        result["drift"] = {
            {"sightline", ours.toJson()}, {"detour_exact", fresh.toJson()}, {"detour_corridor", corridor.toJson()}};
    }

    void timeObstacles(Json& result) {
        constexpr std::size_t mostTrips = 400;
        Score ours;
        std::vector<Drop> drops;
        Random random(2);
        for (std::size_t i = 0; i < trips_.size(); i += 1 + trips_.size() / mostTrips) {
            if (planInto(search_, trips_[i], route_) != Status::Found) {
                continue;
            }
            const Vec3 spot = pointAlong(route_, random.between(0.1, 0.9));
            const Vec2 low{std::floor(spot.x) - 1, std::floor(spot.z) - 1};
            const Obstacle crate{"dropped crate", areaOf(rectangle(low.x, low.z, low.x + 3, low.z + 3), spot.y)};
            const double time = millisecondsFor([&] {
                require(world_.setObstacle(crate).has_value(), "setObstacle");
                search_.advance();
                search_.readRoute(route_);
            });
            require(world_.removeObstacle(crate.id).has_value(), "removeObstacle");
            // A drop that seals the way, or lands on an end, leaves no new route to time.
            if (!route_.points.empty()) {
                drops.push_back({trips_[i], {low, low + Vec2{3, 3}}, spot.y, planLength(route_)});
                ours.add(time, drops.back().length, drops.back().length);
            }
        }
        const Score tiled = tileCacheScore(drops);
        result["obstacle_speedup"] = tiled.micros() / ours.micros();
        result["obstacle"] = {{"sightline", ours.toJson()}, {"detour_exact", tiled.toJson()}};
    }

    void timeWideAgents(Json& result) {
        for (const auto& [name, radius] : {std::pair{"0.4", 0.4}, {"1.5", 1.5}}) {
            std::vector<Query> open = tripsOpenTo(radius, world_, trips_);
            if (open.empty()) {
                continue;
            }
            const double wide = coldMicros(world_, open);
            std::ranges::for_each(open, [](Query& query) { query.agent.radius = 0; });
            result["radius"][name] = {
                {"micros", wide}, {"trips", open.size()}, {"times_a_point", wide / coldMicros(world_, open)}};
        }
    }

private:
    struct Drift {
        Query trip;
        Vec3 onRoute;
        Vec3 offRoute;
    };

    struct Drop {
        Query trip;
        Box box;
        double y = 0;
        double length = 0;
    };

    Score coldScore(DetourSearch& detour, std::span<const double> lengths) {
        const double milliseconds = bestMillisecondsFor([&] {
            for (const Query& query : trips_) {
                detour.find(query.from, query.to);
            }
        });
        Score score;
        for (std::size_t i = 0; i < trips_.size(); ++i) {
            detour.find(trips_[i].from, trips_[i].to);
            score.add(milliseconds / static_cast<double>(trips_.size()), detour.length(), lengths[i]);
        }
        return score;
    }

    /// The agent walks some of its route, and is pushed up to 5 units in a straight line.
    std::vector<Drift> chooseDrifts() {
        Random random(1);
        std::vector<Drift> drifts;
        for (const Query& query : trips_) {
            if (planInto(search_, query, route_) != Status::Found) {
                continue;
            }
            const Vec3 onRoute = pointAlong(route_, random.between(0, 1));
            for (int attempt = 0; attempt < 20; ++attempt) {
                const Vec3 push = atHeight(rotated({random.between(0, 5), 0}, random.between(0, 2 * pi)), 0);
                if (planInto(search_, trip(onRoute, onRoute + push), route_) == Status::Found &&
                    planLength(route_) <= length(push) * (1 + 1e-9)) {
                    drifts.push_back({query, onRoute, route_.points.back()});
                    break;
                }
            }
        }
        return drifts;
    }

    Score tileCacheScore(std::span<const Drop> drops) {
        DetourTiles tiles(level_);
        DetourSearch detour(tiles.mesh());
        Score score;
        for (const Drop& drop : drops) {
            detour.find(drop.trip.from, drop.trip.to);
            const double time = millisecondsFor([&] {
                tiles.addBox(drop.box, drop.y);
                detour.find(drop.trip.from, drop.trip.to);
            });
            score.add(time, detour.length(), drop.length);
            tiles.removeBox();
        }
        return score;
    }

    LoadedMap map_;
    std::vector<Query> trips_;
    RecastLevel level_;
    World world_;
    Search search_;
    Route route_;
    RecastOwned<dtNavMesh> exactMesh_;
    DetourSearch exact_;
};

} // namespace

Json duel(const std::filesystem::path& map, const std::filesystem::path& queries) {
    Duel contest(loadWorkload(map, queries));
    Json result{{"map", map.stem().string()}};
    contest.timeColdQueries(result);
    contest.timeDrift(result);
    contest.timeObstacles(result);
    contest.timeBuilds(result);
    contest.timeWideAgents(result);
    return result;
}

} // namespace sightline::test
