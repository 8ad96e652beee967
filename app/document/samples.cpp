#include "document/samples.hpp"

#include "assets/assets.hpp"

#include <array>

namespace sightline {

std::span<const Sample> samples() {
    static constexpr std::array<Sample, 2> all{
        {{"Outpost", "outpost.sightline.json"}, {"Tiny", "tiny.sightline.json"}}};
    return all;
}

Result<LoadedMap> loadSample(const Sample& sample) {
    return loadMapText(std::string(sample.fileName), asset(sample.fileName), {});
}

} // namespace sightline
