#pragma once

#include "debugger/lesson.hpp"
#include "document/samples.hpp"
#include "tools/workspace.hpp"

namespace sightline {

/// Nothing if the file is a plain recording.
Result<std::optional<Lesson>> loadLesson(const std::filesystem::path& path, BuildMonitor* monitor = nullptr);
Result<Lesson> loadLesson(const Sample& builtIn);

/// A fresh session that has played the lesson as far as the page. The student may do as they like with it.
Result<std::unique_ptr<Session>> sessionAtPage(const Lesson& lesson, std::size_t page, BuildMonitor* monitor = nullptr);

} // namespace sightline
