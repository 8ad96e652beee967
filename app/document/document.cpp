#include "document/document.hpp"

#include "platform/files.hpp"

namespace sightline {

namespace fs = std::filesystem;

Document::Document(const MapFile& map, const fs::path& name, std::optional<fs::path> path)
    : path_(std::move(path)), stamp_(FileStamp::of(path_.value_or(""))), title_(name.filename().string()) {
    reset(firstRevisionOf(map));
}

fs::path Document::suggestedPath() const {
    if (path_) {
        return *path_;
    }
    fs::path base = absolutePath(title_);
    if (const auto* source = std::get_if<MeshSource>(&map().surface)) {
        base = source->path.parent_path() / source->path.stem();
        // A sample's files are in Sightline's own folder, where nobody would look for their map.
        if (isInside(stateFolder(), base)) {
            base = absolutePath(base.filename());
        }
    }
    if (!hasEnding(base, mapFileEnding)) {
        base += mapFileEnding;
    }
    return base;
}

void Document::moveTo(const Revision& revision) {
    const auto workIn = [](const MapFile& file) {
        return std::tie(file.surface, file.contents, file.agents, file.queries, file.looks, file.ignoredIslands);
    };
    present_.checkOut(revision);
    hasUnsavedWork_ = !saved_ || workIn(map()) != workIn(*saved_);
}

void Document::markSaved() {
    saved_ = map();
    hasUnsavedWork_ = false;
}

void Document::markRecovered(const FileStamp& stamp) {
    saved_.reset();
    hasUnsavedWork_ = true;
    stamp_ = stamp;
}

void Document::change(std::string label, const Revision& revision) {
    undoable_.push_back({std::move(label), present_.revision()});
    moveTo(revision);
    redoableBeforeChange_ = std::exchange(redoable_, {});
}

void Document::reset(const Revision& revision) {
    present_.checkOut(revision);
    markSaved();
    undoable_.clear();
    redoable_.clear();
}

void Document::revert() {
    undo();
    redoable_ = std::exchange(redoableBeforeChange_, {});
}

void Document::takeStep(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) {
        return;
    }
    to.push_back({from.back().label, revision()});
    moveTo(from.back().revision);
    from.pop_back();
}

bool Document::hasChangedOnDisk() const {
    const FileStamp now = FileStamp::of(path_.value_or(""));
    return now != stamp_ && now != FileStamp{};
}

Result<> Document::save(const fs::path& path) {
    const fs::path target = absolutePath(path);
    return saveMapFile(map(), target).map([&] {
        path_ = target;
        stamp_ = FileStamp::of(target);
        title_ = target.filename().string();
        markSaved();
    });
}

} // namespace sightline
