#pragma once

#include "formats/map/map_file.hpp"

namespace sightline {

/// The colours of a map's agents and regions. One that has none of its own gets one from a list, by its name, unless
/// another has taken that already.
class MapColours {
public:
    explicit MapColours(const MapFile& map);

    /// Nothing for the default agent.
    [[nodiscard]] std::optional<Rgb> ofAgent(const std::string& name) const;
    /// It may be a material that the map does not define.
    [[nodiscard]] Rgb ofRegion(const std::string& name) const;

    /// Call after a change to the map that these colours were taken from. Whatever would now get another colour is
    /// given its old one for its own. Regions that are in `materials` take their colours from there, and are left.
    void keepIn(MapFile& changed, const std::map<std::string, Rgb>& materials) const;

private:
    std::map<std::string, Rgb> agents_;
    std::map<std::string, Rgb> regions_;
};

} // namespace sightline
