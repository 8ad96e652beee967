#pragma once

#include "teaching/question.hpp"

namespace sightline {

inline constexpr std::string_view answersFileEnding = ".answers.json";

struct Response {
    /// In order. Only the first counts towards the mark.
    std::vector<std::string> tries;
    /// Whether the student asked to be told.
    bool wasTold = false;

    friend bool operator==(const Response&, const Response&) = default;
};

enum class Verdict : std::uint8_t { Unanswered, Right, Wrong };

struct Score {
    std::size_t right = 0;
    std::size_t answered = 0;
    std::size_t questions = 0;
};

/// What one student has answered in one lesson. It holds no verdicts, so that marking never trusts the student's copy.
struct AnswerSheet {
    /// The lesson's file, without its folder, and its fingerprint.
    std::string lesson;
    std::string fingerprint;
    std::string student{};
    std::map<QuizQuestion::Place, Response> responses{};

    /// Empty if there is none.
    [[nodiscard]] const Response& responseTo(const QuizQuestion& question) const;
    [[nodiscard]] Verdict verdictOn(const QuizQuestion& question) const;
    /// Whether the student has got it right at some try, or has been told.
    [[nodiscard]] bool isSettled(const QuizQuestion& question) const;
    [[nodiscard]] Score scoreOn(std::span<const QuizQuestion> questions) const;
};

Result<AnswerSheet> loadAnswers(const std::filesystem::path& path);
Result<> saveAnswers(const AnswerSheet& answers, const std::filesystem::path& path);

/// Where the editor keeps the answers to a lesson from one run to the next.
std::filesystem::path keptAnswersPath(const std::string& fingerprint);

} // namespace sightline
