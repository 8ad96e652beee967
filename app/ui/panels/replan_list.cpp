#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <imgui_stdlib.h>

#include <fmt/format.h>

namespace sightline::ui {
namespace {

/// How many replans the timeline's bar zooms to, when one is chosen from the list.
constexpr std::size_t spanAtReplan = 15;

const std::deque<ReplanRow>& rowsToList(Editor& editor) {
    const LogPlayer* player = editor.session().player();
    return player != nullptr ? player->log().rows() : editor.map().replanList.rows;
}

void updateList(Editor& editor) {
    // A running game adds rows in every frame, and sorting 100,000 of them takes a good part of one.
    constexpr double secondsBetweenSorts = 0.2;
    ReplanListState& list = editor.map().replanList;
    const LogPlayer* player = editor.session().player();
    const Timeline& timeline = editor.session().debugger().timeline();
    using Source = decltype(list.listedFrom);
    const Source source = player != nullptr ? Source{player->log().end(), nullptr}
                                            : Source{timeline.size(), timeline.at(timeline.size() - 1).get()};
    if (source == list.listedFrom && list.order == list.listedBy) {
        return;
    }
    if (player != nullptr && list.order == list.listedBy && ImGui::GetTime() - list.listedAt < secondsBetweenSorts) {
        editor.frame.needsAnother = true;
        return;
    }
    if (player == nullptr) {
        list.rows = rowsOf(timeline);
    }
    list.listed = numbersListed(rowsToList(editor), list.order);
    list.listedBy = list.order;
    list.listedFrom = source;
    list.listedAt = ImGui::GetTime();
}

std::optional<std::size_t> shownRow(const Session& session) {
    return session.player() != nullptr ? session.debugger().replan()->logged : session.debugger().cursor().replan;
}

void goToRow(Editor& editor, std::size_t number) {
    Session& session = editor.session();
    if (LogPlayer* player = session.player()) {
        player->showReplan(number);
    } else {
        session.playback().goTo(session.debugger(), {number, session.debugger().timeline().at(number)->stepCount()});
    }
    editor.map().barSpan = spanAtReplan;
    editor.map().replanList.scrolledTo = number;
    editor.frame.needsAnother = true;
}

std::string timeText(double micros) {
    if (micros == 0) {
        return "";
    }
    return micros < 1000 ? fmt::format("{:.0f} µs", micros) : fmt::format("{:.1f} ms", micros / 1000);
}

void drawReplanRow(Editor& editor, const ReplanRow& replan) {
    if (row(std::to_string(replan.number + 1), shownRow(editor.session()) == replan.number)) {
        goToRow(editor, replan.number);
    }
    if (!replan.mismatch.empty()) {
        tooltip(sentence(replan.mismatch));
    }
    for (const std::string* words : {&replan.cause, &replan.search}) {
        ImGui::TableNextColumn();
        text(*words);
    }
    const double change = replan.costChange.value_or(0);
    const std::string changeText = std::abs(change) < 0.005 ? "" : fmt::format("{:+.2f}", change);
    for (const std::string& figure : {std::to_string(replan.steps), timeText(replan.micros), changeText}) {
        ImGui::TableNextColumn();
        text(figure);
    }
    ImGui::TableNextColumn();
    if (replan.isProblem()) {
        text((replan.mismatch.empty() ? "" : std::string(icon::warning) + ' ') + std::string(statusOf(replan)),
             warningColour());
    } else {
        dimText(statusOf(replan));
    }
}

void drawListControls(Editor& editor) {
    ReplanListState& list = editor.map().replanList;
    LogPlayer* player = editor.session().player();
    ImGui::BeginChild("controls", {em(11), 0}, false, ImGuiWindowFlags_NoScrollbar);
    if (const auto names = player != nullptr ? player->log().searchNames() : std::vector<std::string>{};
        names.size() > 1) {
        ImGui::SetNextItemWidth(-1);
        if (const auto name = choice("##search", player->followed().value_or(""), names, "unnamed")) {
            player->follow(*name);
            editor.frame.needsAnother = true;
        }
        tooltip("The search that the timeline shows");
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Filter", &list.order.filter);
    noteShown("Filter the replans");
    needLetters(list.order.filter);
    checkbox("Only problems", list.order.onlyProblems);
    dimText(fmt::format("{} of {}", list.listed.size(), rowsToList(editor).size()));
    if (const std::size_t unchecked = player != nullptr ? player->log().uncheckedCount() : 0; unchecked > 0) {
        ImGui::SameLine();
        dimText(icon::note);
        tooltip(counted(unchecked, "replan") + " came too fast to be checked against the game. A click checks one.");
    }
    ImGui::EndChild();
}

/// Brings the shown replan into view when it changes. While a game is live and the list is in order, that is the
/// newest.
void scrollToShownRow(Editor& editor) {
    ReplanListState& list = editor.map().replanList;
    const LogPlayer* player = editor.session().player();
    const float rowHeight = em() + 2 * ImGui::GetStyle().CellPadding.y;
    if (player != nullptr && player->isKeepingUp()) {
        // Rows would slide out from under a click.
        if (list.order.column == ReplanColumn::Number && !list.order.isDescending && !ImGui::IsWindowHovered()) {
            ImGui::SetScrollY(static_cast<float>(list.listed.size()) * rowHeight);
        }
        return;
    }
    const std::optional<std::size_t> shown = shownRow(editor.session());
    if (!shown || (player != nullptr && player->isBusy()) || list.scrolledTo == shown) {
        return;
    }
    if (const auto place = std::ranges::find(list.listed, *shown); place != list.listed.end()) {
        list.scrolledTo = shown;
        ImGui::SetScrollY(static_cast<float>(place - list.listed.begin() + 1) * rowHeight -
                          ImGui::GetWindowHeight() / 2);
    }
}

} // namespace

void drawReplanList(Editor& editor) {
    ReplanListState& list = editor.map().replanList;
    drawListControls(editor);
    ImGui::SameLine();
    if (!ImGui::BeginTable("replans", 7,
                           ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                               ImGuiTableFlags_BordersOuter,
                           ImGui::GetContentRegionAvail())) {
        return;
    }
    const ImGuiTableColumnFlags figure = ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
    ImGui::TableSetupColumn("replan", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_DefaultSort, em(4.2F));
    ImGui::TableSetupColumn("cause", ImGuiTableColumnFlags_WidthStretch, 2.5F);
    ImGui::TableSetupColumn("search", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("steps", figure, em(3.6F));
    ImGui::TableSetupColumn("time", figure, em(4));
    ImGui::TableSetupColumn("cost change", figure, em(6.6F));
    ImGui::TableSetupColumn("status", figure, em(8));
    const auto [column, isDescending] = sortableHeadings();
    list.order.column = static_cast<ReplanColumn>(column);
    list.order.isDescending = isDescending;
    const bool isReordered = list.order != list.listedBy;
    updateList(editor);
    if (isReordered) {
        ImGui::SetScrollY(0);
        list.scrolledTo = shownRow(editor.session());
    } else {
        scrollToShownRow(editor);
    }
    const std::deque<ReplanRow>& rows = rowsToList(editor);
    forEachRowInView(list.listed.size(), [&](std::size_t i) {
        // The oldest may have been forgotten since they were listed.
        drawReplanRow(editor, rows[std::max(list.listed[i], rows.front().number) - rows.front().number]);
    });
    ImGui::EndTable();
}

} // namespace sightline::ui
