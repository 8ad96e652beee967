#pragma once

#include "debugger/debugger.hpp"
#include "formats/replay_script.hpp"

// Between a timeline and a replay script.
namespace sightline {

/// The operations that lead from the first replan's map through every replan, each expecting what it found.
std::vector<Operation> operationsOf(const Timeline& timeline);

/// Writes the script, and beside it the map as it was at the first replan.
Result<> saveRecording(const Timeline& timeline, const std::filesystem::path& path);

/// Where saveRecording puts the map.
std::filesystem::path mapPathOfRecording(const std::filesystem::path& script);

/// What each operation from the first `plan` on asks of the debugger. Only the first search is followed. The world
/// must hold the map's contents, and is left as the last operation leaves it.
Result<std::vector<Situation>> situationsOf(std::span<const Operation> operations, const MapFile& map, World& world);

} // namespace sightline
