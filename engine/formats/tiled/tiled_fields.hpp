#pragma once

#include "script/json_reader.hpp"

// The fields of Tiled's objects. Faults are thrown as JsonFault.
namespace sightline {

/// A whole number within the range, or the fallback if the key is missing.
int integerIn(JsonObject& object, const std::string& key, int least, int most, std::optional<int> fallback = {});
double numberOr(JsonObject& object, const std::string& key, double fallback);
std::string textOr(JsonObject& object, const std::string& key, const std::string& fallback = "");

/// The class of a tile or an object. Its key is "type", except in Tiled 1.9, which wrote "class".
std::string classOf(JsonObject& owner);

/// Whether each of the properties "collides", "blocked" and "walkable" that is given makes a wall.
using WallProperties = std::map<std::string, bool>;

WallProperties wallPropertiesIn(const std::vector<JsonValue>& properties);

/// What those properties say of a tile, a terrain, a layer or an object.
struct WallProperty {
    /// Empty if it has none of them.
    std::string name;
    bool isWall = false;
};

/// The first property that makes a wall. If none does, the last that is given, which is "walkable" if that is there.
WallProperty decidingProperty(const WallProperties& properties);

} // namespace sightline
