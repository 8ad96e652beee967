#include "platform/files.hpp"

#include "platform/browser_files.hpp"
#include "platform/drafts.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>

namespace sightline {
namespace {

std::vector<std::filesystem::path>& writtenFiles() {
    static std::vector<std::filesystem::path> files;
    return files;
}

} // namespace

std::filesystem::path downloadsFolder() {
    return "/Downloads";
}

std::vector<std::filesystem::path> takeWrittenFiles() {
    return std::exchange(writtenFiles(), {});
}

std::filesystem::path configFolder() {
    return stateFolder();
}

std::filesystem::path stateFolder() {
    // It is among the user's files so that a saved map can name a sample's, and be downloaded with them.
    return downloadsFolder() / ".sightline";
}

std::optional<FileLock> FileLock::take(const std::filesystem::path& /*path*/) {
    // Each tab has files of its own, and the page does not give it a recovery copy that another tab is keeping.
    return FileLock();
}

void removeAbandonedDrafts(const std::filesystem::path& folder, std::string_view nameStart) {
    std::error_code ignored;
    for (const std::filesystem::path& path : draftsIn(folder, nameStart)) {
        std::filesystem::remove(path, ignored);
    }
}

Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path target = realPath(path);
    // The page tells that a file has changed by its being a new one.
    const std::filesystem::path draft = target.parent_path() / (draftPrefixOf(target) + '0');
    std::error_code error;
    if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush)) {
        error = {errno, std::generic_category()};
    } else {
        std::filesystem::rename(draft, target, error);
    }
    if (error) {
        removeAbandonedDrafts(target.parent_path(), draftPrefixOf(target));
        return failure(path.string() + ": cannot write it: " + error.message());
    }
    if (std::ranges::count(writtenFiles(), target) == 0) {
        writtenFiles().push_back(target);
    }
    return {};
}

} // namespace sightline
