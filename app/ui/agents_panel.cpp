#include "debugger/explanation.hpp"
#include "formats/text.hpp"
#include "ui/icons.hpp"
#include "ui/panels.hpp"

namespace sightline::ui {
namespace {

void drawAgentEditor(Editor& editor, const std::string& name, const AgentProfile& agent) {
    Session& session = editor.session();
    boldText(name);
    const auto radius = numberField("radius", agent.radius);
    ImGui::Separator();
    dimText("Weights");
    const auto weights = componentFields(editor, agent.weights, 1);
    const auto access = accessFields(agent.access, "Access");
    if (radius || weights || access) {
        session.edit("Change the agent " + name, [&](MapFile& map) {
            map.agents[name] = {radius.value_or(agent.radius), weights.value_or(agent.weights),
                                access.value_or(agent.access)};
            if (radius && map.trip && map.trip->agent == name) {
                map.trip->radius.reset();
            }
        });
    }
    ImGui::Separator();
    if (iconButton((std::string(icon::trash) + "  Delete").c_str(), "Removes this profile from the map")) {
        session.edit("Delete the agent " + name, [&](MapFile& map) { removeAgent(map, name); });
        ImGui::CloseCurrentPopup();
    }
}

std::string outcomeFor(Editor& editor, const std::string& name) {
    const Replan& replan = *editor.session().debugger().replan();
    const auto describe = [](Status status, const Route& route) {
        return status == Status::Found ? costText(route.cost) : "no route";
    };
    if (name == editor.session().trip().agent) {
        return describe(replan.status, replan.route);
    }
    if (!editor.workspace().layers().otherAgents) {
        return "";
    }
    const std::vector<AgentRoute>& routes = editor.workspace().analysis().otherAgents();
    const auto other = std::ranges::find(routes, name, &AgentRoute::agent);
    return other == routes.end() ? "" : describe(other->status, other->route);
}

void drawAgentRow(Editor& editor, const std::string& name, const AgentProfile& agent) {
    Session& session = editor.session();
    const bool isShown = session.trip().agent == name;
    symbol({agentColour(editor.appearance.palette(), session.map(), name)});
    if (row(name + "   r " + shortNumber(agent.radius), isShown, 0, outcomeFor(editor, name))) {
        isShown ? ImGui::OpenPopup("agent")
                : session.edit("Choose the agent", [&](MapFile& map) { chooseAgent(map, name); });
    }
    tooltip(isShown ? "Click to change this profile." : "Its cost for this trip. Click to debug this agent.");
    ImGui::SetNextWindowSize({em(15), 0});
    if (ImGui::BeginPopup("agent")) {
        drawAgentEditor(editor, name, agent);
        ImGui::EndPopup();
    }
}

} // namespace

void drawAgentsPanel(Editor& editor) {
    if (!section("Agents")) {
        return;
    }
    ImGui::PushID("agents");
    const MapState state = editor.session().shownState();
    for (const auto& [name, agent] : state->agents) {
        ImGui::PushID(hashOfText(name).c_str());
        drawAgentRow(editor, name, agent);
        ImGui::PopID();
    }
    if (ImGui::Selectable("Add...")) {
        ImGui::OpenPopup("add");
    }
    ImGui::SetNextWindowSize({em(17), 0});
    if (ImGui::BeginPopup("add")) {
        dimParagraph("A profile like the agent that is shown. Type a name and press Enter.");
        if (const auto name = textField("Name", ""); name && !trimmed(*name).empty()) {
            editor.session().edit("Add the agent " + *name, [&](MapFile& map) {
                chooseAgent(map, map.agents.emplace(trimmed(*name), agentOfTrip(map)).first->first);
            });
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

} // namespace sightline::ui
