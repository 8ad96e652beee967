// The tools that say where the agent is, and where it is going.

#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Puts the agent or the goal where the pointer is.
class TripEndTool final : public Tool {
public:
    using DragEnd = Gesture (*)(Workspace&, Vec3, Pixel);

    TripEndTool(ToolContext& shared, const ToolInfo& about, std::string noun, DragEnd dragEnd)
        : Tool(shared, about), noun_(std::move(noun)), dragEnd_(dragEnd) {}

    [[nodiscard]] std::string hint() const override { return "Click on the floor to place the " + noun_ + '.'; }

    Gesture drag(const Press& press) override {
        if (const auto ground = context().groundAt(press.pointer.pixel)) {
            return dragEnd_(workspace(), *ground, press.pointer.pixel);
        }
        return {};
    }

    void click(const Press& press) override {
        if (const Gesture gesture = drag(press)) {
            gesture(press.pointer);
        }
    }

private:
    std::string noun_;
    DragEnd dragEnd_;
};

/// Moves the agent as a game would: by a click on where it should go.
class SendTool final : public Tool {
public:
    explicit SendTool(ToolContext& shared) : Tool(shared, {"Send", drawn_icon::send, 'D', ToolInfo::Group::Trip}) {}

    [[nodiscard]] std::string hint() const override {
        return "Click, and the agent walks there, or stays put if there is no way.";
    }

    Gesture drag(const Press& press) override { return grab(workspace(), focus(), press); }

    void click(const Press& press) override {
        if (const auto ground = context().groundAt(press.pointer.pixel)) {
            sendAgentTo(session(), onGrid(workspace(), *ground));
        }
    }
};

} // namespace

std::unique_ptr<Tool> makeAgentTool(ToolContext& context) {
    const ToolInfo info{"Agent", drawn_icon::agent, 'A', ToolInfo::Group::Trip, ToolInfo::Prominence::Essential};
    return std::make_unique<TripEndTool>(context, info, "agent", dragAgent);
}

std::unique_ptr<Tool> makeGoalTool(ToolContext& context) {
    const ToolInfo info{"Goal", "\uf024", 'G', ToolInfo::Group::Trip, ToolInfo::Prominence::Essential};
    return std::make_unique<TripEndTool>(context, info, "goal", dragGoal);
}

std::unique_ptr<Tool> makeSendTool(ToolContext& context) {
    return std::make_unique<SendTool>(context);
}

} // namespace sightline
