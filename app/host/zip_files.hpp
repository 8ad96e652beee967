#pragma once

#include <sightline/result.hpp>

#include <filesystem>
#include <span>
#include <vector>

// Only in a browser, where files that belong together travel as one.
namespace sightline::host {

/// The bytes of a zip file. Each file is named from the innermost folder that holds them all.
Result<std::string> zipped(std::span<const std::filesystem::path> files);

/// Unpacks it into the folder, and returns the files.
Result<std::vector<std::filesystem::path>> unzip(const std::filesystem::path& zip, const std::filesystem::path& folder);

} // namespace sightline::host
