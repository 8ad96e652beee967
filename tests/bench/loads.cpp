#include "app_support/sessions.hpp"
#include "heap.hpp"
#include "measures.hpp"
#include "platform/parallel.hpp"

#include <fmt/format.h>

namespace sightline::test {
namespace {

double bytesPerSearch(const World& world, std::span<const Query> trips) {
    std::vector<Search> searches;
    searches.reserve(trips.size());
    const std::size_t before = heapBytes();
    for (const Query& query : trips) {
        searches.push_back(begin(world, query));
        searches.back().advance();
    }
    return static_cast<double>(heapBytes() - before) / static_cast<double>(trips.size());
}

std::vector<Vec3> allPoints(const World& world, std::span<const Query> trips, unsigned threads) {
    struct Scratch {
        std::optional<Search> search;
        Route route;
    };
    std::vector<std::vector<Vec3>> routes(trips.size());
    inParallel<Scratch>(trips.size(), 16, Workers{threads}, [&](Scratch& scratch, std::size_t i) {
        planInto(scratch.search ? *scratch.search : scratch.search.emplace(begin(world, trips[i])), trips[i],
                 scratch.route);
        routes[i] = scratch.route.points;
    });
    std::vector<Vec3> points;
    for (const std::vector<Vec3>& route : routes) {
        points.insert(points.end(), route.begin(), route.end());
    }
    return points;
}

} // namespace

void reportMemory(const std::filesystem::path& map, const std::filesystem::path& queries) {
    const Workload workload = loadWorkload(map, queries);
    const std::size_t before = heapBytes();
    const World world = buildOnThreads(workload.map, 0);
    expectDone(world.prepare({}));
    fmt::print("world: {:.1f} MB\n", static_cast<double>(heapBytes() - before) / 1e6);
    for (const double radius : {0.0, 0.4}) {
        expectDone(world.prepare({radius}));
        const std::vector<Query> trips = tripsOpenTo(radius, world, workload.trips);
        Search search = begin(world, trips.at(0));
        Route route;
        const auto planAll = [&] {
            const std::size_t count = allocationCount();
            std::ranges::for_each(trips, [&](const Query& query) { planInto(search, query, route); });
            return allocationCount() - count;
        };
        planAll();
        planAll();
        const std::size_t allocations = planAll();
        const std::size_t tenth = 1 + trips.size() / 10;
        fmt::print("radius {}: {} allocations in {} warm queries; a live search holds {:.1f} kB on the first tenth of "
                   "the trips and {:.1f} kB on the last\n",
                   radius, allocations, trips.size(), bytesPerSearch(world, std::span(trips).first(tenth)) / 1e3,
                   bytesPerSearch(world, std::span(trips).last(tenth)) / 1e3);
        if (allocations > 0) {
            throw std::runtime_error("a warm query allocated memory");
        }
    }
}

void reportThreads(const std::filesystem::path& map, const std::filesystem::path& queries) {
    const Workload workload = loadWorkload(map, queries);
    const World alone = buildOnThreads(workload.map, 1);
    const World shared = buildOnThreads(workload.map, 0);
    expectDone(shared.prepare({}));
    if (allPoints(alone, workload.trips, 1) != allPoints(shared, workload.trips, 0)) {
        throw std::runtime_error("the routes depend on the number of threads");
    }
    const auto compare = [](std::string_view name, const std::function<void(unsigned)>& work) {
        const double one = bestMillisecondsFor([&] { work(1); });
        const double all = bestMillisecondsFor([&] { work(0); });
        fmt::print("{}: {:.0f} ms on one thread, {:.0f} ms on {}, {:.2f} times as fast\n", name, one, all,
                   Workers{}.count(), one / all);
    };
    std::vector<World> built;
    compare("build", [&](unsigned threads) { built.push_back(buildOnThreads(workload.map, threads)); });
    compare("queries", [&](unsigned threads) { allPoints(shared, workload.trips, threads); });
}

} // namespace sightline::test
