#pragma once

#include <filesystem>
#include <string>
#include <vector>

// A draft is a temporary file beside the one that is being saved. It takes the new contents, and then the other's name.
namespace sightline {

/// A draft's name is this and a number.
std::string draftPrefixOf(const std::filesystem::path& target);

/// Those whose names begin so, whether or not they are still being written.
std::vector<std::filesystem::path> draftsIn(const std::filesystem::path& folder, std::string_view nameStart);

} // namespace sightline
