#include "teaching/lesson.hpp"

#include "debugger/recording.hpp"
#include "script/world_edits.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// A page, before its replan has been made.
struct PagePlan {
    std::size_t line = 0;
    PageScript script;
    Cursor cursor;
};

struct LessonPlan {
    std::vector<Operation> operations;
    std::vector<PagePlan> pages;
};

/// Folds each `step` into the operation before it, so that one search is one replan with several pages along it.
LessonPlan foldSteps(std::span<const Operation> operations) {
    LessonPlan folded;
    std::size_t replans = 0;
    bool isBatchOpen = false;
    for (const Operation& operation : operations) {
        const std::size_t steps = operation.steps.value_or(Search::toTheEnd);
        if (std::holds_alternative<op::Step>(operation.action) && !folded.operations.empty()) {
            std::size_t& total = folded.operations.back().steps.emplace(folded.operations.back().steps.value_or(0));
            total += std::min(steps, Search::toTheEnd - total);
        } else {
            if (!isBatchOpen) {
                ++replans;
            }
            folded.operations.push_back(operation);
            folded.operations.back().steps = steps;
        }
        Operation& last = folded.operations.back();
        if (operation.page) {
            last.page = operation.page;
            folded.pages.push_back({operation.line, *operation.page, {replans - 1, last.steps.value_or(0)}});
        }
        // An operation that takes no steps and has no page shares its replan with the next.
        isBatchOpen = last.steps == 0 && !last.page;
    }
    return folded;
}

Result<> fillInPages(Lesson& lesson, BuiltMap map, std::span<const PagePlan> plans) {
    const auto made = bringUpTo(map.world, mapAt(lesson.requests.front().revision).contents).and_then([&] {
        return Debugger::create(std::move(map), lesson.requests.front());
    });
    if (!made) {
        return failure(made.error().message);
    }
    Debugger& debugger = **made;
    std::size_t played = 1;
    for (const PagePlan& page : plans) {
        Result<> done;
        if (page.cursor.replan >= lesson.requests.size()) {
            done = failure("a lesson follows one search, which must begin with its first line");
        }
        for (; done && played <= page.cursor.replan; ++played) {
            debugger.seek(debugger.timeline().end());
            done = debugger.replanFor(lesson.requests[played]);
        }
        const std::size_t step = std::min(page.cursor.step, debugger.replan()->stepCount());
        debugger.seek({debugger.cursor().replan, step});
        const auto words = done.and_then([&] { return fillInFigures(page.script.words, debugger); });
        if (!words) {
            return failure(fmt::format("line {}", page.line), words.error());
        }
        lesson.pages.push_back({{*words, page.script.isQuiz, page.script.compares}, {page.cursor.replan, step}});
    }
    return {};
}

} // namespace

bool isLesson(const ReplayScript& script) {
    return std::ranges::any_of(script.operations,
                               [](const Operation& operation) { return operation.page.has_value(); });
}

Result<Lesson> prepareLesson(const ReplayScript& script, LoadedMap map, TaskMonitor* monitor) {
    map.file.contents.graph.textbook = true;
    const LessonPlan folded = foldSteps(script.operations);
    Lesson lesson{script.title.empty() ? "Lesson" : script.title, std::move(map), {}, {}};
    return BuiltMap::build(lesson.map, monitor)
        .and_then([&](BuiltMap scratch) { return requestsOf(folded.operations, std::move(scratch)); })
        .and_then([&](std::vector<ReplanRequest> requests) {
            lesson.requests = std::move(requests);
            for (ReplanRequest& request : lesson.requests) {
                request.cause = request.isNewPlan ? "New plan" : "After the change";
            }
            return BuiltMap::build(lesson.map, monitor);
        })
        .and_then([&](BuiltMap built) { return fillInPages(lesson, std::move(built), folded.pages); })
        .map([&] { return std::move(lesson); });
}

} // namespace sightline
