#include "tools/scene.hpp"

namespace sightline {

namespace {

/// Null unless the shown replan repaired a search for the same trip, and changed its route.
const Route* routeBeforeRepair(const Debugger& debugger) {
    const Replan& replan = *debugger.replan();
    if (replan.isNewPlan || debugger.cursor().replan == 0) {
        return nullptr;
    }
    const Replan& before = *debugger.timeline().at(debugger.cursor().replan - 1);
    return !before.route.points.empty() && before.route.points != replan.route.points ? &before.route : nullptr;
}

} // namespace

std::vector<std::pair<std::optional<Ink>, std::string>> RepairTally::phrases() const {
    return {{Ink::Kept, "kept " + std::to_string(reuse.kept) + ','},
            {Ink::Redone, "redid " + std::to_string(reuse.redone) + ','},
            {Ink::Closed, "added " + std::to_string(added) + ';'},
            {std::nullopt, "from scratch, " + std::to_string(fromScratch)}};
}

Scene updateScene(Workspace& workspace) {
    workspace.updatePicture();
    const Layers& layers = workspace.layers();
    Analysis& analysis = workspace.analysis();
    Scene scene{workspace};
    workspace.updateAnswers(Deadline(std::chrono::milliseconds(0)));
    if (workspace.question == Question::Breakage || workspace.breakWatch().isNews()) {
        scene.breakages = workspace.breakWatch().breakages();
    }
    if (Debugger& debugger = workspace.session().debugger(); const SearchRepair* repair = workspace.shownRepair()) {
        const std::size_t step = debugger.cursor().step;
        scene.repair = {repair->reuseAt(step), repair->addedAt(step), debugger.expansionsFromScratch()};
    }
    // The cells of a repair show the old route's arrows, and a line would cross them.
    const bool cellsShowIt = workspace.isGridShown() && scene.repair;
    if (layers.trip && layers.oldRoute && workspace.question == Question::None && !workspace.isWalkShown() &&
        !cellsShowIt) {
        scene.oldRoute = routeBeforeRepair(workspace.session().debugger());
    }
    const bool showsResult = layers.trip && layers.route && workspace.session().debugger().isAtResult();
    if (!showsResult || workspace.isWalkShown()) {
        return scene;
    }
    scene.failure = analysis.failure();
    if (layers.tightestGap) {
        scene.tightestGap = analysis.tightestGap();
    }
    // An answer is easier to read without other routes across it.
    if (layers.otherAgents && workspace.question == Question::None) {
        scene.otherAgents = analysis.otherAgents();
    }
    if (analysis.via()) {
        scene.detour = &analysis.detour();
    }
    if (layers.rival && workspace.isGridShown()) {
        scene.rivalRoute = &analysis.graphRival().route;
    }
    return scene;
}

} // namespace sightline
