#pragma once

#include "workload.hpp"

// Each prints one of the tables of docs/performance.md.
namespace sightline::test {

void reportWeighted();
void reportHills();
void reportSubGraphs();
void reportScrubbing();
/// Throws if any route of any of the queries comes nearer to a wall than its radius. The map must be level.
void checkClearance(const std::filesystem::path& map, const std::filesystem::path& queries);

} // namespace sightline::test
