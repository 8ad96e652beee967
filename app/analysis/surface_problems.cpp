// The validators that look at the bare surface.
#include "analysis/islands.hpp"
#include "analysis/problems.hpp"
#include "formats/map/baked_file.hpp"
#include "geometry/number_text.hpp"
#include "inspect/world_view.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

struct Wall {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] Segment line() const { return {xz(from), xz(to)}; }
    [[nodiscard]] Vec3 nearest(Vec3 point) const {
        return lerp(from, to, std::clamp(projection(line(), xz(point)), 0.0, 1.0));
    }
};

std::vector<Wall> wallsOf(SurfaceView surface, FaceId face) {
    const std::array<Vec3, 3> corners = surface.corners(face);
    const std::array<FaceId, 3> neighbours = surface.neighbours(face);
    std::vector<Wall> walls;
    for (std::size_t side = 0; side < 3; ++side) {
        if (!neighbours[side].valid()) {
            walls.push_back({corners[side], corners[(side + 1) % 3]});
        }
    }
    return walls;
}

/// How far apart two walls are, if they run side by side in opposite directions for far longer than that.
std::optional<double> crackBetween(const Wall& wall, const Wall& other, double widest) {
    const Vec3 first = wall.nearest(other.from);
    const Vec3 second = wall.nearest(other.to);
    const double width = std::max(distance(first, other.nearest(first)), distance(second, other.nearest(second)));
    const bool facesIt = dot(wall.to - wall.from, other.to - other.from) < 0;
    // A floor lies on the left of its wall, so the two walls of a thin floor have each other on their left.
    const bool isThinFloor =
        cross(xz(wall.to - wall.from), xz(other.nearest(lerp(first, second, 0.5)) - wall.from)) > 0;
    if (facesIt && !isThinFloor && width > 0 && width <= widest && distance(first, second) > 5 * widest) {
        return width;
    }
    return std::nullopt;
}

struct Cracks {
    std::vector<Vec3> places;
    double widest = 0;
};

/// Looks only at faces with a higher id than the wall's own, so that each crack is found once.
void addCracksBeside(SurfaceView surface, FaceId face, const Wall& wall, double limit, Cracks& cracks) {
    for (const FaceId near : surface.facesNear(wall.line().box().grown(limit))) {
        if (near <= face) {
            continue;
        }
        for (const Wall& other : wallsOf(surface, near)) {
            if (const auto width = crackBetween(wall, other, limit)) {
                cracks.places.push_back(lerp(wall.nearest(other.from), wall.nearest(other.to), 0.5));
                cracks.widest = std::max(cracks.widest, *width);
            }
        }
    }
}

/// Rounded up to one figure.
double roundedUp(double length) {
    const double perUnit = 1 / portable::powerOfTenBelow(length);
    return std::ceil(length * 1.001 * perUnit) / perUnit;
}

} // namespace

void findCracks(const World& world, std::vector<Problem>& problems) {
    const SurfaceView surface(world);
    const double limit = std::min(0.05, surface.extent() / 400);
    Cracks cracks;
    for (const FaceId face : surface.faces()) {
        for (const Wall& wall : wallsOf(surface, face)) {
            addCracksBeside(surface, face, wall, limit, cracks);
        }
    }
    if (cracks.places.empty()) {
        return;
    }
    std::string words = "a crack of " + toText(cracks.widest) + " parts two floors";
    if (cracks.places.size() > 1) {
        words = fmt::format("{} cracks of up to {} part floors", cracks.places.size(), toText(cracks.widest));
    }
    const double weld = std::max(roundedUp(1.5 * cracks.widest), 2 * world.contents().weldDistance);
    problems.push_back({Severity::Warning, "crack", words, cracks.places, "Weld within " + toText(weld),
                        [weld](MapFile& map) { map.contents.weldDistance = weld; }});
}

void findIslands(const World& world, const MapFile& map, std::vector<Problem>& problems) {
    std::vector<IslandFacts> islands = surveyIslands(world, map);
    std::ranges::stable_sort(islands, std::greater{}, &IslandFacts::area);
    const Vec3 mainland = std::ranges::find_if(islands, &IslandFacts::isMainland)->place;
    std::erase_if(islands, [](const IslandFacts& island) { return island.isMainland || island.isIgnored; });
    if (islands.empty()) {
        return;
    }
    const double area = islands.front().area;
    const std::string areaText = toText(area < 10 ? area : std::round(area));
    Problem problem{Severity::Warning, "island", "an island of area " + areaText + " has", {}};
    if (islands.size() > 1) {
        problem.words = fmt::format("{} islands, of area up to {}, have", islands.size(), areaText);
    }
    problem.words += " no way to the largest floor";
    std::ranges::transform(islands, std::back_inserter(problem.places), &IslandFacts::place);
    if (const BakeSettings* bake = bakeSettingsOf(map); bake != nullptr && bake->islands.reachableFrom.empty()) {
        problem.remedy = "Keep only the largest floor";
        problem.fix = [mainland](MapFile& changed) { bakeSettingsOf(changed)->islands.reachableFrom = {mainland}; };
    } else {
        problem.remedy = islands.size() > 1 ? "Ignore them" : "Ignore it";
        problem.fix = [places = problem.places](MapFile& changed) {
            std::ranges::copy(places, std::back_inserter(changed.ignoredIslands));
        };
    }
    problems.push_back(std::move(problem));
}

void listBakeFaults(const LoadedMap& source, std::vector<Problem>& problems) {
    constexpr std::array flawWords{"the bake lost floor that has room to stand on",
                                   "the baked surface is off the ground",
                                   "some of the level is in the way on the baked surface",
                                   "the bake did not join floors that an agent could step between"};
    for (const auto& [flaw, places] : source.bakeReport.flaws) {
        problems.push_back({Severity::Warning, std::string(nameOf(flaw)),
                            fmt::format("{} ({})", flawWords[static_cast<std::size_t>(flaw)], places.size()), places});
    }
    if (const std::vector<Vec3>& points = source.bakeReport.strayPoints; !points.empty()) {
        const auto forget = [points](MapFile& map) {
            const auto isStray = [&](Vec3 point) { return std::ranges::count(points, point) > 0; };
            std::erase_if(bakeSettingsOf(map)->islands.reachableFrom, isStray);
            std::erase_if(bakeSettingsOf(map)->islands.deleted, isStray);
        };
        problems.push_back(
            {Severity::Warning, "stray_island",
             fmt::format("a point that marks an island to keep or delete is on no floor ({})", points.size()), points,
             "Forget it", forget});
    }
    if (!source.staleBake.empty()) {
        problems.push_back({Severity::Warning, "stale_bake", source.staleBake, {}});
    }
}

void listRepairs(const World& world, std::vector<Problem>& problems) {
    for (const RepairFacts& repair : WorldView(world).repairs()) {
        problems.push_back({Severity::Note, std::string(repair.kind),
                            fmt::format("repair: {} ({})", repair.words, repair.count), repair.places});
    }
}

} // namespace sightline
