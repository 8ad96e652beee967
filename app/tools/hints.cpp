#include "document/grid_edits.hpp"
#include "tools/interaction.hpp"

namespace sightline {
namespace {

std::string hintForPick(const Pick& pick, bool isTopView) {
    using enum Pick::Kind;
    switch (pick.kind) {
    case Handle:
        return std::array{"Drag to resize. Ctrl-drag moves this corner alone, and Ctrl-click removes it.",
                          "Drag to make a new corner.", "Drag to turn it. Hold Shift for steps of 15°.",
                          "Drag to move the floor.",
                          "Drag this end of the link to another place."}[static_cast<std::size_t>(pick.handle.kind)];
    case Agent:
        return "Drag the agent off its path, and the route repairs itself.";
    case Goal:
        return "Drag the goal. A new goal starts a new search.";
    case Via:
    case Route:
        return "Drag the route to where you expected it to go, and compare the costs.";
    case Walker:
        return "Click to debug this agent's search.";
    case Node:
        return "Click to see this node's history and its way to the goal.";
    case Object:
        return "Click to select it, Shift-click to add it to the selection, or drag to move it.";
    default:
        return isTopView ? "Drag to pan. Scroll to zoom. Ctrl-drag to select."
                         : "Drag to orbit. Shift-drag or middle-drag to pan. Scroll to zoom. Ctrl-drag to select.";
    }
}

} // namespace

std::string Interaction::hint() const {
    if (workspace_.session().isPreviewing()) {
        return isPressed() ? "Let go to keep it. Escape takes it back." : "Let go to keep it.";
    }
    if (workspace_.quiz && tool_ == Tool::Select) {
        return workspace_.isGridShown() ? "Click the cell that is closed next."
                                        : "Click the node that is taken next, from U or from V.";
    }
    if (tool_ == Tool::Paint && gridOf(workspace_.session().map()) != nullptr) {
        return "Drag over cells to paint them. Start on that terrain to clear it.";
    }
    if (isSketching()) {
        return focus.sketch.size() < 3 ? "Click each corner in turn."
                                       : "Click the next corner. Click the first again, or press Enter, to finish.";
    }
    constexpr std::array byTool{"",
                                "Click on the floor to place the agent.",
                                "Click on the floor to place the goal.",
                                "Drag out an obstacle, or click to drop one.",
                                "Drag out a zone of the region that is chosen on the right.",
                                "Drag over faces to paint them. Ctrl takes a whole flat patch.",
                                "Drag from one floor to another to join them with a link.",
                                "Drag out a sub-graph. Its nodes will connect only to each other and to its border.",
                                "Drag out a floor. It joins those that it touches at the same height.",
                                "Drag from the ramp's foot to its head, on another floor or in the air.",
                                "Drag between two places to measure.",
                                "Drag over cells to make walls. Start on a wall to clear them.",
                                "Click, and the agent walks there, or stays put if there is no way."};
    return tool_ == Tool::Select ? hintForPick(focus.hover, workspace_.camera().isTopView())
                                 : byTool[static_cast<std::size_t>(tool_)];
}

} // namespace sightline
