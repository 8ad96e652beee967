#include "document/doors.hpp"
#include "formats/text.hpp"
#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sightline::ui {
namespace {

using Rename = Result<> (*)(MapFile&, std::string_view, const std::string&);
using Remove = Result<> (*)(MapFile&, std::string_view);

/// The cells of one row. Each edits the map as it is dragged or typed in.
class TuningRow {
public:
    TuningRow(Session& session, std::string name) : session_(session), name_(std::move(name)) {
        ImGui::TableNextRow();
        ImGui::PushID(hashOfText(name_).c_str());
    }
    TuningRow(const TuningRow&) = delete;
    TuningRow(TuningRow&&) = delete;
    TuningRow& operator=(const TuningRow&) = delete;
    TuningRow& operator=(TuningRow&&) = delete;
    ~TuningRow() { ImGui::PopID(); }

    void colour(Colour shown, std::map<std::string, Rgb> Looks::*colours) {
        ImGui::TableNextColumn();
        colourField(session_, shown, "Colour " + name_,
                    [&](MapFile& map, Rgb rgb) { (map.looks.*colours)[name_] = rgb; });
    }

    /// With no way to rename it, it is plain text.
    void name(Rename rename) {
        ImGui::TableNextColumn();
        if (rename == nullptr) {
            ImGui::AlignTextToFramePadding();
            text(name_);
            tooltip("A material of the mesh.");
        } else if (const auto typed = textField("", name_)) {
            session_.tryEdit("Rename " + name_,
                             [&](MapFile& map) { return rename(map, name_, std::string(trimmed(*typed))); });
        }
    }

    void number(double value, const std::function<double&(MapFile&)>& place) {
        ImGui::TableNextColumn();
        ImGui::PushID(ImGui::TableGetColumnIndex());
        ImGui::SetNextItemWidth(-1);
        acceptDecimalComma("##number");
        constexpr double least = 0;
        constexpr double most = 1e9;
        if (ImGui::DragScalar("##number", ImGuiDataType_Double, &value, 0.01F, &least, &most,
                              value < 0.1 && value > 0 ? "%.4f" : "%.2f")) {
            session_.preview("Change " + name_, [&](MapFile& map) { place(map) = value; });
        }
        noteShown(name_ + " number " + std::to_string(ImGui::TableGetColumnIndex() - 1));
        endPreviewWithItem(session_);
        tooltip("Drag it, or click to type.");
        ImGui::PopID();
    }

    /// Unlike a number, it is not previewed, since a change needs a new surface.
    void limit(const Body& own, const Body& usual, std::optional<double> Body::*member) {
        ImGui::TableNextColumn();
        ImGui::PushID(ImGui::TableGetColumnIndex());
        if (const auto value = optionalNumberField("", own.*member, usual.*member ? "as baked" : "any")) {
            session_.edit("Change " + name_, [&](MapFile& map) { map.agents[name_].body.*member = *value; });
        }
        tooltip(usual.*member ? "Leave it empty for the bake's " + shortNumber((usual.*member).value_or(0)) + '.'
                              : "Leave it empty for no limit.");
        ImGui::PopID();
    }

    void label() {
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(name_);
    }

    void levels(const NamedValues& values, const std::function<NamedValues&(MapFile&)>& place) {
        ImGui::TableNextColumn();
        ImGui::PushID("levels");
        levelsField(session_, "", values, "Change " + name_, place);
        ImGui::PopID();
    }

    void removal(Remove remove) {
        ImGui::TableNextColumn();
        if (remove != nullptr && iconButton(icon::trash, "Remove it")) {
            session_.tryEdit("Delete " + name_, [&](MapFile& map) { return remove(map, name_); });
        }
    }

private:
    Session& session_;
    std::string name_;
};

/// `before` names the number columns that come before the components'.
bool beginTuningTable(const char* title, std::vector<std::string> before, const MapFile& map, const char* levels) {
    std::ranges::copy(map.contents.costComponents, std::back_inserter(before));
    if (!section(title) || !ImGui::BeginTable(title, std::min(static_cast<int>(before.size()) + 4, 64))) {
        return false;
    }
    const auto column = [](ImGuiTableColumnFlags sizing, float size) { ImGui::TableSetupColumn("", sizing, size); };
    column(ImGuiTableColumnFlags_WidthFixed, ImGui::GetFrameHeight());
    column(ImGuiTableColumnFlags_WidthStretch, 1.8F);
    before.resize(std::min<std::size_t>(before.size(), 60));
    std::ranges::for_each(before, [&](const std::string&) { column(ImGuiTableColumnFlags_WidthStretch, 1); });
    column(ImGuiTableColumnFlags_WidthStretch, 2);
    column(ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    before.insert(before.begin(), {"", "name"});
    before.emplace_back(levels);
    for (const std::string& heading : before) {
        ImGui::TableNextColumn();
        dimText(heading);
    }
    return true;
}

double valueIn(const NamedValues& values, const std::string& name, double fallback) {
    return values.contains(name) ? values.at(name) : fallback;
}

void drawAdder(Session& session, const std::string& what,
               const std::function<void(MapFile&, const std::string&)>& add) {
    if (const auto typed = textField("New " + what, ""); typed && !trimmed(*typed).empty()) {
        session.edit("Add the " + what + ' ' + *typed, [&](MapFile& map) { add(map, std::string(trimmed(*typed))); });
    }
    tooltip("Type a name and press Enter.");
}

void drawRegionRow(Editor& editor, const MapFile& shown, const std::string& name, bool isMaterial) {
    const bool isDefined = shown.contents.regions.contains(name);
    const Region region = isDefined ? shown.contents.regions.at(name) : plainRegion(shown, 1);
    // Editing a material that the map says nothing about makes it a region of the map.
    const auto regionIn = [&](MapFile& map) -> Region& {
        return map.contents.regions.emplace(name, region).first->second;
    };
    const RegionId id = editor.workspace().world().regionNamed(name);
    TuningRow row(editor.session(), name);
    ImGui::BeginDisabled(!isDefined);
    row.colour(colourOfRegion(editor.workspace(), editor.preferences.appearance.palette(), id), &Looks::regionColours);
    ImGui::EndDisabled();
    row.name(isMaterial || !isDefined ? nullptr : renameRegion);
    for (const std::string& component : shown.contents.costComponents) {
        row.number(valueIn(region.costs, component, 0),
                   [&](MapFile& map) -> double& { return regionIn(map).costs[component]; });
    }
    row.levels(region.requirements, [&](MapFile& map) -> NamedValues& { return regionIn(map).requirements; });
    row.removal(isDefined ? removeRegion : nullptr);
}

void drawRegionTable(Editor& editor, const MapFile& shown) {
    if (!beginTuningTable("Regions: the cost of a unit of length", {}, shown, "needs")) {
        return;
    }
    std::map<std::string, bool> isMaterial;
    for (const std::string& name : editor.session().source()->mesh.regionNames) {
        isMaterial[name] = floorsOf(editor.session().map()) == nullptr;
    }
    for (const auto& [name, region] : shown.contents.regions) {
        if (!isRegionOfLock(name)) {
            isMaterial.emplace(name, false);
        }
    }
    for (const auto& [name, flag] : isMaterial) {
        drawRegionRow(editor, shown, name, flag);
    }
    ImGui::EndTable();
    drawAdder(editor.session(), "region",
              [](MapFile& map, const std::string& name) { map.contents.regions.emplace(name, plainRegion(map, 2)); });
}

void drawAgentRow(Editor& editor, const MapFile& shown, const std::string& name) {
    const AgentProfile& agent = shown.agents.at(name);
    TuningRow row(editor.session(), name);
    row.colour(agentColour(editor.preferences.appearance.palette(), shown, name), &Looks::agentColours);
    row.name(renameAgent);
    row.number(agent.radius, [&](MapFile& map) -> double& {
        if (map.trip && map.trip->agent == name) {
            map.trip->radius.reset();
        }
        return map.agents[name].radius;
    });
    for (const std::string& component : shown.contents.costComponents) {
        row.number(valueIn(agent.weights, component, 1),
                   [&](MapFile& map) -> double& { return map.agents[name].weights[component]; });
    }
    row.levels(agent.access, [&](MapFile& map) -> NamedValues& { return map.agents[name].access; });
    row.removal(removeAgent);
}

void drawAgentTable(Editor& editor, const MapFile& shown) {
    if (!beginTuningTable("Agents: size, and the weight of each cost", {"radius"}, shown, "access")) {
        return;
    }
    for (const auto& [name, agent] : shown.agents) {
        drawAgentRow(editor, shown, name);
    }
    ImGui::EndTable();
    drawAdder(editor.session(), "agent", [](MapFile& map, const std::string& name) {
        map.agents.emplace(name, agentOfTrip(map));
        chooseAgent(map, name);
    });
}

/// Only a baked surface knows its headroom and its steps.
void drawBodyTable(Session& session, const MapFile& shown) {
    const BakeSettings* bake = bakeSettingsOf(session.map());
    const bool isBaked = bake != nullptr;
    const Body usual = isBaked ? bake->body() : Body{};
    if (shown.agents.empty() || !section("Agents: bodies", isBaked) || !ImGui::BeginTable("bodies", isBaked ? 4 : 2)) {
        return;
    }
    using Column = std::pair<const char*, std::optional<double> Body::*>;
    constexpr std::array<Column, 3> all{
        {{"height", &Body::height}, {"max climb", &Body::maxClimb}, {"max slope", &Body::maxSlope}}};
    const std::span<const Column> columns = std::span(all).last(isBaked ? 3 : 1);
    ImGui::TableNextColumn();
    dimText("name");
    for (const auto& [heading, member] : columns) {
        ImGui::TableNextColumn();
        dimText(heading);
    }
    for (const auto& [name, agent] : shown.agents) {
        TuningRow row(session, name);
        row.label();
        for (const auto& [heading, member] : columns) {
            row.limit(agent.body, usual, member);
        }
    }
    ImGui::EndTable();
}

/// The parts of the map that the tables list. Any cell can edit the map itself, so the tables go through this copy.
MapFile tuningOf(const MapFile& map) {
    MapFile tuning;
    tuning.contents.costComponents = map.contents.costComponents;
    tuning.contents.regions = map.contents.regions;
    tuning.agents = map.agents;
    tuning.looks.agentColours = map.looks.agentColours;
    return tuning;
}

void drawComponentTable(Session& session, const MapFile& shown) {
    if (!section("Cost components") || !ImGui::BeginTable("components", 2)) {
        return;
    }
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    for (const std::string& name : shown.contents.costComponents) {
        TuningRow row(session, name);
        row.name(renameComponent);
        row.removal(name == shown.contents.costComponents.front() ? nullptr : removeComponent);
    }
    ImGui::EndTable();
    drawAdder(session, "component",
              [](MapFile& map, const std::string& name) { map.contents.costComponents.push_back(name); });
}

} // namespace

void drawTuningPanel(Editor& editor) {
    const MapFile shown = tuningOf(editor.session().map());
    const float half = (ImGui::GetContentRegionAvail().x - em(3)) / 2;
    ImGui::BeginChild("agents", {half, 0});
    drawAgentTable(editor, shown);
    drawBodyTable(editor.session(), shown);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("regions", {half, 0});
    drawRegionTable(editor, shown);
    drawComponentTable(editor.session(), shown);
    ImGui::EndChild();
    ImGui::SameLine();
    editor.windows.showsTuning = !iconButton(icon::close, "Close   (E)");
}

} // namespace sightline::ui
