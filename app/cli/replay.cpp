#include "cli/session.hpp"
#include "formats/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace sightline::cli {
namespace {

Result<std::vector<Operation>> readScript(const std::filesystem::path& file, const Console& console) {
    return readTextFile(file).and_then([&](const std::string& text) -> Result<std::vector<Operation>> {
        Warnings warnings;
        auto operations = parseReplayScript(text, warnings);
        printWarnings(file.string(), warnings, console);
        if (!operations) {
            return failure(file.string(), operations.error());
        }
        const auto isPlan = [](const Operation& each) { return std::holds_alternative<op::Plan>(each.action); };
        if (std::ranges::none_of(*operations, isPlan)) {
            return failure(file.string() + ": the script has no \"plan\", so there is nothing to report");
        }
        return operations;
    });
}

Result<ExitStatus> play(ReplayRunner runner, std::span<const Operation> operations, const Options& options,
                        const Console& console) {
    ExitStatus status = ExitStatus::Done;
    for (const Operation& operation : operations) {
        const std::string label = fmt::format("line {}, {}", operation.line, actionNames[operation.action.index()]);
        const std::string place = fmt::format("{}: {}", options.script.string(), label);
        const auto outcome = runner.run(operation);
        if (!outcome) {
            return failure(place, outcome.error());
        }
        if (const std::optional<Report>& report = *outcome) {
            printReport(*report, label, options, console);
            if (const auto mismatch = findMismatch(*report, operation.expect)) {
                console.err << "sightline: " << place << ": " << *mismatch << '\n';
                status = ExitStatus::Failed;
            }
        }
    }
    return status;
}

} // namespace

Result<ExitStatus> runReplay(const Options& options, const Console& console) {
    const auto operations = readScript(options.script, console);
    if (!operations) {
        return failure(operations.error().message);
    }
    return openMap(options, console).and_then([&](OpenMap map) {
        return queryFrom(options, map).and_then([&](const Query& defaults) {
            return play({map.loaded.file, map.world, defaults, options.partial}, *operations, options, console);
        });
    });
}

} // namespace sightline::cli
