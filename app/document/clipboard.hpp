#pragma once

#include "document/objects.hpp"

namespace sightline {

/// The text of a map file that holds only these objects, and the regions and cost components that they name.
std::string clipboardText(const MapFile& map, std::span<const ObjectRef> objects);

/// Adds the objects of such a text, and whatever they name that the map lacks. Returns them. If it fails, the map is
/// as it was.
Result<std::vector<ObjectRef>> paste(MapFile& map, std::string_view text);

} // namespace sightline
