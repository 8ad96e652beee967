#include "cli/common.hpp"

#include "formats/map/region_names.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "platform/clock.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

#include <chrono>

namespace sightline::cli {
namespace {

std::string summaryOf(const Report& report) {
    std::string text(nameOf(report.status));
    if (!report.reason.empty()) {
        text += ": " + report.reason;
    }
    if (!report.route.points.empty()) {
        text += fmt::format("{} cost {}, length {}", report.status == Status::Found ? ":" : "; the partial route has",
                            toText(report.route.cost), toText(report.route.length));
    }
    return text +
           fmt::format(" ({} expanded, {} start edges priced)", report.effort.expanded, report.effort.startEdgesPriced);
}

void printDetails(const Route& route, std::ostream& out) {
    for (const auto& [component, cost] : route.costByComponent) {
        if (route.costByComponent.size() > 1) {
            out << "  " << component << ": " << toText(cost) << '\n';
        }
    }
    for (std::size_t i = 0; i < route.points.size(); ++i) {
        out << "  " << toText(route.points[i]);
        if (const auto link = std::ranges::find(route.links, i, &LinkUse::point); link != route.links.end()) {
            out << ", then link " << quote(link->id);
        }
        out << '\n';
    }
}

Result<> readEnd(const std::string& flag, const std::string& text, const World& world, Vec3& end) {
    if (text.empty()) {
        return {};
    }
    const auto point = parsePoint(text).and_then([&](const LoosePoint& loose) { return resolve(world, loose); });
    if (!point) {
        return failure(flag, point.error());
    }
    end = *point;
    return {};
}

/// Refuses flags that would do nothing with the chosen algorithm, since the user must have expected them to.
Result<> checkSearchFlags(const Options& options) {
    const GridOptions defaults;
    if (!options.algorithmName.empty() && findAlgorithm(options.space(), options.algorithmName) == nullptr) {
        if (findAlgorithm(SearchSpace::Grid, options.algorithmName) != nullptr) {
            return failure("--algorithm " + options.algorithmName + " needs --search grid");
        }
        return failure(fmt::format("--algorithm: {} is not one of {}", quote(options.algorithmName),
                                   fmt::join(algorithmNamesFor(options.space()), ", ")));
    }
    if (!options.searchesGrid) {
        if (options.grid != defaults) {
            return failure(
                "--neighbours, --heuristic, --heuristic-weight, --ties and --cut-corners need --search grid");
        }
        return {};
    }
    if (options.snap > 0 || options.partial) {
        return failure("--snap and --partial do not apply to --search grid");
    }
    const AlgorithmInfo& algorithm = options.algorithm().algorithm->info();
    const GridOptionsRead& reads = algorithm.reads;
    if (!reads.heuristic && (options.grid.heuristic != defaults.heuristic || options.grid.weight != defaults.weight)) {
        return failure(fmt::format("--heuristic and --heuristic-weight do not apply to {}, which {}", algorithm.title,
                                   reads.fixedHeuristic == Heuristic::Zero ? "has no heuristic"
                                                                           : "always goes by the straight distance"));
    }
    if (!reads.weight && options.grid.weight != defaults.weight) {
        return failure(fmt::format("--heuristic-weight does not apply to {}", algorithm.title));
    }
    if (!reads.ties && options.grid.ties != defaults.ties) {
        return failure(fmt::format("--ties does not apply to {}, which has a rule of its own", algorithm.title));
    }
    return {};
}

void warnOfUnusedRegions(LoadedMap& map, std::span<const Operation> script) {
    std::map<std::string, std::string> unused = findUnusedRegions(map.file.contents, map.mesh);
    for (const Operation& operation : script) {
        if (const auto* added = std::get_if<op::Add<Zone>>(&operation.action)) {
            unused.erase(added->item.region);
        } else if (const auto* moved = std::get_if<op::Replace<Zone>>(&operation.action)) {
            unused.erase(moved->item.region);
        }
    }
    for (const auto& [name, words] : unused) {
        map.warnings.push_back(words);
    }
}

/// The surface must be made for every body that the flags or the script give.
ImportOptions importOptionsFor(const Options& options, std::span<const Operation> script) {
    ImportOptions import = options.import;
    const auto serve = [&](const AgentChoice& agent) {
        if (agent.body != Body{}) {
            import.bodies.emplace_back(agent.name.value_or(options.agent.name.value_or("")), agent.body);
        }
    };
    serve(options.agent);
    for (const Operation& operation : script) {
        if (const auto* plan = std::get_if<op::Plan>(&operation.action)) {
            serve(plan->agent);
        } else if (const auto* change = std::get_if<op::SetAgent>(&operation.action)) {
            serve(change->agent);
        }
    }
    return import;
}

} // namespace

Result<std::pair<Query, Trip>> tripFrom(const Options& options, const BuiltMap& map, const Console& console) {
    using Both = std::pair<Query, Trip>;
    return queryFrom(options, map, console).and_then([&](Query query) -> Result<Both> {
        if (!options.from.empty()) {
            return Both{
                query,
                {query.from, query.to, options.agent.name.value_or(""), query.agent.radius, options.algorithm()}};
        }
        if (!map.source->file.trip) {
            return failure(map.source->name + ": the map has no trip of its own, so give --from and --to");
        }
        Trip trip = *map.source->file.trip;
        trip.agent = options.agent.name.value_or(trip.agent);
        if (options.searchesGrid || !options.algorithmName.empty()) {
            trip.search = options.algorithm();
        }
        return resolve(map.source->file, options.agent, agentOf(map.source->file, trip))
            .map([&](const AgentProfile& agent) {
                return Both{{trip.from, trip.to, agent, query.snap, query.replanner, query.refine}, trip};
            });
    });
}

Result<OpenMap> openMap(const Options& options, const Console& console, const MapUse& use) {
    return loadMap(options.map, importOptionsFor(options, use.script)).and_then([&](LoadedMap loaded) {
        loaded.file.contents.graph.textbook = loaded.file.contents.graph.textbook || options.textbook;
        loaded.file.contents.graph.full = loaded.file.contents.graph.full || options.fullGraph;
        const auto began = Clock::now();
        auto world = buildWorld(loaded, console.monitor, use.needsGraph);
        const double milliseconds = microsSince(began) / 1000;
        warnOfUnusedRegions(loaded, use.script);
        printWarnings(loaded.name, loaded.warnings, console);
        return std::move(world).map([&](World built) {
            return OpenMap{{std::make_shared<const LoadedMap>(std::move(loaded)), std::move(built)}, milliseconds};
        });
    });
}

Result<Query> queryFrom(const Options& options, const BuiltMap& map, const Console& console) {
    const auto agent = resolve(map.source->file, options.agent);
    if (!agent) {
        return failure(map.source->name + ": --agent", agent.error());
    }
    Query query{{}, {}, *agent, options.snap, options.replanner, !options.skipsRefining};
    if (const auto search = Search::begin(map.world, query); !search) {
        return failure(map.source->name, search.error());
    }
    const AlgorithmChoice choice = options.algorithm();
    if (const auto searcher = beginSearch(choice, map.searchSetting(), query); !searcher) {
        return failure(map.source->name + ": --search grid", searcher.error());
    }
    if (const auto checked = checkSearchFlags(options); !checked) {
        return failure(checked.error().message);
    }
    if (const std::string_view caveat = choice.algorithm->info().caveat;
        !caveat.empty() && choice.algorithm->mayMissBest(choice.grid, map.source->lattice.value_or(Lattice{}))) {
        printWarnings("--search grid", {std::string(caveat)}, console);
    }
    return readEnd("--from", options.from, map.world, query.from)
        .and_then([&] { return readEnd("--to", options.to, map.world, query.to); })
        .map([&] { return query; });
}

void printWarnings(const std::string& file, const Warnings& warnings, const Console& console) {
    for (const std::string& warning : warnings) {
        console.err << "sightline: warning: " << file << ": " << warning << '\n';
    }
}

Json reportJson(const Report& report) {
    Json json{{"status", nameOf(report.status)}};
    if (!report.reason.empty()) {
        json["reason"] = report.reason;
    }
    if (!report.warnings.empty()) {
        json["warnings"] = report.warnings;
    }
    if (const Route& route = report.route; !route.points.empty()) {
        if (report.status != Status::Found) {
            json["partial"] = true;
        }
        json["cost"] = toJson(route.cost);
        json["graph_cost"] = toJson(route.graphCost);
        json["length"] = toJson(route.length);
        json["costs"] = toJson(route.costByComponent);
        json["points"] = toJson(route.points);
        Json& links = json["links"] = Json::array();
        for (const LinkUse& link : route.links) {
            links.push_back({{"id", link.id}, {"point", link.point}});
        }
    }
    json["expanded"] = report.effort.expanded;
    json["start_edges"] = report.effort.startEdgesPriced;
    json["micros"] = report.micros;
    return json;
}

void printReport(const Report& report, const std::string& label, const Options& options, const Console& console) {
    if (options.json) {
        console.out << oneLine(reportJson(report)) << '\n';
        return;
    }
    if (label.empty()) {
        console.out << summaryOf(report) << '\n';
        printDetails(report.route, console.out);
    } else {
        console.out << label << ": " << summaryOf(report) << '\n';
    }
    for (const std::string& warning : report.warnings) {
        console.out << "  warning: " << warning << '\n';
    }
}

} // namespace sightline::cli
