#pragma once

#include <sightline/result.hpp>

#include <chrono>
#include <filesystem>

// Each prints one of the tables of docs/performance.md.
namespace sightline::test {

void reportWeighted();
void reportHills();
void reportSubGraphs();
void reportScrubbing();
/// Fails if any route of any of the queries comes nearer to a wall than its radius. The map must be level.
Result<> checkClearance(const std::filesystem::path& map, const std::filesystem::path& queries);

template <class Work>
double millisecondsFor(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

} // namespace sightline::test
