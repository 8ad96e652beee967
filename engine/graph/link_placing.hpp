#pragma once

#include "graph/layout.hpp"

// Turns a link as the user gives it into one that a layout can hold.
namespace sightline {

/// The access bits that the links require.
AccessMask accessHeldByLinks(const Layout& layout);

/// Checks a link and gives it its costs, but no ends yet.
Result<PlacedLink> priceLink(const Link& link, CostModel& model, AccessMask held);

void projectEnds(const Surface& surface, PlacedLink& placed);

} // namespace sightline
