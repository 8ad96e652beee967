#include "formats/text.hpp"
#include "script/world_edits.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"

namespace sightline::ui {
namespace {

Result<> replaceQuery(MapFile& map, const std::string& id, const SavedQuery& query) {
    if (auto valid = checkNewName(query.id, query.id != id && findById(map.queries, query.id) != nullptr); !valid) {
        return valid;
    }
    *findById(map.queries, id) = query;
    rekey(map.unknownKeys, ownerKey("queries", id), ownerKey("queries", query.id));
    return {};
}

void drawQueryFields(Editor& editor, const SavedQuery& saved) {
    Session& session = editor.session();
    SavedQuery query = saved;
    query.id = textField("name", saved.id, 0.25F).value_or(saved.id);
    ImGui::Checkbox("Must have a route", &query.isReachable);
    if (query.isReachable) {
        query.maxCost = optionalNumberField("at most", saved.maxCost, "any cost").value_or(saved.maxCost);
    } else {
        query.maxCost.reset();
    }
    ImGui::BeginDisabled(session.trip() == saved.trip);
    if (iconButton("Use this trip", "Gives it the agent, start and goal that are shown")) {
        query.trip = session.trip();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (iconButton(icon::trash, "Remove the query")) {
        session.edit("Delete " + saved.id, [&](MapFile& map) {
            std::erase(map.queries, saved);
            map.unknownKeys.erase(ownerKey("queries", saved.id));
        });
    } else if (query != saved) {
        session.tryEdit("Change " + saved.id, [&](MapFile& map) {
            return replaceQuery(map, saved.id, query).map([&] { editor.map().openQuery = query.id; });
        });
    }
    ImGui::Separator();
}

} // namespace

void drawQueriesPanel(Editor& editor) {
    if (!section("Saved queries")) {
        return;
    }
    // Copies, since a row can edit the map.
    const std::vector<SavedQuery> queries = editor.session().map().queries;
    const std::vector<QueryVerdict> verdicts = editor.workspace().analysis().queryVerdicts();
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        const SavedQuery& saved = queries[i];
        const bool holds = verdicts[i].holds;
        const bool isOpen = editor.map().openQuery == saved.id;
        ImGui::PushID(hashOfText(saved.id).c_str());
        if (wrappedRow(holds ? icon::check : icon::close, holds ? successColour() : warningColour(),
                       saved.id + '\n' + sentence(withoutCoordinates(verdicts[i].words)), isOpen)) {
            editor.map().openQuery = isOpen ? "" : saved.id;
            editor.session().edit("Show " + saved.id, [&](MapFile& map) { map.trip = saved.trip; });
        } else if (ImGui::IsItemHovered()) {
            editor.focus().previewedRoute = verdicts[i].route.points;
        }
        if (isOpen) {
            drawQueryFields(editor, saved);
        }
        ImGui::PopID();
    }
    toolButton(editor, CommandId::SaveQuery, true);
    ImGui::NewLine();
}

} // namespace sightline::ui
