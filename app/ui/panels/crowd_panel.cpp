#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/plot.hpp"

#include <numeric>

namespace sightline::ui {
namespace {

void drawCounts(const CrowdControl& crowd) {
    const auto count = [&](Progress state) {
        return std::to_string(
            std::ranges::count_if(crowd.walkers(), [&](const Walker& walker) { return walker.progress == state; }));
    };
    valueRow("Travelling", count(Progress::Travelling));
    valueRow("   waiting for a search", std::to_string(std::ranges::count_if(
                                            crowd.walkers(), [](const Walker& walker) { return walker.isWaiting; })));
    valueRow("Arrived", count(Progress::Arrived));
    valueRow("With no route, in red", count(Progress::Failed));
}

void drawBudgetUse(const CrowdControl& crowd) {
    std::vector<double> work;
    for (const CrowdFrame& frame : crowd.history()) {
        work.push_back(static_cast<double>(frame.work));
    }
    std::vector<double> frames(work.size());
    std::iota(frames.begin(), frames.end(), 0);
    const double highest = std::max<double>(crowd.budget, work.empty() ? 0 : std::ranges::max(work));
    const Plot plot({ImGui::GetContentRegionAvail().x, em(5.5F)}, {0, CrowdControl::framesKept}, {0, 1.15 * highest});
    plot.horizontalRule(crowd.budget, warningColour());
    plot.line(frames, work, symbolOf(Ink::Waiting).colour);
    plot.labelX(CrowdControl::framesKept / 2.0, "search steps in each frame");
}

} // namespace

void drawCrowdPanel(Editor& editor) {
    if (!editor.windows.showsCrowd) {
        return;
    }
    CrowdControl& crowd = editor.workspace().crowd();
    if (ImGui::CollapsingHeader("Crowd", &editor.windows.showsCrowd, ImGuiTreeNodeFlags_DefaultOpen)) {
        if (crowd.isRecorded()) {
            drawCounts(crowd);
            return;
        }
        if (iconButton((std::string(icon::add) + "  100 agents").c_str(),
                       "Of each of the map's profiles, between random places")) {
            crowd.spawn(100);
            editor.map().bottomTab = BottomTab::Crowd;
        }
        ImGui::SameLine();
        if (iconButton(crowd.isRunning() ? icon::pause : icon::play, "Pause or run the crowd")) {
            crowd.setRunning(!crowd.isRunning());
        }
        ImGui::SameLine();
        if (iconButton(icon::trash, "Remove the crowd")) {
            crowd.clear();
        }
        ImGui::SetNextItemWidth(-1);
        ImGui::SliderInt("##budget", &crowd.budget, 10, 20000, "%d steps a frame",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        drawCounts(crowd);
        drawBudgetUse(crowd);
        dimParagraph("Drop boxes among them. Click an agent to debug its search.");
    }
}

} // namespace sightline::ui
