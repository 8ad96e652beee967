// The commands for baked maps.
#include "analysis/link_suggestions.hpp"
#include "analysis/point_report.hpp"
#include "cli/common.hpp"
#include "formats/map/baked_file.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"

namespace sightline::cli {
namespace {

Result<LevelProbe> probeOf(const LoadedMap& map) {
    if (auto probe = LevelProbe::of(map)) {
        return *probe;
    }
    if (map.baked) {
        return failure(map.name + ": the mesh of its level is missing");
    }
    return failure(map.name + ": it is not baked; add --bake for a mesh that is a whole level");
}

/// A command that rewrites the map must not make flags, which are for one run, a part of it.
Result<> checkIsRewritable(const Options& options) {
    if (!hasEnding(options.map, mapFileEnding)) {
        return failure(options.map.string() + ": this needs a map file; make one with sightline convert --bake");
    }
    ImportOptions flags = options.import;
    flags.monitor = nullptr;
    if (flags != ImportOptions{} || options.textbook || options.fullGraph) {
        return failure(options.map.string() + ": this writes to the map, so it takes no flags that change the map");
    }
    return {};
}

void printPointReport(const PointReport& report, const Options& options, std::ostream& out) {
    const Walkability& found = report.walkability;
    if (!options.json) {
        out << toText(found.place) << " is " << found.words << '\n';
        if (!report.noWayThere.empty()) {
            out << "but a trip to it from the largest floor fails: " << report.noWayThere << '\n';
        }
        return;
    }
    Json json{{"cause", nameOf(found.cause)}, {"message", found.words}, {"place", toJson(found.place)}};
    addNumber(json, "measure", found.measure);
    if (!report.noWayThere.empty()) {
        json["reason"] = report.noWayThere;
    }
    out << oneLine(json) << '\n';
}

void printLink(const SuggestedLink& link, const Options& options, std::ostream& out) {
    const bool hasWayRound = link.wayRound < infinity;
    if (!options.json) {
        out << nameOf(link.kind) << " from " << toText(link.from) << " to " << toText(link.to)
            << (link.isOneWay ? "; " : " and back; ")
            << (hasWayRound ? "the way round is " + toText(link.wayRound) : "there is no way round") << '\n';
        return;
    }
    Json json{
        {"kind", nameOf(link.kind)}, {"from", toJson(link.from)}, {"to", toJson(link.to)}, {"one_way", link.isOneWay}};
    if (hasWayRound) {
        json["way_round"] = toJson(link.wayRound);
    }
    out << oneLine(json) << '\n';
}

} // namespace

Result<ExitStatus> runBake(const Options& options, const Console& console) {
    const auto map = checkIsRewritable(options).and_then([&] { return loadMap(options.map, options.import); });
    if (const auto probe = map.and_then(probeOf); !probe) {
        return failure(probe.error().message);
    }
    MapFile file = map->file;
    std::filesystem::path& saved = bakeSettingsOf(file)->saved;
    if (saved.empty()) {
        saved = usualBakedPath(options.map);
    }
    printWarnings(map->name, map->baked->warnings, console);
    return saveBakedFile(*map->baked, saved)
        .and_then([&] { return file == map->file ? Result<>() : saveMapFile(file, options.map); })
        .map([&] {
            if (options.json) {
                console.out << oneLine({{"output", shownName(saved)}}) << '\n';
            } else {
                console.out << "saved the baked surface in " << shownName(saved) << '\n';
            }
            return ExitStatus::Done;
        });
}

Result<ExitStatus> runProbe(const Options& options, const Console& console) {
    const auto point = parsePoint(options.from);
    if (!point || !point->y) {
        return failure("--at: " + quote(options.from) + " is not a point of the form X,Y,Z");
    }
    const auto map = openMap(options, console);
    const auto probe = map.and_then([](const OpenMap& open) { return probeOf(*open.source); });
    const auto agent = probe.and_then([&](const LevelProbe&) { return resolve(map->source->file, options.agent); });
    if (!agent) {
        return failure(agent.error().message);
    }
    const PointReport report = reportOnPoint(map->world, map->source->file, *map->source, *probe, agent->body,
                                             atHeight(point->plan, *point->y));
    printPointReport(report, options, console.out);
    const bool isWalkable = report.walkability.cause == Walkability::Cause::Walkable && report.noWayThere.empty();
    return isWalkable ? ExitStatus::Done : ExitStatus::Failed;
}

Result<ExitStatus> runLedges(const Options& options, const Console& console) {
    const Result<> allowed = options.acceptsLinks ? checkIsRewritable(options) : Result<>();
    const auto map = allowed.and_then([&] { return openMap(options, console); });
    const auto probe = map.and_then([](const OpenMap& open) { return probeOf(*open.source); });
    if (!probe) {
        return failure(probe.error().message);
    }
    const LeapLimits usual = LeapLimits::suiting(probe->settings());
    console.showProgress("Looking at the ledges");
    const std::vector<SuggestedLink> links = suggestLinks(
        map->world, *probe, {options.mostDrop.value_or(usual.drop), options.mostJump.value_or(usual.jump)});
    MapFile file = map->source->file;
    for (const SuggestedLink& link : links) {
        printLink(link, options, console.out);
        acceptLink(file, link);
    }
    if (!options.json) {
        console.out << (options.acceptsLinks ? "links added: " : "links suggested: ") << links.size() << '\n';
    }
    if (!options.acceptsLinks || links.empty()) {
        return ExitStatus::Done;
    }
    return saveMapFile(file, options.map).map([] { return ExitStatus::Done; });
}

} // namespace sightline::cli
