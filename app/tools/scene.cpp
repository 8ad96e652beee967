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
    const bool isSameTrip = before.goal == replan.goal && before.query.agent == replan.query.agent;
    return isSameTrip && before.route.points != replan.route.points ? &before.route : nullptr;
}

} // namespace

Scene updateScene(Workspace& workspace) {
    workspace.updatePicture();
    const Layers& layers = workspace.layers();
    Analysis& analysis = workspace.analysis();
    Scene scene{workspace};
    workspace.updateAnswers(Deadline(std::chrono::milliseconds(0)));
    if (workspace.question == Question::Breakage || workspace.breakWatch().isNews()) {
        scene.breakages = workspace.breakWatch().breakages();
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
    if (layers.oldRoute && workspace.question == Question::None) {
        scene.oldRoute = routeBeforeRepair(workspace.session().debugger());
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
