#include "cli/common.hpp"
#include "formats/files.hpp"
#include "formats/json_writer.hpp"
#include "render/snapshot.hpp"

namespace sightline::cli {
namespace {

/// A session whose one replan is exactly the command line's query, with none of the editor's snapping.
Result<std::unique_ptr<Session>> sessionFor(const Options& options, OpenMap map) {
    return queryFrom(options, map).and_then([&](const Query& query) {
        map.loaded.file.trip = Trip{query.from, query.to, options.agent.name.value_or(""), query.agent.radius};
        Document document(std::move(map.loaded), std::nullopt);
        return Debugger::create(std::move(map.world), {"", document.state(), query})
            .map([&](std::unique_ptr<Debugger> debugger) {
                return std::make_unique<Session>(std::move(document), std::move(debugger));
            });
    });
}

Result<ExitStatus> draw(Workspace& workspace, const Options& options, const Console& console) {
    const bool hasTrip = !options.from.empty();
    Layers& layers = workspace.layers();
    layers.nodes = layers.offsets = layers.edges = options.showsGraph;
    layers.search = layers.otherAgents = layers.tightestGap = false;
    layers.trip = hasTrip;
    workspace.camera().resize({options.width, options.height});
    workspace.camera().setTopView(options.topView);
    const double markScale = std::max(1.0, std::min(options.width, options.height) / 900.0);
    const auto written =
        renderPng(workspace, {options.lightTheme ? Palette::light() : Palette::dark(), 1, markScale})
            .and_then([&](const std::string& png) { return writeFileAtomically(options.output, png); });
    if (!written) {
        return failure(written.error().message);
    }
    const Status status = workspace.session().debugger().replan()->status;
    if (options.json) {
        Json json{{"output", options.output.string()}, {"width", options.width}, {"height", options.height}};
        if (hasTrip) {
            json["status"] = nameOf(status);
        }
        console.out << oneLine(json) << '\n';
    }
    const Failure* failed = hasTrip ? workspace.analysis().failure() : nullptr;
    if (failed != nullptr) {
        console.err << "sightline: the picture shows no route: " << failed->diagnosis.reason << '\n';
    }
    return failed != nullptr ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace

Result<ExitStatus> runRender(const Options& options, const Console& console) {
    if (!hasEnding(options.output, ".png")) {
        return failure(options.output.string() + ": the picture's name must end in .png");
    }
    return openMap(options, console)
        .and_then([&](OpenMap map) { return sessionFor(options, std::move(map)); })
        .and_then([&](std::unique_ptr<Session> session) {
            Workspace workspace(std::move(session));
            return draw(workspace, options, console);
        });
}

} // namespace sightline::cli
