#pragma once

#include "tools/workspace.hpp"

namespace sightline {

/// What the shown replan has reused by the shown step, in nodes.
struct RepairTally {
    Reuse reuse;
    std::size_t added = 0;
    /// What a new search would expand.
    std::size_t fromScratch = 0;

    /// Such as "kept 131", each with the mark of those nodes.
    [[nodiscard]] std::vector<std::pair<std::optional<Ink>, std::string>> phrases() const;
};

/// All that one picture of the map is painted from. Whatever takes a search to find has been found already, so painting
/// changes nothing. It is valid until the workspace next changes.
struct Scene {
    const Workspace& workspace;

    // Each is null or empty unless it is to be shown.

    const Failure* failure = nullptr;
    std::optional<Gap> tightestGap{};
    std::span<const AgentRoute> otherAgents{};
    const Detour* detour = nullptr;
    std::span<const Breakage> breakages{};
    const Route* oldRoute = nullptr;
    /// The graph's route, beside a grid search's.
    const Route* rivalRoute = nullptr;

    std::optional<RepairTally> repair{};

    [[nodiscard]] const Answers& answers() const { return workspace.answerer().answers(); }
};

/// Works out whatever the workspace's layers show and is not yet known.
Scene updateScene(Workspace& workspace);

} // namespace sightline
