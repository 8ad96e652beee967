#pragma once

#include "graph/graph.hpp"

namespace sightline {

/// The first rule that the graph breaks, if any. All must hold after each build and each edit.
std::optional<std::string_view> findBrokenInvariant(const Layout& layout, const Graph& graph);

/// In a debug build, stops the program if the graph breaks a rule.
void assertInvariants(const Layout& layout, const Graph& graph);

} // namespace sightline
