// The parts of files.hpp that need the system's own calls: locks, the user's folders, and replacing a file so that a
// crash or a power cut leaves either the old one or the new.
#include "platform/files.hpp"

#include "platform/drafts.hpp"

#include <windows.h>

#include <share.h>
#include <shlobj.h>

#include <algorithm>
#include <vector>

namespace sightline {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwLastError() {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// Who may use the file. Empty if it does not exist, or its file system keeps no such list.
std::vector<std::byte> accessListOf(const fs::path& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> list(size);
    if (GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) == 0) {
        list.clear();
    }
    return list;
}

/// It stays open until it has replaced the target, so that no other process can take it for abandoned and delete it.
class Draft {
public:
    Draft(fs::path target, DWORD attributes) : target_(std::move(target)) {
        std::vector<std::byte> access = accessListOf(target_);
        SECURITY_ATTRIBUTES security{sizeof security, access.empty() ? nullptr : access.data(), FALSE};
        for (int number = 0; file_ == INVALID_HANDLE_VALUE; ++number) {
            name_ = target_.parent_path() / (draftPrefixOf(target_) + std::to_string(number));
            file_ = CreateFileW(name_.c_str(), GENERIC_WRITE | DELETE, FILE_SHARE_READ, &security, CREATE_NEW,
                                attributes, nullptr);
            if (file_ == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_EXISTS) {
                throwLastError();
            }
        }
    }

    Draft(const Draft&) = delete;
    Draft(Draft&&) = delete;
    Draft& operator=(const Draft&) = delete;
    Draft& operator=(Draft&&) = delete;

    ~Draft() {
        CloseHandle(file_);
        if (!name_.empty()) {
            DeleteFileW(name_.c_str());
        }
    }

    void write(std::string_view bytes) {
        for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
            const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 24U));
            if (WriteFile(file_, bytes.data(), size, &written, nullptr) == 0) {
                throwLastError();
            }
        }
    }

    void replaceTarget() {
        if (FlushFileBuffers(file_) == 0) {
            throwLastError();
        }
        const std::wstring& name = target_.native();
        std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
        auto* const renaming = new (bytes.data()) FILE_RENAME_INFO{};
        renaming->ReplaceIfExists = TRUE;
        renaming->FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
        std::ranges::copy(name, reinterpret_cast<wchar_t*>(&bytes[offsetof(FILE_RENAME_INFO, FileName)]));
        // A virus scanner or the search indexer may have the old file open for a moment.
        for (int tries = 1;
             SetFileInformationByHandle(file_, FileRenameInfo, renaming, static_cast<DWORD>(bytes.size())) == 0;
             ++tries) {
            if (tries == 10 || (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)) {
                throwLastError();
            }
            Sleep(50);
        }
        name_.clear();
    }

private:
    fs::path target_;
    /// Empty once it has replaced the target.
    fs::path name_;
    HANDLE file_ = INVALID_HANDLE_VALUE;
};

fs::path userFolder(const KNOWNFOLDERID& which) {
    wchar_t* found = nullptr;
    const fs::path base = SUCCEEDED(SHGetKnownFolderPath(which, 0, nullptr, &found)) ? found : absolutePath(".");
    CoTaskMemFree(found);
    return base / "Sightline";
}

} // namespace

fs::path configFolder() {
    return userFolder(FOLDERID_RoamingAppData);
}

fs::path stateFolder() {
    return userFolder(FOLDERID_LocalAppData);
}

std::optional<FileLock> FileLock::take(const fs::path& path) {
    FileLock lock;
    lock.file_ = {_wfsopen(path.c_str(), L"aN", _SH_DENYRW), std::fclose};
    if (!lock.file_) {
        return std::nullopt;
    }
    return lock;
}

void removeAbandonedDrafts(const fs::path& folder, std::string_view nameStart) {
    for (const fs::path& path : draftsIn(folder, nameStart)) {
        // This fails on one that is still open.
        DeleteFileW(path.c_str());
    }
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const fs::path target = realPath(path);
    const DWORD old = GetFileAttributesW(target.c_str());
    const bool replaces = old != INVALID_FILE_ATTRIBUTES;
    if (replaces && (old & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE)) != 0) {
        return failure(path.string() + ": cannot write it: it is read-only, or not a plain file");
    }
    // After a colon, NTFS would write a hidden stream of some other file.
    if (target.filename().string().find_first_of(R"(<>:"|?*)") != std::string::npos) {
        return failure(path.string() + R"(: cannot write it: on Windows a name cannot have any of < > : " | ? *)");
    }
    try {
        Draft draft(target, replaces ? old & FILE_ATTRIBUTE_HIDDEN : 0);
        draft.write(bytes);
        draft.replaceTarget();
    } catch (const std::system_error& cause) {
        return failure(path.string() + ": cannot write it: " + cause.code().message());
    }
    removeAbandonedDrafts(target.parent_path(), draftPrefixOf(target));
    return {};
}

} // namespace sightline
