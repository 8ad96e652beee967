#include "teaching/quiz.hpp"

#include "formats/text.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// Why the node that the student chose is not the next.
std::string hintFor(const Debugger& debugger, NodeNumber chosen, NodeNumber next) {
    const QuizWords& words = debugger.replan()->algorithm().info().quiz;
    const Snapshot& snapshot = debugger.snapshot();
    const NodeSlot slot = snapshot.find(chosen);
    const std::optional<double> priority = slot == noSlot ? std::nullopt : snapshot.priorityOf(slot);
    if (!priority) {
        return words.notQueued;
    }
    const std::string has = fmt::format("{} {} {}", subjectOf(chosen), words.hasPriority, scoreText(*priority));
    if (*priority > snapshot.priorityOf(snapshot.find(next)).value_or(*priority) + 1e-6) {
        return has + ". Another's is lower.";
    }
    if (snapshot.tieRule().empty()) {
        return has + ", but another's turn comes first.";
    }
    return fmt::format("{}, but it loses the tie: of equals, {}.", has, snapshot.tieRule());
}

} // namespace

bool Quiz::hides(Part part) const {
    // The tables and the numbers would each give a value away.
    const bool isValueOpen = isFree_ ? asksValues : std::ranges::any_of(questions_, [&](const QuizQuestion& question) {
        return question.value && question.place.step > 0 && !answers_->isSettled(question);
    });
    return (part == Part::Tables && (hidesTables || isValueOpen)) || (part == Part::Numbers && isValueOpen);
}

const QuizQuestion* Quiz::firstOpen() const {
    const auto open =
        std::ranges::find_if(questions_, [&](const QuizQuestion& each) { return !answers_->isSettled(each); });
    return open != questions_.end() ? &*open : nullptr;
}

const QuizQuestion* Quiz::asked(const Debugger& debugger) const {
    const QuizQuestion* open = firstOpen();
    // The student may need to step or to edit to answer one of the page's own questions.
    const bool isShown = open != nullptr && (open->place.step == 0 ||
                                             (isAbout(debugger) && open->place.step == debugger.cursor().step + 1));
    return isShown ? open : nullptr;
}

Score Quiz::score() const {
    const Score now = answers_->scoreOn(questions_);
    return {earlier_.right + now.right, earlier_.answered + now.answered, earlier_.answered + now.questions};
}

void Quiz::follow(const Debugger& debugger) {
    const std::pair wanted{debugger.cursor().step, asksValues};
    if (!isFree_ || (isAbout(debugger) && madeFor_ == wanted)) {
        return;
    }
    earlier_ = score();
    answers_->responses.clear();
    replan_ = debugger.replan();
    madeFor_ = wanted;
    QuizScript script{1};
    if (const auto& values = debugger.replan()->algorithm().info().quiz.values; asksValues) {
        script.values = {values.begin(), values.end()};
    }
    questions_ = questionsOn(*debugger.replan(), wanted.first, script, 0).value_or(std::vector<QuizQuestion>{});
}

void Quiz::moveOn(Debugger& debugger, const QuizQuestion& settled) {
    const std::size_t step = settled.place.step;
    if (const QuizQuestion* next = firstOpen(); step > 0 && (next == nullptr || next->place.step != step)) {
        debugger.seek({debugger.cursor().replan, step});
        follow(debugger);
    }
}

void Quiz::judge(Debugger& debugger, const QuizQuestion& question, const std::string& answer) {
    answers_->responses[question.place].tries.push_back(answer);
    wasRight_ = question.accepts(answer);
    if (!wasRight_) {
        feedback_ = question.value ? "It is not " + answer + ". " + question.hint
                                   : hintFor(debugger, nodeLabelled(answer).value_or(noNode), question.nodes.front());
        return;
    }
    feedback_ = "Right: " + question.answerText() + '.';
    if (!question.value && answer != question.answerText()) {
        feedback_ = "Right: " + answer + " ties with " + question.answerText() + ", which the search happens to take.";
    }
    moveOn(debugger, question);
}

void Quiz::answerNode(Debugger& debugger, NodeNumber name) {
    follow(debugger);
    if (const QuizQuestion* question = asked(debugger); question != nullptr && !question->value) {
        judge(debugger, *question, labelOf(name));
    }
}

void Quiz::answerValue(Debugger& debugger, std::string_view typed) {
    const QuizQuestion* question = asked(debugger);
    if (question == nullptr || !question->value) {
        return;
    }
    if (typedValue(typed)) {
        judge(debugger, *question, std::string(trimmed(typed)));
        return;
    }
    // A slip of the keyboard is no try.
    wasRight_ = false;
    feedback_ = "Type a number, such as 7 or 4.83, or inf for infinity.";
}

void Quiz::tell(Debugger& debugger) {
    if (const QuizQuestion* question = asked(debugger)) {
        answers_->responses[question->place].wasTold = true;
        wasRight_ = false;
        feedback_ = "The answer was " + question->answerText() + '.';
        moveOn(debugger, *question);
    }
}

} // namespace sightline
