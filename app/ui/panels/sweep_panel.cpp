#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/plot.hpp"

namespace sightline::ui {
namespace {

double weightOf(const AgentProfile& agent, const std::string& component) {
    const auto weight = agent.weights.find(component);
    return weight == agent.weights.end() ? 1 : weight->second;
}

void pointAtSample(Editor& editor, const Sweep& sweep, double x) {
    const SweepSample& sample = *std::ranges::min_element(
        sweep.samples(), {}, [&](const SweepSample& each) { return std::abs(each.value - x); });
    editor.focus().previewedRoute = sample.route.points;
    tooltip("At " + shortNumber(sample.value) + ": " +
            (sample.route.points.empty() ? "no route" : "cost " + costText(sample.route.cost)));
}

void drawPlot(Editor& editor, const Sweep& sweep, double current) {
    std::vector<double> values;
    std::vector<double> costs;
    Plot::Range range{infinity, 0};
    for (const SweepSample& sample : sweep.samples()) {
        values.push_back(sample.value);
        if (sample.route.points.empty()) {
            costs.push_back(infinity);
        } else {
            costs.push_back(sample.route.cost);
            range = {std::min(range.low, sample.route.cost), std::max(range.high, sample.route.cost)};
        }
    }
    if (range.low < infinity) {
        const double margin = std::max(0.1 * (range.high - range.low), 0.01 * range.high);
        range = {std::max(0.0, range.low - margin), range.high + margin};
    } else {
        range = {};
    }
    const double most = sweep.axis().most;
    const Plot plot({ImGui::GetContentRegionAvail().x, em(6.5F)}, {0, most}, range);
    for (const double x : {0.0, most / 2, most}) {
        plot.labelX(x, shortNumber(x));
    }

    for (const SweepSample& sample : sweep.samples()) {
        if (sample.flips) {
            plot.verticalRule(sample.value, ImGui::GetColorU32(ImGuiCol_CheckMark));
        }
    }
    plot.verticalRule(current, ImGui::GetColorU32(ImGuiCol_Text));
    plot.line(values, costs, symbolOf(Ink::Waiting).colour);
    if (const auto x = plot.pointedX(); x && !values.empty()) {
        pointAtSample(editor, sweep, *x);
    }
    if (!sweep.isDone()) {
        dimText("Working...");
    } else {
        dimParagraph(sweep.summary());
    }
}

} // namespace

void drawSweepPanel(Editor& editor) {
    if (!section("Where the route flips", false)) {
        return;
    }
    const WorldView world = editor.workspace().world();
    std::vector<std::string> names{""};
    names.insert(names.end(), world.contents().costComponents.begin(), world.contents().costComponents.end());
    std::string& component = editor.map().plottedComponent;
    if (std::ranges::find(names, component) == names.end()) {
        component.clear();
    }
    fieldName("Cost against");
    component = choice("##axis", component, names, "radius").value_or(component);
    tooltip("The agent's radius, or its weight for one cost component.");

    const AgentProfile agent = editor.session().debugger().replan()->query.agent;
    double current = agent.radius;
    double most = radiusCapFor(world.surface(), agent.radius);
    if (!component.empty()) {
        current = weightOf(agent, component);
        most = 3 * std::ceil(std::max(current, 1.0) / 2);
    }
    const Sweep& sweep = editor.workspace().analysis().sweep({component, most});
    editor.frame.needsAnother = editor.frame.needsAnother || !sweep.isDone();
    drawPlot(editor, sweep, current);
}

} // namespace sightline::ui
