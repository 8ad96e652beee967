#include "formats/mesh/mesh_file.hpp"
#include "formats/tables/queries.hpp"
#include "formats/text.hpp"
#include "tools/option_fields.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/panel_form.hpp"

#include <fmt/format.h>

namespace sightline::ui {

void levelsField(Session& session, std::string_view name, const NamedValues& levels, const std::string& label,
                 const std::function<NamedValues&(MapFile&)>& place) {
    if (const auto typed = textField(name, levelsText(levels))) {
        session.tryEdit(label, [&](MapFile& map) {
            return parseLevels(*typed).map([&](const NamedValues& parsed) { place(map) = parsed; });
        });
    }
    tooltip("Access levels, such as: security=2, key=1");
}

void colourField(Session& session, Colour colour, const std::string& label,
                 const std::function<void(MapFile&, Rgb)>& set) {
    const ImVec4 shown = ImGui::ColorConvertU32ToFloat4(packed(colour));
    if (ImGui::ColorButton("##colour", shown, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        ImGui::OpenPopup("colour");
    }
    if (!ImGui::BeginPopup("colour")) {
        return;
    }
    if (std::array channels{shown.x, shown.y, shown.z}; ImGui::ColorPicker3(
            "##picker", channels.data(), ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
        session.preview(label, [&](MapFile& map) { set(map, toRgb({channels[0], channels[1], channels[2]})); });
    }
    if (!ImGui::IsAnyItemActive()) {
        session.commit();
    }
    ImGui::EndPopup();
}

void endPreviewWithItem(Session& session) {
    if (ImGui::IsItemDeactivated() && isEscapeDown()) {
        session.cancel();
    } else if (ImGui::IsItemDeactivated()) {
        session.commit();
    }
}

std::vector<std::string> agentChoices(const MapFile& map) {
    std::vector<std::string> names{""};
    for (const auto& [name, agent] : map.agents) {
        names.push_back(name);
    }
    return names;
}

std::optional<Vec3> pointField(std::string_view name, Vec3 point) {
    const auto tidy = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
    const auto typed = textField(name, fmt::format("{}, {}, {}", tidy(point.x), tidy(point.y), tidy(point.z)), 0.27F);
    tooltip("X, Y, Z. Y is up.");
    const auto parsed = parsePoint(typed.value_or(""));
    if (!parsed) {
        return std::nullopt;
    }
    return atHeight(parsed->plan, parsed->y.value_or(point.y));
}

std::optional<std::optional<double>> optionalNumberField(std::string_view name, const std::optional<double>& value,
                                                         const std::string& none) {
    return PanelForm().optionalNumber(name, value, none);
}

std::optional<std::string> regionChoice(const MapFile& map, const std::string& current, bool allowsNone) {
    PanelForm form;
    return regionField(form, map, current, allowsNone);
}

} // namespace sightline::ui
