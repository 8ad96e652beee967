#pragma once

#include "formats/replay/replay_script.hpp"
#include "script/json_reader.hpp"

// The key `report` of a script's first line.
namespace sightline {

/// Throws a JsonFault.
Bookmark readBookmark(JsonObject object, Warnings& warnings);
Json bookmarkJson(const Bookmark& bookmark);

} // namespace sightline
