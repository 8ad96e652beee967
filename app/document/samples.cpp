#include "document/samples.hpp"

#include "embedded/assets.hpp"

#include "platform/files.hpp"

#include <array>

namespace sightline {

std::span<const Sample> samples() {
    static constexpr std::array<Sample, 2> all{
        {{"Outpost", "outpost.sightline.json"}, {"Tiny", "tiny.sightline.json"}}};
    return all;
}

std::span<const Sample> lessons() {
    static constexpr std::array<Sample, 14> all{{{"Breadth-first search", "01-breadth-first.jsonl"},
                                                 {"Costs and Dijkstra's algorithm", "02-dijkstra.jsonl"},
                                                 {"Heuristics and greedy search", "03-heuristics.jsonl"},
                                                 {"A*", "04-a-star.jsonl"},
                                                 {"Admissible heuristics", "05-admissible.jsonl"},
                                                 {"Jump point search", "06-jump-points.jsonl"},
                                                 {"Any-angle search", "07-any-angle.jsonl"},
                                                 {"Visibility graphs", "08-visibility.jsonl"},
                                                 {"Offsets and radius", "09-offsets.jsonl"},
                                                 {"Cost vectors", "10-costs.jsonl"},
                                                 {"Repairing a search: LPA*", "11-lpa-star.jsonl"},
                                                 {"D* Lite", "12-d-star-lite.jsonl"},
                                                 {"The second queue, V", "13-second-queue.jsonl"},
                                                 {"When repair wins, and when it loses", "14-wins-and-losses.jsonl"}}};
    return all;
}

Result<LoadedMap> blankGrid() {
    MapFile map;
    map.surface = GridSource{std::vector<std::string>(10, std::string(30, '.'))};
    map.contents.regions = {{"mud", {{{"distance", 3}}, {}}}, {"water", {{{"distance", 6}}, {}}}};
    map.looks.regionColours = {{"mud", 0x7A6248}, {"water", 0x4C6785}};
    map.trip = Trip{{8.5, 0, 4.5}, {21.5, 0, 5.5}, "", {}, AlgorithmChoice::defaultFor(SearchSpace::Grid)};
    return loadSurface("grid" + std::string(mapFileEnding), std::move(map));
}

std::filesystem::path samplesFolder() {
    return stateFolder() / "samples";
}

Result<LoadedMap> meadowMap(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    for (const char* name : {"meadow.tmx", "meadow.png"}) {
        // The user may have opened it in Tiled and changed it.
        if (const auto written = std::filesystem::exists(folder / name, ignored)
                                     ? Result<>{}
                                     : writeFileAtomically(folder / name, asset(name));
            !written) {
            return failure(written.error().message);
        }
    }
    return loadMap(folder / "meadow.tmx").map([](LoadedMap map) {
        map.file.trip = Trip{{2.5, 0, 13.5}, {23.5, 0, 3.5}, "", 0.3, AlgorithmChoice::defaultFor(SearchSpace::Grid)};
        return map;
    });
}

Result<LoadedMap> blankMap() {
    MapFile map;
    map.surface = std::vector<FloorPolygon>{{"floor 1", {{0, 0, 0}, {20, 0, 0}, {20, 0, 20}, {0, 0, 20}}, ""}};
    map.agents["walker"].radius = 0.4;
    map.trip = Trip{{3, 0, 10}, {17, 0, 10}, "walker", {}};
    return loadSurface("untitled" + std::string(mapFileEnding), std::move(map));
}

Result<LoadedMap> loadSample(const Sample& sample) {
    return loadMapText(std::string(sample.fileName), asset(sample.fileName), {});
}

} // namespace sightline
