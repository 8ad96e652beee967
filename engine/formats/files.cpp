#include "formats/files.hpp"

#include "formats/text.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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
    // In pieces, because a pipe has no size to ask for.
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

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return ::fsync(descriptor) == 0;
}

/// From a folder that is a symbolic link, ".." leads to the parent of its target.
fs::path realFolder(const fs::path& folder) {
    std::error_code error;
    const fs::path real = folder.is_absolute() ? fs::weakly_canonical(folder, error) : folder;
    return error ? folder : real;
}

fs::path userFolder(const char* variable, const char* underHome) {
    const auto setting = [](const char* name) {
        return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
    return (setting(variable).is_absolute() ? setting(variable) : absolutePath(setting("HOME") / underHome)) /
           "sightline";
}

} // namespace

Result<std::string> readBinaryFile(const fs::path& path) {
    auto bytes = readAll(path);
    return bytes ? std::move(bytes) : failure(path.string(), bytes.error());
}

Result<std::string> readTextFile(const fs::path& path) {
    auto text = readAll(path).and_then(decodeText);
    return text ? std::move(text) : failure(path.string(), text.error());
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    // Writing beside the real file keeps a symbolic link a link.
    std::error_code ignored;
    const fs::path target = fs::exists(path, ignored) ? fs::canonical(path, ignored) : path;
    struct stat old {};
    const bool replaces = ::stat(target.c_str(), &old) == 0;
    if (replaces && (!S_ISREG(old.st_mode) || ::access(target.c_str(), W_OK) != 0)) {
        return failure(path.string() + ": cannot write it: it is read-only, or not a plain file");
    }
    const fs::path temporary = target.string() + ".saving-" + std::to_string(::getpid());
    const int descriptor = ::creat(temporary.c_str(), replaces ? old.st_mode & 0777U : 0666U);
    if (replaces && descriptor >= 0) {
        // The umask has taken some of them away. A file system with no permissions may refuse, which is no loss.
        ::fchmod(descriptor, old.st_mode & 0777U);
    }
    bool isWritten = descriptor >= 0 && writeAll(descriptor, bytes);
    isWritten = descriptor >= 0 && ::close(descriptor) == 0 && isWritten;
    if (isWritten && ::rename(temporary.c_str(), target.c_str()) == 0) {
        return {};
    }
    const std::string cause = lastSystemError();
    fs::remove(temporary, ignored);
    return failure(path.string() + ": cannot write it: " + cause);
}

std::optional<FileLock> FileLock::take(const fs::path& path) {
    FileLock lock;
    lock.file_ = {std::fopen(path.c_str(), "ae"), std::fclose};
    return lock.file_ && ::flock(::fileno(lock.file_.get()), LOCK_EX | LOCK_NB) == 0 ? std::optional(std::move(lock))
                                                                                     : std::nullopt;
}

fs::path configFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

fs::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

fs::path absolutePath(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    return (realFolder(whole.parent_path()) / whole.filename()).lexically_normal();
}

fs::path pathFrom(const fs::path& folder, std::string path) {
    std::ranges::replace(path, '\\', '/');
    return (realFolder(folder) / path).lexically_normal();
}

std::string shownName(const fs::path& path) {
    const fs::path relative = path.lexically_relative(absolutePath("."));
    return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

bool hasEnding(const fs::path& path, std::string_view lowerCaseEnding) {
    return lowerCase(path.filename().string()).ends_with(lowerCaseEnding);
}

} // namespace sightline
