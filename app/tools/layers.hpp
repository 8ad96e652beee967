#pragma once

#include <cstdint>

namespace sightline {

/// Each has its own layers and panes.
enum class WorkspaceKind : std::uint8_t { Design, Debug, Teach };

enum class EdgeColouring : std::uint8_t { WhoFits, Rate };

/// What is drawn, and so what can be picked.
struct Layers {
    bool regions = true;
    bool nodes = true;
    bool offsets = true;
    bool edges = true;
    EdgeColouring edgeColouring = EdgeColouring::WhoFits;
    bool search = true;
    /// The agent and the goal, without which there is no route to show either.
    bool trip = true;
    bool route = true;
    /// The route from before the last move or edit.
    bool oldRoute = false;
    bool tightestGap = true;
    bool otherAgents = true;
    bool scenery = true;
    /// Floors and scenery turn clear where they would hide the route or the selection.
    bool seeThrough = true;
    bool heat = false;
    /// Whether the graph and its route are shown beside a grid search.
    bool rival = false;

    /// Those that a workspace starts with.
    static Layers usualFor(WorkspaceKind kind) {
        Layers layers;
        layers.oldRoute = true;
        layers.otherAgents = kind == WorkspaceKind::Design;
        layers.nodes = layers.offsets = layers.edges = layers.search = kind != WorkspaceKind::Design;
        layers.tightestGap = false;
        return layers;
    }

    friend bool operator==(const Layers&, const Layers&) = default;
};

} // namespace sightline
