#pragma once

#include "workload.hpp"

// Each prints one of the tables of docs/performance.md.
namespace sightline::test {

/// `meshes` is a folder of sample levels. If it is empty, only the generated levels and the outpost are timed.
void reportLevels(const std::filesystem::path& meshes);
void reportSpatialQueries(const std::filesystem::path& meshes);
/// Throws if a route passes through a level, or leaves its ground.
void reportBakes(const std::filesystem::path& meshes);
/// Throws if a million triangles take 2 GB.
void reportLargeBake();
void reportOpening();
void reportBounded();
void reportCrowdOnHills();
void reportDoorways();
void reportLiveCost(const std::filesystem::path& path);
void reportCalls(const std::filesystem::path& outpost);
/// The path "terrain" stands for a generated level that is baked.
void reportCrowdDuel(const std::filesystem::path& path, std::size_t agents);
void reportEdits(const std::filesystem::path& map, const std::filesystem::path& queries);
/// What one small zone does to the queries of a flat map.
void reportPuddle(const std::filesystem::path& map, const std::filesystem::path& queries);
void reportWeighted();
void reportHills();
void reportSubGraphs();
void reportScrubbing();
void reportSamples();
/// Throws if a replan goes wrong, or if memory keeps growing.
void soak(std::size_t edits);
/// Throws if a route in any of this many turned, decimal scenes is wrong.
void checkTurnedScenes(std::size_t count, std::uint64_t firstSeed);
/// Throws if a warm query allocates. The map must be level, and of one cost.
void reportMemory(const std::filesystem::path& map, const std::filesystem::path& queries);
/// Throws if the routes depend on the number of threads.
void reportThreads(const std::filesystem::path& map, const std::filesystem::path& queries);
void reportCrowd(const std::filesystem::path& map, const std::filesystem::path& queries);
void reportScaling(const std::filesystem::path& map, const std::filesystem::path& queries);
/// Needs a display.
void reportFrames(const std::filesystem::path& map, const std::filesystem::path& queries);
/// Throws if any route of any of the queries comes nearer to a wall than its radius. The map must be level.
void checkClearance(const std::filesystem::path& map, const std::filesystem::path& queries);

} // namespace sightline::test
