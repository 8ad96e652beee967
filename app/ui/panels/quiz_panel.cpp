#include "ui/panels/panels.hpp"
#include "ui/shell/actions.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace sightline::ui {
namespace {

void drawAnswerField(Editor& editor, Quiz& quiz, const QuizQuestion& question) {
    OpenMap& map = editor.map();
    // A page's own question waits for a click, since the keys may be needed to find its answer.
    if (std::exchange(map.focusedQuestion, question.place) != question.place &&
        (question.place.step > 0 || map.isRetyping)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-em(5));
    const bool isEntered = ImGui::InputTextWithHint("##answer", "such as 7 or 4.83", &map.typedAnswer,
                                                    ImGuiInputTextFlags_EnterReturnsTrue);
    noteShown("answer: " + map.typedAnswer);
    ImGui::SameLine();
    if (button("Check", -1) || isEntered) {
        quiz.answerValue(editor.session().debugger(), std::exchange(map.typedAnswer, ""));
        map.focusedQuestion.reset();
        map.isRetyping = !quiz.wasRight();
    }
}

void drawQuestion(Editor& editor, Quiz& quiz, const QuizQuestion& question) {
    const bool mayTell = quiz.hasBeenTried(question);
    paragraph(question.words);
    if (question.value) {
        drawAnswerField(editor, quiz, question);
    } else if (const std::string_view rule = editor.session().debugger().snapshot().tieRule();
               !rule.empty() && editor.workspace().hides(Part::Tables)) {
        dimParagraph(fmt::format("Of equals, {}.", rule));
    }
    if (mayTell && button("Tell me")) {
        quiz.tell(editor.session().debugger());
    }
}

/// The student has stepped away from the open question, or changed the map.
void drawWayBack(Editor& editor, const Quiz& quiz, const QuizQuestion& open) {
    Debugger& debugger = editor.session().debugger();
    if (!quiz.isAbout(debugger)) {
        if (button("Restore the page for the quiz")) {
            turnToPage(editor, editor.map().page);
        }
    } else if (button("Go to the next question")) {
        editor.session().playback().goTo(debugger, {debugger.cursor().replan, open.place.step - 1});
    }
}

} // namespace

void drawQuizPanel(Editor& editor) {
    std::optional<Quiz>& quiz = editor.workspace().quiz;
    if (!quiz) {
        return;
    }
    quiz->follow(editor.session().debugger());
    const Score score = quiz->score();
    ImGui::Separator();
    boldText("Quiz");
    ImGui::SameLine();
    valueRow("", quiz->isFree()
                     ? fmt::format("{} of {} right", score.right, score.answered)
                     : fmt::format("{} of {} answered, {} right", score.answered, score.questions, score.right));
    tooltip("Only the first try at each question counts.");
    if (quiz->isFree()) {
        checkbox("Hide the tables", quiz->hidesTables);
        checkbox("Ask for values too", quiz->asksValues);
    }
    if (!quiz->feedback().empty()) {
        paragraph(quiz->feedback(), quiz->wasRight() ? successColour() : warningColour());
    }
    if (const QuizQuestion* asked = quiz->asked(editor.session().debugger())) {
        // Answering can replace a free quiz's questions.
        drawQuestion(editor, *quiz, QuizQuestion(*asked));
    } else if (const QuizQuestion* open = quiz->firstOpen()) {
        drawWayBack(editor, *quiz, *open);
    } else {
        dimParagraph(quiz->isFree() ? "This search is over. Shift+← goes back to its start."
                                    : "That is all for this page.");
    }
}

} // namespace sightline::ui
