#pragma once

#include "inspect/algorithm_choice.hpp"
#include "script/json_writer.hpp"

namespace sightline {

/// The key `grid`. A key in it that is not known is refused, since it would change the search.
std::optional<AlgorithmChoice> algorithmChoiceIn(JsonObject& owner);
/// Adds that key, unless the search is on the graph.
void addAlgorithmChoice(Json& object, const AlgorithmChoice& choice);

} // namespace sightline
