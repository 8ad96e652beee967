#pragma once

#include "search/planner.hpp"

namespace sightline {

/// Why a search failed, and where to look.
struct Diagnosis {
    enum class Cause : std::uint8_t {
        None,
        OffSurface,
        InObstacle,
        Cramped,
        ForbiddenGround,
        NarrowGap,
        NarrowLink,
        MissingAccess,
        OneWayLink,
        UnusableLink,
        SealedByObstacle,
        SeparateFloors,
        Unknown
    };

    Cause cause = Cause::None;
    std::string reason;
    std::optional<Vec3> place;
};

/// Looks for the one thing that, if it were different, would let the agent through.
Diagnosis diagnose(Planner& planner);

} // namespace sightline
