#pragma once

#include "session/session.hpp"

namespace sightline {

/// A second algorithm that is given the same trips and edits as a debugger's own. It has a session and a world to
/// itself, so one that can repair its search does, whether or not the other can.
class Rival {
public:
    explicit Rival(const AlgorithmChoice& choice) : choice_(choice) {}

    [[nodiscard]] const AlgorithmChoice& choice() const { return choice_; }

    /// Makes the rival's session, which shows the result of its answer to the lead's shown replan.
    Result<std::unique_ptr<Session>> open(const Debugger& lead);
    /// Makes that session show its answer to the lead's shown replan, unless it does already.
    Result<> follow(const Debugger& lead, Session& own);

private:
    struct Answer {
        std::weak_ptr<const Replan> question;
        /// The number of the lead's world.
        std::size_t world = 0;
        std::shared_ptr<const Replan> replan;
    };

    [[nodiscard]] const Answer* answerTo(const std::shared_ptr<const Replan>& question) const;
    /// The first of the lead's replans that must be answered on the way to the shown one.
    [[nodiscard]] std::size_t firstNeeded(const Debugger& lead) const;
    [[nodiscard]] ReplanRequest requestFor(const Replan& question, bool isNewPlan) const;
    Result<> answer(const Timeline& questions, std::size_t index, Debugger& own);
    void show(const Answer& known, Debugger& own);
    void keep(const std::shared_ptr<const Replan>& question, const Debugger& own);

    AlgorithmChoice choice_;
    /// The latest few.
    std::deque<Answer> answers_;
    std::size_t shownWorld_ = 0;
};

/// The cheapest that the shown replan's trip can be: at any angle, or else by its own moves from cell to cell.
/// Infinite if there is no route.
double bestCostOf(const Debugger& debugger, bool isAnyAngle);
/// In per cent. Nothing if the replan found no route.
std::optional<double> excessOver(double best, const Replan& replan);

} // namespace sightline
