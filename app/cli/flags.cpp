#include "cli/flags.hpp"

#include "formats/mesh/mesh_file.hpp"
#include "formats/text.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

void addNamedValues(CLI::App& command, const std::string& flag, NamedValues& target, const std::string& help) {
    const auto store = [flag, &target](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const std::size_t equals = pair.rfind('=');
            if (equals == std::string::npos) {
                throw CLI::ValidationError(flag, quote(pair) + " is not of the form NAME=NUMBER");
            }
            target[pair.substr(0, equals)] = numberFor(flag, pair.substr(equals + 1));
        }
    };
    command.add_option_function<std::vector<std::string>>(flag, store, help)
        ->type_name("NAME=N")
        ->allow_extra_args(false);
}

void addPoints(CLI::App& command, const std::string& flag, std::vector<Vec3>& target, const std::string& help) {
    const auto store = [flag, &target](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const auto point = parsePoint(text);
            if (!point || !point->y) {
                throw CLI::ValidationError(flag, quote(text) + " is not a point of the form X,Y,Z");
            }
            target.push_back(atHeight(point->plan, *point->y));
        }
    };
    command.add_option_function<std::vector<std::string>>(flag, store, help + "; may repeat")
        ->type_name("P")
        ->allow_extra_args(false);
}

} // namespace

double numberFor(const std::string& flag, const std::string& text) {
    const auto number = parseNumber(text);
    if (!number || *number < 0) {
        throw CLI::ValidationError(flag, quote(text) + " is not a finite number of 0 or more");
    }
    return *number;
}

void addImportFlags(CLI::App& command, Options& options) {
    const auto setUp = [&](const std::string& axis) { options.import.up = axis == "z" ? UpAxis::Z : UpAxis::Y; };
    command.add_option_function<std::string>("--up", setUp, "The mesh's up axis (default y)")
        ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case))
        ->type_name("AXIS");
    addNumber(command, "--scale", options.import.scale, "Multiplies the mesh's coordinates (default 1)")
        ->type_name("S");
    addNumber(command, "--max-slope", options.import.maxSlope,
              "Steeper faces are scenery (default 89, or 45 with --bake)")
        ->type_name("DEG");
    addNumber(command, "--eroded-by", options.import.erodedBy, "The radius by which the mesh is already shrunk")
        ->type_name("R");
    command
        .add_option("--node", options.import.nodes.chosen, "Read only this " + meshFormatWords().parts + "; may repeat")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--skip-node", options.import.nodes.skipped, "Leave out this node or object; may repeat")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_flag("--exact-shapes", options.import.hasExactShapes,
                     "Cut a Tiled map's collision shapes out of the floor, instead of blocking whole cells");
    command.add_flag("--bake", options.import.bakes, "The mesh is raw level geometry: find its walkable surface");
    addNumber(command, "--headroom", options.import.headroom, "Bake with this room to stand in (default 2)")
        ->type_name("H");
    addNumber(command, "--climb", options.import.climb, "Bake with steps of up to this height (default 0.9)")
        ->type_name("H");
    addNumber(command, "--cell", options.import.cell, "Bake more finely or more simply (default headroom/16)")
        ->type_name("W");
    addNumber(command, "--min-area", options.import.islands.minArea,
              "Leave smaller islands out of a bake (default 64 square cells)")
        ->type_name("A");
    addPoints(command, "--reachable-from", options.import.islands.reachableFrom,
              "Keep only what is joined or linked to this point of a bake");
    addPoints(command, "--delete-island", options.import.islands.deleted, "Leave this point's island out of a bake");
    addPoints(command, "--ignore-island", options.import.ignoredIslands, "Do not report this point's island");
    command.add_flag("--textbook", options.textbook, "Join all visible pairs, and price every start edge through V");
    command.add_flag("--full-graph", options.fullGraph, "Never bound the graph, however open the map is");
}

CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& help, Options& options) {
    CLI::App& command = *app.add_subcommand(name, help);
    command
        .add_option("MAP", options.map,
                    "A .sightline.json, " + meshFormatWords().endings + ", Moving AI .map or Tiled file")
        ->required()
        ->type_name("");
    command.add_flag("--json", options.json, "Print one JSON object a line");
    addImportFlags(command, options);
    return command;
}

void addBodyFlags(CLI::App& command, Options& options) {
    command
        .add_option_function<std::string>(
            "--agent", [&](const std::string& name) { options.agent.name = name; }, "One of the map's agents")
        ->type_name("NAME");
    Body& body = options.agent.body;
    addNumber(command, "--agent-height", body.height, "Overrides the agent's height")->type_name("H");
    addNumber(command, "--agent-max-climb", body.maxClimb, "Overrides the highest step that it takes")->type_name("H");
    addNumber(command, "--agent-max-slope", body.maxSlope, "Overrides the steepest slope that it walks")
        ->type_name("DEG");
}

void addProfileFlags(CLI::App& command, Options& options) {
    addBodyFlags(command, options);
    addNumber(command, "--radius", options.agent.radius, "Overrides the agent's radius (default 0)")->type_name("R");
    addNamedValues(command, "--weight", options.agent.weights, "Overrides one of the agent's weights; may repeat");
    addNamedValues(command, "--access", options.agent.access, "Overrides one of the agent's access levels; may repeat");
}

void addSnapFlag(CLI::App& command, Options& options) {
    addNumber(command, "--snap", options.snap, "Move a blocked end to the nearest free place within D")->type_name("D");
}

void addAgentFlags(CLI::App& command, Options& options) {
    addProfileFlags(command, options);
    addSnapFlag(command, options);
    command.add_flag("--no-refine", options.skipsRefining, "Do not slide the route's crossings of borders and creases");
    command.add_flag("--partial", options.partial, "With no route, go to the reachable place nearest the goal");
    addChoice(command, "--replanner", options.replanner, replannerNames, "How to replan (default incremental)");
    constexpr std::array<std::string_view, 2> searches{"graph", "grid"};
    constexpr std::array<std::string_view, 2> neighbours{"4", "8"};
    CLI::Option* search =
        addChoice(command, "--search", options.searchesGrid, searches, "grid goes from cell to cell (default graph)");
    command
        .add_option("--algorithm", options.algorithmName,
                    fmt::format("On a grid: {}. On the graph: {}. The first is the default",
                                fmt::join(algorithmNamesFor(SearchSpace::Grid), ", "),
                                fmt::join(algorithmNamesFor(SearchSpace::Graph), ", ")))
        ->type_name("NAME")
        ->needs(search);
    addChoice(command, "--neighbours", options.grid.hasDiagonals, neighbours, "On a grid (default 8)")->needs(search);
    addChoice(command, "--heuristic", options.grid.heuristic, heuristicNames, "On a grid (default octile)")
        ->needs(search);
    addNumber(command, "--heuristic-weight", options.grid.weight, "Multiplies the heuristic (default 1)")
        ->type_name("W")
        ->needs(search);
    addChoice(command, "--ties", options.grid.ties, tieBreakNames, "Which of equal cells is taken (default newest)")
        ->needs(search);
    command.add_flag("--cut-corners", options.grid.cutsCorners, "A diagonal may pass the corner of one wall")
        ->needs(search);
}

CLI::Option* addEnds(CLI::App& command, Options& options) {
    CLI::Option* from = command.add_option("--from", options.from, "The start: X,Y,Z, or X,Z where one floor lies");
    CLI::Option* to = command.add_option("--to", options.to, "The goal, in the same form");
    to->type_name("P")->needs(from);
    return from->type_name("P")->needs(to);
}

} // namespace sightline::cli
