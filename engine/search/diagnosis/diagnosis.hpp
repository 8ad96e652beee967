#pragma once

#include "search/planner.hpp"

namespace sightline {

/// Why a search failed, and where to look.
struct Diagnosis {
    using Cause = NoRouteCause::Kind;

    Cause cause = Cause::None;
    std::string reason;
    std::optional<Vec3> place;
    /// These two are as in NoRouteCause.
    std::vector<std::string> ids{};
    std::optional<double> radiusLimit{};
    /// The other changes that the same way needs. `reason` covers them too.
    std::vector<Diagnosis> alsoNeeded{};
    /// Other changes that would each open a way too, but are larger or give a longer route.
    std::vector<Diagnosis> otherWays{};

    /// The reason, followed by the other ways.
    [[nodiscard]] std::string inFull() const;
    [[nodiscard]] std::vector<NoRouteCause> asData() const;
};

/// Looks for the smallest change that would let the agent through, by trying changes on a copy of the world.
Diagnosis diagnose(Planner& planner);

} // namespace sightline
