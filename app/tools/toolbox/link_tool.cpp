#include "tools/snapping.hpp"
#include "tools/toolbox/toolbox.hpp"

namespace sightline {
namespace {

/// Joins two places with a link, which at first costs as much as walking that far on open ground.
class LinkTool final : public Tool {
public:
    explicit LinkTool(ToolContext& shared) : Tool(shared, {"Link", drawn_icon::link, 'L'}) {}

    [[nodiscard]] std::string hint() const override {
        return "Drag from one floor to another to join them with a link.";
    }

    Gesture drag(const Press& press) override {
        const auto ground = context().groundAt(press.pointer.pixel);
        if (!ground) {
            return {};
        }
        const ObjectRef link = context().beginObject(ObjectKind::Link);
        return [this, link, from = onGrid(workspace(), *ground)](const Pointer& pointer) {
            if (const auto floor = floorUnder(workspace(), pointer.pixel)) {
                preview(link, from, onGrid(workspace(), *floor));
            }
        };
    }

private:
    void preview(const ObjectRef& link, Vec3 from, Vec3 to) const {
        const double length = rounded({distance(from, to), 0}, gridStepOf(workspace())).x;
        session().preview("Add " + link.id, [&](MapFile& map) {
            add(map, link, std::array{from, to}, "");
            map.contents.links.back().costs = plainRegion(map, length).costs;
        });
    }
};

} // namespace

std::unique_ptr<Tool> makeLinkTool(ToolContext& context) {
    return std::make_unique<LinkTool>(context);
}

} // namespace sightline
