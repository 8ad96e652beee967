#pragma once

#include "script/json_reader.hpp"

namespace sightline {

/// Exactly `count` tile numbers, with their flags, from a list, from CSV, or from base64 that may be compressed.
/// Throws a JsonFault.
std::vector<std::uint32_t> decodeTiles(const JsonValue& data, const std::string& encoding,
                                       const std::string& compression, std::size_t count);

/// The same for one number.
std::uint32_t gidOf(const JsonValue& value);

} // namespace sightline
