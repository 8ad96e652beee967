#include "cli/common.hpp"
#include "formats/text.hpp"
#include "host/headless_context.hpp"
#include "platform/files.hpp"
#include "render/exporter.hpp"
#include "script/json_writer.hpp"
#include "session/opening.hpp"
#include "teaching/lesson_files.hpp"
#include "tools/side_by_side.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

ExportPlan::Kind kindOfExport(const Options& options) {
    using enum ExportPlan::Kind;
    if (hasEnding(options.output, ".gif")) {
        return Animation;
    }
    return options.writesFrames ? NumberedFrames : Picture;
}

bool showsSearch(const Options& options) {
    return kindOfExport(options) != ExportPlan::Kind::Picture || options.step || hasEnding(options.map, ".jsonl") ||
           options.showsQueues || options.showsCode || !options.versus.empty();
}

ExportPlan planFor(const Options& options) {
    return {kindOfExport(options),
            options.output,
            options.width,
            options.height,
            options.mostFrames,
            options.framesPerSecond,
            {showsSearch(options), options.showsLegend, options.showsQueues, options.showsCode}};
}

/// A session whose one replan is exactly the command line's query, with none of the editor's snapping. A search that is
/// shown with no ends given is that of the trip that the map was saved with.
OpenedSession sessionFor(const Options& options, BuiltMap map, const Console& console) {
    console.showProgress("Planning the route");
    const auto withNoTrip = [&](const Query& query) {
        return std::pair{query, Trip{query.from, query.to, options.agent.name.value_or(""), query.agent.radius,
                                     options.algorithm()}};
    };
    return (showsSearch(options) || !options.from.empty() ? tripFrom(options, map, console)
                                                          : queryFrom(options, map, console).map(withNoTrip))
        .and_then([&](const std::pair<Query, Trip>& both) {
            MapFile file = map.source->file;
            file.trip = both.second;
            const ReplanRequest first{"Plan", firstRevisionOf(file), both.first, algorithmOfTrip(file, *map.source)};
            return openSessionAt(std::move(map), first);
        });
}

/// A recording is shown at its last replan, and a bug report at its own moment.
OpenedSession sessionFor(const Options& options, const Console& console) {
    if (hasEnding(options.map, ".jsonl")) {
        return openSessionFile(options.map, options.import, options.followed);
    }
    return openMap(options, console).and_then([&](BuiltMap map) {
        return sessionFor(options, std::move(map), console);
    });
}

/// An algorithm for grids takes the lead's options. One for the graph has "graph-" before its name.
Result<AlgorithmChoice> versusOf(const Options& options, const Workspace& lead) {
    constexpr std::string_view prefix = "graph-";
    const bool isOnGraph = options.versus.starts_with(prefix);
    const Algorithm* algorithm = isOnGraph ? findAlgorithm(SearchSpace::Graph, options.versus.substr(prefix.size()))
                                           : findAlgorithm(SearchSpace::Grid, options.versus);
    if (algorithm == nullptr) {
        return failure(fmt::format("--versus: {} is not one of {}, graph-{}", quote(options.versus),
                                   fmt::join(algorithmNamesFor(SearchSpace::Grid), ", "),
                                   fmt::join(algorithmNamesFor(SearchSpace::Graph), ", graph-")));
    }
    return AlgorithmChoice{algorithm, lead.session().debugger().replan()->choice.grid};
}

Result<> arrange(Workspace& workspace, const Options& options, bool isLesson) {
    Layers& layers = workspace.layers();
    layers.nodes = layers.offsets = layers.edges = options.showsGraph || isLesson;
    layers.rival = layers.rival || options.showsGraph;
    layers.otherAgents = layers.tightestGap = false;
    layers.seeThrough = !options.from.empty();
    layers.search = showsSearch(options);
    layers.trip = layers.search || !options.from.empty();
    layers.oldRoute = true;
    workspace.camera().setTopView(options.topView || workspace.camera().isTopView());
    Result<> done;
    if (!options.versus.empty()) {
        done = versusOf(options, workspace).and_then([&](const AlgorithmChoice& other) {
            return setVersus(workspace, other);
        });
    }
    if (Debugger& debugger = workspace.session().debugger(); options.step && workspace.versus) {
        workspace.versus->goTo(*options.step);
    } else if (options.step) {
        debugger.seek({debugger.cursor().replan, std::min(*options.step, debugger.replan()->stepCount())});
    }
    return done;
}

/// Returns how many frames there were.
Result<std::size_t> exportAll(Workspace& workspace, const ExportPlan& plan, const Options& options,
                              const Console& console) {
    return Exporter::create(workspace, plan, options.lightTheme ? Palette::light() : Palette::dark())
        .and_then([&](Exporter exporter) {
            Result<> done;
            while (done && !exporter.isDone()) {
                console.showProgress("Drawing", exporter.framesDone(), exporter.frameCount());
                done = exporter.work();
            }
            return done.map([&] { return exporter.frameCount(); });
        });
}

Json summaryJson(const Options& options, std::size_t frames) {
    return {
        {"output", options.output.string()}, {"width", options.width}, {"height", options.height}, {"frames", frames}};
}

ExitStatus report(Workspace& workspace, std::size_t frames, const Options& options, const Console& console) {
    const bool hasTrip = workspace.layers().trip;
    const Replan& replan = *workspace.session().debugger().replan();
    if (options.json) {
        Json json = summaryJson(options, frames);
        if (hasTrip) {
            json["status"] = nameOf(replan.status);
        }
        console.out << oneLine(json) << '\n';
    }
    const Failure* failed = hasTrip ? workspace.analysis().failure() : nullptr;
    if (failed == nullptr) {
        return ExitStatus::Done;
    }
    console.err << "sightline: the picture shows no route: " << failed->cause.reason << '\n';
    return ExitStatus::Failed;
}

Result<ExitStatus> renderMap(const Options& options, const Console& console) {
    if (options.page || options.writesAllPages) {
        return failure(options.map.string() + ": it is not a lesson, so it has no pages");
    }
    return sessionFor(options, console).and_then([&](std::unique_ptr<Session> session) {
        Workspace workspace(std::move(session));
        return arrange(workspace, options, false)
            .and_then([&] { return exportAll(workspace, planFor(options), options, console); })
            .map([&](std::size_t frames) { return report(workspace, frames, options, console); });
    });
}

Result<std::size_t> renderPage(const Lesson& lesson, std::size_t page, const Options& options, const Console& console) {
    ExportPlan plan = planFor(options);
    plan.parts.page = lesson.pages[page].script;
    if (options.writesAllPages) {
        plan.path = ExportPlan{ExportPlan::Kind::NumberedFrames, options.output}.pathOfFrame(page + 1);
    }
    return plan.checkAgainst(lesson.source.inputs())
        .and_then([&] { return sessionAtPage(lesson, page, console.monitor); })
        .and_then([&](std::unique_ptr<Session> session) {
            Workspace workspace(std::move(session));
            return workspace.arrangeFor(lesson, page)
                .and_then([&] { return arrange(workspace, options, true); })
                .and_then([&] {
                    // A page may hide these because they have yet to be taught.
                    plan.parts.hasQueues = plan.parts.hasQueues && !workspace.hides(Part::Tables);
                    plan.parts.hasCode =
                        plan.parts.hasCode && !workspace.hides(Part::Code) && !workspace.hides(Part::Inspector);
                    return exportAll(workspace, plan, options, console);
                });
        });
}

Result<ExitStatus> renderLesson(const Lesson& lesson, const Options& options, const Console& console) {
    printWarnings(options.map.string(), lesson.source.warnings, console);
    const std::size_t first = options.page.value_or(1);
    if (first > lesson.pages.size()) {
        return failure(
            fmt::format("{}: there is no page {}; the last is {}", options.map.string(), first, lesson.pages.size()));
    }
    Result<std::size_t> frames = 0;
    for (std::size_t page = first; frames && page <= (options.writesAllPages ? lesson.pages.size() : first); ++page) {
        frames = renderPage(lesson, page - 1, options, console).map([&](std::size_t more) { return *frames + more; });
    }
    return frames.map([&](std::size_t count) {
        if (options.json) {
            console.out << oneLine(summaryJson(options, count)) << '\n';
        }
        return ExitStatus::Done;
    });
}

Result<ExitStatus> renderAnything(const Options& options, const Console& console) {
    if (!hasEnding(options.map, ".jsonl")) {
        return renderMap(options, console);
    }
    if (!options.from.empty() || options.agent != AgentChoice{} || options.searchesGrid ||
        !options.algorithmName.empty()) {
        return failure(options.map.string() + ": a recording has its own trip, agent and search");
    }
    return loadLesson(options.map, console.monitor).and_then([&](const std::optional<Lesson>& lesson) {
        return lesson ? renderLesson(*lesson, options, console) : renderMap(options, console);
    });
}

} // namespace

Result<ExitStatus> runRender(const Options& options, const Console& console) {
    const bool isSvg = hasEnding(options.output, ".svg");
    if (!isSvg && !hasEnding(options.output, ".png") &&
        (!hasEnding(options.output, ".gif") || options.writesFrames || options.writesAllPages)) {
        return failure(options.output.string() + ": the name must end in .png or .svg, or in .gif for an animation");
    }
    Result<ExitStatus> status = ExitStatus::Done;
    const auto draw = [&] { return (status = renderAnything(options, console)).map([](ExitStatus) {}); };
    return (isSvg ? draw() : host::withHeadlessContext(draw)).and_then([&] { return status; });
}

} // namespace sightline::cli
