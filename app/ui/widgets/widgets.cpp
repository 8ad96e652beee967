#include "ui/widgets/widgets.hpp"

#include "formats/text.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace sightline::ui {
namespace {

float widthOf(std::string_view words) {
    return ImGui::CalcTextSize(forDisplay(words).c_str()).x;
}

/// Where the word after this space ends. A cell's name, such as "(3, 4)", counts as one word.
std::size_t endOfWord(std::string_view words, std::size_t space) {
    const std::size_t end = std::min(words.find_first_of(" \n", space + 1), words.size());
    const std::size_t afterNumber = words.find_first_not_of("-0123456789", end + 1);
    const bool isHalfAName = end < words.size() && words.substr(end - 1, 2) == ", " && afterNumber < words.size() &&
                             afterNumber > end + 1 && words[afterNumber] == ')';
    return isHalfAName ? endOfWord(words, end) : end;
}

bool isInTable() {
    return ImGui::TableGetColumnCount() > 1;
}

} // namespace

std::string wrapped(std::string_view words, float width) {
    std::string lines;
    std::size_t lineStart = 0;
    for (std::size_t next = 0; next < words.size();) {
        const std::size_t end = endOfWord(words, next);
        const bool isBreak =
            words[next] == '\n' || (words[next] == ' ' && widthOf(words.substr(lineStart, end - lineStart)) > width);
        std::size_t stop = end;
        if (widthOf(words.substr(next, end - next)) > width) {
            // Only a word that is wider than the line, such as a path, is cut.
            const float scale = ImGui::GetFontSize() / ImGui::GetFont()->FontSize;
            const char* fits = ImGui::GetFont()->CalcWordWrapPositionA(scale, &words[next], words.data() + end, width);
            stop = std::max(next + 1, static_cast<std::size_t>(fits - words.data()));
        }
        if (isBreak) {
            // The line break takes the place of the space before the word.
            lines += '\n';
            lineStart = ++next;
        }
        lines += words.substr(next, stop - next);
        if (stop < end) {
            lines += '\n';
            lineStart = stop;
        }
        next = stop;
    }
    return lines;
}

void text(std::string_view words) {
    ImGui::TextUnformatted(forDisplay(words).c_str());
    noteShown(words);
}

void text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    text(words);
    ImGui::PopStyleColor();
}

void dimText(std::string_view words) {
    text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void boldText(std::string_view words) {
    ImGui::PushFont(fontOf(Font::Bold));
    text(words);
    ImGui::PopFont();
}

void paragraph(std::string_view words, std::optional<ImU32> colour) {
    text(wrapped(words, ImGui::GetContentRegionAvail().x), colour.value_or(ImGui::GetColorU32(ImGuiCol_Text)));
}

void dimParagraph(std::string_view words) {
    paragraph(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void valueRow(std::string_view name, std::string_view value) {
    dimText(name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, std::floor(ImGui::GetContentRegionAvail().x - widthOf(value))));
    text(value);
}

void comparisonRow(std::string_view name, std::string_view first, std::string_view second) {
    ImGui::TableNextColumn();
    dimText(name);
    for (const std::string_view value : {first, second}) {
        ImGui::TableNextColumn();
        valueRow("", value);
    }
}

std::pair<int, bool> sortableHeadings() {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
        ImGui::TableNextColumn();
        ImGui::TableHeader(ImGui::TableGetColumnName(column));
        noteShown(ImGui::TableGetColumnName(column));
    }
    const ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
    if (order == nullptr || order->SpecsCount == 0) {
        return {0, false};
    }
    return {order->Specs->ColumnIndex, order->Specs->SortDirection == ImGuiSortDirection_Descending};
}

void forEachRowInView(std::size_t count, const std::function<void(std::size_t)>& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            draw(static_cast<std::size_t>(i));
            ImGui::PopID();
        }
    }
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(22));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool section(const char* title, bool startsOpen) {
    ImGui::PushFont(fontOf(Font::Bold));
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F));
    const bool isOpen = ImGui::CollapsingHeader(title, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    noteShown(title);
    ImGui::PopStyleColor();
    ImGui::PopFont();
    return isOpen;
}

bool row(std::string_view words, bool isSelected, float indent, std::string_view note) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float noteStart = corner.x + ImGui::GetContentRegionAvail().x - widthOf(note);
    const bool isClicked = ImGui::Selectable("##row", isSelected,
                                             ImGuiSelectableFlags_AllowDoubleClick |
                                                 (isInTable() ? ImGuiSelectableFlags_SpanAllColumns : 0));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    noteShown(note.empty() ? std::string(words) : std::string(words) + '\t' + std::string(note));
    const ImVec4 clip{corner.x, corner.y, note.empty() ? FLT_MAX : noteStart - em(0.3F), corner.y + em(2)};
    canvas.AddText(nullptr, 0, {corner.x + indent, corner.y}, ImGui::GetColorU32(ImGuiCol_Text),
                   forDisplay(words).c_str(), nullptr, 0, &clip);
    canvas.AddText({noteStart, corner.y}, ImGui::GetColorU32(isSelected ? ImGuiCol_Text : ImGuiCol_TextDisabled),
                   forDisplay(note).c_str());
    return isClicked;
}

bool wrappedRow(const char* icon, ImU32 iconColour, std::string_view words, bool isSelected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string lines = wrapped(words, ImGui::GetContentRegionAvail().x - em(1.3F));
    const bool isClicked = ImGui::Selectable("##row", isSelected, 0, {0, ImGui::CalcTextSize(lines.c_str()).y});
    ImGui::GetWindowDrawList()->AddText(corner, iconColour, icon);
    ImGui::GetWindowDrawList()->AddText({corner.x + em(1.3F), corner.y}, ImGui::GetColorU32(ImGuiCol_Text),
                                        forDisplay(lines).c_str());
    noteShown(words);
    return isClicked;
}

bool button(const char* label, float width) {
    const bool isClicked = ImGui::Button(label, {width, 0});
    noteShown(label);
    return isClicked;
}

bool checkbox(const char* label, bool& value) {
    const bool isClicked = ImGui::Checkbox(label, &value);
    noteShown(label);
    return isClicked;
}

bool menuEntry(const char* label, const char* keys, bool isOn, bool isEnabled) {
    const bool isClicked = ImGui::MenuItem(label, keys, isOn, isEnabled);
    noteShown(label);
    return isClicked;
}

bool iconButton(const char* icon, std::string_view help, bool isLit) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(isLit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(isLit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool isClicked = ImGui::Button(icon, {std::max(em(1.9F), widthOf(icon) + em(0.9F)), 0});
    ImGui::PopStyleColor(2);
    noteShown(std::string(icon) + '\t' + std::string(help));
    tooltip(help);
    return isClicked;
}

std::optional<std::string> choice(const char* id, const std::string& current, std::span<const std::string> names,
                                  std::string_view emptyName) {
    const auto shown = [&](const std::string& name) { return name.empty() ? emptyName : name; };
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec4 clip{corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                      corner.y + ImGui::GetFrameHeight()};
    std::optional<std::string> chosen;
    if (ImGui::BeginCombo(id, nullptr)) {
        for (const std::string& name : names) {
            ImGui::PushID(static_cast<int>(&name - names.data()));
            if (row(shown(name), name == current)) {
                chosen = name;
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), forDisplay(shown(current)).c_str(), nullptr,
                                        0, &clip);
    noteShown(std::string(id) + '\t' + std::string(shown(current)));
    return chosen;
}

void fieldName(std::string_view name, float nameShare) {
    const float start = ImGui::GetCursorPosX();
    const float nameWidth = std::max(nameShare * ImGui::GetContentRegionAvail().x, widthOf(name) + em(0.5F));
    if (!name.empty()) {
        ImGui::AlignTextToFramePadding();
        dimText(name);
        ImGui::SameLine();
        ImGui::SetCursorPosX(start + nameWidth);
    }
    ImGui::SetNextItemWidth(-1);
}

std::optional<std::string> textField(std::string_view name, const std::string& value, float nameShare) {
    fieldName(name, nameShare);
    // The id changes with the value, so that a field never carries half-typed text over to another object.
    ImGui::PushID(hashOfText(std::string(name) + '\n' + value).c_str());
    std::string typed = value;
    const bool isEntered =
        ImGui::InputText("##field", &typed, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopID();
    noteShown(std::string(name) + ": " + value);
    needLetters(ImGui::IsItemActive() ? textLeftInLastItem().value_or(value) : value);
    if (!isEntered) {
        if (!ImGui::IsItemDeactivatedAfterEdit() || isEscapeDown()) {
            return std::nullopt;
        }
        // On a click elsewhere ImGui does not hand the text over, but it still has it.
        typed = textLeftInLastItem().value_or(value);
    }
    if (typed == value) {
        return std::nullopt;
    }
    return typed;
}

std::optional<double> numberField(std::string_view name, double value) {
    const auto typed = textField(name, fmt::format("{:.10g}", value));
    if (!typed) {
        return std::nullopt;
    }
    return parseNumber(trimmed(*typed));
}

void modal(const char* title, float width, const std::function<bool()>& draw) {
    ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(width), ImGui::GetMainViewport()->Size.x), 0});
    if (ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        if (draw()) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
}

void drawSymbol(ImDrawList& canvas, ImVec2 centre, float size, const Symbol& symbol) {
    // A dark rim keeps a pale mark in sight on a pale pane.
    if (symbol.colour != Colour{} && ImGui::GetStyleColorVec4(ImGuiCol_WindowBg).x > 0.5F) {
        drawSymbol(canvas, centre, size + 2, {Colour{}, symbol.glyph});
    }
    const ImU32 colour = packed(symbol.colour);
    const auto at = [&](float x, float y) { return ImVec2{centre.x + x * size / 2, centre.y + y * size / 2}; };
    switch (symbol.glyph) {
    case Glyph::TriangleUp:
        return canvas.AddTriangleFilled(at(0, -1), at(1.05F, 0.8F), at(-1.05F, 0.8F), colour);
    case Glyph::TriangleDown:
        return canvas.AddTriangleFilled(at(0, 1), at(-1.05F, -0.8F), at(1.05F, -0.8F), colour);
    case Glyph::Diamond:
        return canvas.AddQuadFilled(at(0, -1.1F), at(1.1F, 0), at(0, 1.1F), at(-1.1F, 0), colour);
    case Glyph::Square:
        return canvas.AddRectFilled(at(-0.8F, -0.8F), at(0.8F, 0.8F), colour);
    case Glyph::Ring:
        return canvas.AddCircle(centre, size / 2, colour, 0, size / 6);
    default:
        return canvas.AddCircleFilled(centre, size / 2, colour);
    }
}

void symbol(const Symbol& symbol) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    drawSymbol(*ImGui::GetWindowDrawList(), {corner.x + em(0.4F), corner.y + em(0.5F)}, em(0.7F), symbol);
    ImGui::Dummy({em(0.7F), em()});
    ImGui::SameLine();
}

void swatch(Colour colour) {
    symbol({colour, Glyph::Square});
}

void drawTag(ImDrawList& canvas, ImVec2 point, std::string_view words, Colour colour) {
    const ImVec2 corner{std::round(point.x - widthOf(words) / 2), std::round(point.y - em())};
    canvas.AddRectFilled({corner.x - em(0.25F), corner.y - 1},
                         {corner.x + widthOf(words) + em(0.25F), corner.y + em() + 1}, IM_COL32(14, 17, 21, 205),
                         em(0.25F));
    canvas.AddText(corner, packed(colour), forDisplay(words).c_str());
    if (shownWordsLog() != nullptr) {
        shownWordsLog()->push_back({std::string(words), point});
    }
}

} // namespace sightline::ui
