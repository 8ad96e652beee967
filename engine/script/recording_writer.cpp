#include "script/recording_writer.hpp"

namespace sightline {

op::Plan planOf(const Query& query) {
    op::Plan plan{loose(query.from),
                  loose(query.to),
                  {std::nullopt, query.agent.radius, query.agent.weights, query.agent.access, query.agent.body},
                  query.snap,
                  {},
                  {}};
    // Defaults are left out of the script.
    if (query.replanner != Replanner::Incremental) {
        plan.replanner = query.replanner;
    }
    if (!query.refine) {
        plan.refine = false;
    }
    return plan;
}

void RecordingWriter::noteEdits(std::span<const Action> edits) {
    unwritten_.insert(unwritten_.end(), edits.begin(), edits.end());
}

void RecordingWriter::append(Action action, std::optional<std::size_t> steps) {
    // Lines count from 1, and the first is the script's header.
    const std::size_t line = operations_.size() + 2;
    operations_.push_back({line, std::move(action), {}, steps, {}});
}

void RecordingWriter::writeEdits() {
    for (Action& edit : std::exchange(unwritten_, {})) {
        append(std::move(edit), 0);
    }
}

void RecordingWriter::writeAside(Action action) {
    writeEdits();
    append(std::move(action), std::nullopt);
}

void RecordingWriter::write(const RecordedReplan& replan) {
    const op::Plan& plan = replan.plan;
    const auto [ends, isFirst] = ends_.try_emplace(replan.search);
    const auto [start, goal] = std::exchange(ends->second, {plan.from, plan.to});
    std::vector<Action> actions;
    if (isFirst || replan.isNewPlan) {
        actions.emplace_back(plan);
    } else {
        if (start != plan.from) {
            actions.emplace_back(op::Move{plan.from});
        }
        if (goal != plan.to) {
            actions.emplace_back(op::MoveGoal{plan.to});
        }
        if (actions.empty() && unwritten_.empty()) {
            actions.emplace_back(op::Step{});
        }
    }
    hasNamedSearch_ = hasNamedSearch_ || !replan.search.empty();
    const auto name = hasNamedSearch_ ? std::optional(replan.search) : std::nullopt;

    // The search saw all these changes at once, so each operation but the last allows it 0 steps.
    writeEdits();
    for (Action& action : actions) {
        append(std::move(action), 0);
        operations_.back().search = name;
    }
    Operation& last = operations_.back();
    last.search = name;
    last.cause = replan.cause;
    last.inGame = replan.inGame;
    if (replan.status == Status::Pending) {
        last.steps = replan.steps;
        return;
    }
    if (std::holds_alternative<op::Step>(last.action)) {
        last.steps = replan.stepsToFinish;
    } else {
        last.steps.reset();
    }
    last.expect.status = replan.status;
    if (replan.status == Status::Found) {
        last.expect.cost = replan.cost;
        last.expect.graphCost = replan.graphCost;
    }
}

} // namespace sightline
