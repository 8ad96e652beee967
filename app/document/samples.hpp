#pragma once

#include "formats/map/loader.hpp"

#include <span>

namespace sightline {

struct Sample {
    std::string_view title;
    std::string_view fileName;
};

/// The maps that are built into the program. The editor opens on the first.
std::span<const Sample> samples();

/// The scripts of the lessons that are built in, in the order in which to take them.
std::span<const Sample> lessons();

/// Thirty cells by ten, to be searched cell by cell.
Result<LoadedMap> blankGrid();
/// Where the editor writes the files of a sample that needs some.
std::filesystem::path samplesFolder();
/// A Tiled map to walk about on. Its files are written into the folder, since a saved map must be able to name them.
Result<LoadedMap> meadowMap(const std::filesystem::path& folder);

/// One square floor, to draw on from.
Result<LoadedMap> blankMap();

Result<LoadedMap> loadSample(const Sample& sample);

} // namespace sightline
