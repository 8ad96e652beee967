#include "cli/common.hpp"
#include "formats/text.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

/// A Tiled map's lattice leaves out its empty borders, so it may be smaller than the map.
void warnOfOtherSize(const std::filesystem::path& file, std::span<const QueryRow> rows, const LoadedMap& map,
                     const Console& console) {
    if (!map.lattice) {
        return;
    }
    const double columns = map.lattice->first.column + map.lattice->columns;
    const double lines = map.lattice->first.row + map.lattice->rows;
    for (const QueryRow& row : rows) {
        const auto [width, height] = row.mapSize.value_or(std::array{columns, lines});
        const bool isSmaller = width < columns || height < lines;
        const bool isLarger = width > columns || height > lines;
        if (isSmaller || (isLarger && !map.tiles)) {
            printWarnings(file.string(),
                          {fmt::format("line {}: the scenario is for a map of {} by {} cells, but {} has {} by {}",
                                       row.line, width, height, map.name, columns, lines)},
                          console);
            return;
        }
    }
}

} // namespace

Result<std::vector<LabelledTrip>> readTrips(const std::filesystem::path& file, const BuiltMap& map,
                                            const Console& console) {
    return readTextFile(file).and_then([&](const std::string& text) -> Result<std::vector<LabelledTrip>> {
        const auto rows = parseQueries(text);
        if (!rows) {
            return failure(file.string(), rows.error());
        }
        warnOfOtherSize(file, *rows, *map.source, console);
        std::vector<LabelledTrip> trips;
        for (const QueryRow& row : *rows) {
            const std::string label = fmt::format("line {}", row.line);
            const auto from = resolve(map.world, row.from);
            const auto to = resolve(map.world, row.to);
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

} // namespace sightline::cli
