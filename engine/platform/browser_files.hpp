#pragma once

#include <filesystem>
#include <vector>

// What files.hpp adds in a browser, where files are in memory until the page stores them or hands them to the user.
namespace sightline {

/// Holds all the user's files, and Sightline's own folders too.
std::filesystem::path downloadsFolder();

/// What writeFileAtomically has written since the last call, each file once.
std::vector<std::filesystem::path> takeWrittenFiles();

} // namespace sightline
