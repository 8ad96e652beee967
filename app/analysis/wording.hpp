#pragma once

#include "formats/map/map_file.hpp"
#include "geometry/gap.hpp"

#include <span>

// Words and numbers for a designer.
namespace sightline {

/// With a capital and a full stop.
std::string sentence(std::string words);
/// Such as "0.45": no more than two decimals, and no trailing zeros.
std::string shortNumber(double value);
/// Such as "a, b and c".
std::string listed(std::span<const std::string> words);

/// One of the engine's messages, for a view in which its place is marked. Its points are left out, and its numbers are
/// short. What is in quotes is left as it is.
std::string withoutCoordinates(std::string_view message);

/// The agent's name, or "the agent" for the default one.
std::string agentWords(const std::string& name);
/// Such as `the gap between "crate" and a wall`.
std::string gapWords(const MapContents& contents, const Gap& gap);

/// Orders names as people do, so that "tile 2" comes before "tile 10".
bool comesBefore(std::string_view a, std::string_view b);

} // namespace sightline
