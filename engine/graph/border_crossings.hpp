#pragma once

#include "graph/layout.hpp"

namespace sightline {

/// Appends a marker at each point within the box where a zone's outline crosses that of another, or a border between
/// the mesh's regions. The grounds have corners there, although no outline has.
void appendBorderCrossings(const Layout& layout, const Box& box, std::vector<Marker>& markers);

} // namespace sightline
