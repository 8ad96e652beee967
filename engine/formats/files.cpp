#include "formats/files.hpp"

#include "formats/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace sightline {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

Result<std::string> readBytes(const fs::path& path) {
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

} // namespace

Result<std::string> readTextFile(const fs::path& path) {
    auto text = readBytes(path).and_then(decodeText);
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
    bool isWritten = descriptor >= 0 && writeAll(descriptor, bytes);
    isWritten = descriptor >= 0 && ::close(descriptor) == 0 && isWritten;
    if (isWritten && ::rename(temporary.c_str(), target.c_str()) == 0) {
        return {};
    }
    const std::string cause = lastSystemError();
    fs::remove(temporary, ignored);
    return failure(path.string() + ": cannot write it: " + cause);
}

fs::path absolutePath(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

bool hasEnding(const fs::path& path, std::string_view lowerCaseEnding) {
    return lowerCase(path.filename().string()).ends_with(lowerCaseEnding);
}

} // namespace sightline
