// The same agents in a Crowd and in DetourCrowd, watched from outside.
#include "app_support/sessions.hpp"
#include "demo_navmesh.hpp"
#include "generated_levels.hpp"
#include "geometry/box_index.hpp"
#include "measures.hpp"
#include "support/crowd_scenes.hpp"

#include <fmt/format.h>
#include <recastnavigation/DetourCrowd.h>
#include <sightline/crowd.hpp>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

constexpr double duelRadius = 0.3;
constexpr double duelSpeed = 3.5;
constexpr double duelAcceleration = 8;
constexpr double duelFrameSeconds = 1.0 / 30;

struct Sighting {
    Vec3 position;
    bool isWaiting = false;
};

class OwnCrowd {
public:
    static constexpr const char* name = "Sightline";

    OwnCrowd(const World& world, std::span<const Query> trips) : crowd_(world) {
        for (const Query& query : trips) {
            ids_.push_back(valueOf(crowd_.add(query, duelSpeed)));
            expectDone(crowd_.setMotion(ids_.back(), {.speed = duelSpeed, .acceleration = duelAcceleration}));
        }
    }

    void update() { crowd_.update(duelFrameSeconds, {.time = std::chrono::milliseconds(4)}); }
    [[nodiscard]] Sighting sight(std::size_t index) const {
        const CrowdAgent agent = valueOf(crowd_.agent(ids_[index]));
        return {agent.position, agent.isWaiting};
    }

private:
    Crowd crowd_;
    std::vector<AgentId> ids_;
};

/// It has the settings that RecastDemo's crowd tool starts with, and the middle one of its qualities of avoidance.
class DetourCrowd {
public:
    static constexpr const char* name = "DetourCrowd";

    DetourCrowd(dtNavMesh& mesh, std::span<const Query> trips) : crowd_(dtAllocCrowd(), dtFreeCrowd) {
        constexpr auto radius = static_cast<float>(duelRadius);
        require(crowd_->init(static_cast<int>(trips.size()), radius, &mesh), "dtCrowd::init");
        dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 7;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 3;
        crowd_->setObstacleAvoidanceParams(0, &avoidance);
        dtCrowdAgentParams agent{};
        agent.radius = radius;
        agent.height = 2;
        agent.maxAcceleration = duelAcceleration;
        agent.maxSpeed = duelSpeed;
        agent.collisionQueryRange = 12 * radius;
        agent.pathOptimizationRange = 30 * radius;
        agent.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Query& query : trips) {
            constexpr std::array<float, 3> within{1, 1, 1};
            std::array<float, 3> goal{};
            dtPolyRef polygon = 0;
            crowd_->getNavMeshQuery()->findNearestPoly(floatsOf(query.to).data(), within.data(), crowd_->getFilter(0),
                                                       &polygon, goal.data());
            crowd_->requestMoveTarget(crowd_->addAgent(floatsOf(query.from).data(), &agent), polygon, goal.data());
        }
    }

    void update() { crowd_->update(static_cast<float>(duelFrameSeconds), nullptr); }
    [[nodiscard]] Sighting sight(std::size_t index) const {
        const dtCrowdAgent& agent = *crowd_->getAgent(static_cast<int>(index));
        return {{agent.npos[0], agent.npos[1], agent.npos[2]}, agent.targetState >= DT_CROWDAGENT_TARGET_REQUESTING};
    }

private:
    RecastOwned<dtCrowd> crowd_;
};

struct Spacing {
    double least = infinity;
    std::size_t sightings = 0;
    /// Sightings of an agent with another nearer than 0.7 of their two radii.
    std::size_t overlaps = 0;

    void note(std::span<const Vec3> centres) {
        std::vector<Box> boxes;
        boxes.reserve(centres.size());
        for (const Vec3 centre : centres) {
            boxes.push_back(Box{xz(centre), xz(centre)}.grown(duelRadius));
        }
        const BoxIndex index(boxes);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            double own = infinity;
            index.forEachOverlapping(boxes[i], [&](std::uint32_t other) {
                if (other != i && std::abs(centres[other].y - centres[i].y) < 1) {
                    own = std::min(own, distance(xz(centres[other]), xz(centres[i])) / (2 * duelRadius));
                }
            });
            least = std::min(least, own);
            overlaps += own < 0.7 ? 1 : 0;
        }
        sightings += centres.size();
    }
};

/// An agent has arrived once it has come within 4 radii of its goal. The run ends when all have.
template <class Walkers>
void printRun(std::string_view scene, Walkers walkers, std::span<const Query> trips, int seconds) {
    std::vector<double> milliseconds;
    std::vector<double> firstWaits(trips.size());
    std::vector<bool> hasArrived(trips.size());
    std::vector<Vec3> centres(trips.size());
    Spacing spacing;
    std::size_t arrivals = 0;
    int frame = 0;
    for (; frame * duelFrameSeconds < seconds && arrivals < trips.size(); ++frame) {
        const double spent = millisecondsFor([&] { walkers.update(); });
        // Later, most have arrived.
        if (frame * duelFrameSeconds < 8) {
            milliseconds.push_back(spent);
        }
        for (std::size_t i = 0; i < trips.size(); ++i) {
            const Sighting sighting = walkers.sight(i);
            centres[i] = sighting.position;
            firstWaits[i] += sighting.isWaiting && firstWaits[i] == frame ? 1 : 0;
            if (!hasArrived[i] && distance(sighting.position, trips[i].to) < 4 * duelRadius) {
                hasArrived[i] = true;
                ++arrivals;
            }
        }
        if (frame % 5 == 4) {
            spacing.note(centres);
        }
    }
    const auto percent = [](std::size_t part, std::size_t whole) {
        return 100 * static_cast<double>(part) / static_cast<double>(whole);
    };
    fmt::print("| {} | {} | {:.2f}, {:.2f} | {:.2f} | {:.1f}% | {:.1f}% in {:.0f} s | {:.0f} |\n", scene, Walkers::name,
               percentile(milliseconds, 0.5), percentile(milliseconds, 0.99), spacing.least,
               percent(spacing.overlaps, spacing.sightings), percent(arrivals, trips.size()), frame * duelFrameSeconds,
               percentile(firstWaits, 0.99));
    std::fflush(stdout);
}

/// No two starts overlap, and no two goals. Each goal is within 40 of its start.
std::vector<Query> scatteredTrips(const World& world, std::size_t count) {
    SpatialQuery ground = valueOf(SpatialQuery::create(world, {duelRadius}));
    const Mesh surface = world.surface();
    const Vec3 origin = ground.nearestPoint(surface.vertices[surface.vertices.size() / 2], 100).value();
    std::array<std::set<std::pair<long, long>>, 2> taken;
    const auto takes = [&](std::size_t end, Vec3 point) {
        const auto cellOf = [&](long x, long z) {
            return std::pair(std::lround(point.x / duelRadius) + x, std::lround(point.z / duelRadius) + z);
        };
        for (long near = 0; near < 25; ++near) {
            if (taken[end].contains(cellOf(near % 5 - 2, near / 5 - 2))) {
                return false;
            }
        }
        return taken[end].insert(cellOf(0, 0)).second;
    };
    std::vector<Query> trips;
    for (std::uint64_t seed = 0; trips.size() < count; ++seed) {
        if (seed > 100 * count) {
            throw std::runtime_error("the map has no room for so many agents");
        }
        const Vec3 from = ground.randomPoint(origin, seed).value();
        if (takes(0, from)) {
            Vec3 to = ground.randomPoint(from, ++seed, 40).value();
            for (int tries = 0; tries < 100 && !takes(1, to); ++tries) {
                to = ground.randomPoint(from, ++seed, 40).value();
            }
            trips.push_back({from, to, {duelRadius}, 1});
        }
    }
    return trips;
}

void printDuel(std::string_view scene, const World& world, dtNavMesh& navMesh, std::span<const Query> trips,
               int seconds) {
    expectDone(world.prepare({duelRadius}));
    printRun(scene, OwnCrowd(world, trips), trips, seconds);
    printRun("", DetourCrowd(navMesh, trips), trips, seconds);
}

} // namespace

void reportDoorways() {
    for (const auto& [width, agents] : {std::pair{1.2, 20}, {1.2, 50}, {1.8, 50}, {3.0, 50}}) {
        const CrowdScene scene =
            doorwayScene({.radius = duelRadius, .width = width, .agentsEachWay = agents, .seed = 1});
        LoadedMap map;
        map.mesh = scene.mesh;
        map.file.contents = scene.contents;
        const World world = buildOnThreads(map, 0);
        printDuel(fmt::format("A doorway of {}, {} each way", width, agents), world,
                  *bakeAsTheDemoDoes(map, world, {duelRadius}).mesh, scene.trips, 120);
    }
}

void reportCrowdDuel(const std::filesystem::path& path, std::size_t agents) {
    const LoadedMap map = path == "terrain" ? bakedTerrain(200) : valueOf(loadMap(path, {}));
    const World world = buildOnThreads(map, 0);
    printDuel(fmt::format("{}, {} agents", path.stem().string(), agents), world,
              *bakeAsTheDemoDoes(map, world, {duelRadius}).mesh, scatteredTrips(world, agents), 30);
}

} // namespace sightline::test
