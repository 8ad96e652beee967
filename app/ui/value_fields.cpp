#include "formats/text.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {

std::optional<NamedValues> componentFields(const Editor& editor, const NamedValues& values, double fallback) {
    std::optional<NamedValues> changed;
    for (const std::string& component : editor.workspace().world().costs().components()) {
        const auto old = values.find(component);
        if (const auto value = numberField(component, old == values.end() ? fallback : old->second)) {
            changed.emplace(values)[component] = *value;
        }
    }
    return changed;
}

std::optional<NamedValues> accessFields(const NamedValues& levels, const char* heading) {
    std::optional<NamedValues> changed;
    ImGui::PushID(heading);
    ImGui::Separator();
    dimText(heading);
    for (const auto& [name, level] : levels) {
        if (const auto value = numberField(name, level)) {
            changed.emplace(levels)[name] = *value;
            std::erase_if(*changed, [](const auto& entry) { return entry.second == 0; });
        }
        tooltip("A level of 0 removes it.");
    }
    if (const auto name = textField("add one", ""); name && !trimmed(*name).empty()) {
        changed.emplace(levels).emplace(trimmed(*name), 1);
    }
    tooltip("Type a name, such as security, and press Enter.");
    ImGui::PopID();
    return changed;
}

} // namespace sightline::ui
