#pragma once

#include "inspect/algorithm_choice.hpp"
#include "script/json_writer.hpp"

namespace sightline {

/// The key `grid`, or else `graph`. A key in either that is not known is refused, since it would change the search.
std::optional<AlgorithmChoice> algorithmChoiceIn(JsonObject& owner);
/// Adds one of those keys, unless the choice is the default.
void addAlgorithmChoice(Json& object, const AlgorithmChoice& choice);

} // namespace sightline
