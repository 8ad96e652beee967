#pragma once

#include <sightline/map.hpp>

// The parts of a map that the engine has no types for.
namespace sightline {

struct FloorPolygon {
    std::string id;
    std::vector<Vec3> points;
    std::string region;

    friend bool operator==(const FloorPolygon&, const FloorPolygon&) = default;
};

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// How the editor's list holds one object.
struct Listing {
    /// Empty if it is in none.
    std::string group;
    /// It is not drawn, but still has its effect on routes.
    bool isHidden = false;
    /// It cannot be picked in the view.
    bool isLocked = false;

    friend bool operator==(const Listing&, const Listing&) = default;
};

/// How things are drawn and listed. None of it affects a route.
struct Looks {
    std::map<std::string, Rgb> regionColours;
    std::map<std::string, Rgb> agentColours;
    std::map<std::string, Rgb> obstacleColours;
    std::map<std::string, double> obstacleHeights;
    /// The obstacles that are doors. Every entry is true.
    std::map<std::string, bool> doors;
    /// By ownerKey. No entry is at its default.
    std::map<std::string, Listing> listings;

    friend bool operator==(const Looks&, const Looks&) = default;
};

using Warnings = std::vector<std::string>;

} // namespace sightline
