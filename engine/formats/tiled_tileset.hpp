#pragma once

#include "formats/json_reader.hpp"
#include "formats/tile_map.hpp"

namespace sightline {

/// A map's or a template's tileset, read from its own file if it has one. Faults are thrown as JsonFault.
class Tileset {
public:
    Tileset(const JsonValue& reference, const std::filesystem::path& folder);

    [[nodiscard]] std::uint32_t firstGid() const { return firstGid_; }
    [[nodiscard]] TileKind kindOf(std::uint32_t gid) const;
    /// Its own file, if it has one, and its pictures.
    [[nodiscard]] std::set<std::filesystem::path> inputs() const;

private:
    void read(JsonObject set, const std::filesystem::path& folder);
    void readTile(JsonObject tile, const std::filesystem::path& folder, const std::vector<JsonValue>& terrains);
    void readTerrains(JsonObject wangSet);
    TileKind& entryFor(int number);

    std::uint32_t firstGid_ = 1;
    /// Empty if it is embedded.
    std::filesystem::path path_;
    /// What all its tiles have in common.
    TileKind plain_;
    /// Those that it says more about.
    std::map<int, TileKind> special_;
};

} // namespace sightline
