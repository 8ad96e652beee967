#pragma once

#include "debugger/playback.hpp"
#include "document/document.hpp"
#include "document/objects.hpp"
#include "document/tuning.hpp"
#include "session/attachment.hpp"
#include "session/rebuild.hpp"
#include "session/walk.hpp"

namespace sightline {

/// One open map. It keeps the debugger in step with the document: every change to the map goes through here, becomes a
/// revision, and is followed by a replan. See opening.hpp for how one begins.
///
/// The map changes in place, so a reference into `map()` is not valid after any of the methods that change it.
class Session {
public:
    Session(Document document, std::unique_ptr<Debugger> debugger);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] Debugger& debugger() { return *debugger_; }
    [[nodiscard]] const Debugger& debugger() const { return *debugger_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] const Playback& playback() const { return playback_; }
    [[nodiscard]] Walk& walk() { return walk_; }
    [[nodiscard]] const Walk& walk() const { return walk_; }

    /// Null unless this is a recording or a running game.
    [[nodiscard]] LogPlayer* player() const { return player_.get(); }
    /// Null unless it is a running game.
    [[nodiscard]] Attachment* attachment() const { return attachment_.get(); }
    void playLog(std::unique_ptr<ReplanLog> log, std::unique_ptr<Attachment> attachment = nullptr);
    /// What a bug report says of itself.
    std::string note;

    [[nodiscard]] const World& world() const { return debugger_->world(); }
    /// Tells apart the worlds on the timeline. When it changes, whatever refers to the old one must be dropped.
    [[nodiscard]] std::size_t worldNumber() const { return debugger_->version().number; }
    /// The meshes, cells and colours that the shown world was built from.
    [[nodiscard]] const std::shared_ptr<const LoadedMap>& source() const { return debugger_->version().map.source; }
    /// The files that this was opened from, and those that the map now refers to. No export may replace one.
    [[nodiscard]] std::vector<std::filesystem::path> inputs() const;

    /// The map that is shown: the document's, or that of a gesture in progress, or that of a moment in the past.
    [[nodiscard]] const MapFile& map() const;
    [[nodiscard]] const Revision& revision() const;
    [[nodiscard]] Trip trip() const { return map().trip.value_or(Trip{}); }

    /// One undoable change to the map that is shown. In the past, it also drops the later steps.
    void edit(const std::string& label, const MapChange& change);
    /// The same for a change that may be refused, with a message for the user.
    void tryEdit(const std::string& label, const std::function<Result<>(MapFile&)>& change);
    void undo();
    void redo();
    [[nodiscard]] bool canUndo() const {
        return !document_.undoLabel().empty() || (attachment_ && attachment_->canUndo());
    }
    [[nodiscard]] bool canRedo() const {
        return !document_.redoLabel().empty() || (attachment_ && attachment_->canRedo());
    }

    /// Shows a change that is still being made. Each call starts again from the map as it was before the first.
    void preview(const std::string& label, const MapChange& change);
    /// Makes the previewed change one undoable step, and one replan.
    void commit();
    void cancel();
    [[nodiscard]] bool isPreviewing() const { return preview_.has_value(); }

    /// The end of the timeline.
    void goToPresent() { playback_.goTo(*debugger_, debugger_->timeline().end()); }
    /// The same, but in a running game it is the game's present, and the view then keeps up with that.
    void goLive();
    [[nodiscard]] Replanner replanner() const { return debugger_->replan()->query.replanner; }
    /// Starts the search afresh.
    void planAgain(Replanner replanner);
    /// Makes another agent's search the one that is debugged. `worldOfSearch` is the number of its world.
    void adopt(Search& search, std::size_t worldOfSearch, const std::string& agent);

    /// The rebuild that is holding things up, if any.
    [[nodiscard]] const std::optional<Rebuild>& rebuild() const { return rebuild_; }
    /// Also takes back the change that needed it.
    void cancelRebuild();
    /// Reads the map's mesh again, and rebuilds the world.
    void reloadMesh();

    /// Moves playback, rebuilding and the player on. Returns whether any has more to do.
    bool tick(double seconds);

    void warn(std::string message) { messages_.push_back(std::move(message)); }
    /// Errors and warnings that the user has yet to see.
    std::vector<std::string> takeMessages() { return std::exchange(messages_, {}); }

private:
    struct Preview {
        std::string label;
        /// The map, the timeline and the moment from before the gesture began.
        Revision base;
        Timeline timeline;
        Cursor cursor;
        /// Why the latest change was not shown, if it was not.
        std::string refusal{};
    };
    /// What an edit in the past dropped, for undo to bring back.
    struct DroppedSteps {
        Revision edit;
        Timeline timeline;
    };

    [[nodiscard]] bool showsDocument() const { return debugger_->isPresent() && !rebuild_; }
    [[nodiscard]] ReplanRequest requestFor(const std::string& cause, const Revision& revision,
                                           const MapFile& map) const;
    /// Whether the shown replan already answers the request.
    [[nodiscard]] bool isAnswered(const ReplanRequest& request, const MapFile& map) const;
    Revision derive(const Revision& base, const MapChange& change);
    void apply(const std::string& label, const Revision& revision);
    /// Returns false if the change is to be made in the editor alone, as any other is.
    bool applyToGame(const Revision& revision);
    /// Makes the debugger show the document's revision. If that is refused, the document is rolled back.
    void follow(const std::string& cause, Rollback rollback);
    void startRebuild(const std::string& cause, Rollback rollback, bool readsMesh);
    void finishRebuild();
    void showNewReplan();

    Document document_;
    std::unique_ptr<Debugger> debugger_;
    /// A rebuild reads only the surface again, so a later source does not list the map's own file, or a script.
    std::vector<std::filesystem::path> firstInputs_;
    Playback playback_;
    Walk walk_;
    Drafter drafter_;
    std::optional<Preview> preview_;
    /// The map that the preview shows. It outlives the preview, so that the next gesture need not make it again.
    WorkingCopy previewed_;
    std::optional<DroppedSteps> dropped_;
    std::optional<Rebuild> rebuild_;
    std::vector<std::string> messages_;
    std::unique_ptr<LogPlayer> player_;
    std::unique_ptr<Attachment> attachment_;
};

} // namespace sightline
