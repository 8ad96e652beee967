#include "cli/common.hpp"
#include "platform/parallel.hpp"

namespace sightline::cli {
namespace {

/// Runs trips on one thread, and reuses the memory of its searches.
class TripRunner {
public:
    Result<Report> run(const BuiltMap& map, Query query, const LabelledTrip& trip, const Options& options) {
        query.from = trip.from;
        query.to = trip.to;
        if (!searcher_) {
            searcher_ = beginSearch(options.algorithm(), map.searchSetting(), query);
        }
        const auto begun = searcher_.and_then([&](std::unique_ptr<Searcher>& kept) { return kept->restart(query); });
        if (!begun) {
            return failure(trip.label, begun.error());
        }
        return runAndReport(**searcher_, *map.source, Search::toTheEnd, options.partial);
    }

private:
    Result<std::unique_ptr<Searcher>> searcher_ = failure("");
};

Result<ExitStatus> runTrips(const BuiltMap& map, const Query& query, const Options& options, const Console& console) {
    // Reports are printed a round at a time, so that a long table is not held in memory.
    constexpr std::size_t tripsPerRound = 4096;
    const bool isSingle = options.queries.empty();
    Result<std::vector<LabelledTrip>> trips = std::vector<LabelledTrip>{{"", query.from, query.to}};
    if (!isSingle) {
        trips = readTrips(options.queries, map, console);
    }
    if (!trips) {
        return failure(trips.error().message);
    }
    // Preparing takes about as long as this many searches do without it. Fewer run on one thread, since they build the
    // landmarks between them, and their counts of steps would otherwise vary from run to run.
    constexpr std::size_t tripsWorthPreparing = 24;
    Workers workers{options.threads};
    if (!options.searchesGrid && trips->size() < tripsWorthPreparing) {
        workers.threads = 1;
    } else if (const auto prepared = map.world.prepare(query.agent, options.threads); !prepared) {
        return failure(map.source->name, prepared.error());
    }
    Status status = Status::Found;
    for (std::size_t first = 0; first < trips->size(); first += tripsPerRound) {
        std::vector<Result<Report>> reports(std::min(tripsPerRound, trips->size() - first));
        inParallel<TripRunner>(reports.size(), 16, workers, [&](TripRunner& runner, std::size_t i) {
            console.showProgress("Finding the routes", first + i, trips->size());
            reports[i] = runner.run(map, query, (*trips)[first + i], options);
        });
        for (std::size_t i = 0; i < reports.size(); ++i) {
            if (!reports[i]) {
                return failure(reports[i].error().message);
            }
            printReport(*reports[i], (*trips)[first + i].label, options, console);
            status = reports[i]->status;
        }
    }
    return isSingle && status != Status::Found ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace

Result<ExitStatus> runPath(const Options& options, const Console& console) {
    if (options.queries.empty() && (options.from.empty() || options.to.empty())) {
        return failure("path needs --from and --to, or --queries");
    }
    return openMap(options, console, {.needsGraph = !options.searchesGrid}).and_then([&](const BuiltMap& map) {
        return queryFrom(options, map, console).and_then([&](const Query& query) {
            return runTrips(map, query, options, console);
        });
    });
}

} // namespace sightline::cli
