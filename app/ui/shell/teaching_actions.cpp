#include "document/first_trip.hpp"
#include "teaching/lesson_player.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {

Result<std::unique_ptr<OpenMap>> openPage(const std::shared_ptr<const Lesson>& lesson, std::size_t page,
                                          TaskMonitor* monitor) {
    return sessionAtPage(*lesson, page, monitor).map([&](std::unique_ptr<Session> session) {
        auto map = std::make_unique<OpenMap>(std::move(session));
        map->lesson = lesson;
        map->page = page;
        Workspace& workspace = map->workspace;
        workspace.camera().setTopView(true);
        map->wantedKind = WorkspaceKind::Teach;
        workspace.layers().rival = lesson->pages[page].script.compares;
        if (lesson->pages[page].script.isQuiz) {
            workspace.quiz.emplace();
        }
        return map;
    });
}

void revealSearch(Editor& editor) {
    if (editor.isIn(WorkspaceKind::Design)) {
        editor.switchTo(WorkspaceKind::Debug);
    }
}

void toggleGridSearch(Editor& editor) {
    Session& session = editor.session();
    if (session.trip().search.isOnGrid()) {
        session.edit("Search the graph", [](MapFile& map) { map.trip.value().search = {}; });
        return;
    }
    const WorldView world = editor.workspace().world();
    session.edit("Search cell by cell", [&](MapFile& map) {
        Trip& trip = map.trip.value();
        trip.search = AlgorithmChoice::defaultFor(SearchSpace::Grid);
        // The graph's search snaps an end that is in a wall to a free place. A grid's does not, so it is done here.
        for (Vec3* end : {&trip.from, &trip.to}) {
            *end = world.nearestFreePoint(*end, editorSnap(session.world(), 0), 0.25).value_or(*end);
        }
    });
}

void toggleQuiz(Editor& editor) {
    std::optional<Quiz>& quiz = editor.workspace().quiz;
    if (quiz) {
        quiz.reset();
    } else {
        revealSearch(editor);
        quiz.emplace();
    }
    editor.map().interaction.chooseSelect();
    if (Debugger& debugger = editor.session().debugger(); quiz && debugger.isAtResult()) {
        editor.session().playback().goTo(debugger, {debugger.cursor().replan, 0});
    }
}

} // namespace sightline::ui
