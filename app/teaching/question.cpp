#include "teaching/question.hpp"

#include "formats/text.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// A sum of numbers that were each rounded to two decimals can be off by this much.
constexpr double valueTolerance = 0.0201;

std::vector<NodeNumber> rightNodes(const Snapshot& before, NodeSlot taken) {
    std::vector<NodeNumber> nodes{before.nameAt(taken)};
    const double lowest = before.priorityOf(taken).value_or(-infinity);
    for (NodeSlot slot = 0; before.tieRule().empty() && slot < before.nodeCount(); ++slot) {
        if (slot != taken && costText(before.priorityOf(slot).value_or(infinity)) == costText(lowest)) {
            nodes.push_back(before.nameAt(slot));
        }
    }
    return nodes;
}

} // namespace

std::optional<double> typedValue(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    return word == "∞" || word == "inf" || word == "infinity" ? infinity : parseNumber(word);
}

std::string QuizQuestion::answerText() const {
    return value ? scoreText(*value) : labelOf(nodes.front());
}

bool QuizQuestion::accepts(std::string_view answer) const {
    if (!value) {
        return std::ranges::count(nodes, nodeLabelled(answer)) > 0;
    }
    const std::optional<double> given = typedValue(answer);
    return given && (*given == *value || std::abs(*given - *value) <= valueTolerance);
}

Result<std::vector<QuizQuestion>> questionsOn(const Replan& replan, std::size_t step, const QuizScript& quiz,
                                              std::size_t page) {
    std::vector<QuizQuestion> questions;
    std::shared_ptr<const Snapshot> before = replan.snapshotAt(step);
    for (std::size_t next = step + 1; next <= std::min(step + quiz.steps, replan.stepCount()); ++next) {
        const NodeSlot taken = replan.eventsOf(next).front().node;
        const NodeNumber name = before->nameAt(taken);
        questions.push_back(
            {{page, next, "node"}, replan.algorithm().info().quiz.question, rightNodes(*before, taken)});
        const Figures figures = quiz.values.empty() ? Figures{} : before->figuresOf(taken);
        for (const std::string& figure : quiz.values) {
            if (!figures.contains(figure)) {
                return failure(fmt::format("the quiz asks for {}, which {} does not have at step {}", quote(figure),
                                           labelOf(name), next));
            }
            questions.push_back({{page, next, figure},
                                 fmt::format("What is the {} of {}?", figure, labelOf(name)),
                                 {name},
                                 figures.at(figure)});
        }
        before = before->after(replan.eventsOf(next));
    }
    return questions;
}

} // namespace sightline
