#pragma once

#include "session/session.hpp"
#include "teaching/question.hpp"

namespace sightline {

/// A lesson as it is written.
struct LessonSource {
    ReplayScript script;
    /// The map that it begins on, and then that of each `rebuild`.
    std::vector<LoadedMap> maps;
    /// Only the file's name, if the lesson is built in.
    std::filesystem::path path{};
    bool isBuiltIn = false;
    /// About keys that are not known.
    Warnings warnings{};

    /// Every file that it was read from.
    [[nodiscard]] std::vector<std::filesystem::path> inputs() const;
    /// Writes the script, and its maps beside it.
    [[nodiscard]] Result<> saveAs(const std::filesystem::path& file) const;
};

struct LessonPage {
    /// With its figures filled in, and with all that it hides in `hidden`.
    PageScript script;
    /// The first and the last of the lesson's replans that are played to show it.
    std::size_t firstReplan = 0;
    std::size_t lastReplan = 0;
    /// It may be more than the replan has, since the search beside it may have more.
    std::size_t step = 0;
    /// Where that is on the page's own timeline.
    Cursor cursor{};
    Status status = Status::Pending;
    Warnings warnings{};
    std::vector<NodeNumber> highlights{};
    std::vector<QuizQuestion> questions{};
};

/// A replay script whose operations have words to go with them.
struct Lesson {
    struct Replan {
        ReplanRequest request;
        std::shared_ptr<const LoadedMap> source;
    };

    LessonSource source;
    std::string title;
    std::vector<Replan> replans{};
    std::vector<LessonPage> pages{};

    /// Those of every page, in order.
    [[nodiscard]] std::vector<QuizQuestion> questions() const;
    /// Each question's place and its answer.
    [[nodiscard]] std::string answersText() const;
    /// A hash of that and of its student. Rewording a page leaves it as it is.
    [[nodiscard]] std::string fingerprint() const;
};

bool isLesson(const ReplayScript& script);

/// Plays the script. Fails, giving the line, if a figure that a page quotes is not what happens.
Result<Lesson> prepareLesson(LessonSource source, TaskMonitor* monitor = nullptr);

/// A fresh session that has played the lesson as far as the page. The student may do as they like with it.
Result<std::unique_ptr<Session>> sessionAtPage(const Lesson& lesson, std::size_t page, TaskMonitor* monitor = nullptr);

} // namespace sightline
