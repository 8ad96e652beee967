#pragma once

#include "search/search_turn.hpp"

#include <sightline/crowd.hpp>

// What a crowd tells a recording or a live link. It refers to nothing that changes, so another thread can read it.
namespace sightline {

/// Null for an agent that has been given none.
using AgentLabelPointer = std::shared_ptr<const AgentLabel>;

/// A search that has been finished for an agent.
struct CrowdTurn {
    enum class Kind : std::uint8_t {
        WholeRoute,
        /// Between two points of its route.
        Patch,
        /// No search was run. It only says where the agent is going.
        TripSoFar
    };

    AgentId agent{};
    AgentLabelPointer label;
    Kind kind = Kind::WholeRoute;
    SearchTurn turn;
};

struct AgentSample {
    AgentId id{};
    Progress progress = Progress::Travelling;
    bool isWaiting = false;
    Vec3 position;
    double radius = 0;
    double secondsHeldUp = 0;
    AgentLabelPointer label;
};

struct CrowdReport {
    /// Tells crowds apart.
    std::uint64_t crowd = 0;
    /// The sum of its updates' times.
    double seconds = 0;
    /// Those of its last update.
    std::vector<CrowdTurn> turns;
    /// Only some updates sample the agents.
    std::optional<std::vector<AgentSample>> agents;
    /// It expires when the crowd is destroyed.
    std::weak_ptr<const void> life;
};

} // namespace sightline
