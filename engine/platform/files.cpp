#include "platform/files.hpp"

#include "platform/system.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace sightline {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

Result<std::string> readAll(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return failure("this is a folder, not a file");
    }
    const std::string tooLarge = "the file is larger than the limit of 1 GiB";
    if (fs::is_regular_file(path, error) && fs::file_size(path, error) > maxFileBytes) {
        return failure(tooLarge);
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return failure("cannot open it: " + lastSystemError());
    }
    // The file is read in pieces, because it may be a pipe, whose size is not known in advance.
    std::string bytes;
    std::array<char, 1U << 16U> piece{};
    while (file.read(piece.data(), piece.size()) || file.gcount() > 0) {
        bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > maxFileBytes) {
            return failure(tooLarge);
        }
    }
    if (file.bad()) {
        return failure("cannot read it: " + lastSystemError());
    }
    return bytes;
}

std::string withForwardSlashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// The "//server/share" of a path on a Windows network, and otherwise nothing. MinGW's library does not know such
/// paths, and would drop one of the slashes.
std::string shareOf(const fs::path& path) {
    if constexpr (isOnWindows) {
        if (const std::string text = withForwardSlashes(path.string()); text.starts_with("//")) {
            return text.substr(0, text.find('/', text.find('/', 2) + 1));
        }
    }
    return "";
}

fs::path withoutDots(const fs::path& path) {
    const std::string share = shareOf(path);
    if (share.empty()) {
        return path.lexically_normal();
    }
    return fs::path(share).make_preferred() += fs::path(path.string().substr(share.size())).lexically_normal();
}

/// Resolves symbolic links in a folder's path. This must happen before ".." is removed from a path, because the system
/// takes ".." after a link to mean the parent of the link's target.
fs::path realFolder(const fs::path& folder) {
    if (!folder.is_absolute()) {
        return folder;
    }
    std::error_code error;
    fs::path real = fs::weakly_canonical(folder, error);
    if (error) {
        return folder;
    }
    return real;
}

} // namespace

Result<std::string> readBinaryFile(const fs::path& path) {
    auto bytes = readAll(path);
    if (!bytes) {
        return failure(path.string(), bytes.error());
    }
    return bytes;
}

Result<> checkNotAnInput(const fs::path& output, std::span<const fs::path> inputs) {
    const auto input = std::ranges::find_if(inputs, [&](const fs::path& each) { return isSameFile(output, each); });
    if (input == inputs.end()) {
        return {};
    }
    const std::string which = absolutePath(output) == *input ? "one" : shownName(*input) + ", one";
    return failure(output.string() + ": it is " + which +
                   " of the files that the map was read from; choose another name");
}

fs::path absolutePath(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = shareOf(path).empty() ? fs::absolute(path, ignored) : path;
    return withoutDots(realFolder(whole.parent_path()) / whole.filename());
}

fs::path realPath(const fs::path& path) {
    // Links are followed one at a time, because weakly_canonical stops at a link whose target does not exist yet. The
    // limit is Linux's own, and ends a loop of links.
    constexpr int mostLinks = 40;
    fs::path real = absolutePath(path);
    std::error_code ignored;
    for (int link = 0; link < mostLinks && fs::is_symlink(real, ignored); ++link) {
        real = absolutePath(real.parent_path() / fs::read_symlink(real, ignored));
    }
    return real;
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored) || realPath(a) == realPath(b);
}

fs::path pathFrom(const fs::path& folder, std::string path) {
    const fs::path named = withForwardSlashes(std::move(path));
    return withoutDots(shareOf(named).empty() ? realFolder(folder) / named : named);
}

std::string pathTextFrom(const fs::path& folder, const fs::path& path) {
    const std::string text = (shareOf(folder) == shareOf(path) ? path.lexically_proximate(folder) : path).string();
    return isOnWindows ? withForwardSlashes(text) : text;
}

bool isInside(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path commonFolderOf(std::span<const fs::path> files) {
    fs::path folder = files.front().parent_path();
    for (const fs::path& file : files) {
        while (folder.has_relative_path() && !isInside(folder, file)) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

std::string shownName(const fs::path& path) {
    const fs::path relative = path.lexically_relative(absolutePath("."));
    if (relative.empty() || *relative.begin() == "..") {
        return path.string();
    }
    return relative.string();
}

bool hasEnding(const fs::path& path, std::string_view lowerCaseEnding) {
    const std::string name = path.filename().string();
    if (name.size() < lowerCaseEnding.size()) {
        return false;
    }
    const auto isSameLetter = [](char lower, char letter) {
        return letter == lower || (letter >= 'A' && letter <= 'Z' && letter - 'A' + 'a' == lower);
    };
    return std::ranges::equal(lowerCaseEnding, name.substr(name.size() - lowerCaseEnding.size()), isSameLetter);
}

} // namespace sightline
