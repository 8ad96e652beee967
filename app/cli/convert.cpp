#include "cli/common.hpp"
#include "document/outputs.hpp"
#include "formats/map/graph_writer.hpp"
#include "formats/mesh/surface_export.hpp"
#include "formats/text.hpp"
#include "inspect/graph_picture.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"

namespace sightline::cli {
namespace {

std::string graphTextOf(const BuiltMap& map) {
    double widest = 0;
    for (const auto& [name, agent] : map.source->file.agents) {
        widest = std::max(widest, agent.radius);
    }
    return graphText(map.world, radiusCapFor(SurfaceView(map.world), widest));
}

/// Only a file of the kind that is being written may be replaced, so that a slip of the arguments loses nothing.
Result<> checkReplacing(const Options& options, bool writesMap) {
    std::error_code ignored;
    if (options.replaces || !std::filesystem::exists(options.output, ignored)) {
        return {};
    }
    if (isSurfaceExportName(options.output)
            ? isExportedSurface(options.output)
            : !writesMap && readTextFile(options.output).value_or("").find("\"sightline-graph\"") < 100) {
        return {};
    }
    return failure(options.output.string() + ": it is already there, and may hold tuning; add --force to replace it");
}

Result<> writeSurface(const BuiltMap& map, const Options& options, const Console& console) {
    std::optional<std::pair<std::string, AgentProfile>> agent;
    if (options.agent != AgentChoice{}) {
        const auto query = queryFrom(options, map, console);
        if (!query) {
            return failure(query.error().message);
        }
        agent.emplace(options.agent.name.value_or(""), query->agent);
    }
    console.showProgress("Cutting the surface");
    return checkSurfaceOutput(options.output, map.source->inputs, options.replaces)
        .and_then([&] {
            return saveSurface(map.world, map.source->file, map.source->materialColours, agent, options.output);
        })
        .map([&](const Warnings& warnings) { printWarnings(options.output.string(), warnings, console); });
}

Result<> writeConverted(const BuiltMap& map, const Options& options, bool writesMap, const Console& console) {
    if (isSurfaceExportName(options.output)) {
        return writeSurface(map, options, console);
    }
    if (writesMap) {
        return checkMapOutput(options.output, map.source->inputs).and_then([&] {
            return saveMapFile(map.source->file, options.output);
        });
    }
    return checkNotAnInput(options.output, map.source->inputs).and_then([&] {
        console.showProgress("Measuring the edges");
        return writeFileAtomically(options.output, graphTextOf(map));
    });
}

} // namespace

Result<ExitStatus> runConvert(const Options& options, const Console& console) {
    if (!hasEnding(options.output, ".json") && !isSurfaceExportName(options.output)) {
        return failure(options.output.string() + ": the name must end in .sightline.json for a map, in .json for the "
                                                 "graph, or in .obj or .glb for the surface");
    }
    if (options.agent != AgentChoice{} && !isSurfaceExportName(options.output)) {
        return failure("an agent applies only to a surface, which is an .obj or a .glb");
    }
    const bool writesMap = hasEnding(options.output, mapFileEnding);
    return checkReplacing(options, writesMap)
        .and_then([&] { return openMap(options, console); })
        .and_then([&](const BuiltMap& map) { return writeConverted(map, options, writesMap, console); })
        .map([&] {
            if (options.json) {
                console.out << oneLine({{"output", options.output.string()}}) << '\n';
            }
            return ExitStatus::Done;
        });
}

} // namespace sightline::cli
