#include "document/grid_edits.hpp"
#include "inspect/figure_text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"
#include "ui/widgets/icons.hpp"

namespace sightline::ui {
namespace {

template <class Choice>
void choiceField(const char* name, Choice& value, const char* names) {
    int index = static_cast<int>(value);
    fieldName(name, 0.3F);
    ImGui::PushID(name);
    ImGui::Combo("##choice", &index, names);
    ImGui::PopID();
    value = static_cast<Choice>(index);
}

/// Returns the one that the user has just chosen. With `noneName`, they can choose null.
std::optional<const Algorithm*> algorithmField(const Editor& editor, const char* name, const Algorithm* current,
                                               const std::string& noneName = "") {
    std::vector<const Algorithm*> algorithms = algorithmsOffered(editor);
    if (!noneName.empty()) {
        algorithms.insert(algorithms.begin(), nullptr);
    }
    const auto titleOf = [&](const Algorithm* each) {
        return each != nullptr ? std::string(each->info().title) : noneName;
    };
    std::vector<std::string> titles;
    std::ranges::transform(algorithms, std::back_inserter(titles), titleOf);
    fieldName(name, 0.3F);
    if (const auto title = choice(("##" + std::string(name)).c_str(), titleOf(current), titles)) {
        return algorithms[static_cast<std::size_t>(std::ranges::find(titles, *title) - titles.begin())];
    }
    return std::nullopt;
}

void drawGridOptions(Session& session, const Lattice& lattice, const AlgorithmChoice& old) {
    AlgorithmChoice chosen = old;
    GridOptions& options = chosen.grid;
    const AlgorithmInfo& algorithm = chosen.algorithm->info();
    if (lattice.layout != Lattice::Layout::Hexagonal) {
        choiceField("moves", options.hasDiagonals,
                    "4 neighbours\0"
                    "8 neighbours\0");
        ImGui::BeginDisabled(!options.hasDiagonals);
        ImGui::Checkbox("Diagonals may cut corners", &options.cutsCorners);
        ImGui::EndDisabled();
    }
    if (algorithm.reads.heuristic) {
        choiceField("H", options.heuristic, "Manhattan\0Octile\0Euclidean\0Zero\0");
    }
    if (algorithm.reads.weight) {
        fieldName("weight", 0.3F);
        options.weight =
            std::clamp(numberField("", options.weight).value_or(options.weight), 0.0, GridOptions::maxWeight);
    }
    if (algorithm.reads.ties) {
        choiceField("ties", options.ties, "Most recently added\0First added\0Lowest H\0");
    }
    std::vector<std::string> warnings = session.debugger().replan()->warnings;
    if (chosen.algorithm->mayMissBest(algorithm.reads.appliedTo(options), lattice) && !algorithm.caveat.empty()) {
        warnings.emplace_back(algorithm.caveat);
    }
    for (const std::string& warning : warnings) {
        paragraph(std::string(icon::warning) + "  " + sentence(warning), warningColour());
    }
    if (chosen != old) {
        session.edit("Change the grid search", [&](MapFile& map) { map.trip.value().search = chosen; });
    }
}

void drawRival(Editor& editor) {
    ImGui::Checkbox("Draw the graph over it", &editor.workspace().layers().rival);
    if (!editor.workspace().layers().rival || !ImGui::BeginTable("rival", 3)) {
        return;
    }
    const Replan& replan = *editor.session().debugger().replan();
    const GraphRival& rival = editor.workspace().analysis().graphRival();
    const auto ofRoute = [](const Route& route, double Route::*figure) {
        return route.points.empty() ? "none" : costText(route.*figure);
    };
    comparisonRow("", "grid", "graph");
    comparisonRow("nodes", std::to_string(rival.walkableCells), std::to_string(editor.workspace().world().nodeCount()));
    comparisonRow("expanded", std::to_string(replan.effortUpTo(replan.stepCount()).expanded),
                  std::to_string(rival.expanded));
    comparisonRow("length", ofRoute(replan.route, &Route::length), ofRoute(rival.route, &Route::length));
    comparisonRow("cost", ofRoute(replan.route, &Route::cost), ofRoute(rival.route, &Route::cost));
    ImGui::EndTable();
}

} // namespace

std::vector<const Algorithm*> algorithmsOffered(const Editor& editor) {
    std::vector<const Algorithm*> algorithms;
    if (editor.session().source()->lattice) {
        algorithms = algorithmsFor(SearchSpace::Grid);
    }
    std::ranges::copy(algorithmsFor(SearchSpace::Graph), std::back_inserter(algorithms));
    return algorithms;
}

void drawGridPanel(Editor& editor) {
    const std::shared_ptr<const LoadedMap> source = editor.session().source();
    if (!source->lattice || !section("Grid search")) {
        return;
    }
    Session& session = editor.session();
    if (const auto chosen = algorithmField(editor, "algorithm", session.trip().search.algorithm)) {
        chooseAlgorithm(editor, **chosen);
    }
    const auto& versus = editor.workspace().versus;
    if (const auto chosen =
            algorithmField(editor, "beside it", versus ? versus->choice().algorithm : nullptr, "nothing")) {
        chooseVersus(editor, *chosen);
    }
    if (const AlgorithmChoice chosen = session.trip().search; chosen.isOnGrid()) {
        drawGridOptions(session, *source->lattice, chosen);
    }
    if (editor.workspace().isGridShown() && !editor.workspace().versus) {
        drawRival(editor);
    }
}

} // namespace sightline::ui
