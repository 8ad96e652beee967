#pragma once

#include "teaching/lesson.hpp"

namespace sightline {

enum class KeyFormat : std::uint8_t { Markdown, Csv };
/// In the same order. They are also the files' endings.
inline constexpr std::array<std::string_view, 2> keyFormatNames{"md", "csv"};

/// Every question of the lesson with its answer. For each step of a quiz, it also has the queues before the step and
/// what the step does.
Result<std::string> answerKeyOf(const Lesson& lesson, KeyFormat format);

} // namespace sightline
