#include "analysis/problems.hpp"

#include "document/tuning.hpp"
#include "formats/map/off_mesh_objects.hpp"
#include "formats/map/region_names.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "inspect/world_view.hpp"
#include "script/world_edits.hpp"

#include <set>

namespace sightline {
namespace {

void reportOffMeshObjects(const World& built, std::vector<Problem>& problems) {
    const WorldView world(built);
    for (const OffMeshObject& object : findOffMeshObjects(built)) {
        if (!object.linkEnd) {
            problems.push_back({Severity::Warning, "stray", object.words, {object.place}});
            continue;
        }
        Problem problem{Severity::Error, "link_end", object.words, {object.place}};
        if (const auto place = world.nearestFreePoint(object.place, world.surface().extent() / 10, 0)) {
            problem.remedy = "Move it to the nearest floor";
            problem.fix = [end = *object.linkEnd, to = *place](MapFile& map) {
                findById(map.contents.links, end.first)->*end.second = to;
            };
        }
        problems.push_back(std::move(problem));
    }
}

std::string describeGaps(std::size_t count, double widest) {
    if (count == 1) {
        return "a gap of " + toText(widest) + " is";
    }
    return std::to_string(count) + " gaps, of up to " + toText(widest) + ", are";
}

void findNarrowDoors(WorldView world, const MapFile& map, std::vector<Problem>& problems) {
    std::multimap<double, std::string> byRadius;
    for (const auto& [name, agent] : map.agents) {
        if (agent.radius > 0) {
            byRadius.emplace(agent.radius, name);
        }
    }
    if (byRadius.empty()) {
        return;
    }
    // A gap of under half the narrowest agent's width is a chink, and was never meant as a door.
    const std::vector<Gap> gaps = world.gaps(byRadius.begin()->first, 2 * byRadius.rbegin()->first * (1 - 1e-9));
    for (const auto& [radius, name] : byRadius) {
        Problem problem{Severity::Note, "narrow_gap", "", {}};
        double widest = 0;
        for (std::size_t i = gaps.size(); i-- > 0;) {
            if (gaps[i].width() < 2 * radius * (1 - 1e-9)) {
                problem.places.push_back(gaps[i].middle());
                widest = std::max(widest, gaps[i].width());
            }
        }
        if (const std::size_t count = problem.places.size(); count > 0) {
            problem.words = describeGaps(count, widest) + " too narrow for " + quote(name) + ", which is " +
                            toText(2 * radius) + " wide";
            problems.push_back(std::move(problem));
        }
    }
}

void findRegionFaults(const MapFile& map, const Mesh& mesh, std::vector<Problem>& problems) {
    for (const auto& [name, words] : findUnusedRegions(map.contents, mesh)) {
        problems.push_back(
            {Severity::Warning, "unused_region", words, {}, "Remove it", [unused = name](MapFile& changed) {
                 std::ignore = removeRegion(changed, unused);
             }});
    }
    // With no regions at all, the map has not been tuned yet, and every material would be listed.
    if (map.contents.regions.empty()) {
        return;
    }
    std::set<std::uint32_t> seen;
    for (const MeshFace& face : mesh.faces) {
        if (face.region && seen.insert(*face.region).second &&
            !map.contents.regions.contains(mesh.regionNames[*face.region])) {
            const std::string& name = mesh.regionNames[*face.region];
            problems.push_back(
                {Severity::Note,
                 "unknown_region",
                 "the map has no region for the material " + quote(name) + ", so it costs the same as open ground",
                 {mesh.vertices[face.vertices.front()]},
                 "Make it a region",
                 [name](MapFile& changed) { changed.contents.regions.emplace(name, plainRegion(changed, 1)); }});
        }
    }
}

} // namespace

std::string_view nameOf(Severity severity) {
    return std::array{"error", "warning", "note"}[static_cast<std::size_t>(severity)];
}

std::vector<Problem> findProblems(const World& world, const MapFile& map, const LoadedMap& source) {
    std::vector<Problem> problems;
    const auto* mesh = std::get_if<MeshSource>(&map.surface);
    const bool isExported = mesh != nullptr && isModelFile(mesh->path) && !mesh->bake;
    reportOffMeshObjects(world, problems);
    if (isExported || std::holds_alternative<std::vector<FloorPolygon>>(map.surface)) {
        findCracks(world, problems);
    }
    listBakeFaults(source, problems);
    findIslands(world, map, problems);
    findNarrowDoors(WorldView(world), map, problems);
    findRegionFaults(map, source.mesh, problems);
    if (isExported) {
        listRepairs(world, problems);
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

} // namespace sightline
