#pragma once

#include "formats/map/map_file.hpp"
#include "geometry/gap.hpp"

namespace sightline {

/// Why the best route does not go the way that the user expected.
struct Detour {
    struct Cause {
        enum class Kind : std::uint8_t { Gap, Lock, Body, Obstacle, Link, Costlier, Length };

        Kind kind = Kind::Length;
        /// A few words for a label in the view.
        std::string label;
        std::string words;
        /// The change that would flip the route. Empty if there is none to name.
        std::string remedy;
        Vec3 place;
        std::optional<Gap> gap{};
    };

    /// The best route through the expected point. If the agent is stopped on that way, it is the route of one that is
    /// not. Empty if nobody could go that way.
    Route expected;
    /// Whether the agent itself can take `expected`.
    bool isOpen = false;
    /// The nearest to the expected point first. Empty if the two ways cost the same, or `expected` is empty.
    std::vector<Cause> causes;
};

inline constexpr std::array<std::string_view, 7> detourCauseNames{"gap",  "lock", "body",  "obstacle",
                                                                  "link", "cost", "length"};

/// The world must hold the map's contents. `agent` is what to call the query's agent.
Detour explainDetour(const World& world, const MapFile& map, const Query& query, const std::string& agent, Vec3 via);

} // namespace sightline
