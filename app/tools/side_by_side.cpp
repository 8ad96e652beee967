#include "tools/side_by_side.hpp"

#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {

Result<std::unique_ptr<SideBySide>> SideBySide::create(Workspace& lead, const AlgorithmChoice& choice) {
    Rival rival(choice);
    return rival.open(lead.session().debugger()).and_then([&](std::unique_ptr<Session> session) {
        auto made = std::make_unique<SideBySide>(lead, std::move(rival), std::move(session));
        return made->sync().map([&] { return std::move(made); });
    });
}

Session& SideBySide::longer() {
    const auto stepsOf = [](const Workspace& side) { return side.session().debugger().replan()->stepCount(); };
    return (stepsOf(other_) > stepsOf(lead_) ? other_ : lead_).session();
}

void SideBySide::goTo(std::size_t step) {
    step_ = std::min(step, stepCount());
    for (Workspace* side : {&lead_, &other_}) {
        Debugger& debugger = side->session().debugger();
        const std::size_t own = std::min(step_, debugger.replan()->stepCount());
        if (own != debugger.cursor().step) {
            debugger.seek({debugger.cursor().replan, own});
        }
        steps_[side == &lead_ ? 0 : 1] = own;
    }
}

Result<> SideBySide::sync() {
    const Debugger& lead = lead_.session().debugger();
    const Debugger& other = other_.session().debugger();
    const bool isNewReplan = std::exchange(leadReplan_, lead.replan()).lock() != lead.replan();
    if (isNewReplan) {
        if (auto followed = rival_.follow(lead, other_.session()); !followed) {
            return followed;
        }
        bestCosts_ = {bestCostOf(lead, isAnyAngle()), bestCostOf(other, isAnyAngle())};
    }
    if (isNewReplan || lead.cursor().step != steps_[0]) {
        goTo(lead.isAtResult() ? Search::toTheEnd : lead.cursor().step);
    } else if (other.cursor().step != steps_[1]) {
        goTo(other.cursor().step);
    }
    other_.session().playback().stepsPerSecond = lead_.session().playback().stepsPerSecond;
    copyView();
    return {};
}

void SideBySide::copyView() {
    // A new world would move the camera, so that comes first.
    other_.updatePicture();
    other_.camera() = lead_.camera();
    other_.layers() = lead_.layers();
    other_.layers().heat = other_.layers().otherAgents = other_.layers().rival = false;
    other_.hidden = lead_.hidden;
}

TextTable SideBySide::standings() const {
    TextTable table{{"Algorithm", "Expanded", "Cost",
                     isAnyAngle() ? "Excess over the best at any angle" : "Excess over the best on cells"}};
    const std::array<const Debugger*, 2> sides{&lead_.session().debugger(), &other_.session().debugger()};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Replan& replan = *sides[side]->replan();
        std::vector<std::string> row{titleOf(replan.choice, sides[1 - side]->replan()->choice),
                                     std::to_string(replan.effortUpTo(sides[side]->cursor().step).expanded), "…", "…"};
        if (sides[side]->isAtResult()) {
            const std::optional<double> excess = excessOver(bestCosts_[side], replan);
            row[2] = excess ? scoreText(replan.route.cost) : "no route";
            row[3] = excess ? scoreText(*excess, *excess < 0.05 ? 3 : 1) + '%' : "";
        }
        table.push_back(std::move(row));
    }
    return table;
}

Result<> setVersus(Workspace& workspace, const std::optional<AlgorithmChoice>& choice) {
    if (!choice) {
        workspace.versus.reset();
        return {};
    }
    return SideBySide::create(workspace, *choice).map([&](std::unique_ptr<SideBySide> made) {
        workspace.versus = std::move(made);
    });
}

std::string titleOf(const AlgorithmChoice& choice, const AlgorithmChoice& other) {
    std::string title(choice.algorithm->info().title);
    if (choice.algorithm != other.algorithm || !choice.isOnGrid()) {
        return title;
    }
    const GridOptions& own = choice.grid;
    if (own.hasDiagonals != other.grid.hasDiagonals) {
        title += own.hasDiagonals ? ", 8 neighbours" : ", 4 neighbours";
    }
    if (own.heuristic != other.grid.heuristic) {
        title += fmt::format(", {}", heuristicTitles[static_cast<std::size_t>(own.heuristic)]);
    }
    if (own.weight != other.grid.weight) {
        title += fmt::format(", weight {}", own.weight);
    }
    if (own.ties != other.grid.ties) {
        title += fmt::format(", ties to {}", tieBreakNames[static_cast<std::size_t>(own.ties)]);
    }
    return title;
}

bool stacksViews(const Workspace& workspace, Pixel room) {
    const Vec2 map = workspace.world().surface().bounds().size();
    return std::min(room.x / map.x, room.y / 2 / map.z) > 1.2 * std::min(room.x / 2 / map.x, room.y / map.z);
}

} // namespace sightline
