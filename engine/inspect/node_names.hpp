#pragma once

#include "geometry/graph_ids.hpp"
#include "geometry/lattice.hpp"
#include "geometry/surface_point.hpp"

#include <sightline/search.hpp>

#include <map>

namespace sightline {

/// The numbers that people see on nodes. A node's id depends on the order of past edits, but its name comes back
/// with it when an edit is undone, and follows an obstacle's corner as it is dragged.
class NodeNames {
public:
    explicit NodeNames(const World& world);

    /// Call after every edit.
    void catchUp(const World& edited);

    /// `noNode` if there is no such node.
    [[nodiscard]] NodeNumber nameOf(NodeId node) const;
    /// None if the node is not in the graph now.
    [[nodiscard]] NodeId idOf(NodeNumber name) const;

private:
    /// What makes two nodes, from before and after an edit, the same node.
    struct Identity {
        /// The obstacle or link that it belongs to. For an obstacle, `x` is the number of the corner. For a node with
        /// no owner, `x` and `z` are its position.
        std::string owner;
        double x = 0;
        double z = 0;
        FaceId face;
        std::size_t piece = 0;

        friend auto operator<=>(const Identity&, const Identity&) = default;
    };

    static Identity identify(const WorldState& world, NodeId node);
    void name(const WorldState& world, NodeId node);

    std::multimap<Identity, NodeNumber> known_;
    std::vector<NodeNumber> names_;
    std::vector<NodeId> ids_;
    std::uint64_t version_;
};

/// For a search that counts its start among its nodes.
inline constexpr NodeNumber startNumber = goalNumber - 1;

/// Cells have names too, apart from those of nodes.
NodeNumber nameOfCell(Cell cell);
std::optional<Cell> cellNamed(NodeNumber name);

/// Such as "n12", "goal", or "(3, 4)" for a cell's column and row.
std::string labelOf(NodeNumber name);
/// The same to begin a sentence with: "The goal".
std::string subjectOf(NodeNumber name);
/// The inverse of labelOf. A cell needs no brackets or space.
std::optional<NodeNumber> nodeLabelled(std::string_view label);

} // namespace sightline
