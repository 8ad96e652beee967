#pragma once

#include "analysis/analysis.hpp"
#include "analysis/map_diff.hpp"

namespace sightline {

/// Notices when an edit makes a saved query fail, and remembers that until the query holds again.
class BreakWatch {
public:
    /// Call once a frame. A gesture is watched while it is being made.
    void update(const Session& session, Analysis& analysis);

    /// The latest first.
    [[nodiscard]] std::span<const Breakage> breakages() const { return shown_; }
    /// Whether one undo would take back the edit that made the first of them.
    [[nodiscard]] bool canUndo(const Session& session) const;
    /// Whether the user has yet to wave them away.
    [[nodiscard]] bool isNews() const { return isNews_ && !shown_.empty(); }
    void dismiss() { isNews_ = false; }

private:
    /// The map before the gesture in progress or the next edit, and its verdicts.
    WorkingCopy baseline_;
    std::vector<QueryVerdict> verdicts_;
    /// Those that were made up to the baseline.
    std::vector<Breakage> kept_;
    std::vector<Breakage> shown_;
    /// What was looked at last: the revision, the number of its world, and whether it was a preview.
    std::tuple<Revision, std::size_t, bool> seen_;
    Revision breaking_;
    bool isNews_ = false;
};

} // namespace sightline
