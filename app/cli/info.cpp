#include "cli/common.hpp"
#include "geometry/number_text.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

namespace sightline::cli {

Result<ExitStatus> runInfo(const Options& options, const Console& console) {
    return openMap(options, console).map([&](const OpenMap& map) {
        const WorldSummary summary = map.world.summary();
        if (options.json) {
            Json json{{"faces", summary.faces}, {"area", toJson(summary.area)}, {"islands", summary.islands},
                      {"nodes", summary.nodes}, {"edges", summary.edges},       {"build_ms", map.buildMilliseconds}};
            json["bounded"] = summary.isGraphBounded;
            if (map.source->tiles) {
                json["walls"] = map.source->wallReport;
            }
            console.out << oneLine(json) << '\n';
        } else {
            console.out << fmt::format(
                "faces    {}\narea     {}\nislands  {}\nnodes    {}\nedges    {}\nbuilt in {:.1f} ms\n", summary.faces,
                toText(summary.area), summary.islands, summary.nodes, summary.edges, map.buildMilliseconds);
            if (summary.isGraphBounded) {
                console.out << "the map is too open for the full graph, so only nearby nodes are joined and routes are "
                               "near-optimal; --full-graph joins them all\n";
            }
            if (map.source->tiles) {
                console.out << map.source->wallReport << '\n';
            }
        }
        return ExitStatus::Done;
    });
}

} // namespace sightline::cli
