#include "ui/widgets/panel_form.hpp"

#include "formats/text.hpp"
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

namespace sightline::ui {

bool PanelForm::isOpen() {
    if (heading_ != nullptr) {
        isOpen_ = section(std::exchange(heading_, nullptr));
    }
    return isOpen_;
}

std::optional<double> PanelForm::number(std::string_view name, double value) {
    if (!isOpen()) {
        return std::nullopt;
    }
    return numberField(name, value);
}

std::optional<std::optional<double>> PanelForm::optionalNumber(std::string_view name, std::optional<double> value,
                                                               std::string_view none) {
    if (!isOpen()) {
        return std::nullopt;
    }
    const auto typed = textField(name, value ? fmt::format("{:.10g}", *value) : std::string(none));
    if (!typed) {
        return std::nullopt;
    }
    const std::string_view entry = trimmed(*typed);
    const std::optional<double> parsed = parseNumber(entry);
    if (!parsed && !entry.empty() && entry != none) {
        return std::nullopt;
    }
    return std::optional<std::optional<double>>(std::in_place, parsed);
}

std::optional<bool> PanelForm::checkbox(std::string_view name, bool value) {
    if (isOpen() && ui::checkbox(std::string(name).c_str(), value)) {
        return value;
    }
    return std::nullopt;
}

std::optional<std::string> PanelForm::choice(std::string_view name, const std::string& value,
                                             std::span<const std::string> entries, std::string_view emptyName) {
    if (!isOpen()) {
        return std::nullopt;
    }
    fieldName(name);
    return ui::choice(("##" + std::string(name)).c_str(), value, entries, emptyName);
}

std::optional<std::size_t> PanelForm::radioButtons(std::span<const std::string_view> entries, std::size_t chosen) {
    if (!isOpen()) {
        return std::nullopt;
    }
    std::optional<std::size_t> clicked;
    // As a group they are one item, so a tooltip covers them all.
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        if (ImGui::RadioButton(std::string(entries[i]).c_str(), i == chosen)) {
            clicked = i;
        }
    }
    ImGui::EndGroup();
    return clicked;
}

bool PanelForm::button(std::string_view name) {
    return isOpen() && ui::button(std::string(name).c_str());
}

void PanelForm::note(std::string_view words) {
    if (isOpen()) {
        paragraph(sentence(std::string(words)));
    }
}

void PanelForm::help(std::string_view words) {
    if (isOpen_) {
        tooltip(words);
    }
}

} // namespace sightline::ui
