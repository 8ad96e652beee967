#pragma once

#include "script/json_reader.hpp"
#include "script/operations.hpp"

// Between an operation and its JSON. A plan's key `grid` is left to the caller, since it names an algorithm that a game
// does not link to. The readers throw a JsonFault.
namespace sightline {

Operation readOperation(JsonObject& object);
Json operationJson(const Operation& operation);

/// The keys `format` and `version` of a script's first line.
void checkHeader(JsonObject& object);
Json headerJson();

/// A whole number of 0 or more.
std::size_t readCount(const JsonValue& value);

} // namespace sightline
