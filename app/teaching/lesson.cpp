#include "teaching/lesson.hpp"

#include "debugger/recording.hpp"
#include "debugger/replan_log.hpp"
#include "formats/text.hpp"
#include "session/opening.hpp"
#include "teaching/page_filler.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// A page, before its replan has been made.
struct PagePlan {
    std::size_t line = 0;
    PageScript script;
    /// The line that runs its search, and how many steps that has taken by then.
    std::size_t searchLine = 0;
    std::size_t step = 0;
};

struct LessonPlan {
    std::vector<Operation> operations;
    std::vector<PagePlan> pages;
};

/// Folds each `step` into the operation before it, so that one search is one replan with several pages along it.
LessonPlan foldSteps(std::span<const Operation> operations) {
    LessonPlan folded;
    for (const Operation& operation : operations) {
        // A note or a crowd's frame does nothing in a lesson, and so is a step of no length.
        const bool isIdle = isAside(operation.action) && !isOneOf<op::Rebuild>(operation.action);
        const std::size_t steps = isIdle ? 0 : operation.steps.value_or(Search::toTheEnd);
        if ((isIdle || isOneOf<op::Step>(operation.action)) && !folded.operations.empty() &&
            !isAside(folded.operations.back().action)) {
            std::size_t& total = folded.operations.back().steps.emplace(folded.operations.back().steps.value_or(0));
            total += std::min(steps, Search::toTheEnd - total);
        } else {
            folded.operations.push_back(operation);
            folded.operations.back().steps = steps;
        }
        if (Operation& last = folded.operations.back(); operation.page) {
            last.page = operation.page;
            folded.pages.push_back({operation.line, *operation.page, last.line, last.steps.value_or(0)});
        }
    }
    return folded;
}

/// Gives the lesson its replans, and returns the line of each.
Result<std::vector<std::size_t>> addReplans(Lesson& lesson, std::span<const Operation> operations,
                                            TaskMonitor* monitor) {
    std::size_t mapsUsed = 0;
    ReplayOptions options;
    options.openMap = [&](const std::string& /*name*/) {
        LoadedMap map = lesson.source.maps.at(mapsUsed++);
        map.file.contents.graph.textbook = map.file.contents.graph.textbook || lesson.source.script.lesson.isTextbook;
        return BuiltMap::build(std::move(map), monitor);
    };
    return options.openMap("").and_then([&](BuiltMap first) -> Result<std::vector<std::size_t>> {
        ReplanLog log(std::move(first), options);
        if (const auto added = log.addAll(operations, ReplanLog::Check::Nothing, monitor); !added) {
            return failure(added.error().message);
        }
        if (log.rows().empty()) {
            return failure("the search never takes a step");
        }
        std::vector<std::size_t> lines;
        for (const std::size_t number : log.replansOf(log.rows().front().search)) {
            const LoggedReplan& logged = *log.find(number);
            ReplanRequest& request = lesson.replans.emplace_back(log.withTrip(logged.request), logged.source).request;
            request.cause = request.isNewPlan ? "New plan" : "After the change";
            lines.push_back(logged.line);
        }
        return lines;
    });
}

Result<> addPage(Lesson& lesson, const PagePlan& plan, std::span<const std::size_t> lines) {
    const auto line = std::ranges::find(lines, plan.searchLine);
    if (line == lines.end()) {
        return failure(R"(a page must be on a line of the lesson's one search, which begins with a "plan")");
    }
    const auto last = static_cast<std::size_t>(line - lines.begin());
    // Nodes are named in the order of the edits, so all those on the page's map are played.
    std::size_t first = last;
    while (first > 0 && (!lesson.replans[first].request.isNewPlan ||
                         lesson.replans[first].source == lesson.replans[first - 1].source)) {
        --first;
    }
    PageScript& script = lesson.pages.emplace_back(plan.script, first, last, plan.step).script;
    script.hidden.insert(lesson.source.script.lesson.hidden.begin(), lesson.source.script.lesson.hidden.end());
    std::erase_if(script.hidden, [&](Part part) { return script.shown.contains(part); });
    return {};
}

Result<> addPages(Lesson& lesson, std::span<const PagePlan> plans, std::span<const std::size_t> lines,
                  TaskMonitor* monitor) {
    OpenedSession session;
    for (std::size_t page = 0; page < plans.size(); ++page) {
        const auto done = addPage(lesson, plans[page], lines).and_then([&] {
            if (page == 0 || lesson.pages[page].lastReplan != lesson.pages[page - 1].lastReplan) {
                session = sessionAtPage(lesson, page, monitor);
            }
            return session.and_then([&](const std::unique_ptr<Session>& shown) {
                return fillInPage(lesson.pages[page], page, shown->debugger());
            });
        });
        if (!done) {
            return failure(fmt::format("line {}", plans[page].line), done.error());
        }
    }
    return {};
}

Result<> playOn(Debugger& debugger, const Lesson::Replan& replan, bool hasNewMap, TaskMonitor* monitor) {
    return enterStage(monitor, "Playing the script").and_then([&] {
        if (!hasNewMap) {
            return debugger.replanFor(replan.request);
        }
        return BuiltMap::buildAt(*replan.source, replan.request.revision, monitor).and_then([&](BuiltMap built) {
            return debugger.replanOn(std::move(built), replan.request);
        });
    });
}

} // namespace

std::vector<std::filesystem::path> LessonSource::inputs() const {
    std::vector<std::filesystem::path> files;
    for (const LoadedMap& map : maps) {
        files.insert(files.end(), map.inputs.begin(), map.inputs.end());
    }
    return files;
}

Result<> LessonSource::saveAs(const std::filesystem::path& file) const {
    std::vector<MapFile> files;
    std::ranges::transform(maps, std::back_inserter(files), &LoadedMap::file);
    return saveForOthers(std::move(files), script, file);
}

std::vector<QuizQuestion> Lesson::questions() const {
    std::vector<QuizQuestion> all;
    for (const LessonPage& page : pages) {
        all.insert(all.end(), page.questions.begin(), page.questions.end());
    }
    return all;
}

std::string Lesson::fingerprint() const {
    return hashOfText(source.script.lesson.student + answersText());
}

std::string Lesson::answersText() const {
    std::string text;
    for (const QuizQuestion& question : questions()) {
        const QuizQuestion::Place& place = question.place;
        text += fmt::format("\n{} {} {} {}", place.page, place.step, place.name, question.answerText());
    }
    return text;
}

bool isLesson(const ReplayScript& script) {
    return std::ranges::any_of(script.operations,
                               [](const Operation& operation) { return operation.page.has_value(); });
}

Result<Lesson> prepareLesson(LessonSource source, TaskMonitor* monitor) {
    const LessonPlan folded = foldSteps(source.script.operations);
    std::string title = source.script.title.empty() ? "Lesson" : source.script.title;
    Lesson lesson{std::move(source), std::move(title)};
    return addReplans(lesson, folded.operations, monitor)
        .and_then([&](const std::vector<std::size_t>& lines) { return addPages(lesson, folded.pages, lines, monitor); })
        .map([&] { return std::move(lesson); });
}

OpenedSession sessionAtPage(const Lesson& lesson, std::size_t page, TaskMonitor* monitor) {
    const LessonPage& shown = lesson.pages[page];
    std::vector<Lesson::Replan> replans(lesson.replans.begin() + static_cast<std::ptrdiff_t>(shown.firstReplan),
                                        lesson.replans.begin() + static_cast<std::ptrdiff_t>(shown.lastReplan) + 1);
    // The student can step on past the page.
    replans.back().request.steps = Search::toTheEnd;
    return BuiltMap::buildAt(*replans.front().source, replans.front().request.revision, monitor)
        .and_then([&](BuiltMap built) { return openSessionAt(std::move(built), replans.front().request); })
        .and_then([&](std::unique_ptr<Session> session) {
            Debugger& debugger = session->debugger();
            Result<> done;
            for (std::size_t i = 1; done && i < replans.size(); ++i) {
                done = playOn(debugger, replans[i], replans[i].source != replans[i - 1].source, monitor);
            }
            session->document().reset(debugger.replan()->revision);
            debugger.seek({debugger.cursor().replan, std::min(shown.step, debugger.replan()->stepCount())});
            return done.map([&] { return std::move(session); });
        });
}

} // namespace sightline
