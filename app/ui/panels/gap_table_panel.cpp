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

std::vector<const GapRow*> inChosenOrder(std::span<const GapRow> gaps, std::pair<int, bool> order) {
    std::vector<const GapRow*> sorted;
    std::ranges::transform(gaps, std::back_inserter(sorted), [](const GapRow& gap) { return &gap; });
    const double sign = order.second ? -1 : 1;
    std::ranges::stable_sort(sorted, {}, [&](const GapRow* gap) {
        const std::array keys{gap->gap.width(), -static_cast<double>(gap->stoppedCount()), gap->cutOff()};
        return sign * keys[static_cast<std::size_t>(order.first)];
    });
    return sorted;
}

void drawGapRow(Editor& editor, const GapRow& gap) {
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
    ImGui::TableSetupColumn("width", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
    ImGui::TableSetupColumn("passes", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("cuts off",
                            ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort |
                                ImGuiTableColumnFlags_PreferSortDescending,
                            em(4.3F));
    const std::vector<const GapRow*> sorted = inChosenOrder(*gaps, sortableHeadings());
    forEachRowInView(sorted.size(), [&](std::size_t i) { drawGapRow(editor, *sorted[i]); });
    ImGui::EndTable();
}

} // namespace sightline::ui
