#include "document/doors.hpp"
#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"

namespace sightline::ui {

void drawRegionsPanel(Editor& editor) {
    const WorldView world = editor.workspace().world();
    const IdVector<RegionId, double> rates = world.ratesFor(editor.session().debugger().replan()->query.agent);
    if (!section("Regions")) {
        return;
    }
    for (const RegionId id : rates.ids()) {
        const RegionFacts region = world.region(id);
        if (region.isVariant || isRegionOfLock(std::string(region.name)) ||
            (!region.isDefined && !world.usesRegion(id))) {
            continue;
        }
        ImGui::PushID(static_cast<int>(id.index));
        swatch(colourOfRegion(editor.workspace(), editor.preferences.appearance.palette(), id));
        const std::string rate = rates[id] < infinity ? "×" + shortNumber(rates[id]) : "closed";
        if (row(id == openGround ? "open ground" : region.name, false, 0, rate)) {
            editor.windows.showsTuning = true;
        }
        tooltip(id == openGround ? "Faces that are in no region."
                                 : "What a unit of length costs this agent. Click to change it.");
        ImGui::PopID();
    }
    editor.windows.showsTuning = ImGui::Selectable("Edit the regions...") || editor.windows.showsTuning;
}

} // namespace sightline::ui
