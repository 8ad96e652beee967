#include "cli/command_line.hpp"

#include "analysis/experiments.hpp"
#include "analysis/traffic.hpp"
#include "cli/progress_line.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/text.hpp"

#include <CLI/CLI.hpp>

namespace sightline::cli {
namespace {

double numberFor(const std::string& flag, const std::string& text) {
    const auto number = parseNumber(text);
    if (!number || *number < 0) {
        throw CLI::ValidationError(flag, quote(text) + " is not a finite number of 0 or more");
    }
    return *number;
}

template <class Target>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Target& target, const std::string& help) {
    return command.add_option_function<std::string>(
        flag, [flag, &target](const std::string& text) { target = numberFor(flag, text); }, help);
}

/// The target takes the position of the name that is given.
template <class Target>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, Target& target,
                       std::span<const std::string_view> choices, const std::string& help) {
    const std::vector<std::string> names(choices.begin(), choices.end());
    const auto store = [names, &target](const std::string& name) {
        target = static_cast<Target>(std::ranges::find(names, name) - names.begin());
    };
    return command.add_option_function<std::string>(flag, store, help)->check(CLI::IsMember(names))->type_name("");
}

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
    const std::vector<std::string_view> algorithms = algorithmNamesFor(SearchSpace::Grid);
    addChoice(command, "--algorithm", options.gridAlgorithm, algorithms,
              "On a grid (default " + std::string(algorithms.front()) + ')')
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

using Command = Result<ExitStatus> (*)(const Options&, const Console&);

std::map<const CLI::App*, Command> addBakingCommands(CLI::App& app, Options& options) {
    const CLI::App& bake = addCommand(app, "bake", "Save a map's baked surface beside it", options);

    CLI::App& probe = addCommand(app, "probe", "Say why a point of a baked level is not walkable", options);
    probe.add_option("--at", options.from, "The point: X,Y,Z")->required()->type_name("P");
    addBodyFlags(probe, options);

    CLI::App& ledges = addCommand(app, "ledges", "Suggest drop and jump links for a baked level", options);
    addNumber(ledges, "--max-drop", options.mostDrop, "The deepest drop (default 1.5 headrooms)")->type_name("H");
    addNumber(ledges, "--max-jump", options.mostJump, "The widest gap (default one headroom)")->type_name("D");
    ledges.add_flag("--accept", options.acceptsLinks, "Add them all to the map file");
    return {{&bake, runBake}, {&probe, runProbe}, {&ledges, runLedges}};
}

CLI::App& addQuestion(CLI::App& app, const std::string& name, const std::string& help, Options& options) {
    CLI::App& command = addCommand(app, name, help, options);
    command.add_option("--from", options.from, "The start (default that of the map's own trip)")->type_name("P");
    addProfileFlags(command, options);
    addSnapFlag(command, options);
    return command;
}

std::map<const CLI::App*, Command> addQuestionCommands(CLI::App& app, Options& options) {
    CLI::App& reach = addQuestion(app, "reach", "Measure where each agent can get to", options);
    reach.add_option("--against", options.rival, "Compare with this other agent")->type_name("NAME");

    CLI::App& gaps = addQuestion(app, "gaps", "List doors and gaps, who passes them, and what they cut off", options);
    addNumber(gaps, "--widest", options.widestGap, "Leave out wider gaps (default 1.5 times the widest agent)")
        ->type_name("W");

    CLI::App& why = addQuestion(app, "why", "Say why the route does not go by a point", options);
    why.add_option("--via", options.via, "A point on the way that you expected")->required()->type_name("P");

    CLI::App& traffic = addQuestion(app, "traffic", "Find the choke points of many trips", options);
    constexpr std::array<std::string_view, 3> ends{"both", "goal", "start"};
    CLI::Option* table =
        traffic.add_option("--queries", options.queries, "Take the trips from this table")->type_name("FILE");
    CLI::Option* saved =
        traffic.add_flag("--saved", options.usesSavedQueries, "Take the map's saved queries")->excludes(table);
    for (CLI::Option* random :
         {addChoice(traffic, "--random", options.randomEnds, ends, "Which ends are random (default both)"),
          traffic.add_option("--trips", options.tripCount, "How many random trips (default 300)")
              ->check(CLI::Range(1, 1000000)),
          traffic.add_option("--seed", options.seed, "For the random trips (default 1)")
              ->check(CLI::NonNegativeNumber)}) {
        random->excludes(table)->excludes(saved);
    }
    for (CLI::App* command : {&why, &traffic}) {
        command->add_option("--to", options.to, "The goal (default that of the map's own trip)")->type_name("P");
    }

    CLI::App& diff =
        addCommand(app, "diff", "List what has changed since MAP, and which saved queries that broke", options);
    diff.add_option("NEW", options.newMap, "The later version of the map")->required()->type_name("");
    return {{&reach, runReach}, {&gaps, runGaps}, {&why, runWhy}, {&traffic, runTraffic}, {&diff, runDiff}};
}

std::map<const CLI::App*, Command> addCommands(CLI::App& app, Options& options) {
    const CLI::App& info = addCommand(app, "info", "Count the map's faces, islands, nodes and edges", options);

    CLI::App& path = addCommand(app, "path", "Find a route, or one for each row of a table", options);
    CLI::Option* from = addEnds(path, options);
    path.add_option("--threads", options.threads, "How many queries to run at once. By default, one on each core")
        ->check(CLI::Range(1, 1024));
    path.add_option("--queries", options.queries, "A Moving AI .scen, or a table headed sx sy gx gy")
        ->type_name("FILE")
        ->excludes(from);
    addAgentFlags(path, options);

    CLI::App& replay = addCommand(app, "replay", "Run a script of plans, moves and edits", options);
    replay.add_option("SCRIPT", options.script, "One JSON operation a line")->required()->type_name("");
    replay.add_option("--slowest", options.slowest, "List only the N slowest results, slowest first")
        ->check(CLI::Range(1, 100000))
        ->type_name("N");
    addAgentFlags(replay, options);

    CLI::App& check =
        addCommand(app, "check", "List a map's problems and run its saved queries, or check a lesson", options);
    check.add_flag("--strict", options.isStrict, "Fail on warnings too");

    CLI::App& convert =
        addCommand(app, "convert", "Write a map file, the graph as JSON, or the surface as a mesh", options);
    convert
        .add_option("OUT", options.output,
                    "NAME.sightline.json for a map; any other .json for the graph; .obj or .glb for the surface")
        ->required()
        ->type_name("");
    convert.add_flag("--force", options.replaces, "Replace a file that is not an earlier export");
    addProfileFlags(convert, options);
    convert.footer("With --agent or --radius, a surface is shrunk for that agent, and obstacles are cut out of it.");

    CLI::App& render =
        addCommand(app, "render", "Draw the map as a PNG, or a search as a GIF; needs no display", options);
    render.add_option("-o,--output", options.output, "A .png, or a .gif of the search")->required()->type_name("OUT");
    addEnds(render, options);
    addAgentFlags(render, options);
    // A picture always shows how near a failed route gets.
    render.remove_option(render.get_option("--partial"));
    render.add_option("--width", options.width, "In pixels (default 1600)")->check(CLI::Range(16, 8192));
    render.add_option("--height", options.height, "In pixels (default 1000)")->check(CLI::Range(16, 8192));
    render.add_flag("--top", options.topView, "Look straight down");
    render.add_flag("--graph", options.showsGraph, "Show the nodes and edges");
    render.add_option("--step", options.step, "Show the search after this many steps")
        ->check(CLI::NonNegativeNumber)
        ->type_name("N");
    render.add_flag("--frames", options.writesFrames, "Write the search as OUT-0001.png and on");
    render.add_option("--max-frames", options.mostFrames, "A longer search skips steps (default 120)")
        ->check(CLI::Range(1, 9999));
    addNumber(render, "--fps", options.framesPerSecond, "Frames a second of a GIF (default 4)")->type_name("N");
    render.add_flag("--light", options.lightTheme, "Use the light theme");

    CLI::App& experiment = *app.add_subcommand("experiment", "Run one of the paper's experiments, in textbook mode");
    std::vector<std::string> names;
    std::ranges::transform(experiments, std::back_inserter(names),
                           [](const Experiment& each) { return std::string(each.name); });
    experiment.add_option("NAME", options.experiment, "Which one")
        ->required()
        ->check(CLI::IsMember(names))
        ->type_name("");
    experiment.add_option("--csv", options.output, "Also write the figures to this file")->type_name("FILE");
    experiment.add_flag("--json", options.json, "Print one JSON object a line");
    return {{&info, runInfo},       {&path, runPath},     {&replay, runReplay},        {&check, runCheck},
            {&convert, runConvert}, {&render, runRender}, {&experiment, runExperiment}};
}

/// A first word that names no file and has no ending is more likely a mistyped command than a map.
Result<ExitStatus> openEditor(const Options& options, const RunEditor& runEditor) {
    if (!options.map.empty() && !options.map.has_extension()) {
        return failure(quote(options.map.string()) + " is neither a command nor a map; see sightline --help");
    }
    return runEditor(options).map([] { return ExitStatus::Done; });
}

Result<ExitStatus> runWithProgress(Command command, Options options, const Console& console) {
    if (!console.isTerminal) {
        return command(options, console);
    }
    ProgressLine progress(console);
    options.import.monitor = progress.console().monitor;
    return command(options, progress.console());
}

} // namespace

ExitStatus run(std::vector<std::string> arguments, const Console& console, const RunEditor& runEditor) {
    Options options;
    CLI::App app("Sightline: an editor and debugger for game pathfinding.\nWith no command, opens the editor.",
                 "sightline");
    app.set_version_flag("--version", "sightline " SIGHTLINE_VERSION);
    app.add_option("MAP", options.map, "A map, recording or lesson to open in the editor; by default, a sample")
        ->type_name("");
    app.add_option("--follow", options.followed, "Which of a recording's searches to show (default the first)")
        ->type_name("NAME");
    addImportFlags(app, options);
    std::map<const CLI::App*, Command> commands = addCommands(app, options);
    commands.merge(addQuestionCommands(app, options));
    commands.merge(addBakingCommands(app, options));
    CLI::App& attach = *app.add_subcommand("attach", "Open the editor on a running game that has a live link");
    attach.add_option("ADDRESS", options.game, "A port, an IP address, or both (default 127.0.0.1:7447)")
        ->type_name("");
    attach.add_option("--token", options.token, "The game's token, which lets edits go back to it")
        ->envname("SIGHTLINE_TOKEN")
        ->type_name("T");
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 done; 1 no route, or an expectation or check failed; 2 bad input or usage.");
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request, console.out, console.err);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        console.err << "sightline: " << error.what() << "; see sightline --help\n";
        return ExitStatus::BadInput;
    }
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    Result<ExitStatus> status;
    if (attach.parsed()) {
        options.game = options.game.value_or("");
    }
    if (chosen.empty() || attach.parsed()) {
        status = openEditor(options, runEditor);
    } else {
        status = runWithProgress(commands.at(chosen.front()), options, console);
    }
    if (status && !console.out.flush()) {
        status = failure("cannot write to standard output");
    }
    if (!status) {
        console.err << "sightline: " << status.error().message << '\n';
        return ExitStatus::BadInput;
    }
    return *status;
}

} // namespace sightline::cli
