#pragma once

#include "debugger/debugger.hpp"
#include "teaching/answers.hpp"

namespace sightline {

/// Asks its questions in turn, and steps the search on as each step's are answered.
class Quiz {
public:
    /// A lesson page's questions, about the replan that is shown. The answers are the whole lesson's.
    Quiz(const Debugger& debugger, std::span<const QuizQuestion> questions, std::shared_ptr<AnswerSheet> answers)
        : replan_(debugger.replan()), questions_(questions.begin(), questions.end()), answers_(std::move(answers)) {}
    /// One that belongs to no lesson, and asks about whichever step is shown.
    explicit Quiz(const Debugger& debugger) : answers_(std::make_shared<AnswerSheet>()), isFree_(true) {
        follow(debugger);
    }

    /// Only a free quiz has these two. A page says for itself what it hides and asks.
    bool hidesTables = false;
    bool asksValues = false;

    [[nodiscard]] bool isFree() const { return isFree_; }
    [[nodiscard]] bool hides(Part part) const;
    [[nodiscard]] std::span<const QuizQuestion> questions() const { return questions_; }
    /// Null once all are settled.
    [[nodiscard]] const QuizQuestion* firstOpen() const;
    /// The same, but null too if that question is about another moment than the one that is shown.
    [[nodiscard]] const QuizQuestion* asked(const Debugger& debugger) const;
    [[nodiscard]] bool isAbout(const Debugger& debugger) const { return replan_.lock() == debugger.replan(); }
    [[nodiscard]] bool hasBeenTried(const QuizQuestion& question) const {
        return !answers_->responseTo(question).tries.empty();
    }
    [[nodiscard]] Score score() const;
    /// The last answer's verdict, with a hint if it was wrong. Empty before the first.
    [[nodiscard]] const std::string& feedback() const { return feedback_; }
    [[nodiscard]] bool wasRight() const { return wasRight_; }

    /// Gives a free quiz the questions of the moment that is shown.
    void follow(const Debugger& debugger);
    /// Each does nothing unless that kind of answer is asked for.
    void answerNode(Debugger& debugger, NodeNumber name);
    void answerValue(Debugger& debugger, std::string_view typed);
    /// Gives the answer away, and goes on.
    void tell(Debugger& debugger);

private:
    void judge(Debugger& debugger, const QuizQuestion& question, const std::string& answer);
    void moveOn(Debugger& debugger, const QuizQuestion& settled);

    std::weak_ptr<const Replan> replan_;
    std::vector<QuizQuestion> questions_;
    std::shared_ptr<AnswerSheet> answers_;
    bool isFree_ = false;
    /// What a free quiz's questions were made for, and its score before them.
    std::pair<std::size_t, bool> madeFor_;
    Score earlier_;
    std::string feedback_;
    bool wasRight_ = false;
};

} // namespace sightline
