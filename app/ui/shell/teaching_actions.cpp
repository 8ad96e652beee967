#include "document/first_trip.hpp"
#include "formats/text.hpp"
#include "teaching/lesson_files.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {

namespace {

AnswerSheet keptAnswersTo(const Lesson& lesson) {
    const AnswerSheet blank{lesson.source.path.filename().string(), lesson.fingerprint(),
                            lesson.source.script.lesson.student};
    AnswerSheet answers = blank;
    answers.responses = loadAnswers(keptAnswersPath(blank.fingerprint)).value_or(blank).responses;
    return answers;
}

/// The graph's search snaps an end that is in a wall to a free place. A grid's does not, so it is done here.
void snapEnds(const Session& session, Trip& trip) {
    for (Vec3* end : {&trip.from, &trip.to}) {
        *end = WorldView(session.world()).nearestFreePoint(*end, editorSnap(session.world(), 0), 0.25).value_or(*end);
    }
}

} // namespace

Result<std::unique_ptr<OpenMap>> openPage(const std::shared_ptr<const Lesson>& lesson, std::size_t page,
                                          const std::optional<AnswerSheet>& answers, TaskMonitor* monitor) {
    return sessionAtPage(*lesson, page, monitor).and_then([&](std::unique_ptr<Session> session) {
        auto map = std::make_unique<OpenMap>(std::move(session));
        map->lesson = lesson;
        map->page = page;
        map->wantedKind = WorkspaceKind::Teach;
        map->answers = std::make_shared<AnswerSheet>(answers ? *answers : keptAnswersTo(*lesson));
        Workspace& workspace = map->workspace;
        if (const std::vector<QuizQuestion>& questions = lesson->pages[page].questions; !questions.empty()) {
            workspace.quiz.emplace(workspace.session().debugger(), questions, map->answers);
        }
        return workspace.arrangeFor(*lesson, page).map([&] { return std::move(map); });
    });
}

void keepAnswers(Editor& editor) {
    OpenMap& map = editor.map();
    if (!map.answers || map.answers->responses == map.keptResponses) {
        return;
    }
    map.keptResponses = map.answers->responses;
    const std::filesystem::path path = keptAnswersPath(map.answers->fingerprint);
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    if (const auto saved = saveAnswers(*map.answers, path); !saved) {
        editor.notify("Your answers will not be remembered: " + saved.error().message, true);
    }
}

void revealSearch(Editor& editor) {
    if (editor.isIn(WorkspaceKind::Design)) {
        editor.switchTo(WorkspaceKind::Debug);
    }
}

void chooseAlgorithm(Editor& editor, const Algorithm& algorithm) {
    Session& session = editor.session();
    session.edit("Search by " + std::string(algorithm.info().title), [&](MapFile& map) {
        Trip& trip = map.trip.value();
        const AlgorithmChoice old = trip.search;
        trip.search = {&algorithm, algorithm.info().space == SearchSpace::Grid ? old.grid : GridOptions{}};
        if (trip.search.isOnGrid() && !old.isOnGrid()) {
            snapEnds(session, trip);
        }
    });
}

void toggleGridSearch(Editor& editor) {
    const bool isOnGrid = editor.session().trip().search.isOnGrid();
    chooseAlgorithm(editor, *algorithmsFor(isOnGrid ? SearchSpace::Graph : SearchSpace::Grid).front());
}

void chooseVersus(Editor& editor, const Algorithm* algorithm) {
    revealSearch(editor);
    std::optional<AlgorithmChoice> choice;
    if (algorithm != nullptr) {
        choice = {algorithm, editor.session().trip().search.grid};
    }
    editor.notifyIfFailed(setVersus(editor.workspace(), choice));
}

void addPage(Editor& editor) {
    editor.session().commit();
    editor.session().playback().goTo(editor.session().debugger(), editor.session().debugger().cursor());
    PageEdit edit{DraftPage::at(editor.session().debugger())};
    PageScript& script = edit.page.script;
    script.compares = editor.workspace().layers().rival;
    if (const auto& versus = editor.workspace().versus) {
        script.versus = versus->choice();
        edit.page.step = versus->step();
    }
    if (editor.focus().selectedNode != noNode) {
        edit.highlights = labelOf(editor.focus().selectedNode);
    }
    if (editor.draft) {
        editor.dialogs.pageEdit = std::move(edit);
        return;
    }
    browseForLesson(editor, [&editor, edit](const std::filesystem::path& path) {
        editor.closeLesson();
        editor.switchTo(WorkspaceKind::Teach);
        editor.draft = {path, path.stem().string()};
        editor.dialogs.pageEdit = edit;
    });
}

void editPage(Editor& editor, std::size_t index) {
    if (!editor.draft) {
        return;
    }
    PageEdit& edit = editor.dialogs.pageEdit.emplace(editor.draft->pages[index], index);
    for (const std::string& label : edit.page.script.highlights) {
        edit.highlights += (edit.highlights.empty() ? "" : "; ") + label;
    }
}

Result<> changeDraft(Editor& editor, LessonDraft draft) {
    return (draft.pages.empty() ? Result<>{} : draft.save()).map([&] { editor.draft = std::move(draft); });
}

void toggleQuiz(Editor& editor) {
    std::optional<Quiz>& quiz = editor.workspace().quiz;
    if (quiz) {
        quiz.reset();
    } else {
        revealSearch(editor);
        quiz.emplace(editor.session().debugger());
    }
    editor.map().interaction.chooseSelect();
    if (Debugger& debugger = editor.session().debugger(); quiz && debugger.isAtResult()) {
        editor.session().playback().goTo(debugger, {debugger.cursor().replan, 0});
    }
}

} // namespace sightline::ui
