#pragma once

#include "document/file_watch.hpp"
#include "document/revision.hpp"
#include "formats/map/loader.hpp"

namespace sightline {

/// The map being edited: its present revision, its undo history, and its file.
class Document {
public:
    /// `path` is where Save writes. A sample or a bare mesh has none.
    Document(const MapFile& map, const std::filesystem::path& name, std::optional<std::filesystem::path> path);

    [[nodiscard]] const Revision& revision() const { return present_.revision(); }
    [[nodiscard]] const MapFile& map() const { return present_.map(); }
    [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }
    /// The file's name, without its folder.
    [[nodiscard]] const std::string& title() const { return title_; }
    /// Where to offer to save it.
    [[nodiscard]] std::filesystem::path suggestedPath() const;

    /// One undoable step.
    void change(std::string label, const Revision& revision);
    /// Alters the outcome of the last change, without adding a step.
    void amend(const Revision& revision) { moveTo(revision); }
    /// Starts again from this revision, with no history and nothing to save.
    void reset(const Revision& revision);
    /// Takes back the last change as if it had never been made.
    void revert();

    /// What each would undo or redo. Empty if there is nothing.
    [[nodiscard]] std::string undoLabel() const { return undoable_.empty() ? "" : undoable_.back().label; }
    [[nodiscard]] std::string redoLabel() const { return redoable_.empty() ? "" : redoable_.back().label; }
    void undo() { takeStep(undoable_, redoable_); }
    void redo() { takeStep(redoable_, undoable_); }

    /// A change to the trip alone, such as moving the agent, does not count.
    [[nodiscard]] bool hasUnsavedWork() const { return hasUnsavedWork_; }
    /// Whether nothing in it is the user's: it has no file, no history and nothing to save.
    [[nodiscard]] bool isUntouched() const {
        return !path_ && !hasUnsavedWork_ && undoable_.empty() && redoable_.empty();
    }
    /// Writes the map file. If that fails, the old file and the document are as they were.
    Result<> save(const std::filesystem::path& path);
    /// Of the file, when it was last opened or saved.
    [[nodiscard]] const FileStamp& stamp() const { return stamp_; }
    /// For work that is in no file yet, and that began from the file as it was at this stamp.
    void markRecovered(const FileStamp& stamp);
    /// Whether something else has written the file since it was opened or saved.
    [[nodiscard]] bool hasChangedOnDisk() const;

private:
    struct Step {
        std::string label;
        /// Where taking the step leads.
        Revision revision;
    };

    void moveTo(const Revision& revision);
    void markSaved();
    void takeStep(std::vector<Step>& from, std::vector<Step>& to);

    std::optional<std::filesystem::path> path_;
    FileStamp stamp_;
    std::string title_;
    WorkingCopy present_;
    /// Nothing for recovered work.
    std::optional<MapFile> saved_;
    bool hasUnsavedWork_ = false;
    std::vector<Step> undoable_;
    std::vector<Step> redoable_;
    std::vector<Step> redoableBeforeChange_;
};

} // namespace sightline
