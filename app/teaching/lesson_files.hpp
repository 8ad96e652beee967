#pragma once

#include "document/samples.hpp"
#include "teaching/lesson.hpp"

// Reading lessons, from files and from those that are built in.
namespace sightline {

/// Nothing if the file is a plain recording.
Result<std::optional<Lesson>> loadLesson(const std::filesystem::path& path, TaskMonitor* monitor = nullptr);
/// The same, but a plain recording is an error.
Result<Lesson> requireLesson(const std::filesystem::path& path, TaskMonitor* monitor = nullptr);
Result<Lesson> loadLesson(const Sample& builtIn);
/// Null if no built-in lesson has a file of that name.
const Sample* builtInLesson(std::string_view fileName);

/// The lesson must name one.
Result<Lesson> loadNextLesson(const Lesson& lesson, TaskMonitor* monitor = nullptr);

} // namespace sightline
