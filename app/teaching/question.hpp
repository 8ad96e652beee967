#pragma once

#include "debugger/replan.hpp"

namespace sightline {

struct QuizQuestion {
    /// Where it is in its lesson, counting pages from 0.
    struct Place {
        std::size_t page = 0;
        /// The step that it is about, counting from 1. It is 0 for one of the page's own questions.
        std::size_t step = 0;
        /// "node", a figure's name, or the number of the page's question.
        std::string name;

        friend auto operator<=>(const Place&, const Place&) = default;
    };

    Place place;
    std::string words;
    /// The node to click and any that tie with it, or the node whose value is asked for.
    std::vector<NodeNumber> nodes{};
    /// Nothing if a node is to be clicked.
    std::optional<double> value{};
    std::string hint{};

    [[nodiscard]] std::string answerText() const;
    /// The answer is a node's label, or a number as a student would type it.
    [[nodiscard]] bool accepts(std::string_view answer) const;
};

/// Also reads "∞", "inf" and "infinity".
std::optional<double> typedValue(std::string_view text);

/// For each of the quiz's steps after the given one: which node it takes, and then that node's values.
Result<std::vector<QuizQuestion>> questionsOn(const Replan& replan, std::size_t step, const QuizScript& quiz,
                                              std::size_t page);

} // namespace sightline
