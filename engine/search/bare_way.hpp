#pragma once

#include "graph/layout.hpp"

// Ways over the bare surface, as if there were no obstacles or gates and every link ran both ways. Where such a way
// leaves what an agent can reach, it shows what is stopping the agent.
namespace sightline {

/// A straight step within one face, or a ride on a link.
struct BareStep {
    Place from;
    Place to;
    LinkId link;
    bool isAgainstLink = false;
};

/// A way with the fewest links. Empty if there is none.
std::vector<BareStep> findBareWay(const Layout& layout, const Place& from, const Place& to);

/// The nearest two points of two sets of islands, each of which is given as a flag for every island.
std::optional<std::array<Vec3, 2>> nearestShores(const Surface& surface, const std::vector<bool>& first,
                                                 const std::vector<bool>& second);

/// The islands that are joined to this one by links.
std::vector<bool> linkedIslands(const Layout& layout, std::uint32_t island);

} // namespace sightline
