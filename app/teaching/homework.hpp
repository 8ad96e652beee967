#pragma once

#include "teaching/answer_key.hpp"

namespace sightline {

/// A lesson of one page, in which the student carries out the first steps of the map's own trip by hand.
Result<Lesson> exerciseOn(LoadedMap map, std::size_t steps, TaskMonitor* monitor = nullptr);

struct HomeworkPlan {
    /// One name to a line.
    std::string students;
    std::uint64_t seed = 1;
    KeyFormat keyFormat = KeyFormat::Markdown;
    std::filesystem::path folder{};
    bool replaces = false;
};

struct Handout {
    std::string student;
    std::filesystem::path lesson;
    std::filesystem::path key;
    /// An earlier student whose variant happens to have the same answers, if there is one.
    std::string twin{};
};

/// Writes each student's variant into a folder of their own under "students", and its key under "keys". If a variant
/// cannot be made, or a file is in the way, it writes nothing.
Result<std::vector<Handout>> writeHomework(const Lesson& original, const HomeworkPlan& plan,
                                           TaskMonitor* monitor = nullptr);

} // namespace sightline
