#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

std::string detailsOf(const GapRow& gap) {
    constexpr std::array outcomes{"passes", "is too wide", "finds it shut", "may not pass"};
    std::string words = sentence(gap.words);
    for (const GapRow::Verdict& verdict : gap.verdicts) {
        words += '\n' + agentWords(verdict.agent) + ' ' + outcomes[static_cast<std::size_t>(verdict.passage)];
        if (verdict.cutOff > 0) {
            words += ", and is cut off from " + shortNumber(verdict.cutOff);
        }
    }
    return words;
}

std::vector<const GapRow*> inChosenOrder(std::span<const GapRow> gaps) {
    std::vector<const GapRow*> sorted;
    std::ranges::transform(gaps, std::back_inserter(sorted), [](const GapRow& gap) { return &gap; });
    const ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
    if (order == nullptr || order->SpecsCount == 0) {
        return sorted;
    }
    const double sign = order->Specs->SortDirection == ImGuiSortDirection_Ascending ? 1 : -1;
    std::ranges::stable_sort(sorted, {}, [&](const GapRow* gap) {
        const std::array keys{gap->gap.width(), -static_cast<double>(gap->stoppedCount()), gap->cutOff()};
        return sign * keys[static_cast<std::size_t>(order->Specs->ColumnIndex)];
    });
    return sorted;
}

void drawGapRow(Editor& editor, const GapRow& gap) {
    ImGui::TableNextColumn();
    if (row(shortNumber(gap.gap.width()), false)) {
        editor.workspace().bringIntoView(gap.gap.middle());
    }
    if (ImGui::IsItemHovered()) {
        editor.focus().pointedGap = gap.gap;
    }
    tooltip(detailsOf(gap));
    ImGui::TableNextColumn();
    text(gap.door.empty() ? gap.whoPasses() : gap.door + ": " + gap.whoPasses());
    tooltip(detailsOf(gap));
    ImGui::TableNextColumn();
    valueRow("", gap.cutOff() > 0 ? shortNumber(gap.cutOff()) : "–");
}

} // namespace

void drawGapTable(Editor& editor) {
    Answerer& answerer = editor.workspace().answerer();
    if (const auto widest = optionalNumberField("up to a width of", answerer.options.widestGap, "auto")) {
        answerer.options.widestGap = widest->value_or(0) > 0 ? *widest : std::nullopt;
    }
    tooltip("With \"auto\", half as much again as the widest agent. Doors are always listed.");
    const std::shared_ptr<const std::vector<GapRow>> gaps = answerer.answers().gaps;
    if (!gaps || gaps->empty()) {
        dimParagraph(gaps ? "There is no door or gap that narrow on ground that an agent can reach." : "Measuring...");
        return;
    }
    const float rowHeight = em() + 2 * ImGui::GetStyle().CellPadding.y;
    const float height = rowHeight * std::min(static_cast<float>(gaps->size()) + 1.2F, 11.5F);
    if (!ImGui::BeginTable("gaps", 3, ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg,
                           {0, height})) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("width", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
    ImGui::TableSetupColumn("passes", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("cuts off",
                            ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort |
                                ImGuiTableColumnFlags_PreferSortDescending,
                            em(4.3F));
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < 3; ++column) {
        ImGui::TableNextColumn();
        ImGui::TableHeader(ImGui::TableGetColumnName(column));
        noteShown(ImGui::TableGetColumnName(column));
    }
    const std::vector<const GapRow*> sorted = inChosenOrder(*gaps);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(sorted.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            ImGui::TableNextRow();
            drawGapRow(editor, *sorted[static_cast<std::size_t>(i)]);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

} // namespace sightline::ui
