#pragma once

#include "debugger/playback.hpp"
#include "debugger/replay_runner.hpp"
#include "formats/map/loader.hpp"
#include "formats/replay/replay_script.hpp"

// Between a timeline and a replay script.
namespace sightline {

struct Recording {
    ReplayScript script;
    LoadedMap map;
    /// About the script's own keys. The map's warnings include them.
    Warnings scriptWarnings{};
};

/// A stretch of a timeline, as operations that expect what each replan found.
struct TimelineScript {
    std::vector<Operation> operations;
    /// For each replan that it has, the line that runs it.
    std::vector<std::size_t> lines;
    /// The first replan, and each that follows a rebuild.
    std::vector<std::size_t> worldStarts;
};

/// From that replan to the end.
TimelineScript scriptFrom(const Timeline& timeline, std::size_t first);

/// A script, with the map that its first line names.
Result<Recording> loadRecording(const std::filesystem::path& path, const ImportOptions& options);
/// Where a map that a script names is.
std::filesystem::path findMapOf(const std::filesystem::path& script, const std::string& map);

/// Where the mesh of a game that is attached to is kept, since a map file can only refer to its mesh.
std::filesystem::path liveMeshFolder();

/// The first replan since the graph was last rebuilt.
std::size_t firstOnLastWorld(const Timeline& timeline);
/// The operations that lead from that replan's map through every later one, each expecting what it found.
std::vector<Operation> operationsOf(const Timeline& timeline);

/// Writes the script and its maps, with a copy of any mesh that only this editor has.
Result<> saveForOthers(std::vector<MapFile> maps, ReplayScript script, const std::filesystem::path& path);

/// Writes the script, and beside it the map as it was at its first replan and after each rebuild. The bookmark's line
/// is given as the index of a replan.
Result<> saveRecording(const Timeline& timeline, const std::filesystem::path& path,
                       std::optional<Bookmark> bookmark = {});

/// The shown moment and the breakpoints, for saveRecording.
Bookmark bookmarkOf(const Debugger& debugger, const Playback& playback, std::string note);
/// Sets the breakpoints on the shown world's nodes. Returns how many of the bookmark's nodes are not there.
std::size_t restoreBreakpoints(const Bookmark& bookmark, const Debugger& debugger, Playback& playback);

} // namespace sightline
