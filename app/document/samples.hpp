#pragma once

#include "formats/loader.hpp"

#include <span>

namespace sightline {

struct Sample {
    std::string_view title;
    std::string_view fileName;
};

/// The maps that are built into the program. The editor opens on the first.
std::span<const Sample> samples();

/// One square floor, to draw on from.
Result<LoadedMap> blankMap();

Result<LoadedMap> loadSample(const Sample& sample);

} // namespace sightline
