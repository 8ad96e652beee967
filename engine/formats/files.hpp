#pragma once

#include <sightline/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>

// The only code that touches the file system, and the only code that depends on the platform.
namespace sightline {

inline constexpr std::uintmax_t maxFileBytes = std::uintmax_t{1} << 30U;

/// The text as UTF-8, with no byte-order mark and with "\n" ending its lines. Errors name the file.
Result<std::string> readTextFile(const std::filesystem::path& path);

/// Replaces the file at once, or leaves it as it was.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// With no "." or ".." in it.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Whether the file's name has this ending, in any letter case.
bool hasEnding(const std::filesystem::path& path, std::string_view lowerCaseEnding);

} // namespace sightline
