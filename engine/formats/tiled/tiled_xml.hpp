#pragma once

#include "script/json_reader.hpp"

#include <filesystem>

namespace sightline {

/// Parses a Tiled map, tileset or template. XML is converted to the form of Tiled's JSON, so that one reader serves
/// both.
Result<Json> parseTiledDocument(std::string_view text);

/// The same for a file that another names. A failure is thrown as a JsonFault at the place that names it.
Json loadTiledDocument(const std::filesystem::path& path, const JsonValue& reference);

} // namespace sightline
