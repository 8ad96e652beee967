#pragma once

#include <filesystem>
#include <utility>

namespace sightline {

/// Enough to tell that a file has been written since. The same for all files that are missing.
struct FileStamp {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& path) {
        std::error_code error;
        const FileStamp stamp{std::filesystem::last_write_time(path, error), std::filesystem::file_size(path, error)};
        return error ? FileStamp{} : stamp;
    }

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Notices when a file has been written again.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path path = {})
        : path_(std::move(path)), reported_(FileStamp::of(path_)), seen_(reported_) {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// True once for each change, and only when the file is as it was at the last call: an exporter takes a while.
    bool poll() {
        const FileStamp now = FileStamp::of(path_);
        const bool hasSettled = std::exchange(seen_, now) == now && now != FileStamp{};
        return hasSettled && std::exchange(reported_, now) != now;
    }

private:
    std::filesystem::path path_;
    FileStamp reported_;
    FileStamp seen_;
};

} // namespace sightline
