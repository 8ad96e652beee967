#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

void drawCause(Editor& editor, const Failure::Cause& cause) {
    ImGui::PushID(&cause);
    paragraph(sentence(withoutCoordinates(cause.reason)));
    if (cause.place && iconButton((std::string(icon::target) + "  Show me").c_str(), "Flies to the cause")) {
        editor.workspace().bringIntoView(*cause.place);
    }
    ImGui::PopID();
}

void drawFailure(Editor& editor) {
    const Failure* failure = editor.workspace().analysis().failure();
    text(std::string(icon::warning) + "  No route", warningColour());
    if (failure == nullptr) {
        return;
    }
    drawCause(editor, failure->cause);
    if (!failure->otherWays.empty()) {
        dimParagraph("Other ways that are shut:");
    }
    for (const Failure::Cause& other : failure->otherWays) {
        drawCause(editor, other);
    }
    if (editor.workspace().answerer().answers().reach) {
        dimParagraph("The shaded ground is what the agent can reach. The dashed route gets nearest.");
    }
}

void drawCosts(const Route& route, bool isBrief) {
    ImGui::PushFont(fontOf(Font::Bold));
    valueRow("Cost", costText(route.cost));
    ImGui::PopFont();
    for (const auto& [component, cost] : route.costByComponent) {
        if (route.costByComponent.size() > 1) {
            valueRow("   of that, for " + component, costText(cost));
            tooltip("Each stretch's length, times what its ground costs in this, times the agent's weight for it.");
        }
    }
    if (!isBrief && costText(route.graphCost) != costText(route.cost)) {
        valueRow("Before refining", costText(route.graphCost));
        tooltip("The cost on the graph, which the search minimised. Sliding the route along borders and creases then "
                "lowered it.");
    }
    valueRow("Length walked", costText(route.length));
    tooltip("In the map's units. It differs from the cost where ground costs more or less than 1, or a link is taken.");
    for (const LinkUse& link : route.links) {
        valueRow("Takes the link", link.id);
    }
}

void drawTripFields(Session& session) {
    if (!ImGui::TreeNodeEx("Start and goal", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
        return;
    }
    for (const auto& [name, end] : {std::pair{"agent", &Trip::from}, {"goal", &Trip::to}}) {
        if (const auto point = pointField(name, session.trip().*end)) {
            session.edit("Move the " + std::string(name),
                         [&, moved = end](MapFile& map) { map.trip.value().*moved = *point; });
        }
    }
}

} // namespace

void drawRoutePanel(Editor& editor) {
    if (!section("Route")) {
        return;
    }
    const std::shared_ptr<const Replan> replan = editor.session().debugger().replan();
    if (replan->status == Status::Pending) {
        dimParagraph("This search was interrupted before it had a route.");
    } else if (replan->status != Status::Found) {
        drawFailure(editor);
    } else {
        drawCosts(replan->route, editor.isIn(WorkspaceKind::Design) || editor.workspace().hides(Part::Search));
    }
    if (const std::string& reason = editor.workspace().analysis().goalSnapReason();
        !reason.empty() && replan->status != Status::GoalBlocked) {
        paragraph(sentence(withoutCoordinates(reason)) + " The nearest free place stands in for it.", warningColour());
    }
    // A grid search's are beside its options, where those are shown.
    const bool areToldAlready =
        replan->choice.isOnGrid() && !editor.isIn(WorkspaceKind::Design) && !editor.workspace().hides(Part::Options);
    for (const std::string& warning : areToldAlready ? std::vector<std::string>{} : replan->warnings) {
        paragraph(sentence(warning), warningColour());
    }
    if (!editor.isIn(WorkspaceKind::Design) && !editor.workspace().hides(Part::Search)) {
        const Fact work = replan->algorithm().describe(replan->effortUpTo(replan->stepCount()));
        valueRow(work.name, work.value);
        tooltip(fmt::format("This replan took {} in {:.0f} µs, which includes recording them.",
                            counted(replan->stepCount(), "step"), replan->micros));
    }
    if (!editor.workspace().hides(Part::Options)) {
        drawTripFields(editor.session());
    }
}

} // namespace sightline::ui
