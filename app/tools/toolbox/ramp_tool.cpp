#include "tools/option_fields.hpp"
#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Draws a sloping floor along its middle line, from its foot to its head.
class RampTool final : public Tool {
public:
    explicit RampTool(ToolContext& shared)
        : Tool(shared, {"Ramp", drawn_icon::ramp, 'K', ToolInfo::Group::Surface, ToolInfo::Prominence::Common}) {}

    [[nodiscard]] bool isAvailable() const override { return floorsOf(session().map()) != nullptr; }
    [[nodiscard]] std::string hint() const override {
        return "Drag from the ramp's foot to its head, on another floor or in the air.";
    }

    void showOptions(Form& form) override {
        std::string& region = context().options.floorRegion;
        region = regionField(form, session().map(), region, true).value_or(region);
        width_ = std::abs(form.number("width", width_).value_or(width_));
        rise_ = form.number("rise", rise_).value_or(rise_);
        form.help("For a ramp that does not end on another floor.");
        snappingFields(form, workspace());
    }

    [[nodiscard]] std::optional<Vec3> previewCorner(Pixel pixel) const override { return context().cornerAt(pixel); }

    Gesture drag(const Press& press) override {
        const auto ground = context().cornerAt(press.pointer.pixel);
        if (!ground) {
            return {};
        }
        return [this, ramp = context().beginObject(ObjectKind::Floor, "ramp"), foot = *ground](const Pointer& pointer) {
            if (const Vec3 head = headFor(foot, pointer.pixel); xz(head) != xz(foot)) {
                session().preview("Add " + ramp.id, [&](MapFile& map) {
                    add(map, ramp, cornersBetween(foot, head), context().options.floorRegion);
                });
            }
        };
    }

private:
    /// On the floor under the pointer, if that is at another height, and otherwise in the air.
    [[nodiscard]] Vec3 headFor(Vec3 foot, Pixel pixel) const {
        Vec3 end = floorUnder(workspace(), pixel).value_or(foot);
        if (std::abs(end.y - foot.y) <= 1e-3) {
            end = workspace().camera().rayThrough(pixel).atHeight(foot.y + rise_).value_or(foot);
        }
        return straightened(foot, atHeight(rounded(xz(end), gridStepOf(workspace())), end.y));
    }

    [[nodiscard]] std::array<Vec3, 4> cornersBetween(Vec3 foot, Vec3 head) const {
        const Vec2 aside = normalized(leftOf(xz(head - foot))) * (width_ / 2);
        const auto beside = [&](Vec3 point, double side) {
            return atHeight(rounded(xz(point) + aside * side, 0), point.y);
        };
        return {beside(foot, -1), beside(head, -1), beside(head, 1), beside(foot, 1)};
    }

    double width_ = 3;
    double rise_ = 3;
};

} // namespace

std::unique_ptr<Tool> makeRampTool(ToolContext& context) {
    return std::make_unique<RampTool>(context);
}

} // namespace sightline
