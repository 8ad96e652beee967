#pragma once

#include <sightline/result.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

// Reading, writing and naming files. All that depends on the platform is here, but for iconv in text.cpp.
namespace sightline {

inline constexpr std::uintmax_t maxFileBytes = std::uintmax_t{1} << 30U;

/// Errors name the file.
Result<std::string> readBinaryFile(const std::filesystem::path& path);

/// The text as UTF-8, with no byte-order mark and with "\n" ending its lines. Errors name the file.
Result<std::string> readTextFile(const std::filesystem::path& path);

/// Replaces the file at once, or leaves it as it was.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// A claim on a file, which ends with the object or with the process.
class FileLock {
public:
    /// Nothing if someone else holds it, or if the file cannot be made.
    static std::optional<FileLock> take(const std::filesystem::path& path);

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
};

/// Sightline's folders under the user's own, as the XDG specification places them. They may not exist yet.
std::filesystem::path configFolder();
std::filesystem::path stateFolder();

/// With no "." or ".." in it, and no folder that is a symbolic link.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Where a path leads that a file in this folder gives, with either kind of slash.
std::filesystem::path pathFrom(const std::filesystem::path& folder, std::string path);

/// As short as it can be from the working folder, which is how the user most likely typed it.
std::string shownName(const std::filesystem::path& path);

/// Whether the file's name has this ending, in any letter case.
bool hasEnding(const std::filesystem::path& path, std::string_view lowerCaseEnding);

} // namespace sightline
