#pragma once

#include "debugger/debugger.hpp"

namespace sightline {

/// The invariant that the real search breaks at a step of the shown replan, in words.
std::optional<std::string> checkInvariants(Debugger& debugger, std::size_t step);

/// Holds the shown replan against the invariants and against Dijkstra's algorithm. Returns what it found, in words.
Result<std::string> verify(Debugger& debugger);

} // namespace sightline
