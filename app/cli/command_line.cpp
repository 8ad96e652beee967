#include "cli/command_line.hpp"

#include "analysis/experiments.hpp"
#include "analysis/traffic.hpp"
#include "cli/flags.hpp"
#include "cli/progress_line.hpp"
#include "formats/text.hpp"
#include "teaching/answer_key.hpp"

namespace sightline::cli {
namespace {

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

/// For a command that shows a search.
CLI::App& addSearchCommand(CLI::App& app, const std::string& name, const std::string& help, Options& options) {
    CLI::App& command = addCommand(app, name, help, options);
    addEnds(command, options);
    addAgentFlags(command, options);
    // A picture always shows how near a failed route gets.
    command.remove_option(command.get_option("--partial"));
    return command;
}

CLI::App& addRenderCommand(CLI::App& app, Options& options) {
    CLI::App& render =
        addSearchCommand(app, "render", "Draw a map, a search, a recording or a lesson; needs no display", options);
    render.add_option("-o,--output", options.output, "A .png or .svg, or a .gif of the search")
        ->required()
        ->type_name("OUT");
    render.add_option("--width", options.width, "In pixels (default 1600)")->check(CLI::Range(16, 8192));
    render.add_option("--height", options.height, "In pixels (default 1000)")->check(CLI::Range(16, 8192));
    render.add_flag("--top", options.topView, "Look straight down");
    render.add_flag("--graph", options.showsGraph, "Show the nodes and edges");
    render.add_option("--step", options.step, "Show the search after this many steps")
        ->check(CLI::NonNegativeNumber)
        ->type_name("N");
    CLI::Option* frames = render.add_flag("--frames", options.writesFrames, "Write the search as OUT-0001.png and on");
    render.add_option("--max-frames", options.mostFrames, "A longer search skips steps (default 120)")
        ->check(CLI::Range(1, 9999));
    addNumber(render, "--fps", options.framesPerSecond, "Frames a second of a GIF (default 4)")->type_name("N");
    render.add_flag("--light", options.lightTheme, "Use the light theme");
    render.add_flag("--legend", options.showsLegend, "Add the legend");
    CLI::Option* queues = render.add_flag("--queues", options.showsQueues, "Add the search's queues");
    CLI::Option* code = render.add_flag("--code", options.showsCode, "Add its pseudo-code");
    render.add_option("--versus", options.versus, "Draw a second algorithm beside it: a grid's, or graph-NAME")
        ->type_name("NAME")
        ->excludes(queues)
        ->excludes(code);
    CLI::Option* page = render.add_option("--page", options.page, "Which page of a lesson (default 1)")
                            ->check(CLI::Range(1, 100000))
                            ->type_name("N");
    render.add_flag("--all-pages", options.writesAllPages, "Write a lesson's pages as OUT-0001.png and on")
        ->excludes(page)
        ->excludes(frames);
    return render;
}

std::map<const CLI::App*, Command> addTeachingCommands(CLI::App& app, Options& options) {
    CLI::App& homework = addSearchCommand(
        app, "homework", "Make each student a variant of a lesson, or of an exercise on a map", options);
    homework.add_option("-o,--output", options.output, "The folder to write into")->required()->type_name("FOLDER");
    CLI::Option* students =
        homework.add_option("--students", options.students, "A file with one name on each line")->type_name("FILE");
    homework.add_option("--count", options.variantCount, "Or this many numbered variants")
        ->check(CLI::Range(1, 10000))
        ->excludes(students);
    homework.add_option("--seed", options.seed, "Another seed gives other variants (default 1)")
        ->check(CLI::NonNegativeNumber);
    addChoice(homework, "--key", options.keyFormat, keyFormatNames, "The format of the answer keys (default md)");
    homework.add_flag("--force", options.replaces, "Replace homework that is already there");

    CLI::App& key =
        addSearchCommand(app, "key", "Write the answer key of a lesson, or of an exercise on a map", options);
    key.add_option("-o,--output", options.output, "A .md or a .csv")->required()->type_name("OUT");
    for (CLI::App* command : {&homework, &key}) {
        command->add_option("--steps", options.quizSteps, "How many steps an exercise on a map asks for (default 5)")
            ->check(CLI::Range(std::size_t{1}, QuizScript::mostSteps))
            ->type_name("N");
        for (const char* unused : {"--snap", "--no-refine", "--replanner"}) {
            command->remove_option(command->get_option(unused));
        }
    }
    return {{&addRenderCommand(app, options), runRender}, {&homework, runHomework}, {&key, runKey}};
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

    CLI::App& check = addCommand(
        app, "check", "List a map's problems and run its saved queries, check a lesson, or mark a student's answers",
        options);
    check.add_flag("--strict", options.isStrict, "Fail on warnings too");
    check.add_option("--lesson", options.lesson, "The lesson that the answers are to, if it is not beside them")
        ->type_name("FILE");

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
    return {{&info, runInfo},   {&path, runPath},       {&replay, runReplay},
            {&check, runCheck}, {&convert, runConvert}, {&experiment, runExperiment}};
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
    // Otherwise, on Windows, a path that begins with a slash would be taken for a flag.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "sightline " SIGHTLINE_VERSION);
    app.add_option("MAP", options.map, "A map, recording or lesson to open in the editor; by default, a sample")
        ->type_name("");
    app.add_option("--follow", options.followed, "Which of a recording's searches to show (default the first)")
        ->type_name("NAME");
    addImportFlags(app, options);
    std::map<const CLI::App*, Command> commands = addCommands(app, options);
    commands.merge(addTeachingCommands(app, options));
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
