#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

void drawRow(Editor& editor, const NodeTable& table, NodeSlot slot, bool wasTouched) {
    const Snapshot& snapshot = editor.session().debugger().snapshot();
    const NodeNumber name = snapshot.nameAt(slot);
    const Focus& focus = editor.focus();
    if (focus.hover.kind == Pick::Kind::Node && focus.hover.node == name) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_HeaderHovered));
    } else if (wasTouched) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, packed(symbolOf(table.ink).colour.faded(0.18)));
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (row(labelOf(name), focus.selectedNode == name, em())) {
        editor.frame.clickedRow = name;
    }
    const SearchRepair* repair = editor.workspace().shownRepair();
    Ink ink = snapshot.inkOf(slot).value_or(table.ink);
    if (ink == Ink::Closed && repair != nullptr && repair->isKept(slot, editor.session().debugger().cursor().step)) {
        ink = Ink::Kept;
    }
    drawSymbol(*ImGui::GetWindowDrawList(), {corner.x + em(0.35F), corner.y + em(0.5F)}, em(0.6F), symbolOf(ink));
    if (ImGui::IsItemHovered()) {
        Pick& pick = editor.frame.panelHover.emplace();
        pick.kind = Pick::Kind::Node;
        pick.node = name;
        if (ImGui::IsMouseDoubleClicked(0)) {
            editor.workspace().bringIntoView(snapshot.positionAt(slot));
        }
    }
    for (const TableColumn& column : table.columns) {
        ImGui::TableNextColumn();
        text(column.textOf(snapshot, slot));
    }
}

/// The closed nodes may be in order of cost, so the one that has just been closed can be anywhere among them.
void scrollToSubject(Editor& editor, std::span<const NodeSlot> rows) {
    const Debugger& debugger = editor.session().debugger();
    if (debugger.shownEvents().empty() || editor.map().scrolledAt == debugger.cursor()) {
        return;
    }
    if (const auto subject = std::ranges::find(rows, debugger.shownEvents().front().node); subject != rows.end()) {
        editor.map().scrolledAt = debugger.cursor();
        const float rowHeight = em() + 2 * ImGui::GetStyle().CellPadding.y;
        ImGui::SetScrollY(static_cast<float>(subject - rows.begin()) * rowHeight - ImGui::GetWindowHeight() / 2);
    }
}

void drawRows(Editor& editor, const NodeTable& table, std::span<const NodeSlot> rows) {
    const std::span<const TraceEvent> events = editor.session().debugger().shownEvents();
    if (table.ink == Ink::Closed) {
        scrollToSubject(editor, rows);
    }
    forEachRowInView(rows.size(), [&](std::size_t i) {
        drawRow(editor, table, rows[i], std::ranges::find(events, rows[i], &TraceEvent::node) != events.end());
    });
}

void drawTable(Editor& editor, const NodeTable& table, std::span<const NodeSlot> rows, float width) {
    const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersOuter |
                                  ImGuiTableFlags_SizingStretchSame;
    // ImGui remembers a table's columns by its id, and two algorithms may have tables of the same title.
    const std::string id = std::string(editor.workspace().algorithm().title) + ' ' + std::string(table.title);
    if (!ImGui::BeginTable(id.c_str(), static_cast<int>(table.columns.size()) + 1, flags,
                           {width, ImGui::GetContentRegionAvail().y})) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("", 0, table.title.size() > 1 ? 2.2F : 1.25F);
    for (const TableColumn& column : table.columns) {
        ImGui::TableSetupColumn("", 0, column.width);
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::TableNextColumn();
    symbol(symbolOf(table.ink));
    boldText(table.title);
    tooltip(table.help);
    ImGui::SameLine();
    dimText(std::to_string(rows.size()));
    for (const TableColumn& column : table.columns) {
        ImGui::TableNextColumn();
        dimText(column.title);
    }
    drawRows(editor, table, rows);
    ImGui::EndTable();
}

} // namespace

void drawQueueTables(Editor& editor) {
    const std::vector<NodeTable>& tables = editor.workspace().algorithm().tables;
    float shares = 0;
    for (const NodeTable& table : tables) {
        shares += table.width;
    }
    const float gaps = static_cast<float>(tables.size() - 1) * ImGui::GetStyle().ItemSpacing.x;
    const float share = std::floor((ImGui::GetContentRegionAvail().x - gaps) / shares);
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        // The last takes up what rounding has left over.
        const float width = i + 1 < tables.size() ? share * tables[i].width : ImGui::GetContentRegionAvail().x;
        drawTable(editor, tables[i], editor.session().debugger().rowsOf(i), width);
    }
    // An answer steps the search on, which must wait until its rows have been drawn.
    if (const auto name = std::exchange(editor.frame.clickedRow, std::nullopt)) {
        std::optional<Quiz>& quiz = editor.workspace().quiz;
        if (const QuizQuestion* asked = quiz ? quiz->asked(editor.session().debugger()) : nullptr;
            asked != nullptr && !asked->value && quiz) {
            quiz->answerNode(editor.session().debugger(), *name);
        } else {
            editor.focus().selectedNode = *name;
            editor.focus().selection.clear();
        }
    }
}

} // namespace sightline::ui
