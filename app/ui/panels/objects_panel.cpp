#include "formats/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

#include <imgui_stdlib.h>

namespace sightline::ui {
namespace {

/// A group's heading, or one object.
struct ListRow {
    std::string group;
    bool isHeading = false;
    std::vector<ObjectRef> objects;
};

/// The groups first, by name. An object matches the search by its id, its kind or its group.
std::vector<ListRow> rowsOfList(const MapFile& map, const OpenMap& open) {
    const std::string wanted = lowerCase(trimmed(open.objectSearch));
    std::map<std::string, std::vector<ObjectRef>, decltype(&comesBefore)> groups(comesBefore);
    std::vector<ObjectRef> loose;
    for (const ObjectRef& object : objectsOf(map)) {
        const std::string group = listingOf(map, object).group;
        if (wanted.empty() ||
            lowerCase(object.id + '\n' + std::string(kindNameOf(map, object)) + '\n' + group).find(wanted) !=
                std::string::npos) {
            (group.empty() ? loose : groups[group]).push_back(object);
        }
    }
    std::vector<ListRow> rows;
    for (const auto& [group, objects] : groups) {
        rows.push_back({group, true, objects});
        for (std::size_t i = 0; i < objects.size() && (!wanted.empty() || !open.foldedGroups.contains(group)); ++i) {
            rows.push_back({group, false, {objects[i]}});
        }
    }
    for (const ObjectRef& object : loose) {
        rows.push_back({"", false, {object}});
    }
    return rows;
}

/// An icon that acts as a button. It is faint until it is on.
bool iconSwitch(const char* face, const std::string& help, bool isOn) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool isClicked = ImGui::InvisibleButton(face, {em(1.15F), em()});
    const bool isBright = isOn || ImGui::IsItemHovered();
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text, isBright ? 1 : 0.3F), face);
    noteShown(help);
    tooltip(help);
    ImGui::SameLine(0, em(0.15F));
    return isClicked;
}

void drawListSwitches(Session& session, const ListRow& entry) {
    const std::string name = entry.isHeading ? entry.group : entry.objects.front().id;
    const auto allHave = [&](bool Listing::*flag) {
        return std::ranges::all_of(entry.objects,
                                   [&](const ObjectRef& object) { return listingOf(session.map(), object).*flag; });
    };
    const bool isHidden = allHave(&Listing::isHidden);
    if (!entry.isHeading && entry.objects.front().kind == ObjectKind::Floor) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.3F));
    } else if (iconSwitch(isHidden ? icon::hidden : icon::shown, (isHidden ? "Show " : "Hide ") + name, isHidden)) {
        toggleListings(session, entry.objects, &Listing::isHidden);
    }
    const bool isLocked = allHave(&Listing::isLocked);
    if (iconSwitch(isLocked ? icon::locked : icon::unlocked, (isLocked ? "Unlock " : "Lock ") + name, isLocked)) {
        toggleListings(session, entry.objects, &Listing::isLocked);
    }
}

void drawListRow(Editor& editor, const ListRow& entry) {
    Focus& focus = editor.focus();
    const ObjectRef& first = entry.objects.front();
    drawListSwitches(editor.session(), entry);
    std::set<std::string>& folded = editor.map().foldedGroups;
    if (entry.isHeading &&
        iconSwitch(folded.contains(entry.group) ? icon::folded : icon::unfolded, "Fold or unfold", true) &&
        folded.erase(entry.group) == 0) {
        folded.insert(entry.group);
    }
    const bool isSelected =
        std::ranges::all_of(entry.objects, [&](const ObjectRef& object) { return focus.isSelected(object); });
    const bool adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
    if (entry.isHeading) {
        if (row(entry.group, isSelected, 0, std::to_string(entry.objects.size()))) {
            std::erase_if(focus.selection, [&](const ObjectRef& object) {
                return !adds || std::ranges::count(entry.objects, object) > 0;
            });
            std::ranges::copy(entry.objects, std::back_inserter(focus.selection));
        }
    } else if (row(first.id, isSelected, entry.group.empty() ? 0 : em(1.3F),
                   kindNameOf(editor.session().map(), first))) {
        focus.select(first, adds);
    }
    if (!ImGui::IsItemHovered()) {
        return;
    }
    if (ImGui::IsMouseDoubleClicked(0)) {
        frameSelection(editor.workspace(), focus);
    }
    if (!entry.isHeading) {
        Pick& pick = editor.frame.panelHover.emplace();
        pick.kind = Pick::Kind::Object;
        pick.object = first;
    }
}

} // namespace

void drawObjectsPanel(Editor& editor) {
    std::string& search = editor.map().objectSearch;
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search", &search);
    noteShown("Search the objects");
    needLetters(search);
    const std::vector<ListRow> rows = rowsOfList(editor.session().map(), editor.map());
    if (rows.empty()) {
        dimParagraph(search.empty() ? "None yet. Press B and drag on the floor to add an obstacle."
                                    : "Nothing matches.");
    }
    ImGui::BeginChild("list");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            drawListRow(editor, rows[static_cast<std::size_t>(i)]);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace sightline::ui
