#pragma once

#include "support/scenes.hpp"

namespace sightline::test {

/// What is wrong with a search that has just been advanced, or nothing. A pending one is held to its invariants, and a
/// finished one also against Dijkstra on the same graph.
std::string audit(Search& search);

/// The same, and a finished search is also held against a new one on a world that is built afresh from this mesh.
std::string audit(Search& search, const Mesh& mesh);

} // namespace sightline::test
