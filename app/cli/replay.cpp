#include "cli/common.hpp"
#include "debugger/recording.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

#include <span>

namespace sightline::cli {
namespace {

Result<ReplayScript> readScript(const Options& options, const Console& console) {
    return readTextFile(options.script).and_then([&](const std::string& text) -> Result<ReplayScript> {
        Warnings warnings;
        auto script = parseReplayScript(text, warnings);
        if (!script) {
            return failure(options.script.string(), script.error());
        }
        if (const auto warning = checkMapHash(*script, options.map)) {
            warnings.push_back(*warning);
        }
        printWarnings(options.script.string(), warnings, console);
        return script;
    });
}

/// One result of a replay.
struct Played {
    const Operation* operation = nullptr;
    std::string search;
    Report report;

    /// A game's own time, if the script has it.
    [[nodiscard]] double micros() const { return operation->inGame ? operation->inGame->micros : report.micros; }
};

std::string labelOfLine(const Operation& operation) {
    return fmt::format("line {}, {}", operation.line, actionNames[operation.action.index()]);
}

void printPlayed(const Played& played, const Options& options, const Console& console) {
    const auto& [operation, search, report] = played;
    if (!options.json) {
        const std::string time = options.slowest ? fmt::format("{:.0f} µs at ", played.micros()) : "";
        printReport(report, time + labelOfLine(*operation) + (search.empty() ? "" : " of " + quote(search)), options,
                    console);
        return;
    }
    Json json = reportJson(report);
    json.update({{"line", operation->line}, {"op", actionNames[operation->action.index()]}});
    if (!search.empty()) {
        json["search"] = search;
    }
    json.update({{"kept", report.reuse.kept}, {"redone", report.reuse.redone}});
    if (operation->inGame) {
        json["in_game"] = {{"steps", operation->inGame->steps}, {"micros", operation->inGame->micros}};
    }
    console.out << oneLine(json) << '\n';
}

/// Keeps them in order, slowest first.
void keepIfSlow(Played played, std::size_t most, std::vector<Played>& slowest) {
    const auto place = std::ranges::upper_bound(slowest, played.micros(), std::greater(), &Played::micros);
    slowest.insert(place, std::move(played));
    slowest.resize(std::min(slowest.size(), most));
}

/// Says how the result differs from what the script expects, if it does. Returns whether that is a failure.
bool hasFailed(const Played& played, bool mayDrift, const ReplayScript& script, const Options& options,
               const Console& console) {
    const auto mismatch = findMismatch(played.report, played.operation->expect);
    if (!mismatch) {
        return false;
    }
    const bool isDrift = mayDrift && isNearOptimalDrift(played.report, played.operation->expect);
    console.err << "sightline: " << (isDrift ? "note: " : "") << options.script.string() << ": "
                << labelOfLine(*played.operation) << ": " << *mismatch
                << (isDrift ? "; the route is near-optimal, and was recorded by version " + quote(script.madeBy) : "")
                << '\n';
    return !isDrift;
}

Result<ExitStatus> play(ReplayRunner runner, const ReplayScript& script, const Options& options,
                        const Console& console) {
    ExitStatus status = ExitStatus::Done;
    std::size_t count = 0;
    std::vector<Played> slowest;
    for (const Operation& written : script.operations) {
        console.showProgress("Playing the script", count++, script.operations.size());
        Operation operation = written;
        // How many steps a search takes depends on the landmarks that it had, which a recording does not hold.
        if (script.isRecording() && operation.expect.status.value_or(Status::Pending) != Status::Pending) {
            operation.steps.reset();
        }
        auto outcome = runner.run(operation);
        if (!outcome) {
            return failure(options.script.string() + ": " + labelOfLine(operation), outcome.error());
        }
        if (!*outcome) {
            continue;
        }
        const Played played{&written, runner.currentName(), std::move(**outcome)};
        if (options.slowest) {
            keepIfSlow(played, *options.slowest, slowest);
        } else {
            printPlayed(played, options, console);
        }
        if (hasFailed(played, script.isFromAnotherVersion() && !runner.isCurrentExact(), script, options, console)) {
            status = ExitStatus::Failed;
        }
    }
    for (const Played& played : slowest) {
        printPlayed(played, options, console);
    }
    return status;
}

} // namespace

Result<ExitStatus> runReplay(const Options& options, const Console& console) {
    const auto script = readScript(options, console);
    if (!script) {
        return failure(script.error().message);
    }
    const auto openLaterMap = [&](const std::string& name) {
        Options later = options;
        later.map = findMapOf(options.script, name);
        return openMap(later, console, {.script = script->operations}).map([](OpenMap map) -> BuiltMap {
            return {std::move(map.source), std::move(map.world)};
        });
    };
    return openMap(options, console, {.script = script->operations}).and_then([&](OpenMap map) {
        return queryFrom(options, map, console).and_then([&](const Query& defaults) {
            return play(ReplayRunner(map, {defaults, options.algorithm(), options.partial, openLaterMap}), *script,
                        options, console);
        });
    });
}

} // namespace sightline::cli
