#pragma once

#include "document/table_text.hpp"
#include "session/rival.hpp"
#include "tools/workspace.hpp"

namespace sightline {

/// A second algorithm on a workspace's map, drawn beside its own and kept in step with it.
class SideBySide {
public:
    /// The lead must outlive it.
    static Result<std::unique_ptr<SideBySide>> create(Workspace& lead, const AlgorithmChoice& choice);
    SideBySide(Workspace& lead, Rival rival, std::unique_ptr<Session> session)
        : lead_(lead), rival_(std::move(rival)), other_(std::move(session)) {}

    [[nodiscard]] const AlgorithmChoice& choice() const { return rival_.choice(); }
    [[nodiscard]] Workspace& other() { return other_; }
    /// The one whose search has more steps. Playing it plays both.
    [[nodiscard]] Session& longer();
    [[nodiscard]] std::size_t step() const { return step_; }
    [[nodiscard]] std::size_t stepCount() { return longer().debugger().replan()->stepCount(); }

    /// Follows the lead's replan and view, and whichever of the two has been stepped.
    Result<> sync();
    /// Gives the other the lead's camera and layers.
    void copyView();
    /// A search that has fewer steps waits at its result.
    void goTo(std::size_t step);

    /// Each algorithm's expansions, cost and excess over the best, as far as they are known at this step.
    [[nodiscard]] TextTable standings() const;

private:
    [[nodiscard]] bool isAnyAngle() const { return lead_.algorithm().isAnyAngle || other_.algorithm().isAnyAngle; }

    Workspace& lead_;
    Rival rival_;
    Workspace other_;
    std::size_t step_ = 0;
    /// What the two showed at the last `sync`.
    std::weak_ptr<const Replan> leadReplan_;
    std::array<std::size_t, 2> steps_{};
    /// For each side, since one may have moved the ends to the middles of cells, or have other moves.
    std::array<double, 2> bestCosts_{};
};

/// Puts that algorithm beside the workspace's own or, with none, ends the comparison.
Result<> setVersus(Workspace& workspace, const std::optional<AlgorithmChoice>& choice);

/// Its title, with its heuristic if nothing else would tell it from the other.
std::string titleOf(const AlgorithmChoice& choice, const AlgorithmChoice& other);

/// Whether two views of the map come out larger one above the other than next to each other.
bool stacksViews(const Workspace& workspace, Pixel room);

} // namespace sightline
