#pragma once

#include "formats/json_reader.hpp"

#include <filesystem>

namespace sightline {

/// A Tiled map, tileset or template in either syntax, as Tiled's JSON has it. So one reader serves both.
Result<Json> parseTiledDocument(std::string_view text);

/// The same for a file that another names. A failure is thrown as a JsonFault at the place that names it.
Json loadTiledDocument(const std::filesystem::path& path, const JsonValue& reference);

/// A path as Tiled writes it, on any system.
std::filesystem::path tiledPath(const std::filesystem::path& folder, const JsonValue& reference);

/// A whole number within the range, or the fallback if the key is missing.
int integerIn(JsonObject& object, const std::string& key, int least, int most, std::optional<int> fallback = {});
double numberOr(JsonObject& object, const std::string& key, double fallback);
std::string textOr(JsonObject& object, const std::string& key, const std::string& fallback = "");

/// What the properties "collides", "blocked" and "walkable" say of a tile, a layer or an object.
struct WallProperty {
    /// Empty if it has none of them.
    std::string name;
    bool isWall = false;
};

WallProperty wallPropertyOf(JsonObject& owner);

} // namespace sightline
