#include "session/session.hpp"

#include "debugger/recording.hpp"
#include "document/colours.hpp"
#include "document/first_trip.hpp"
#include "inspect/figure_text.hpp"
#include "inspect/search_view.hpp"
#include "script/world_edits.hpp"

#include <sightline/spatial_query.hpp>

namespace sightline {
namespace {

/// A recorded search has a snap distance of its own. While neither end needs snapping, the trip takes that distance, so
/// that a drag repairs the search and does not begin another.
Query likeShown(const World& world, const Query& trip, const Query& shown) {
    Query like = trip;
    like.snap = shown.snap;
    if (trip.snap == shown.snap || !differOnlyInStart(like, shown)) {
        return trip;
    }
    auto ground = SpatialQuery::create(world, trip.agent);
    return ground && ground->nearestPoint(trip.from, 0) && ground->nearestPoint(trip.to, 0) ? like : trip;
}

} // namespace

Session::Session(Document document, std::unique_ptr<Debugger> debugger)
    : document_(std::move(document)), debugger_(std::move(debugger)), firstInputs_(source()->inputs) {}

std::vector<std::filesystem::path> Session::inputs() const {
    std::vector<std::filesystem::path> files = firstInputs_;
    files.insert(files.end(), source()->inputs.begin(), source()->inputs.end());
    if (document_.path()) {
        files.push_back(*document_.path());
    }
    return files;
}

void Session::playLog(std::unique_ptr<ReplanLog> log, std::unique_ptr<Attachment> attachment) {
    player_ = std::make_unique<LogPlayer>(*this, std::move(log));
    attachment_ = std::move(attachment);
}

void Session::goLive() {
    if (attachment_) {
        player_->keepUp();
    } else {
        goToPresent();
    }
}

const MapFile& Session::map() const {
    if (preview_) {
        return previewed_.map();
    }
    return showsDocument() ? document_.map() : debugger_->map();
}

const Revision& Session::revision() const {
    if (preview_) {
        return previewed_.revision();
    }
    return showsDocument() ? document_.revision() : debugger_->replan()->revision;
}

ReplanRequest Session::requestFor(const std::string& cause, const Revision& revision, const MapFile& map) const {
    const Query trip = queryOfTrip(world(), map, replanner());
    ReplanRequest request{cause, revision, likeShown(world(), trip, debugger_->replan()->query),
                          algorithmOfTrip(map, *source())};
    // LPA* has lost nothing when the goal moves, and D* Lite starts again by itself.
    request.movesGoal = request.choice.isOnGrid();
    return request;
}

bool Session::isAnswered(const ReplanRequest& request, const MapFile& map) const {
    const Replan& replan = *debugger_->replan();
    return request.query.from == replan.query.from && differOnlyInStart(request.query, replan.query) &&
           request.choice == replan.choice && editsBetween(debugger_->map().contents, map.contents).empty();
}

Revision Session::derive(const Revision& base, const MapChange& change) {
    return drafter_.derive(base, [&](MapFile& file) {
        // A walking agent replans from where it has got to.
        if (walk_.isActive() && !walk_.follower().isOnLink() && file.trip) {
            file.trip->from = walk_.follower().position();
        }
        const MapColours colours(file);
        change(file);
        colours.keepIn(file, source()->materialColours);
    });
}

void Session::edit(const std::string& label, const MapChange& change) {
    commit();
    if (!rebuild_) {
        apply(label, derive(revision(), change));
    }
}

void Session::tryEdit(const std::string& label, const std::function<Result<>(MapFile&)>& change) {
    edit(label, [&](MapFile& file) {
        if (const auto done = change(file); !done) {
            warn(done.error().message);
        }
    });
}

void Session::apply(const std::string& label, const Revision& revision) {
    if (revision == this->revision()) {
        return;
    }
    if (attachment_ && applyToGame(revision)) {
        return;
    }
    if (!debugger_->isPresent()) {
        dropped_ = {revision, debugger_->timeline()};
    }
    document_.change(label, revision);
    follow(label, &Document::revert);
}

bool Session::applyToGame(const Revision& revision) {
    const MapFile& wanted = previewed_.checkOut(revision);
    // A game knows nothing of looks. They are kept apart from its map, or its next edit would undo them.
    const bool changesLooks = wanted.looks != map().looks;
    if (changesLooks) {
        player_->setLooks(wanted.looks);
    }
    if (attachment_->offer(map(), wanted)) {
        goLive();
        return true;
    }
    if (changesLooks && wanted.contents == map().contents && debugger_->isPresent() && document_.isUntouched()) {
        document_.reset(revision);
        return true;
    }
    return false;
}

void Session::follow(const std::string& cause, Rollback rollback) {
    const MapFile& wanted = document_.map();
    if (needsRebuild(debugger_->map(), wanted)) {
        startRebuild(cause, rollback, false);
        return;
    }
    const ReplanRequest request = requestFor(cause, document_.revision(), wanted);
    Result<> done = validateAgents(world(), wanted);
    if (done && !(debugger_->isPresent() && isAnswered(request, wanted))) {
        done = debugger_->replanFor(request).map([&] { showNewReplan(); });
    }
    if (!done) {
        warn(done.error().message);
        (document_.*rollback)();
    }
}

void Session::showNewReplan() {
    playback_.onReplan(*debugger_);
    walk_.switchTo(debugger_->replan()->route);
}

void Session::undo() {
    cancel();
    const std::string label = document_.undoLabel();
    if (attachment_ && attachment_->canUndo() && (label.empty() || player_->isKeepingUp())) {
        attachment_->undo();
        return;
    }
    if (rebuild_ || label.empty()) {
        return;
    }
    walk_.stop();
    const bool restoresSteps = dropped_ && dropped_->edit == document_.revision();
    document_.undo();
    if (restoresSteps) {
        debugger_->replaceTimeline(dropped_->timeline, dropped_->timeline.end());
        dropped_.reset();
    }
    goToPresent();
    follow("Undo: " + label, &Document::redo);
}

void Session::redo() {
    cancel();
    const std::string label = document_.redoLabel();
    if (attachment_ && attachment_->canRedo() && (label.empty() || player_->isKeepingUp())) {
        attachment_->redo();
        return;
    }
    if (rebuild_ || label.empty()) {
        return;
    }
    walk_.stop();
    goToPresent();
    document_.redo();
    follow("Redo: " + label, &Document::undo);
}

void Session::preview(const std::string& label, const MapChange& change) {
    if (rebuild_) {
        return;
    }
    if (!preview_) {
        // Playing on could cross a rebuild, and leave the change on a map of another world.
        playback_.goTo(*debugger_, debugger_->cursor());
        previewed_.checkOut(revision());
        preview_ = Preview{label, revision(), debugger_->timeline(), debugger_->cursor()};
    }
    const Revision draft = derive(preview_->base, change);
    const ReplanRequest request = requestFor(label, draft, drafter_.map());
    // A change that needs a rebuild is drawn now, but the world follows only when the gesture ends.
    if (!needsRebuild(debugger_->map(), drafter_.map()) && !isAnswered(request, drafter_.map())) {
        if (const auto done = debugger_->replanFor(request); !done) {
            preview_->refusal = done.error().message;
            return;
        }
        debugger_->keepOnlyLastAfter(preview_->timeline, preview_->cursor);
        playback_.goTo(*debugger_, debugger_->cursor());
        walk_.switchTo(debugger_->replan()->route);
    }
    preview_->refusal.clear();
    preview_->label = label;
    previewed_.checkOut(draft);
}

void Session::commit() {
    if (!preview_) {
        return;
    }
    const std::string label = preview_->label;
    const std::string refusal = preview_->refusal;
    // Going back to where the gesture began makes the whole of it one repair, which is the one worth watching.
    cancel();
    apply(label, Revision(previewed_.revision()));
    if (!refusal.empty()) {
        warn(refusal);
    }
}

void Session::cancel() {
    if (preview_) {
        debugger_->replaceTimeline(std::move(preview_->timeline), preview_->cursor);
        preview_.reset();
    }
}

void Session::planAgain(Replanner replanner) {
    commit();
    goToPresent();
    ReplanRequest request = requestFor("New plan", revision(), map());
    request.query.replanner = replanner;
    request.isNewPlan = true;
    if (debugger_->replanFor(request)) {
        playback_.onReplan(*debugger_);
    }
}

void Session::adopt(Search& search, std::size_t worldOfSearch, const std::string& agent) {
    const Query query = queryOf(search);
    commit();
    walk_.stop();
    goToPresent();
    const Revision adopted = derive(revision(), [&](MapFile& file) {
        file.trip = Trip{query.from, query.to, file.agents.contains(agent) ? agent : "", query.agent.radius};
    });
    const ReplanRequest request{"Agent from the crowd", adopted, query, {}, Search::toTheEnd, true};
    // A search that has ended has no steps left to show, so it is made again.
    const bool canCarryOn = worldOfSearch == worldNumber() && search.advance(0) == Status::Pending;
    const Result<> done = canCarryOn ? debugger_->takeOver(search, request) : debugger_->replanFor(request);
    if (done) {
        document_.change("Debug an agent", adopted);
        playback_.onReplan(*debugger_);
    }
}

void Session::startRebuild(const std::string& cause, Rollback rollback, bool readsMesh) {
    rebuild_ = Rebuild{startBuilding(source(), document_.revision(), readsMesh), cause, rollback};
    // Most rebuilds are over before a progress dialog would be worth showing.
    if (rebuild_->task.isDone(std::chrono::milliseconds(300))) {
        finishRebuild();
    }
}

void Session::finishRebuild() {
    // It is taken out first, so that an exception cannot leave a finished task to be waited for again.
    Rebuild finished = std::exchange(rebuild_, std::nullopt).value();
    Result<BuiltMap> built = finished.task.take();
    if (built && !document_.map().trip) {
        document_.amend(
            drafter_.derive(document_.revision(), [&](MapFile& file) { file.trip = suggestTrip(built->world); }));
    }
    const Warnings oldWarnings = source()->warnings;
    const Bookmark breakpoints = bookmarkOf(*debugger_, playback_, "");
    const Result<> begun = built.and_then([&](BuiltMap& made) {
        const MapFile& wanted = document_.map();
        const ReplanRequest first{finished.cause, document_.revision(), queryOfTrip(made.world, wanted, replanner()),
                                  algorithmOfTrip(wanted, *made.source)};
        return validateAgents(made.world, wanted).and_then([&] { return debugger_->replanOn(std::move(made), first); });
    });
    if (!begun) {
        warn(begun.error().message);
        finished.rollBack(document_);
        return;
    }
    if (source()->warnings != oldWarnings) {
        messages_.insert(messages_.end(), source()->warnings.begin(), source()->warnings.end());
    }
    // The new graph numbers its nodes afresh, so each breakpoint goes to the node that is now in its place.
    if (const std::size_t lost = restoreBreakpoints(breakpoints, *debugger_, playback_); lost > 0) {
        warn("The rebuilt graph has no node for " + counted(lost, "breakpoint") + '.');
    }
    showNewReplan();
}

void Session::cancelRebuild() {
    if (rebuild_) {
        rebuild_->rollBack(document_);
        rebuild_.reset();
    }
}

void Session::reloadMesh() {
    goToPresent();
    startRebuild("The mesh changed", nullptr, true);
}

bool Session::tick(double seconds) {
    if (rebuild_ && rebuild_->task.isDone()) {
        finishRebuild();
    }
    playback_.tick(*debugger_, seconds);
    const bool hasNews = attachment_ && attachment_->hasNews();
    if (hasNews) {
        attachment_->receive(player_->log(), Deadline(std::chrono::milliseconds(15)));
    }
    const Result<bool> isPlayerBusy = player_ ? player_->work(Deadline(std::chrono::milliseconds(30))) : false;
    if (!isPlayerBusy) {
        warn(isPlayerBusy.error().message);
    }
    return rebuild_ || playback_.isPlaying() || playback_.phase() < 1 || hasNews || isPlayerBusy.value_or(false);
}

} // namespace sightline
