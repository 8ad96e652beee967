#pragma once

#include "formats/map/map_file.hpp"
#include "formats/tables/queries.hpp"
#include "script/object_kinds.hpp"

namespace sightline {

/// A node, by where it is. Unlike its name, this does not depend on the edits that came before.
struct NodePlace {
    Vec3 corner;
    Vec2 offset;
};

/// What the writer of a bug report wants its reader to see.
struct Bookmark {
    std::string note{};
    /// The line of the replan that was shown, and the step of it. A line of 0 stands for the script's end.
    std::size_t line = 0;
    std::size_t step = 0;

    // The breakpoints.
    std::vector<NodePlace> nodes{};
    /// Those whose names never change: the goal, and cells.
    std::vector<NodeNumber> namedNodes{};
    /// By EventKind::words.
    std::vector<std::string> events{};
    bool breaksOnReplan = false;
    bool breaksOnInvariant = false;
};

/// What the first line of a lesson can give, besides its title.
struct LessonSettings {
    /// The file of the lesson to take next, relative to this one.
    std::string next{};
    /// Whose variant it is.
    std::string student{};
    /// What each page hides, unless it says otherwise.
    Parts hidden{};
    /// Without it, each map's own setting holds.
    bool isTextbook = true;
};

struct ReplayScript {
    /// The map that it was recorded on, relative to the script, and that map's hashOfText. Both may be empty.
    std::string map{};
    std::string mapHash{};
    std::vector<Operation> operations{};
    /// Only a lesson has one.
    std::string title{};
    /// The version of Sightline that recorded it. Version 1.0.0 did not say.
    std::string madeBy = "1.0.0";
    std::optional<Bookmark> bookmark{};
    LessonSettings lesson{};

    /// False for a script that was written by hand.
    [[nodiscard]] bool isRecording() const { return !mapHash.empty(); }
    [[nodiscard]] bool isFromAnotherVersion() const;
};

bool hasPlan(std::span<const Operation> operations);

/// Fails if there is no `plan`.
Result<ReplayScript> parseReplayScript(std::string_view text, Warnings& warnings);
std::string replayScriptText(const ReplayScript& script);

/// Writes the script, and beside it the map that it starts from and one for each `rebuild`. It fills in their names.
Result<> saveRecording(std::span<const MapFile> maps, ReplayScript script, const std::filesystem::path& path);
/// Where saveRecording puts a map: beside the real script, if that is a symbolic link.
std::filesystem::path mapPathOfRecording(const std::filesystem::path& script, std::size_t index = 0);

/// A warning if the script was recorded on a map file with other text than this one's.
std::optional<std::string> checkMapHash(const ReplayScript& script, const std::filesystem::path& map);

Result<AgentProfile> resolve(const MapFile& map, const AgentChoice& choice, AgentProfile fallback = {});

} // namespace sightline
