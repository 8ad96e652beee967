// The commands for lessons and homework.
#include "cli/common.hpp"
#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"
#include "teaching/answers.hpp"
#include "teaching/homework.hpp"
#include "teaching/lesson_files.hpp"

#include <fmt/format.h>

namespace sightline::cli {
namespace {

void printPage(const PageScript& page, std::size_t number, const Options& options, std::ostream& out) {
    Json json{{"page", number}, {"text", page.words}};
    std::string text = fmt::format("page {}: {}\n", number, page.words);
    for (const auto& [key, words] :
         {std::pair{"heading", &page.heading}, {"formula", &page.formula}, {"try", &page.task}}) {
        if (!words->empty()) {
            json[key] = *words;
            text += fmt::format("  {}: {}\n", key, *words);
        }
    }
    out << (options.json ? oneLine(json) + '\n' : text);
}

/// The lecturer's copy if it is given, and otherwise the one beside the answers, or the built-in one.
Result<Lesson> lessonOf(const AnswerSheet& answers, const Options& options, const Console& console) {
    const std::filesystem::path beside = options.map.parent_path() / std::filesystem::path(answers.lesson).filename();
    if (std::error_code ignored; !options.lesson.empty() || std::filesystem::exists(beside, ignored)) {
        return requireLesson(options.lesson.empty() ? beside : options.lesson, console.monitor);
    }
    if (const Sample* builtIn = builtInLesson(answers.lesson)) {
        return loadLesson(*builtIn);
    }
    return failure(fmt::format("{}: its lesson, {}, is not beside it; give that with --lesson", options.map.string(),
                               quote(answers.lesson)));
}

void printMark(const QuizQuestion& question, const AnswerSheet& answers, const Options& options, std::ostream& out) {
    constexpr std::array<std::string_view, 3> verdicts{"unanswered", "right", "wrong"};
    const Verdict verdict = answers.verdictOn(question);
    const std::vector<std::string>& tries = answers.responseTo(question).tries;
    const auto& [page, step, name] = question.place;
    if (options.json) {
        out << oneLine({{"page", page + 1},
                        {"step", step},
                        {"question", question.words},
                        {"verdict", verdicts[static_cast<std::size_t>(verdict)]},
                        {"tries", tries},
                        {"answer", question.answerText()}})
            << '\n';
        return;
    }
    out << fmt::format("{}: page {}{}: {} The answer is {}", verdicts[static_cast<std::size_t>(verdict)], page + 1,
                       step > 0 ? fmt::format(", step {}", step) : "", question.words, question.answerText());
    out << (verdict == Verdict::Wrong && !tries.empty() ? "; the student gave " + quote(tries.front()) : "") << '\n';
}

/// A map gives an exercise on its trip.
Result<Lesson> originalOf(const Options& options, const Console& console) {
    constexpr std::size_t usualSteps = 5;
    if (hasEnding(options.map, ".jsonl")) {
        if (!options.from.empty() || options.agent != AgentChoice{} || options.searchesGrid ||
            !options.algorithmName.empty() || options.quizSteps) {
            return failure(options.map.string() + ": a lesson has its own trip, agent, search and quiz");
        }
        return requireLesson(options.map, console.monitor).map([&](Lesson lesson) {
            printWarnings(options.map.string(), lesson.source.warnings, console);
            return lesson;
        });
    }
    return openMap(options, console).and_then([&](const BuiltMap& built) {
        return tripFrom(options, built, console).and_then([&](const std::pair<Query, Trip>& both) {
            LoadedMap map = *built.source;
            map.file.trip = both.second;
            map.file.trip->agent = "student";
            map.file.trip->radius.reset();
            map.file.agents["student"] = both.first.agent;
            return exerciseOn(std::move(map), options.quizSteps.value_or(usualSteps), console.monitor);
        });
    });
}

Result<std::string> studentsOf(const Options& options) {
    if (!options.students.empty()) {
        return readTextFile(options.students);
    }
    if (options.variantCount == 0) {
        return failure("homework needs --students or --count");
    }
    std::string names;
    for (std::size_t number = 1; number <= options.variantCount; ++number) {
        names += fmt::format("Variant {}\n", number);
    }
    return names;
}

} // namespace

Result<ExitStatus> checkLesson(const Options& options, const Console& console) {
    return requireLesson(options.map, console.monitor).map([&](const Lesson& lesson) {
        for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
            printPage(lesson.pages[page].script, page + 1, options, console.out);
        }
        Warnings faults = lesson.source.warnings;
        if (const std::string& next = lesson.source.script.lesson.next; !next.empty()) {
            if (const auto text = readTextFile(pathFrom(lesson.source.path.parent_path(), next)); !text) {
                faults.push_back("the next lesson: " + text.error().message);
            }
        }
        printWarnings(options.map.string(), faults, console);
        // Version 1.0 let a lesson have keys of its writer's own, so only one that is spelt like Sightline's fails it.
        const auto isSerious = [&](const std::string& fault) {
            return options.isStrict || !fault.ends_with("has no effect");
        };
        return std::ranges::any_of(faults, isSerious) ? ExitStatus::Failed : ExitStatus::Done;
    });
}

Result<ExitStatus> markAnswers(const Options& options, const Console& console) {
    return loadAnswers(options.map).and_then([&](const AnswerSheet& answers) {
        return lessonOf(answers, options, console).and_then([&](const Lesson& lesson) -> Result<ExitStatus> {
            if (answers.fingerprint != lesson.fingerprint()) {
                return failure(fmt::format("{}: these are not answers to {}, but to another lesson, variant or version",
                                           options.map.string(), shownName(lesson.source.path)));
            }
            const std::vector<QuizQuestion> questions = lesson.questions();
            for (const auto& [place, response] : answers.responses) {
                if (std::ranges::count(questions, place, &QuizQuestion::place) == 0) {
                    return failure(fmt::format("{}: the lesson has no question {} at step {} of page {}",
                                               options.map.string(), quote(place.name), place.step, place.page + 1));
                }
            }
            for (const QuizQuestion& question : questions) {
                printMark(question, answers, options, console.out);
            }
            const auto [right, answered, all] = answers.scoreOn(questions);
            const std::string& student = lesson.source.script.lesson.student;
            if (options.json) {
                console.out << oneLine(
                                   {{"student", student}, {"right", right}, {"answered", answered}, {"questions", all}})
                            << '\n';
            } else {
                console.out << fmt::format("{}: {} of {} right at the first try\n",
                                           student.empty() ? options.map.string() : student, right, all);
            }
            return right == all ? ExitStatus::Done : ExitStatus::Failed;
        });
    });
}

Result<ExitStatus> runHomework(const Options& options, const Console& console) {
    return studentsOf(options).and_then([&](const std::string& students) {
        const HomeworkPlan plan{students, options.seed, options.keyFormat, options.output, options.replaces};
        return originalOf(options, console)
            .and_then([&](const Lesson& original) -> Result<std::vector<Handout>> {
                auto written = writeHomework(original, plan, console.monitor);
                return written ? written : failure(options.map.string(), written.error());
            })
            .map([&](const std::vector<Handout>& handouts) {
                for (const auto& [student, lesson, key, twin] : handouts) {
                    if (!twin.empty()) {
                        printWarnings(options.map.string(),
                                      {quote(student) + " has the same answers as " + quote(twin) +
                                       "; a larger map has more variants"},
                                      console);
                    }
                    console.out
                        << (options.json
                                ? oneLine({{"student", student}, {"lesson", lesson.string()}, {"key", key.string()}})
                                : fmt::format("{}: {}, with its key in {}", student, lesson.string(), key.string()))
                        << '\n';
                }
                return ExitStatus::Done;
            });
    });
}

Result<ExitStatus> runKey(const Options& options, const Console& console) {
    const bool isCsv = hasEnding(options.output, ".csv");
    if (!isCsv && !hasEnding(options.output, ".md")) {
        return failure(options.output.string() + ": the name must end in .md or .csv");
    }
    return originalOf(options, console).and_then([&](const Lesson& lesson) {
        return checkNotAnInput(options.output, lesson.source.inputs())
            .and_then([&] { return answerKeyOf(lesson, isCsv ? KeyFormat::Csv : KeyFormat::Markdown); })
            .and_then([&](const std::string& key) { return writeFileAtomically(options.output, key); })
            .map([&] {
                if (options.json) {
                    console.out << oneLine(
                                       {{"output", options.output.string()}, {"questions", lesson.questions().size()}})
                                << '\n';
                }
                return ExitStatus::Done;
            });
    });
}

} // namespace sightline::cli
