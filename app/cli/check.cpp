#include "analysis/problems.hpp"
#include "analysis/query_checker.hpp"
#include "cli/common.hpp"
#include "formats/text.hpp"
#include "geometry/number_text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"
#include "teaching/answers.hpp"

namespace sightline::cli {
namespace {

void printProblem(const Problem& problem, const Options& options, std::ostream& out) {
    constexpr std::size_t placesShown = 3;
    if (options.json) {
        out << oneLine({{"problem", problem.kind},
                        {"severity", nameOf(problem.severity)},
                        {"message", problem.words},
                        {"places", toJson(problem.places)}})
            << '\n';
        return;
    }
    out << nameOf(problem.severity) << ": " << problem.words;
    for (std::size_t i = 0; i < std::min(problem.places.size(), placesShown); ++i) {
        out << (i == 0 ? ", at " : ", ") << toText(problem.places[i]);
    }
    out << (problem.places.size() > placesShown ? " and more\n" : "\n");
}

void printVerdict(const QueryVerdict& verdict, const Options& options, std::ostream& out) {
    if (!options.json) {
        out << (verdict.holds ? "passed: " : "FAILED: ") << quote(verdict.id) << ": " << verdict.words << '\n';
        return;
    }
    Json json{{"query", verdict.id},
              {"passed", verdict.holds},
              {"status", nameOf(verdict.status)},
              {"message", verdict.words}};
    if (verdict.status == Status::Found) {
        json["cost"] = toJson(verdict.route.cost);
    }
    out << oneLine(json) << '\n';
}

} // namespace

Result<ExitStatus> runCheck(const Options& options, const Console& console) {
    if (hasEnding(options.map, answersFileEnding) || !options.lesson.empty()) {
        return markAnswers(options, console);
    }
    if (hasEnding(options.map, ".jsonl")) {
        return checkLesson(options, console);
    }
    return openMap(options, console).map([&](const BuiltMap& map) {
        const Severity mildestFailure = options.isStrict ? Severity::Warning : Severity::Error;
        std::size_t failures = 0;
        console.showProgress("Looking for problems");
        for (const Problem& problem : findProblems(map.world, map.source->file, *map.source)) {
            printProblem(problem, options, console.out);
            if (problem.severity <= mildestFailure) {
                ++failures;
            }
        }
        console.showProgress("Running the saved queries");
        for (const QueryVerdict& verdict : QueryChecker().check(map.world, map.source->file, true)) {
            printVerdict(verdict, options, console.out);
            if (!verdict.holds) {
                ++failures;
            }
        }
        if (options.json) {
            console.out << oneLine({{"passed", failures == 0}, {"failures", failures}}) << '\n';
        } else if (failures == 0) {
            console.out << map.source->name << " passes\n";
        } else {
            console.out << map.source->name << " fails " << failures << " of its checks\n";
        }
        return failures == 0 ? ExitStatus::Done : ExitStatus::Failed;
    });
}

} // namespace sightline::cli
