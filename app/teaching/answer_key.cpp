#include "teaching/answer_key.hpp"

#include "document/table_text.hpp"
#include "inspect/figure_text.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

/// Each queued node with its priority, in order.
std::string queuesOf(const Snapshot& snapshot, const AlgorithmInfo& algorithm) {
    constexpr std::size_t mostListed = 40;
    const std::vector<std::vector<NodeSlot>> rows = snapshot.rows();
    std::vector<std::string> queues;
    for (std::size_t table = 0; table < rows.size(); ++table) {
        std::vector<std::string> entries;
        for (const NodeSlot slot : std::span(rows[table]).first(std::min(rows[table].size(), mostListed))) {
            entries.push_back(labelOf(snapshot.nameAt(slot)) + ' ' +
                              scoreText(snapshot.priorityOf(slot).value_or(infinity)));
        }
        if (rows[table].size() > mostListed) {
            entries.push_back(fmt::format("and {} more", rows[table].size() - mostListed));
        }
        if (algorithm.tables[table].ink != Ink::Closed && !entries.empty()) {
            queues.push_back(fmt::format("{}: {}.", algorithm.tables[table].title, fmt::join(entries, "; ")));
        }
    }
    return fmt::format("{}", fmt::join(queues, " "));
}

std::vector<std::string> rowFor(const QuizQuestion& question, const Replan& replan) {
    const auto& [page, step, name] = question.place;
    std::vector<std::string> row{
        std::to_string(page + 1), step > 0 ? std::to_string(step) : "", question.words, question.answerText(), "", ""};
    if (!question.value) {
        for (const NodeNumber tied : std::span(question.nodes).subspan(1)) {
            row[3] += " or " + labelOf(tied);
        }
        row[4] = queuesOf(*replan.snapshotAt(step - 1), replan.algorithm().info());
        row[5] = replan.explain(step).sentence;
    }
    return row;
}

} // namespace

Result<std::string> answerKeyOf(const Lesson& lesson, KeyFormat format) {
    TextTable table{{"Page", "Step", "Question", "Answer", "Before the step", "What the step does"}};
    for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
        if (lesson.pages[page].questions.empty()) {
            continue;
        }
        const auto session = sessionAtPage(lesson, page);
        if (!session) {
            return failure(session.error().message);
        }
        for (const QuizQuestion& question : lesson.pages[page].questions) {
            table.push_back(rowFor(question, *(*session)->debugger().replan()));
        }
    }
    if (table.size() == 1) {
        return failure(R"(no page has a "quiz" or an "ask", so there are no answers to list)");
    }
    if (format == KeyFormat::Csv) {
        return csvText(table);
    }
    const std::string& student = lesson.source.script.lesson.student;
    return "# Answers: " + markdownText(lesson.title + (student.empty() ? "" : ", for " + student)) + "\n\n" +
           markdownText(table);
}

} // namespace sightline
