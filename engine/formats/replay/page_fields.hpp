#pragma once

#include "script/json_writer.hpp"
#include "script/page_script.hpp"

// The keys that make a line of a script a page of a lesson.
namespace sightline {

/// Nothing if the line has no `say`.
std::optional<PageScript> pageIn(JsonObject& line, std::vector<std::string>& warnings);
void addPage(Json& line, const PageScript& page);

Parts partsIn(JsonObject& object, const std::string& key);
void addParts(Json& object, const std::string& key, const Parts& parts);

} // namespace sightline
