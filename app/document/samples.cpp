#include "document/samples.hpp"

#include "assets/assets.hpp"

#include <array>

namespace sightline {

std::span<const Sample> samples() {
    static constexpr std::array<Sample, 2> all{
        {{"Outpost", "outpost.sightline.json"}, {"Tiny", "tiny.sightline.json"}}};
    return all;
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
