#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/plot.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

/// Says plainly where the replanner that repairs was slower than starting again.
void drawVerdict(const Chart& times) {
    const auto fresh = std::ranges::find(times.series, "scratch-lazy", &Chart::Series::name);
    const auto repaired = std::ranges::find(times.series, "incremental", &Chart::Series::name);
    if (fresh == times.series.end() || repaired == times.series.end()) {
        return;
    }
    std::vector<std::size_t> losses;
    std::size_t repairs = 0;
    for (std::size_t i = 0; i < times.cases.size(); ++i) {
        if (times.cases[i].ends_with(" plan")) {
            continue;
        }
        ++repairs;
        if (repaired->values[i] > fresh->values[i]) {
            losses.push_back(i + 1);
        }
    }
    if (repairs == 0) {
        paragraph("There is no repair to compare yet. Drag the agent or drop a box, and compare again.");
        return;
    }
    std::string words = fmt::format("{} of the {} repairs took longer than starting again", losses.size(), repairs);
    if (!losses.empty()) {
        words += fmt::format(": in the charts, number {}", fmt::join(losses, ", "));
    }
    paragraph(words + '.');
}

void drawCharts(Editor& editor, Study& study) {
    drawChartLegend(study.charts.front());
    const auto count = static_cast<float>(study.charts.size());
    const float height = std::max(em(5), (ImGui::GetContentRegionAvail().y - em(4.2F)) / count - em(1.7F));
    for (const Chart& chart : study.charts) {
        drawChart(chart, height, study.isLogarithmic);
    }
    drawVerdict(study.charts.back());
    ImGui::Checkbox("Logarithmic", &study.isLogarithmic);
    ImGui::SameLine();
    if (ImGui::Button("Save as CSV...")) {
        saveStudy(editor);
    }
}

} // namespace

void drawStudyPanel(Editor& editor) {
    if (!editor.windows.study) {
        return;
    }
    Study& study = *editor.windows.study;
    const bool isOpen = !button("Back to the map");
    ImGui::SameLine();
    boldText(study.title);
    if (study.task) {
        dimParagraph(study.task->label() + "... Going back cancels it.");
    } else {
        drawCharts(editor, study);
    }
    if (!isOpen || (editor.frame.isEscapePressed && !editor.hasDialog())) {
        editor.windows.study.reset();
    }
}

} // namespace sightline::ui
