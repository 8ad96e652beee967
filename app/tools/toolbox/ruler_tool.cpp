#include "tools/option_fields.hpp"
#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Measures the distance and the slope between two places. It changes nothing.
class RulerTool final : public Tool {
public:
    explicit RulerTool(ToolContext& shared) : Tool(shared, {"Ruler", drawn_icon::ruler, 'M', ToolInfo::Group::Trip}) {}

    [[nodiscard]] std::string hint() const override { return "Drag between two places to measure."; }
    void showOptions(Form& form) override { snappingFields(form, workspace()); }

    Gesture drag(const Press& press) override {
        const auto ground = context().cornerAt(press.pointer.pixel);
        if (!ground) {
            return {};
        }
        return [this, from = *ground](const Pointer& pointer) {
            // Off the floor, the ruler stays level.
            const Vec3 level = workspace().camera().rayThrough(pointer.pixel).atHeight(from.y).value_or(from);
            focus().ruler = {from, snapped(workspace(), floorUnder(workspace(), pointer.pixel).value_or(level))};
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeRulerTool(ToolContext& context) {
    return std::make_unique<RulerTool>(context);
}

} // namespace sightline
