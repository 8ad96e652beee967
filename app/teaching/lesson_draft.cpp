#include "teaching/lesson_draft.hpp"

#include "debugger/recording.hpp"

namespace sightline {
namespace {

/// Whether the search only has to go on to get from one page to the next.
bool leadsOn(const DraftPage& page, const DraftPage& next) {
    const std::size_t last = page.timeline.size() - 1;
    return next.timeline.size() > last && next.timeline.at(last) == page.timeline.at(last) &&
           (next.timeline.size() > last + 1 || next.step >= page.step);
}

/// The operation that runs a replan, stopped at each of that replan's pages in turn.
void addStops(Operation operation, const Replan& replan, std::span<const DraftPage> pages, bool goesOn,
              std::vector<Operation>& operations) {
    std::size_t taken = 0;
    for (const DraftPage& page : pages) {
        operation.steps = page.step - std::exchange(taken, page.step);
        operation.page = page.script;
        operations.push_back(std::exchange(operation, {0, op::Step{}, {}, {}, {}}));
    }
    if (pages.empty()) {
        operations.push_back(std::move(operation));
    } else if (goesOn && taken < replan.stepCount()) {
        operation.steps = replan.stepCount() - taken;
        operations.push_back(std::move(operation));
    }
}

/// Each of the pages leads on to the next.
void addRun(std::span<const DraftPage> pages, std::vector<Operation>& operations, std::vector<LoadedMap>& maps) {
    const Timeline& timeline = pages.back().timeline;
    TimelineScript script = scriptFrom(timeline, 0);
    if (!operations.empty()) {
        operations.push_back({0, op::Rebuild{}, {}, {}, {}});
    }
    for (const std::size_t index : script.worldStarts) {
        maps.emplace_back(*timeline.at(index)->version->map.source).file = mapAt(timeline.at(index)->revision);
    }
    std::size_t replan = 0;
    for (Operation& operation : script.operations) {
        operation.expect = {};
        if (operation.line != script.lines[replan]) {
            operations.push_back(std::move(operation));
            continue;
        }
        const auto later =
            std::ranges::find_if(pages, [&](const DraftPage& page) { return page.timeline.size() > replan + 1; });
        addStops(std::move(operation), *timeline.at(replan), {pages.begin(), later}, later != pages.end(), operations);
        pages = {later, pages.end()};
        ++replan;
    }
}

} // namespace

DraftPage DraftPage::at(const Debugger& debugger) {
    const Timeline& whole = debugger.timeline();
    // A repair needs the replans before it. On the graph, so do the nodes' names, which follow the order of the edits.
    const bool hasNames = !debugger.replan()->choice.isOnGrid();
    std::size_t first = debugger.cursor().replan;
    while (first > 0 &&
           (!whole.at(first)->isNewPlan || (hasNames && whole.at(first)->version == whole.at(first - 1)->version))) {
        --first;
    }
    DraftPage page{{}, Timeline(), debugger.cursor().step};
    for (std::size_t index = first; index <= debugger.cursor().replan; ++index) {
        page.timeline.append(whole.at(index));
    }
    return page;
}

Result<> LessonDraft::save() const {
    // The pages were written to what their author saw.
    ReplayScript script{.title = title, .lesson = {.isTextbook = false}};
    std::vector<LoadedMap> maps;
    for (std::size_t first = 0, end = 1; first < pages.size(); first = end++) {
        while (end < pages.size() && leadsOn(pages[end - 1], pages[end])) {
            ++end;
        }
        addRun(std::span(pages).subspan(first, end - first), script.operations, maps);
    }
    for (std::size_t i = 0; i < script.operations.size(); ++i) {
        // Lines count from 1, and the first is the header.
        script.operations[i].line = i + 2;
    }
    return prepareLesson({std::move(script), std::move(maps)}).and_then([&](const Lesson& lesson) {
        return lesson.source.saveAs(path);
    });
}

} // namespace sightline
