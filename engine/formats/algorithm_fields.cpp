#include "formats/algorithm_fields.hpp"

#include "inspect/algorithm.hpp"

namespace sightline {

namespace {

std::optional<AlgorithmChoice> graphChoiceIn(JsonObject& owner) {
    // Version 1.0 ignored this key, so a file may use it for something else.
    if (const Json& json = owner.value().json();
        !json.contains("graph") || !json.at("graph").is_object() || !json.at("graph").contains("algorithm")) {
        return std::nullopt;
    }
    JsonObject object(owner.require("graph"));
    const JsonValue name = object.require("algorithm");
    object.refuseUnknownMembers();
    return AlgorithmChoice{algorithmsFor(SearchSpace::Graph)[name.among(algorithmNamesFor(SearchSpace::Graph))]};
}

} // namespace

std::optional<AlgorithmChoice> algorithmChoiceIn(JsonObject& owner) {
    const auto value = owner.find("grid");
    if (!value) {
        return graphChoiceIn(owner);
    }
    JsonObject object(*value);
    AlgorithmChoice choice = AlgorithmChoice::defaultFor(SearchSpace::Grid);
    if (const auto name = object.find("algorithm")) {
        choice.algorithm = algorithmsFor(SearchSpace::Grid)[name->among(algorithmNamesFor(SearchSpace::Grid))];
    }
    GridOptions& options = choice.grid;
    if (const auto neighbours = object.find("neighbours")) {
        options.hasDiagonals = neighbours->number() == 8;
        if (!options.hasDiagonals && neighbours->number() != 4) {
            neighbours->failExpecting("4 or 8");
        }
    }
    if (const auto heuristic = object.find("heuristic")) {
        options.heuristic = static_cast<Heuristic>(heuristic->among(heuristicNames));
    }
    if (const auto ties = object.find("ties")) {
        options.ties = static_cast<TieBreak>(ties->among(tieBreakNames));
    }
    object.read("cut_corners", options.cutsCorners);
    object.read("weight", options.weight);
    if (options.weight < 0 || options.weight > GridOptions::maxWeight) {
        object.require("weight").failExpecting("a weight from 0 to 100");
    }
    object.refuseUnknownMembers();
    return choice;
}

void addAlgorithmChoice(Json& object, const AlgorithmChoice& choice) {
    if (!choice.isOnGrid()) {
        if (choice.algorithm != AlgorithmChoice{}.algorithm) {
            object["graph"] = {{"algorithm", choice.algorithm->info().name}};
        }
        return;
    }
    const GridOptions& options = choice.grid;
    Json& grid = object["grid"] = {{"neighbours", options.hasDiagonals ? 8 : 4},
                                   {"heuristic", heuristicNames[static_cast<std::size_t>(options.heuristic)]},
                                   {"ties", tieBreakNames[static_cast<std::size_t>(options.ties)]}};
    addFlag(grid, "cut_corners", options.cutsCorners, false);
    if (options.weight != 1) {
        grid["weight"] = toJson(options.weight);
    }
    if (choice.algorithm != AlgorithmChoice::defaultFor(SearchSpace::Grid).algorithm) {
        grid["algorithm"] = choice.algorithm->info().name;
    }
}

} // namespace sightline
