#pragma once

#include "cli/commands.hpp"
#include "debugger/replay_runner.hpp"
#include "script/json_reader.hpp"

// What the commands have in common.
namespace sightline::cli {

struct OpenMap : BuiltMap {
    double buildMilliseconds = 0;
};

/// What a command is going to do with a map.
struct MapUse {
    /// It may put zones of the map's regions on the map.
    std::span<const Operation> script{};
    bool needsGraph = true;
};

/// Loads and builds the map, and prints its warnings.
Result<OpenMap> openMap(const Options& options, const Console& console, const MapUse& use = {});

/// The flags' agent, snap and replanner, and their ends if they give any.
Result<Query> queryFrom(const Options& options, const BuiltMap& map, const Console& console);

/// The trip that the flags give or, without --from, the map's own as far as they leave it.
Result<std::pair<Query, Trip>> tripFrom(const Options& options, const BuiltMap& map, const Console& console);

struct LabelledTrip {
    std::string label;
    Vec3 from;
    Vec3 to;
};

/// Reads a table of queries. It resolves every row first, so that a bad one is found before anything is printed.
Result<std::vector<LabelledTrip>> readTrips(const std::filesystem::path& file, const BuiltMap& map,
                                            const Console& console);

void printWarnings(const std::string& file, const Warnings& warnings, const Console& console);

/// One line of JSON, or text for people. With a label, the text is one line too.
Json reportJson(const Report& report);
void printReport(const Report& report, const std::string& label, const Options& options, const Console& console);

} // namespace sightline::cli
