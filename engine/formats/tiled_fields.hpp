#pragma once

#include "formats/json_reader.hpp"

// The fields of Tiled's objects. Faults are thrown as JsonFault.
namespace sightline {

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
