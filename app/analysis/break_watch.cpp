#include "analysis/break_watch.hpp"

#include "script/world_edits.hpp"

namespace sightline {

void BreakWatch::update(const Session& session, Analysis& analysis) {
    const std::tuple now(session.revision(), session.worldNumber(), session.isPreviewing());
    if (!session.debugger().isPresent() || session.rebuild() || std::exchange(seen_, now) == now) {
        return;
    }
    const std::vector<QueryVerdict>& verdicts = analysis.queryVerdicts();
    shown_.clear();
    const auto hasBroken = [&](const QueryVerdict& verdict) {
        const QueryVerdict* old = findById(verdicts_, verdict.id);
        return old != nullptr && old->holds && !verdict.holds;
    };
    if (std::ranges::any_of(verdicts, hasBroken)) {
        shown_ = findBreakages(session.world(), {baseline_.map(), verdicts_}, {session.map(), verdicts},
                               differencesBetween(baseline_.map(), session.map()));
        // A mesh that has changed on disk leaves the revision as it was, and no undo takes that back.
        breaking_ = session.revision() != baseline_.revision() ? session.revision() : nullptr;
        isNews_ = true;
    }
    for (Breakage breakage : kept_) {
        if (const QueryVerdict* verdict = findById(verdicts, breakage.after.id);
            verdict != nullptr && !verdict->holds) {
            breakage.after = *verdict;
            shown_.push_back(std::move(breakage));
        }
    }
    if (!session.isPreviewing()) {
        kept_ = shown_;
        verdicts_ = verdicts;
        baseline_.checkOut(session.revision());
    }
}

bool BreakWatch::canUndo(const Session& session) const {
    // With something to redo, it was an undo that did the breaking.
    return !session.isPreviewing() && breaking_ == session.document().revision() &&
           session.document().redoLabel().empty();
}

} // namespace sightline
