#pragma once

#include <sightline/result.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

// Reading, writing and naming files. files.cpp holds what standard C++ can do, and a file for each system the rest.
namespace sightline {

inline constexpr std::uintmax_t maxFileBytes = std::uintmax_t{1} << 30U;

/// Errors name the file.
Result<std::string> readBinaryFile(const std::filesystem::path& path);

/// Either replaces the whole file or leaves it as it was, even after a crash. The file keeps its owner and mode. If the
/// path is a symbolic link, the link's target is replaced.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Removes the temporary "NAME.saving-N" files that were left by processes that died while writing.
/// writeFileAtomically does this for the file that it writes.
void removeAbandonedDrafts(const std::filesystem::path& folder, std::string_view nameStart = {});

/// Fails if writing the output would replace one of the inputs, or take the place of one that is missing.
Result<> checkNotAnInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// An exclusive advisory lock on a file. It is released when this object is destroyed or the process ends.
class FileLock {
public:
    /// Nothing if someone else holds it, or if the file cannot be made.
    static std::optional<FileLock> take(const std::filesystem::path& path);

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
};

/// Sightline's folders under the user's own, where the system's custom places them. They may not exist yet.
std::filesystem::path configFolder();
std::filesystem::path stateFolder();

/// The absolute form of a path, with no "." or "..", and with symbolic links to folders resolved.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// As absolutePath, but a file that is a symbolic link is followed too, whether or not its target exists.
std::filesystem::path realPath(const std::filesystem::path& path);

/// Whether two paths lead to one file, also through symbolic or hard links. Neither file need exist.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Resolves a path that was read from a file in this folder. The path may use either kind of slash.
std::filesystem::path pathFrom(const std::filesystem::path& folder, std::string path);

/// The reverse of pathFrom, with forward slashes. It is relative unless the two are on different drives or shares.
std::string pathTextFrom(const std::filesystem::path& folder, const std::filesystem::path& path);

/// By their names alone.
bool isInside(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The innermost folder that holds all the files. They are absolute, and there is at least one.
std::filesystem::path commonFolderOf(std::span<const std::filesystem::path> files);

/// The path for messages. It is relative if the file is under the working folder, since the user most likely typed it
/// so.
std::string shownName(const std::filesystem::path& path);

/// Whether the file's name has this ending, in any letter case.
bool hasEnding(const std::filesystem::path& path, std::string_view lowerCaseEnding);

} // namespace sightline
