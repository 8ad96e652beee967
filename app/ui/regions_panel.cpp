#include "formats/text.hpp"
#include "render/painters.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {
namespace {

/// Editing a material that the map says nothing about makes it a region of the map.
void drawRegionEditor(Editor& editor, const std::string& name) {
    Session& session = editor.session();
    const auto defined = session.map().contents.regions.find(name);
    const Region open{{{editor.workspace().world().costs().components().front(), 1}}, {}};
    const Region region = defined != session.map().contents.regions.end() ? defined->second : open;
    boldText(name);
    dimText("Cost for each unit of length");
    const auto costs = componentFields(editor, region.costs, 0);
    const auto requirements = accessFields(region.requirements, "Needs");
    if (costs || requirements) {
        session.edit("Change the region " + name, [&](MapFile& map) {
            map.contents.regions[name] = {costs.value_or(region.costs), requirements.value_or(region.requirements)};
        });
    }
}

void drawAdditions(Editor& editor) {
    if (ImGui::Selectable("Add...")) {
        ImGui::OpenPopup("add");
    }
    ImGui::SetNextWindowSize({em(19), 0});
    if (!ImGui::BeginPopup("add")) {
        return;
    }
    dimParagraph("Type a name and press Enter.");
    const std::string first = editor.workspace().world().costs().components().front();
    if (const auto name = textField("Region", "")) {
        editor.session().edit("Add the region " + *name, [&](MapFile& map) {
            map.contents.regions.emplace(trimmed(*name), Region{{{first, 2}}, {}});
        });
        ImGui::CloseCurrentPopup();
    }
    if (const auto name = textField("Cost component", "")) {
        editor.session().edit("Add the cost " + *name, [&](MapFile& map) {
            map.contents.costComponents.resize(std::max<std::size_t>(map.contents.costComponents.size(), 1), first);
            map.contents.costComponents.emplace_back(trimmed(*name));
        });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace

void drawRegionsPanel(Editor& editor) {
    if (!section("Regions")) {
        return;
    }
    const WorldState& world = editor.workspace().world();
    const auto tariff = Tariff::create(world, editor.session().debugger().replan()->query.agent);
    const std::size_t worldNumber = editor.session().worldNumber();
    ImGui::PushID("regions");
    // An edit rebuilds the world, and with it the list.
    for (std::size_t index = 0;
         tariff && worldNumber == editor.session().worldNumber() && index < world.costs().regions().size(); ++index) {
        const RegionId id(index);
        const CostModel::RegionEntry region = world.costs().regions()[id];
        if (!region.isDefined && !world.terrain().usesRegion(id)) {
            continue;
        }
        ImGui::PushID(hashOfText(region.name).c_str());
        swatch(colourOfRegion(editor.workspace(), editor.appearance.palette(), id));
        const double rate = tariff->rate(region.ground);
        if (row(id == openGround ? "open ground" : region.name, false, 0,
                rate < infinity ? "×" + shortNumber(rate) : "closed") &&
            id != openGround) {
            ImGui::OpenPopup("region");
        }
        tooltip(id == openGround ? "Faces that are in no region."
                                 : "What a unit of length costs this agent. Click to change it.");
        ImGui::SetNextWindowSize({em(15), 0});
        if (ImGui::BeginPopup("region")) {
            drawRegionEditor(editor, region.name);
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
    drawAdditions(editor);
    ImGui::PopID();
}

} // namespace sightline::ui
