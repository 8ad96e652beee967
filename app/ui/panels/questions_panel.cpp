#include "formats/text.hpp"
#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/commands.hpp"
#include "ui/widgets/icons.hpp"

#include <fmt/format.h>

namespace sightline::ui {
namespace {

void areaRow(Colour colour, const std::string& name, double area) {
    swatch(colour);
    valueRow(name, shortNumber(area));
}

void drawCutOffParts(Editor& editor, const Reach& reach) {
    constexpr std::size_t mostListed = 5;
    const std::vector<FreeSpace::Component> parts = reach.cutOffParts();
    for (std::size_t i = 0; i < std::min(parts.size(), mostListed); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (row(fmt::format("part {} of {}", i + 1, parts.size()), false, em(1.15F), shortNumber(parts[i].area))) {
            editor.workspace().bringIntoView(editor.workspace().world().surface().position(parts[i].sample));
        }
        tooltip("Click to fly there.");
        ImGui::PopID();
    }
}

void drawReachAnswer(Editor& editor) {
    Workspace& workspace = editor.workspace();
    const MapFile& map = editor.session().map();
    const std::string agent = editor.session().trip().agent;
    std::string& rival = workspace.answerer().options.rival;
    std::vector<std::string> rivals = agentChoices(map);
    std::erase_if(rivals, [&](const std::string& name) { return !name.empty() && name == agent; });
    if (std::ranges::count(rivals, rival) == 0) {
        rival.clear();
    }
    if (rivals.size() > 1) {
        fieldName("compared with");
        rival = choice("##compared with", rival, rivals, "nobody").value_or(rival);
    }
    // The left pane may have brought on another world since the view was drawn.
    workspace.updateAnswers(Deadline(std::chrono::milliseconds(0)));
    const Answers answers = workspace.answerer().answers();
    const Palette palette = editor.preferences.appearance.palette();
    if (!answers.reach || !answers.reach->hasStart) {
        dimParagraph(answers.reach ? "The agent has no room to stand at its start." : "Working...");
    } else if (answers.sharedReach) {
        areaRow(palette.openGround, "both", answers.sharedReach->area);
        areaRow(agentColour(palette, map, agent), "only " + agentWords(agent),
                answers.reach->area() - answers.sharedReach->area);
        areaRow(agentColour(palette, map, rival), "only " + rival,
                answers.rivalReach->area() - answers.sharedReach->area);
    } else {
        areaRow(agentColour(palette, map, agent), "area that it reaches", answers.reach->area());
        tooltip("All the ground that its centre can get to from its start.");
        areaRow(palette.island, "cut off from", answers.reach->cutOffArea());
        tooltip("It has room to stand there, but no way leads there.");
        drawCutOffParts(editor, *answers.reach);
    }
}

void drawDetourAnswer(Editor& editor) {
    Analysis& analysis = editor.workspace().analysis();
    if (!analysis.via()) {
        dimParagraph("Click where you expected the route to go, or drag the route there.");
        return;
    }
    const Detour& detour = analysis.detour();
    const Route& best = editor.session().debugger().replan()->route;
    if (detour.expected.points.empty()) {
        paragraph("No floor or link leads that way to the goal, for any agent.", warningColour());
    } else if (detour.causes.empty()) {
        paragraph("That way is as cheap as the best.");
    }
    for (const Detour::Cause& cause : detour.causes) {
        ImGui::PushID(&cause);
        if (wrappedRow(icon::target, detour.isOpen ? ImGui::GetColorU32(ImGuiCol_CheckMark) : warningColour(),
                       sentence(cause.words), false)) {
            editor.workspace().bringIntoView(cause.place);
        }
        tooltip("Click to fly there.");
        if (!cause.remedy.empty()) {
            wrappedRow(icon::idea, ImGui::GetColorU32(ImGuiCol_TextDisabled), sentence(cause.remedy), false);
        }
        ImGui::PopID();
    }
    if (detour.isOpen && !best.points.empty() && ImGui::BeginTable("comparison", 3)) {
        comparisonRow("", "best", "your way");
        for (const auto& [component, cost] : best.costByComponent) {
            comparisonRow(component, costText(cost), costText(detour.expected.costByComponent.at(component)));
        }
        comparisonRow("cost", costText(best.cost), costText(detour.expected.cost));
        comparisonRow("length", costText(best.length), costText(detour.expected.length));
        ImGui::EndTable();
    }
}

void drawBreakageAnswer(Editor& editor) {
    // A copy, since Undo changes them.
    const std::span<const Breakage> shown = editor.workspace().breakWatch().breakages();
    const std::vector<Breakage> breakages(shown.begin(), shown.end());
    const std::size_t watched = editor.session().map().queries.size();
    for (const Breakage& breakage : breakages) {
        ImGui::PushID(hashOfText(breakage.after.id).c_str());
        paragraph(sentence(breakage.headline()), warningColour());
        dimParagraph(sentence(withoutCoordinates(breakage.after.words)));
        drawBreakageButtons(editor, breakage);
        ImGui::PopID();
    }
    if (breakages.empty()) {
        dimParagraph(watched > 0
                         ? "Nothing. After every edit, " + counted(watched, "saved trip") +
                               (watched == 1 ? " is" : " are") + " planned again."
                         : "Save the trips that must keep working. Each is then planned again after every edit.");
        toolButton(editor, CommandId::SaveQuery, true);
        ImGui::NewLine();
    }
}

void drawTrafficOptions(QuestionOptions& options) {
    static const std::vector<std::string> sources{"anywhere to anywhere", "the start to anywhere",
                                                  "anywhere to the goal", "the saved trips"};
    constexpr std::array<std::optional<RandomEnds>, 4> ends{RandomEnds::Both, RandomEnds::Goal, RandomEnds::Start,
                                                            std::nullopt};
    const auto shown = static_cast<std::size_t>(std::ranges::find(ends, options.trafficEnds) - ends.begin());
    fieldName("trips", 0.2F);
    if (const auto chosen = choice("##trips", sources[shown], sources)) {
        options.trafficEnds = ends[static_cast<std::size_t>(std::ranges::find(sources, *chosen) - sources.begin())];
    }
    if (const auto count =
            options.trafficEnds ? numberField("how many", static_cast<double>(options.tripCount)) : std::nullopt) {
        options.tripCount = static_cast<std::size_t>(std::clamp(*count, 1.0, 20000.0));
    }
}

void drawTrafficAnswer(Editor& editor) {
    Answerer& answerer = editor.workspace().answerer();
    drawTrafficOptions(answerer.options);
    const std::shared_ptr<const Traffic> traffic = answerer.answers().traffic;
    if (!traffic) {
        dimText("Working...");
        return;
    }
    const std::size_t routes = traffic->routes().size();
    if (routes < traffic->tripCount() || routes == 0) {
        dimParagraph(fmt::format("{} of the {} trips have a route.", routes, traffic->tripCount()));
    }
    dimParagraph(traffic->chokePoints().empty() ? "No gap takes a tenth of the routes."
                                                : "Choke points, the busiest for their width first:");
    for (const ChokePoint& point : traffic->chokePoints()) {
        ImGui::PushID(&point);
        if (row(fmt::format("{}% of routes", 100 * point.trips / routes), false, 0,
                shortNumber(point.gap.width()) + " wide")) {
            editor.workspace().bringIntoView(point.gap.middle());
        }
        if (ImGui::IsItemHovered()) {
            editor.focus().pointedGap = point.gap;
            tooltip(sentence(gapWords(editor.session().map().contents, point.gap)));
        }
        ImGui::PopID();
    }
}

/// One question is open at a time, since each answer takes over the view.
void drawQuestion(Editor& editor, Question question, const std::string& words, void (*drawAnswer)(Editor&)) {
    Workspace& workspace = editor.workspace();
    if (!editor.isIn(WorkspaceKind::Design) && workspace.question != question) {
        return;
    }
    ImGui::PushID(static_cast<int>(question));
    const bool isOpen = workspace.question == question;
    if (wrappedRow(isOpen ? icon::unfolded : icon::folded, ImGui::GetColorU32(ImGuiCol_CheckMark), words, isOpen)) {
        workspace.question = isOpen ? Question::None : question;
        workspace.analysis().setVia(std::nullopt);
        editor.map().interaction.chooseSelect();
        // The selection's fields would push the answer out of sight.
        editor.focus().selection.clear();
    }
    if (workspace.question == question) {
        drawAnswer(editor);
        ImGui::Separator();
    }
    ImGui::PopID();
}

} // namespace

void drawBreakageButtons(Editor& editor, const Breakage& breakage) {
    Workspace& workspace = editor.workspace();
    if (button("Show", em(3.5F))) {
        std::vector<Vec3> points = breakage.before.route.points;
        std::ranges::copy(breakage.after.route.points, std::back_inserter(points));
        editor.focus().selection.clear();
        for (const MapDifference& culprit : breakage.culprits) {
            if (culprit.object) {
                std::ranges::copy(cornersOf(editor.session().map(), *culprit.object), std::back_inserter(points));
            }
        }
        if (!points.empty()) {
            workspace.camera().frame(points);
        }
        workspace.question = Question::Breakage;
    }
    const std::span<const Breakage> all = workspace.breakWatch().breakages();
    if (workspace.breakWatch().canUndo(editor.session()) && !all.empty() &&
        all.front().headline() == breakage.headline()) {
        ImGui::SameLine();
        if (button("Undo", em(3.5F))) {
            editor.session().undo();
        }
    }
}

void drawQuestionsPanel(Editor& editor) {
    if (!section("Ask")) {
        return;
    }
    const std::size_t broken = editor.workspace().breakWatch().breakages().size();
    drawQuestion(editor, Question::Reach, "Where can " + agentWords(editor.session().trip().agent) + " go?",
                 drawReachAnswer);
    drawQuestion(editor, Question::Gaps, "Which doors stop whom?", drawGapTable);
    drawQuestion(editor, Question::Detour, "Why this detour?", drawDetourAnswer);
    drawQuestion(editor, Question::Breakage,
                 "What did my edit break?" + (broken > 0 ? fmt::format("  ({})", broken) : ""), drawBreakageAnswer);
    drawQuestion(editor, Question::Traffic, "Where does traffic go?", drawTrafficAnswer);
    editor.frame.needsAnother = editor.frame.needsAnother || editor.workspace().answerer().isBusy();
}

} // namespace sightline::ui
