#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <fmt/format.h>

#include <numeric>

namespace sightline::ui {
namespace {

void drawRewinder(Editor& editor) {
    CrowdControl& crowd = editor.workspace().crowd();
    const CrowdLog& log = crowd.log();
    if (iconButton(crowd.isRunning() ? icon::pause : icon::play, "Pause or play the crowd")) {
        crowd.setRunning(!crowd.isRunning());
        editor.frame.needsAnother = true;
    }
    ImGui::SameLine();
    std::uint64_t frame = crowd.shownFrame();
    const std::uint64_t first = log.first();
    const std::uint64_t last = log.end() - 1;
    ImGui::SetNextItemWidth(-em(3.4F));
    if (ImGui::SliderScalar("##rewind", ImGuiDataType_U64, &frame, &first, &last, "", ImGuiSliderFlags_NoInput)) {
        crowd.rewindTo(static_cast<std::size_t>(frame));
        editor.frame.needsAnother = true;
    }
    noteShown("rewind the crowd");
    tooltip("Rewinds the whole crowd, and the map with it");
    ImGui::SameLine();
    text(fmt::format("{:.1f} s", log.at(crowd.shownFrame()).seconds));
}

void drawCrowdControls(Editor& editor) {
    CrowdControl& crowd = editor.workspace().crowd();
    CrowdBreakpoints& breakpoints = crowd.breakpoints;
    ImGui::BeginChild("controls", {em(18), 0}, false, ImGuiWindowFlags_NoScrollbar);
    drawRewinder(editor);
    checkbox("Break on no route", breakpoints.onNoRoute);
    ImGui::SameLine();
    checkbox("Trails", crowd.showsTrails);
    checkbox("Break if stuck for", breakpoints.onStuck);
    tooltip("An agent is stuck while it gets no nearer to its goal, or waits for a search.");
    ImGui::SameLine();
    auto seconds = static_cast<float>(breakpoints.stuckSeconds);
    ImGui::SetNextItemWidth(em(3.5F));
    acceptDecimalComma("##stuck");
    if (ImGui::DragFloat("##stuck", &seconds, 0.05F, 0.1F, 60, "%.1f s", ImGuiSliderFlags_AlwaysClamp)) {
        breakpoints.stuckSeconds = std::round(seconds * 10.0) / 10;
    }
    ImGui::EndChild();
}

std::vector<std::size_t> walkersInOrder(std::span<const Walker> walkers, int column, bool isDescending) {
    std::vector<std::size_t> order(walkers.size());
    std::iota(order.begin(), order.end(), 0);
    const auto keyOf = [&](std::size_t i) {
        const Walker& walker = walkers[i];
        const std::array keys{
            static_cast<double>(i), static_cast<double>(walker.progress), walker.secondsWaiting,
            walker.secondsHeldUp,   static_cast<double>(walker.replans),  static_cast<double>(walker.status)};
        return keys[static_cast<std::size_t>(column)] * (isDescending ? -1 : 1);
    };
    std::ranges::stable_sort(order, {}, keyOf);
    return order;
}

void drawWalkerRow(Editor& editor, std::size_t index, const Deadline& deadline) {
    CrowdControl& crowd = editor.workspace().crowd();
    const Walker walker = crowd.walkers()[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (row(walker.who->name, crowd.chosen() && crowd.chosen()->key == walker.who->key, em())) {
        crowd.debug(index);
        editor.frame.needsAnother = true;
    }
    if (ImGui::IsItemHovered()) {
        Pick& pick = editor.frame.panelHover.emplace();
        pick.kind = Pick::Kind::Walker;
        pick.walker = index;
    }
    drawSymbol(*ImGui::GetWindowDrawList(), {corner.x + em(0.35F), corner.y + em(0.5F)}, em(0.6F),
               {colourOf(*walker.who, editor.session().map(), Palette::dark())});
    ImGui::TableNextColumn();
    text(progressNames[static_cast<std::size_t>(walker.progress)],
         walker.progress == Progress::Failed ? warningColour() : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TableNextColumn();
    text(walker.isWaiting ? fmt::format("{:.1f} s", walker.secondsWaiting) : "");
    ImGui::TableNextColumn();
    text(walker.secondsHeldUp >= 0.5 ? fmt::format("{:.1f} s", walker.secondsHeldUp) : "");
    ImGui::TableNextColumn();
    text(std::to_string(walker.replans));
    ImGui::TableNextColumn();
    // A reason takes many searches, so the rest are left to later frames.
    if (deadline.hasPassed()) {
        editor.frame.needsAnother = true;
    } else if (const std::string reason = withoutCoordinates(crowd.reasonOf(walker)); !reason.empty()) {
        text(reason);
        tooltip(sentence(reason));
    }
}

} // namespace

void drawCrowdTable(Editor& editor) {
    drawCrowdControls(editor);
    ImGui::SameLine();
    if (!ImGui::BeginTable("crowd", 6,
                           ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                               ImGuiTableFlags_BordersOuter,
                           ImGui::GetContentRegionAvail())) {
        return;
    }
    const ImGuiTableColumnFlags figure = ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
    ImGui::TableSetupColumn("agent", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort, em(8));
    ImGui::TableSetupColumn("state", figure, em(4.5F));
    ImGui::TableSetupColumn("wait", figure, em(3.2F));
    ImGui::TableSetupColumn("held up", figure, em(4.4F));
    ImGui::TableSetupColumn("replans", figure, em(4.4F));
    ImGui::TableSetupColumn("why no route",
                            ImGuiTableColumnFlags_WidthStretch | ImGuiTableColumnFlags_PreferSortDescending);
    const auto [column, isDescending] = sortableHeadings();
    const CrowdControl& crowd = editor.workspace().crowd();
    const std::vector<std::size_t> order = walkersInOrder(crowd.walkers(), column, isDescending);
    const Deadline deadline(std::chrono::milliseconds(20));
    forEachRowInView(order.size(), [&](std::size_t i) {
        // A click on an earlier row may have gone to another frame, with fewer agents.
        if (order[i] < crowd.walkers().size()) {
            drawWalkerRow(editor, order[i], deadline);
        }
    });
    ImGui::EndTable();
}

} // namespace sightline::ui
