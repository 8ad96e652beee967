// The parts of files.hpp that need the system's own calls: locks, the user's folders, and replacing a file so that a
// crash or a power cut leaves either the old one or the new.
#include "platform/files.hpp"

#include "platform/drafts.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

namespace sightline {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwLastError() {
    throw std::system_error(errno, std::generic_category());
}

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor(Descriptor&&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (isOpen()) {
            ::close(number_);
        }
    }

    [[nodiscard]] bool isOpen() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

/// The writer holds a lock on it, so that other processes can tell it from a draft that was abandoned.
class Draft {
public:
    Draft(fs::path target, mode_t mode) : target_(std::move(target)) {
        // An unnamed file (O_TMPFILE) is best, because it vanishes if the process is killed. But not every file system
        // can make one, and giving it a name later needs /proc.
        if (::access("/proc/self/fd", X_OK) == 0) {
            file_ = Descriptor(::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
        }
        if (!file_.isOpen()) {
            takeFreeName([&](const char* name) {
                const int made = ::open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
                file_ = Descriptor(made);
                return made >= 0;
            });
        }
        ::flock(file_.number(), LOCK_EX | LOCK_NB);
    }

    Draft(const Draft&) = delete;
    Draft(Draft&&) = delete;
    Draft& operator=(const Draft&) = delete;
    Draft& operator=(Draft&&) = delete;

    ~Draft() {
        if (!name_.empty()) {
            ::unlink(name_.c_str());
        }
    }

    void write(std::string_view bytes) {
        while (!bytes.empty()) {
            const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) {
                throwLastError();
            }
            bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        }
    }

    /// Failures are ignored: only root may give a file away, and some file systems have no owners or modes.
    void takeOwnerAndMode(const struct stat& old) {
        constexpr auto sameUser = static_cast<uid_t>(-1);
        if (::fchown(file_.number(), old.st_uid, old.st_gid) != 0) {
            std::ignore = ::fchown(file_.number(), sameUser, old.st_gid);
        }
        // The access control list is copied too. If a file has one, the group bits of its mode are the list's mask, so
        // copying only the mode would give those rights to the whole group.
        const char* acl = "system.posix_acl_access";
        std::vector<char> entries(std::size_t{1} << 16U);
        if (const ssize_t size = ::getxattr(target_.c_str(), acl, entries.data(), entries.size()); size > 0) {
            ::fsetxattr(file_.number(), acl, entries.data(), static_cast<std::size_t>(size), 0);
        }
        ::fchmod(file_.number(), old.st_mode & 07777U);
    }

    void replaceTarget() {
        if (::fsync(file_.number()) != 0) {
            throwLastError();
        }
        if (name_.empty()) {
            const std::string self = "/proc/self/fd/" + std::to_string(file_.number());
            takeFreeName([&](const char* name) {
                return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
            });
        }
        if (::rename(name_.c_str(), target_.c_str()) != 0) {
            throwLastError();
        }
        name_.clear();
    }

private:
    template <class Create>
    void takeFreeName(const Create& create) {
        for (int number = 0; name_.empty(); ++number) {
            const fs::path name = target_.parent_path() / (draftPrefixOf(target_) + std::to_string(number));
            if (create(name.c_str())) {
                name_ = name;
            } else if (errno != EEXIST) {
                throwLastError();
            }
        }
    }

    fs::path target_;
    /// Empty while the draft is an unnamed file, and after it has replaced the target.
    fs::path name_;
    Descriptor file_;
};

/// Until its folder is on the disk, a power cut can undo a rename. Some file systems cannot sync a folder.
void syncFolder(const fs::path& folder) {
    const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (opened.isOpen() && ::fsync(opened.number()) != 0 && errno != EINVAL && errno != ENOTSUP) {
        throwLastError();
    }
}

/// Empty if the variable is not set.
fs::path pathInEnvironment(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr) {
        return {};
    }
    return value;
}

/// The XDG specification says to ignore a variable that holds a relative path.
fs::path userFolder(const char* variable, const char* defaultUnderHome) {
    fs::path base = pathInEnvironment(variable);
    if (!base.is_absolute()) {
        base = absolutePath(pathInEnvironment("HOME") / defaultUnderHome);
    }
    return base / "sightline";
}

} // namespace

fs::path configFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

fs::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

std::optional<FileLock> FileLock::take(const fs::path& path) {
    FileLock lock;
    lock.file_ = {std::fopen(path.c_str(), "ae"), std::fclose};
    if (!lock.file_ || ::flock(::fileno(lock.file_.get()), LOCK_EX | LOCK_NB) != 0) {
        return std::nullopt;
    }
    return lock;
}

void removeAbandonedDrafts(const fs::path& folder, std::string_view nameStart) {
    for (const fs::path& path : draftsIn(folder, nameStart)) {
        const Descriptor draft(::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
        if (draft.isOpen() && ::flock(draft.number(), LOCK_EX | LOCK_NB) == 0) {
            ::unlink(path.c_str());
        }
    }
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    // Writing beside the real file keeps a symbolic link a link.
    const fs::path target = realPath(path);
    struct stat old {};
    const bool replaces = ::lstat(target.c_str(), &old) == 0;
    if (replaces && (!S_ISREG(old.st_mode) || ::access(target.c_str(), W_OK) != 0)) {
        return failure(path.string() + ": cannot write it: it is read-only, or not a plain file");
    }
    try {
        Draft draft(target, replaces ? old.st_mode & 0777U : 0666U);
        draft.write(bytes);
        if (replaces) {
            draft.takeOwnerAndMode(old);
        }
        draft.replaceTarget();
        removeAbandonedDrafts(target.parent_path(), draftPrefixOf(target));
        syncFolder(target.parent_path());
    } catch (const std::system_error& cause) {
        return failure(path.string() + ": cannot write it: " + cause.code().message());
    }
    return {};
}

} // namespace sightline
