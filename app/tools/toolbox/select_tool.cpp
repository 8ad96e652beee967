#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

std::string hintForHandle(Handle::Kind kind) {
    switch (kind) {
    case Handle::Kind::Corner:
        return "Drag to resize. Ctrl-drag moves this corner alone, and Ctrl-click removes it.";
    case Handle::Kind::Side:
        return "Drag to move this side. Alt-drag adds a corner.";
    case Handle::Kind::Turn:
        return "Drag to turn it. Hold Shift for steps of 15°.";
    case Handle::Kind::Move:
        return "Drag to move the floor.";
    default:
        return "Drag this end of the link to another place.";
    }
}

/// Selects and drags what is on the map. During a quiz, a click is an answer instead.
class SelectTool final : public Tool {
public:
    explicit SelectTool(ToolContext& shared)
        : Tool(shared, {"Select", "\uf245", 'S', ToolInfo::Group::Trip, ToolInfo::Prominence::Essential}) {}

    [[nodiscard]] std::string hint() const override {
        if (isNodeAskedFor()) {
            return workspace().algorithm().quiz.hint;
        }
        const bool isUsualSearch = session().debugger().replan()->choice == AlgorithmChoice{};
        switch (focus().hover.kind) {
        case Pick::Kind::Handle:
            return hintForHandle(focus().hover.handle.kind);
        case Pick::Kind::Agent:
            return isUsualSearch ? "Drag the agent off its path, and the route repairs itself."
                                 : "Drag to move the agent.";
        case Pick::Kind::Goal:
            return isUsualSearch ? "Drag the goal. A new goal starts a new search." : "Drag to move the goal.";
        case Pick::Kind::Via:
        case Pick::Kind::Route:
            return "Drag the route to where you expected it to go, and see why it does not.";
        case Pick::Kind::Walker:
            return "Click to debug this agent's search.";
        case Pick::Kind::Node:
            return "Click to see this node's history and its way to the goal.";
        case Pick::Kind::Object:
            return "Click to select it, Shift-click to add it to the selection, or drag to move it.";
        default:
            break;
        }
        if (workspace().question == Question::Detour) {
            return "Click where you expected the route to go, or drag the route there. Escape ends this.";
        }
        if (session().source()->tiles) {
            return "Click a tile to make it a wall or a region. Drag to pan. Scroll to zoom. Right-click for a menu.";
        }
        if (workspace().camera().isTopView()) {
            return "Drag to pan. Scroll to zoom. Ctrl-drag to select. Right-click for a menu.";
        }
        return "Drag to orbit. Shift-drag to pan. Scroll to zoom. Ctrl-drag to select. Right-click for a menu.";
    }

    Gesture drag(const Press& press) override { return grab(workspace(), focus(), press); }

    void click(const Press& press) override {
        const Pick& pick = press.pick;
        const bool isCorner = pick.kind == Pick::Kind::Handle && pick.handle.kind == Handle::Kind::Corner;
        if (std::optional<Quiz>& quiz = workspace().quiz; quiz && isNodeAskedFor()) {
            answer(*quiz, press);
        } else if (pick.kind == Pick::Kind::Walker) {
            workspace().crowd().debug(pick.walker);
        } else if (isCorner && press.pointer.hasControl) {
            removeCorner(session(), pick.object, pick.handle.index);
        } else if (pick.kind == Pick::Kind::Handle && pick.handle.kind == Handle::Kind::Side && press.pointer.hasAlt) {
            drag(press)(press.pointer);
        } else if (workspace().question == Question::Detour && pick.groundPoint) {
            workspace().analysis().setVia(pick.groundPoint);
        } else {
            const bool adds = press.pointer.hasShift || press.pointer.hasControl;
            const std::optional<ObjectRef> object = objectToSelect(pick, adds);
            focus().selectedNode = nodeOf(pick);
            focus().select(object, adds);
            const bool picksTile = session().source()->tiles && !object && nodeOf(pick) == noNode;
            focus().selectedCell = picksTile ? cellUnder(workspace(), press.pointer.pixel) : std::nullopt;
        }
    }

private:
    static NodeNumber nodeOf(const Pick& pick) { return pick.kind == Pick::Kind::Goal ? goalNumber : pick.node; }

    [[nodiscard]] bool isNodeAskedFor() const {
        const QuizQuestion* asked = workspace().quiz ? workspace().quiz->asked(session().debugger()) : nullptr;
        return asked != nullptr && !asked->value;
    }

    void answer(Quiz& quiz, const Press& press) {
        NodeNumber name = press.pick.kind == Pick::Kind::Agent ? startNumber : nodeOf(press.pick);
        // Any cell is an answer, even one that the search has not reached and so cannot be picked.
        if (const auto cell = cellUnder(workspace(), press.pointer.pixel); cell && workspace().isGridShown()) {
            name = nameOfCell(*cell);
        }
        if (name != noNode) {
            quiz.answerNode(session().debugger(), name);
        }
    }

    [[nodiscard]] std::optional<ObjectRef> objectToSelect(const Pick& pick, bool adds) const {
        if (pick.kind == Pick::Kind::Object || pick.kind == Pick::Kind::Handle) {
            return pick.object;
        }
        if ((pick.kind != Pick::Kind::Ground && pick.kind != Pick::Kind::Edge) || !pick.ground) {
            return std::nullopt;
        }
        std::optional<ObjectRef> object = objectOnGround(workspace(), *pick.ground);
        // A floor is nearly everywhere, so a click on it first only lets go of what was selected.
        const bool hasSelection = !focus().selection.empty() || focus().selectedNode != noNode;
        if (object && object->kind == ObjectKind::Floor && hasSelection && !adds) {
            return std::nullopt;
        }
        return object;
    }
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(ToolContext& context) {
    return std::make_unique<SelectTool>(context);
}

} // namespace sightline
