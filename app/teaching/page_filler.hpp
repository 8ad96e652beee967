#pragma once

#include "teaching/lesson.hpp"

namespace sightline {

/// Works out all that a page takes from its search: its figures, its highlights, and its questions with their answers.
/// The debugger must show the page's replan, and is left at the page's step.
Result<> fillInPage(LessonPage& page, std::size_t number, Debugger& debugger);

} // namespace sightline
