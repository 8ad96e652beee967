#include "cli/common.hpp"
#include "platform/files.hpp"
#include "render/exporter.hpp"
#include "render/headless_context.hpp"
#include "script/json_writer.hpp"
#include "session/opening.hpp"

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
    return kindOfExport(options) != ExportPlan::Kind::Picture || options.step || hasEnding(options.map, ".jsonl");
}

/// A search that is shown with no ends given is that of the trip that the map was saved with.
Result<std::pair<Query, Trip>> tripFor(const Options& options, const BuiltMap& map, const Console& console) {
    using Both = std::pair<Query, Trip>;
    return queryFrom(options, map, console).and_then([&](Query query) -> Result<Both> {
        if (!options.from.empty() || !showsSearch(options)) {
            return Both{
                query,
                {query.from, query.to, options.agent.name.value_or(""), query.agent.radius, options.algorithm()}};
        }
        if (!map.source->file.trip) {
            return failure(map.source->name + ": the map has no trip of its own, so give --from and --to");
        }
        Trip trip = *map.source->file.trip;
        trip.agent = options.agent.name.value_or(trip.agent);
        if (options.searchesGrid) {
            trip.search = options.algorithm();
        }
        return resolve(map.source->file, options.agent, agentOf(map.source->file, trip))
            .map([&](const AgentProfile& agent) {
                return Both{{trip.from, trip.to, agent, query.snap, query.replanner, query.refine}, trip};
            });
    });
}

/// A session whose one replan is exactly the command line's query, with none of the editor's snapping.
Result<std::unique_ptr<Session>> sessionFor(const Options& options, BuiltMap map, const Console& console) {
    console.showProgress("Planning the route");
    return tripFor(options, map, console).and_then([&](const auto& both) {
        MapFile file = map.source->file;
        file.trip = both.second;
        Document document(file, map.source->name, std::nullopt);
        const ReplanRequest first{"Plan", document.revision(), both.first, algorithmOfTrip(file, *map.source)};
        return Debugger::create(std::move(map), first).map([&](std::unique_ptr<Debugger> debugger) {
            return std::make_unique<Session>(std::move(document), std::move(debugger));
        });
    });
}

/// A recording is shown at its last replan, and a bug report at its own moment.
Result<std::unique_ptr<Session>> sessionFor(const Options& options, const Console& console) {
    if (!hasEnding(options.map, ".jsonl")) {
        return openMap(options, console).and_then([&](BuiltMap map) {
            return sessionFor(options, std::move(map), console);
        });
    }
    if (!options.from.empty() || options.agent != AgentChoice{} || options.searchesGrid) {
        return failure(options.map.string() + ": a recording has its own trip, agent and search");
    }
    return openSessionFile(options.map, options.import, options.followed);
}

void arrange(Workspace& workspace, const Options& options) {
    Layers& layers = workspace.layers();
    layers.nodes = layers.offsets = layers.edges = layers.rival = options.showsGraph;
    layers.otherAgents = layers.tightestGap = false;
    layers.seeThrough = !options.from.empty();
    layers.search = showsSearch(options);
    layers.trip = layers.search || !options.from.empty();
    workspace.camera().setTopView(options.topView || workspace.camera().isTopView());
    Debugger& debugger = workspace.session().debugger();
    layers.oldRoute = true;
    debugger.seek({debugger.cursor().replan,
                   std::min(options.step.value_or(debugger.cursor().step), debugger.replan()->stepCount())});
}

/// Returns how many frames there were.
Result<std::size_t> exportAll(Workspace& workspace, const Options& options, const Console& console) {
    const ExportPlan plan{kindOfExport(options), options.output,          options.width,       options.height,
                          options.mostFrames,    options.framesPerSecond, showsSearch(options)};
    std::size_t frames = 0;
    const auto draw = [&] {
        return Exporter::create(workspace, plan, options.lightTheme ? Palette::light() : Palette::dark())
            .and_then([&](Exporter exporter) {
                Result<> done;
                for (; done && !exporter.isDone(); ++frames) {
                    console.showProgress("Drawing", frames, exporter.frameCount());
                    done = exporter.work();
                }
                return done;
            });
    };
    return withHeadlessContext(draw).map([&] { return frames; });
}

ExitStatus report(Workspace& workspace, std::size_t frames, const Options& options, const Console& console) {
    const bool hasTrip = workspace.layers().trip;
    if (options.json) {
        Json json{{"output", options.output.string()},
                  {"width", options.width},
                  {"height", options.height},
                  {"frames", frames}};
        if (hasTrip) {
            json["status"] = nameOf(workspace.session().debugger().replan()->status);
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

} // namespace

Result<ExitStatus> runRender(const Options& options, const Console& console) {
    if (!hasEnding(options.output, ".png") && (!hasEnding(options.output, ".gif") || options.writesFrames)) {
        return failure(options.output.string() + ": the name must end in .png, or in .gif for an animation");
    }
    return sessionFor(options, console).and_then([&](std::unique_ptr<Session> session) {
        Workspace workspace(std::move(session));
        arrange(workspace, options);
        return exportAll(workspace, options, console).map([&](std::size_t frames) {
            return report(workspace, frames, options, console);
        });
    });
}

} // namespace sightline::cli
