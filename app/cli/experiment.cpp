#include "analysis/experiments.hpp"
#include "cli/commands.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

void printTable(const Chart& chart, std::ostream& out) {
    out << fmt::format("\n{:<20}", chart.title);
    for (const Chart::Series& series : chart.series) {
        out << fmt::format("{:>19}", series.name);
    }
    for (std::size_t i = 0; i < chart.cases.size(); ++i) {
        out << fmt::format("\n{:<20}", chart.cases[i]);
        for (const Chart::Series& series : chart.series) {
            out << fmt::format("{:>19}", std::round(series.values[i] * 10) / 10);
        }
    }
    out << '\n';
}

void printJson(const Chart& chart, std::ostream& out) {
    for (std::size_t i = 0; i < chart.cases.size(); ++i) {
        for (const Chart::Series& series : chart.series) {
            out << oneLine({{"measure", chart.title},
                            {"case", chart.cases[i]},
                            {"series", series.name},
                            {"value", toJson(series.values[i])}})
                << '\n';
        }
    }
}

} // namespace

Result<ExitStatus> runExperiment(const Options& options, const Console& console) {
    const Experiment& experiment = *std::ranges::find(experiments, options.experiment, &Experiment::name);
    return experiment.run(console.monitor)
        .and_then([&](const std::vector<Chart>& charts) {
            for (const Chart& chart : charts) {
                if (options.json) {
                    printJson(chart, console.out);
                } else {
                    printTable(chart, console.out);
                }
            }
            if (options.output.empty()) {
                return Result<>{};
            }
            return writeFileAtomically(options.output, csvOf(charts));
        })
        .map([] { return ExitStatus::Done; });
}

} // namespace sightline::cli
