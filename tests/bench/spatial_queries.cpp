// Each spatial query beside Detour's. Both begin from a bare position, so Detour's time includes findNearestPoly.
#include "app_support/sessions.hpp"
#include "demo_navmesh.hpp"
#include "detour.hpp"
#include "measures.hpp"

#include <fmt/format.h>
#include <sightline/spatial_query.hpp>

namespace sightline::test {
namespace {

class QueryDuel {
public:
    QueryDuel(const LoadedMap& map, const AgentProfile& agent)
        : world_(buildOnThreads(map, 1)), navMesh_(bakeAsTheDemoDoes(map, world_, agent)),
          detour_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery), ours_(valueOf(SpatialQuery::create(world_, agent))) {
        require(dtStatusSucceed(detour_->init(navMesh_.mesh.get(), 65535)), "dtNavMeshQuery::init");
        expectDone(world_.prepare(agent));
        DetourSearch sampler(*navMesh_.mesh);
        Random random(1);
        while (cases_.size() < caseCount) {
            const auto point = ours_.nearestPoint(sampler.anyPoint(random), 0.3);
            if (const auto elsewhere = ours_.nearestPoint(sampler.anyPoint(random), 0.3); point && elsewhere) {
                cases_.push_back({*point, atHeight(rotated({1, 0}, random.between(0, 2 * pi)), 0), *elsewhere});
            }
        }
    }

    /// In the order of the table's rows.
    std::vector<std::string> timeAll() {
        Floats point{};
        Floats normal{};
        float number = 0;
        int count = 0;
        std::array<dtPolyRef, mostPolygons> polygons{};
        const auto ahead = [](const Case& each, double span) { return each.from + each.heading * span; };
        const auto other = [&](const Case& each) { return each.elsewhere; };
        return {
            race([&](const Case& each) { return ours_.groundAt(each.from).has_value(); },
                 [&](const Case& each) { return detour_->getPolyHeight(locate(each.from), start_.data(), &number); }),
            race([&](const Case& each) { return ours_.nearestPoint(ahead(each, 1), 1).has_value(); },
                 [&](const Case& each) { return locate(ahead(each, 1)); }),
            race([&](const Case& each) { return ours_.nearestWall(each.from, 5).has_value(); },
                 [&](const Case& each) {
                     return detour_->findDistanceToWall(locate(each.from), start_.data(), 5, &filter_, &number,
                                                        point.data(), normal.data());
                 }),
            race([&](const Case& each) { return ours_.raycast(each.from, ahead(each, 10)).has_value(); },
                 [&](const Case& each) {
                     return detour_->raycast(locate(each.from), start_.data(), floatsOf(ahead(each, 10)).data(),
                                             &filter_, &number, normal.data(), polygons.data(), &count, mostPolygons);
                 }),
            race([&](const Case& each) { return ours_.moveAlongSurface(each.from, ahead(each, 0.5)).has_value(); },
                 [&](const Case& each) {
                     detour_->moveAlongSurface(locate(each.from), start_.data(), floatsOf(ahead(each, 0.5)).data(),
                                               &filter_, point.data(), polygons.data(), &count, mostPolygons);
                     return detour_->getPolyHeight(polygons[static_cast<std::size_t>(std::max(count, 1) - 1)],
                                                   point.data(), &number);
                 }),
            race([&](const Case& each) { return ours_.randomPoint(each.from, ++seed_, 5).has_value(); },
                 [&](const Case& each) {
                     return detour_->findRandomPointAroundCircle(locate(each.from), start_.data(), 5, &filter_,
                                                                 nextShare, polygons.data(), point.data());
                 }),
            race([&](const Case& each) { return ours_.connects(each.from, other(each)); },
                 [&](const Case& each) {
                     const dtPolyRef last = locate(other(each));
                     point = start_;
                     return detour_->findPath(locate(each.from), last, start_.data(), point.data(), &filter_,
                                              polygons.data(), &count, mostPolygons);
                 })};
    }

private:
    using Floats = std::array<float, 3>;
    static constexpr std::size_t runLength = 2000;
    static constexpr std::size_t caseCount = 3 * runLength;
    static constexpr int mostPolygons = 1024;

    struct Case {
        Vec3 from;
        Vec3 heading;
        Vec3 elsewhere;
    };

    static float nextShare() {
        static Random random(2);
        return static_cast<float>(random.between(0, 0.9999));
    }

    /// Leaves the nearest point in `start_`.
    dtPolyRef locate(Vec3 position) {
        constexpr Floats within{1, 1, 1};
        dtPolyRef polygon = 0;
        detour_->findNearestPoly(floatsOf(position).data(), within.data(), &filter_, &polygon, start_.data());
        return polygon;
    }

    template <class Ours, class Theirs>
    std::string race(const Ours& ours, const Theirs& theirs) {
        const auto micros = [&](const auto& ask) {
            // Each of the three runs has places of its own, since `connects` remembers those that it has seen.
            std::span<const Case> left = cases_;
            return 1000 * bestMillisecondsFor([&] {
                       std::ranges::for_each(left.first(runLength), ask);
                       left = left.subspan(runLength);
                   }) /
                   runLength;
        };
        const double own = micros(ours);
        return fmt::format("{:.1f} µs, {:.1f}×", own, own / micros(theirs));
    }

    World world_;
    DemoNavMesh navMesh_;
    RecastOwned<dtNavMeshQuery> detour_;
    dtQueryFilter filter_;
    SpatialQuery ours_;
    std::vector<Case> cases_;
    Floats start_{};
    std::uint64_t seed_ = 0;
};

} // namespace

void reportSpatialQueries(const std::filesystem::path& meshes) {
    constexpr std::array queryNames{"groundAt",         "nearestPoint", "nearestWall", "raycast",
                                    "moveAlongSurface", "randomPoint",  "connects"};
    std::vector<LoadedMap> maps{*openSample("outpost")->source()};
    ImportOptions options;
    options.bakes = true;
    for (const char* name : {"dungeon.obj", "nav_test.obj"}) {
        if (!meshes.empty()) {
            maps.push_back(valueOf(loadMap(meshes / name, options)));
        }
    }
    std::vector<std::vector<std::string>> columns;
    fmt::print("| Query |");
    for (const LoadedMap& map : maps) {
        columns.push_back(QueryDuel(map, {.radius = 0.6}).timeAll());
        fmt::print(" {} |", std::filesystem::path(map.name).filename().string());
    }
    for (std::size_t row = 0; row < queryNames.size(); ++row) {
        fmt::print("\n| `{}` |", queryNames[row]);
        std::ranges::for_each(columns, [&](const auto& column) { fmt::print(" {} |", column[row]); });
    }
    fmt::print("\n");
}

} // namespace sightline::test
