#include "cli/common.hpp"
#include "formats/files.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

struct LabelledTrip {
    std::string label;
    Vec3 from;
    Vec3 to;
};

/// Resolves every row first, so that a bad one is found before anything is printed.
Result<std::vector<LabelledTrip>> readTrips(const std::filesystem::path& file, const World& world) {
    return readTextFile(file).and_then([&](const std::string& text) -> Result<std::vector<LabelledTrip>> {
        const auto rows = parseQueries(text);
        if (!rows) {
            return failure(file.string(), rows.error());
        }
        std::vector<LabelledTrip> trips;
        for (const QueryRow& row : *rows) {
            const std::string label = fmt::format("line {}", row.line);
            const auto from = resolve(world, row.from);
            const auto to = resolve(world, row.to);
            if (!from || !to) {
                return failure(file.string() + ": " + label, from ? to.error() : from.error());
            }
            trips.push_back({label, *from, *to});
        }
        if (trips.empty()) {
            return failure(file.string() + ": there are no queries after the header");
        }
        return trips;
    });
}

Result<ExitStatus> runTrips(const OpenMap& map, Query query, const Options& options, const Console& console) {
    const bool isSingle = options.queries.empty();
    const auto trips =
        isSingle ? std::vector<LabelledTrip>{{"", query.from, query.to}} : readTrips(options.queries, map.world);
    auto search = Search::begin(map.world, query);
    if (!trips || !search) {
        return failure((trips ? search.error() : trips.error()).message);
    }
    auto cells = options.searchesGrid ? gridSearchOn(map.loaded, map.world, query.agent, options.grid) : failure("");
    Status status = Status::Found;
    for (const LabelledTrip& trip : *trips) {
        query.from = trip.from;
        query.to = trip.to;
        if (const auto begun = search->restart(query); !begun) {
            return failure(trip.label, begun.error());
        }
        if (cells) {
            cells->restart(trip.from, trip.to);
        }
        const Report report =
            cells ? runAndReport(*cells, Search::toTheEnd) : runAndReport(*search, Search::toTheEnd, options.partial);
        printReport(report, trip.label, options, console);
        status = report.status;
    }
    return isSingle && status != Status::Found ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace

Result<ExitStatus> runPath(const Options& options, const Console& console) {
    if (options.queries.empty() && (options.from.empty() || options.to.empty())) {
        return failure("path needs --from and --to, or --queries");
    }
    return openMap(options, console).and_then([&](const OpenMap& map) {
        return queryFrom(options, map, console).and_then([&](const Query& query) {
            return runTrips(map, query, options, console);
        });
    });
}

} // namespace sightline::cli
