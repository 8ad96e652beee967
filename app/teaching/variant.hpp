#pragma once

#include "teaching/lesson.hpp"

namespace sightline {

/// The same lesson with other answers. Its ends are moved, and so are some of a drawn grid's cells, or a floor's
/// obstacles. It has as many questions as the original, and a route wherever that has one. The seed and the student's
/// name alone decide it, so it stays the same when others join the class.
Result<Lesson> variantOf(const Lesson& original, const std::string& student, std::uint64_t seed,
                         TaskMonitor* monitor = nullptr);

} // namespace sightline
