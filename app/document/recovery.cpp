#include "document/recovery.hpp"

#include "formats/text.hpp"
#include "script/json_writer.hpp"

#include <random>

namespace sightline {
namespace {

namespace fs = std::filesystem;

constexpr int recoveryFormatVersion = 1;

fs::path lockFileOf(fs::path file) {
    return file.replace_extension(".lock");
}

FileStamp stampIn(JsonObject& object) {
    // As text, since a double cannot hold a time in nanoseconds.
    const auto number = [&](const std::string& key) {
        const auto value = object.find(key);
        return parseInteger(value ? value->text() : "").value_or(0);
    };
    return {fs::file_time_type(fs::file_time_type::duration(number("file_time"))),
            static_cast<std::uintmax_t>(number("file_size"))};
}

Result<RecoveryFile> readRecoveryFile(const fs::path& file) {
    return readTextFile(file).and_then(parseJson).and_then([&](const Json& json) {
        return catchJsonFault([&] {
            JsonObject object({json, ""});
            if (const JsonValue version = object.require("version"); version.number() != recoveryFormatVersion) {
                version.failExpecting("1");
            }
            RecoveryFile copy{file, object.require("title").text(), {}, object.require("map").text(), stampIn(object)};
            if (const auto path = object.find("path")) {
                copy.savePath = path->text();
            }
            return copy;
        });
    });
}

Result<> writeRecoveryFile(const RecoveryFile& copy) {
    Json json{{"format", "sightline-recovery"},
              {"version", recoveryFormatVersion},
              {"title", copy.title},
              {"map", copy.mapText}};
    if (copy.savePath) {
        json["path"] = copy.savePath->string();
        json["file_time"] = std::to_string(static_cast<long long>(copy.stamp.time.time_since_epoch().count()));
        json["file_size"] = std::to_string(copy.stamp.size);
    }
    return writeFileAtomically(copy.file, oneLine(json));
}

} // namespace

Recovery::Recovery(fs::path folder) : folder_(std::move(folder)) {
    // Names sort by age.
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    file_ = folder_ / (std::to_string(now) + '-' + std::to_string(std::random_device()()) + ".json");
}

Recovery::~Recovery() {
    // The lock must be held until the copy is whole.
    std::ignore = finishWriting();
}

Result<> Recovery::finishWriting() {
    if (!writing_) {
        return {};
    }
    Result<> written = writing_->take();
    writing_.reset();
    return written;
}

Result<> Recovery::keep(const Document& document) {
    if (writing_ && !writing_->isDone()) {
        return {};
    }
    Result<> written = finishWriting();
    if (!document.hasUnsavedWork()) {
        forget();
    } else if (kept_ != document.revision()) {
        kept_ = document.revision();
        std::error_code ignored;
        fs::create_directories(folder_, ignored);
        if (!lock_) {
            lock_ = FileLock::take(lockFileOf(file_));
        }
        RecoveryFile copy{file_, document.title(), document.path(), "", document.stamp()};
        writing_.emplace("Writing the recovery copy", [copy = std::move(copy), revision = kept_]() mutable {
            copy.mapText = mapFileText(mapAt(revision), "/");
            return writeRecoveryFile(copy);
        });
    }
    return written;
}

Result<> Recovery::keepNow(const Document& document) {
    // The write before may have been of this very revision, and have failed.
    if (!finishWriting()) {
        forget();
    }
    return keep(document).and_then([&] { return finishWriting(); });
}

void Recovery::forget() {
    std::ignore = finishWriting();
    if (kept_ != nullptr) {
        kept_ = nullptr;
        // The copy goes while it is still locked, but Windows deletes the lock's own file only once that is closed.
        discard({file_, "", {}, ""});
        lock_.reset();
        discard({file_, "", {}, ""});
    }
}

std::vector<RecoveryFile> Recovery::findAbandoned() const {
    // No editor will write those files again, which is when their drafts would be removed.
    removeAbandonedDrafts(folder_);
    std::vector<RecoveryFile> found;
    std::error_code error;
    for (fs::directory_iterator item(folder_, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        if (hasEnding(item->path(), ".json") && FileLock::take(lockFileOf(item->path()))) {
            std::ignore =
                readRecoveryFile(item->path()).map([&](RecoveryFile copy) { found.push_back(std::move(copy)); });
        }
    }
    std::ranges::sort(found, std::greater{}, &RecoveryFile::file);
    return found;
}

void Recovery::discard(const RecoveryFile& copy) {
    std::error_code ignored;
    fs::remove(copy.file, ignored);
    fs::remove(lockFileOf(copy.file), ignored);
}

} // namespace sightline
