#pragma once

#include "analysis/chart.hpp"
#include "formats/map/loader.hpp"
#include "formats/replay/replay_script.hpp"

#include <span>

namespace sightline {

/// Plays the same operations with each of the four replanners, each to its end. Gives three charts: start edges
/// priced, nodes expanded, and microseconds as the least of several runs. Fails if the replanners disagree on a cost.
/// An operation that is limited to 0 steps counts towards the one after it.
///
/// With `hasBaseline`, there is a fifth series. It is the paper's baseline: `scratch-all`, but pricing only the
/// nodes of the start's sub-graph.
Result<std::vector<Chart>> compareReplanners(const LoadedMap& map, std::span<const Operation> operations,
                                             TaskMonitor* monitor = nullptr, bool hasBaseline = false);

} // namespace sightline
