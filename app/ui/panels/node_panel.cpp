#include "inspect/figure_text.hpp"
#include "render/painters/painters.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"

namespace sightline::ui {
namespace {

void drawWay(const Snapshot& snapshot, NodeSlot slot) {
    std::string way;
    for (const NodeSlot onward : snapshot.wayFrom(snapshot.parentOf(slot))) {
        way += " → " + labelOf(snapshot.nameAt(onward));
    }
    if (!way.empty()) {
        paragraph(labelOf(snapshot.nameAt(slot)) + way);
    }
}

void drawPlace(const NodeFacts& node) {
    const auto pair = [](Vec2 vector) { return shortNumber(vector.x) + ", " + shortNumber(vector.z); };
    if (node.offset == Vec2{}) {
        valueRow("at", pair(node.origin));
    } else {
        valueRow("corner", pair(node.origin));
        valueRow("offset", pair(node.offset));
    }
}

void drawHistory(Session& session, NodeNumber name) {
    const Debugger& debugger = session.debugger();
    const std::vector<HistoryEntry> history = debugger.timeline().historyOf(name, debugger.cursor(), 12);
    ImGui::Separator();
    dimText(history.empty() ? "Nothing has touched it yet." : "History, newest first. Click to go there.");
    for (const HistoryEntry& entry : history) {
        const auto [replan, step] = entry.cursor;
        paragraph("Replan " + std::to_string(numberShown(debugger.timeline(), replan)) +
                  (step > 0 ? ", step " + std::to_string(step) : ", before any step") + ": " + entry.text);
        if (ImGui::IsItemHovered()) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        }
        if (ImGui::IsItemClicked()) {
            session.playback().goTo(session.debugger(), entry.cursor);
        }
    }
}

} // namespace

void drawNodeValues(const Editor& editor, NodeNumber name) {
    const Debugger& debugger = editor.session().debugger();
    const NodeSlot slot = debugger.snapshot().find(name);
    NodeCard card = debugger.snapshot().cardOf(slot);
    if (editor.workspace().hides(Part::Search)) {
        card = {{}, "a node of the graph", {}};
    } else if (editor.workspace().hides(Part::Numbers) && slot != noSlot && debugger.snapshot().priorityOf(slot)) {
        card.facts.clear();
    }
    const NodeId id = debugger.names().idOf(name);
    if (card.ink) {
        symbol(symbolOf(*card.ink));
    }
    text(id.valid() || cellNamed(name) || name == startNumber ? card.state : "not in the graph at this moment");
    for (const Fact& fact : card.facts) {
        valueRow(fact.name, fact.value);
    }
    if (const auto node = editor.workspace().world().node(id)) {
        drawPlace(*node);
    }
}

void drawNodePanel(Editor& editor, NodeNumber name) {
    if (!section(((cellNamed(name) ? "Cell " : "Node ") + labelOf(name) + "###node").c_str())) {
        return;
    }
    drawNodeValues(editor, name);
    if (editor.workspace().hides(Part::Search) || editor.workspace().hides(Part::Numbers)) {
        return;
    }
    const Snapshot& snapshot = editor.session().debugger().snapshot();
    if (const NodeSlot slot = snapshot.find(name); slot != noSlot) {
        drawWay(snapshot, slot);
    }
    toolButton(editor, CommandId::ToggleBreakpoint, true);
    ImGui::NewLine();
    drawHistory(editor.session(), name);
}

} // namespace sightline::ui
