#include "document/document.hpp"

#include "formats/files.hpp"

namespace sightline {

namespace fs = std::filesystem;

Document::Document(LoadedMap loaded, std::optional<fs::path> path)
    : surface_(std::exchange(loaded.file.surface, {})), mesh_(std::make_shared<Mesh>(std::move(loaded.mesh))),
      materialColours_(std::move(loaded.materialColours)), path_(std::move(path)),
      title_(fs::path(loaded.name).filename().string()), state_(std::make_shared<MapFile>(std::move(loaded.file))),
      saved_(state_) {}

fs::path Document::suggestedPath() const {
    if (path_) {
        return *path_;
    }
    const auto* source = std::get_if<MeshSource>(&surface_);
    const fs::path base = source != nullptr ? source->path.parent_path() / source->path.stem() : absolutePath(title_);
    return hasEnding(base, mapFileEnding) ? base : fs::path(base.string().append(mapFileEnding));
}

void Document::change(std::string label, MapState state) {
    constexpr std::size_t maxSteps = 10000;
    undoable_.push_back({std::move(label), std::exchange(state_, std::move(state))});
    if (undoable_.size() > maxSteps) {
        undoable_.pop_front();
    }
    redoable_.clear();
}

void Document::reset(MapState state) {
    saved_ = state_ = std::move(state);
    undoable_.clear();
    redoable_.clear();
}

void Document::revert() {
    std::deque<Step> dropped;
    swapWith(undoable_, dropped);
}

void Document::swapWith(std::deque<Step>& from, std::deque<Step>& to) {
    if (!from.empty()) {
        std::swap(from.back().state, state_);
        to.push_back(std::move(from.back()));
        from.pop_back();
    }
}

bool Document::hasUnsavedWork() const {
    return state_ != saved_ &&
           (state_->contents != saved_->contents || state_->agents != saved_->agents || state_->looks != saved_->looks);
}

std::string Document::textOf(const MapFile& state, const fs::path& folder) const {
    MapFile whole = state;
    whole.surface = surface_;
    return mapFileText(whole, folder);
}

Result<> Document::save(const fs::path& path) {
    const fs::path target = absolutePath(path);
    return writeFileAtomically(target, textOf(*state_, target.parent_path())).map([&] {
        path_ = target;
        title_ = target.filename().string();
        saved_ = state_;
    });
}

} // namespace sightline
