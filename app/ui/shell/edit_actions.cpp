#include "document/clipboard.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {

void copySelection(Editor& editor) {
    ImGui::SetClipboardText(clipboardText(editor.session().map(), editor.focus().selection).c_str());
}

void cutSelection(Editor& editor) {
    copySelection(editor);
    deleteSelection(editor.session(), editor.focus());
}

void pasteClipboard(Editor& editor) {
    const char* text = ImGui::GetClipboardText();
    pasteAt(editor.workspace(), editor.focus(), text != nullptr ? text : "", editor.focus().hover.groundPoint);
}

void duplicateSelection(Editor& editor) {
    pasteAt(editor.workspace(), editor.focus(), clipboardText(editor.session().map(), editor.focus().selection),
            std::nullopt);
}

void groupSelection(Editor& editor) {
    std::set<std::string> taken;
    for (const auto& [owner, listing] : editor.session().map().looks.listings) {
        taken.insert(listing.group);
    }
    std::string name = "group 1";
    for (int number = 2; taken.contains(name); ++number) {
        name = "group " + std::to_string(number);
    }
    changeListings(editor.session(), editor.focus().selection, "Group",
                   [&](Listing& listing) { listing.group = name; });
}

void hideSelection(Editor& editor) {
    toggleListings(editor.session(), editor.focus().selection, &Listing::isHidden);
}

void lockSelection(Editor& editor) {
    toggleListings(editor.session(), editor.focus().selection, &Listing::isLocked);
}

void saveTripAsQuery(Editor& editor) {
    editor.session().edit("Save the trip as a query", [&](MapFile& map) {
        map.queries.push_back(queryExpectingPresent(editor.session().world(), map, map.trip.value_or(Trip{})));
        editor.map().openQuery = map.queries.back().id;
    });
    if (editor.isIn(WorkspaceKind::Teach)) {
        editor.switchTo(WorkspaceKind::Design);
    }
    editor.panes().left.isShown = editor.windows.wantsCheckTab = true;
}

void toggleTextbook(Editor& editor) {
    const bool isOn = !editor.session().map().contents.graph.textbook;
    editor.session().edit(isOn ? "Turn textbook mode on" : "Turn textbook mode off",
                          [&](MapFile& map) { map.contents.graph.textbook = isOn; });
}

} // namespace sightline::ui
