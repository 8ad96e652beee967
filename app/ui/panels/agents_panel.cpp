#include "formats/text.hpp"
#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"

namespace sightline::ui {
namespace {

std::string outcomeFor(Editor& editor, const std::string& name) {
    const Replan& replan = *editor.session().debugger().replan();
    const auto describe = [](Status status, const Route& route, bool isShort) {
        return status == Status::Found && !isShort ? costText(route.cost) : "no route";
    };
    if (name == editor.session().trip().agent) {
        return describe(replan.status, replan.route, stopsShort(editor.session().world(), replan.query, replan.route));
    }
    if (!editor.workspace().layers().otherAgents) {
        return "";
    }
    const std::vector<AgentRoute>& routes = editor.workspace().analysis().otherAgents();
    const auto other = std::ranges::find(routes, name, &AgentRoute::agent);
    return other == routes.end() ? "" : describe(other->status, other->route, other->stopsShort);
}

void drawAgentEntry(Editor& editor, const std::string& name, const AgentProfile& agent) {
    Session& session = editor.session();
    const bool isShown = session.trip().agent == name;
    symbol({agentColour(editor.preferences.appearance.palette(), session.map(), name)});
    // The cost beside it is for the radius that the slider is trying.
    const double radius = isShown ? agentOfTrip(session.map()).radius : agent.radius;
    if (row(name + "   r " + shortNumber(radius) + (radius != agent.radius ? "*" : ""), isShown, 0,
            outcomeFor(editor, name))) {
        editor.windows.showsTuning = editor.windows.showsTuning || isShown;
        session.edit("Choose the agent", [&](MapFile& map) { chooseAgent(map, name); });
    }
    if (radius != agent.radius) {
        tooltip("The slider is trying this radius. The profile's own is " + shortNumber(agent.radius) + '.');
    } else {
        tooltip(isShown ? "Click to change this profile." : "Its cost for this trip. Click to show this agent.");
    }
}

} // namespace

void drawAgentsPanel(Editor& editor) {
    if (!section("Agents")) {
        return;
    }
    ImGui::PushID("agents");
    // A copy, since a click on an agent edits the map.
    const std::map<std::string, AgentProfile> agents = editor.session().map().agents;
    for (const auto& [name, agent] : agents) {
        ImGui::PushID(hashOfText(name).c_str());
        drawAgentEntry(editor, name, agent);
        ImGui::PopID();
    }
    editor.windows.showsTuning = row("Edit the agents...", false) || editor.windows.showsTuning;
    ImGui::PopID();
}

} // namespace sightline::ui
