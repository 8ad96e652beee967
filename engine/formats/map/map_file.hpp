#pragma once

#include "inspect/algorithm_choice.hpp"
#include "inspect/bake_settings.hpp"
#include "script/editor_objects.hpp"

#include <sightline/map.hpp>
#include <sightline/search.hpp>

#include <filesystem>
#include <variant>

namespace sightline {

inline constexpr int mapFormatVersion = 1;
inline constexpr std::string_view mapFileEnding = ".sightline.json";

enum class UpAxis : std::uint8_t { Y, Z };

/// What a tile, or a class or terrain of tiles, stands for.
struct TileRule {
    bool isWall = false;
    /// Empty for open ground.
    std::string region;

    friend bool operator==(const TileRule&, const TileRule&) = default;
};

/// Which of a glTF file's nodes, or of an OBJ file's objects and groups, are read. A name stands for all beneath it.
struct NodeChoice {
    /// Empty for all.
    std::vector<std::string> chosen;
    std::vector<std::string> skipped;

    friend bool operator==(const NodeChoice&, const NodeChoice&) = default;
};

struct MeshSource {
    /// Absolute, so that the map can be saved anywhere. The file holds it relative to itself.
    std::filesystem::path path;
    UpAxis up = UpAxis::Y;
    double scale = 1;
    /// Without it, the mesh is the walkable surface itself.
    std::optional<BakeSettings> bake{};
    /// For a Tiled map. The keys are selectors such as "tile:Desert/12", "class:water" or "terrain:sand".
    std::map<std::string, TileRule> tileRules{};
    /// For a Tiled map: collision shapes are cut out of the floor, instead of blocking whole cells.
    bool hasExactShapes = false;
    NodeChoice nodes{};

    friend bool operator==(const MeshSource&, const MeshSource&) = default;
};

/// Cells as in a Moving AI map, one string for each row.
struct GridSource {
    std::vector<std::string> rows;
    /// Further letters, each of which is floor of a region.
    std::map<char, std::string> legend{};

    friend bool operator==(const GridSource&, const GridSource&) = default;
};

using SurfaceSource = std::variant<MeshSource, std::vector<FloorPolygon>, GridSource>;

/// The trip that the editor shows, as it was when the map was saved.
struct Trip {
    Vec3 from;
    Vec3 to;
    /// Empty for the default agent.
    std::string agent;
    /// Overrides the agent's own.
    std::optional<double> radius;
    AlgorithmChoice search{};

    friend bool operator==(const Trip&, const Trip&) = default;
};

/// A trip, and what the designer expects of it.
struct SavedQuery {
    std::string id;
    Trip trip;
    double snap = 0;
    bool isReachable = true;
    std::optional<double> maxCost;

    friend bool operator==(const SavedQuery&, const SavedQuery&) = default;
};

/// All that a map file says.
struct MapFile {
    SurfaceSource surface;
    /// Its bodies are only those that the file lists besides its agents'. See worldContentsOf.
    MapContents contents;
    std::map<std::string, AgentProfile> agents;
    std::optional<Trip> trip;
    std::vector<SavedQuery> queries;
    Looks looks;
    /// The keys that this version does not know, as JSON text, by the object that holds them. Saving keeps them.
    std::map<std::string, std::string> unknownKeys;
    /// A point on each island that is not to be reported as a problem.
    std::vector<Vec3> ignoredIslands{};

    friend bool operator==(const MapFile&, const MapFile&) = default;
};

/// The key in MapFile::unknownKeys of one item of a list, such as the obstacle "crate".
inline std::string ownerKey(const std::string& list, const std::string& id) {
    return list + '/' + id;
}

/// Paths in the text are relative to `folder`.
Result<MapFile> parseMapFile(std::string_view text, const std::filesystem::path& folder, Warnings& warnings);

/// The same map always gives the same text, with one object on each line.
std::string mapFileText(const MapFile& map, const std::filesystem::path& folder);

/// Replaces the file at once, or leaves it as it was. Errors name the file.
Result<> saveMapFile(const MapFile& map, const std::filesystem::path& path);

/// The slope limit that the user sets. For a baked mesh it is the bake's setting and not the world's.
double& slopeLimitOf(MapFile& map);

/// Null unless the map's surface is baked.
BakeSettings* bakeSettingsOf(MapFile& map);
const BakeSettings* bakeSettingsOf(const MapFile& map);

/// Whether the two differ in more than obstacles, zones and links. Other changes can be slow, so the editor builds a
/// new world for them on another thread.
bool needsRebuild(const MapFile& from, const MapFile& to);

/// All the bodies that the map's world must serve, as MapContents::bodies has them. Empty if no limits apply to any.
std::vector<Body> bodiesOf(const MapFile& map);
/// What the map's world is built from.
MapContents worldContentsOf(const MapFile& map);

/// The trip's agent, with the trip's own radius if it has one.
AgentProfile agentOf(const MapFile& map, const Trip& trip);

/// The default agent if the name is empty.
Result<AgentProfile> findAgent(const MapFile& map, const std::string& name);

} // namespace sightline
