#pragma once

#include "geometry/graph_ids.hpp"
#include "inspect/trace.hpp"

// The values of the engine's incremental search, as the debugger keeps and shows them.
namespace sightline::incremental {

// They stand for the kinds of SearchEvent.
inline constexpr EventKind settled{"a node settles", EventKind::Role::Expansion};
inline constexpr EventKind retracted{"a node is retracted", EventKind::Role::Expansion};
inline constexpr EventKind priced{"a start edge is priced", EventKind::Role::Pricing};
inline constexpr EventKind ruledOut{"a node skips V", EventKind::Role::Detail, false};
inline constexpr EventKind rhsChanged{"a node's rhs changes", EventKind::Role::Detail, false};
inline constexpr EventKind startChanged{"the best route changes"};

struct NodeValues {
    NodeNumber name = noNode;
    /// Its id at the time, which breaks ties.
    NodeId id;
    Vec3 position;
    double h = 0;
    double g = infinity;
    double rhs = infinity;
    /// Nothing until it has been priced.
    std::optional<double> startEdge;
    NodeSlot via = noSlot;

    [[nodiscard]] bool isClosed() const { return g < infinity; }
    [[nodiscard]] bool isInU() const { return g != rhs; }
    [[nodiscard]] bool isInV() const { return isClosed() && !startEdge; }
    /// Its g is too low, and must be retracted before it can settle again.
    [[nodiscard]] bool isUnderconsistent() const { return g < rhs; }
    [[nodiscard]] std::pair<double, double> keyInU() const { return {std::min(g, rhs) + h, std::min(g, rhs)}; }
    [[nodiscard]] std::pair<double, double> keyInV() const { return {g + h, g}; }
};

struct Values {
    std::vector<NodeValues> nodes;
    /// The cost of the best route so far, and its first node.
    double startRhs = infinity;
    NodeSlot next = noSlot;
};

/// Its three tables are U and V by key, and CLOSED by g.
class State final : public Snapshot {
public:
    explicit State(Values values) : values_(std::move(values)) {}

    /// The snapshot must be one of these.
    static const Values& valuesOf(const Snapshot& snapshot) { return dynamic_cast<const State&>(snapshot).values_; }

    [[nodiscard]] std::shared_ptr<const Snapshot> after(std::span<const TraceEvent> events) const override;
    [[nodiscard]] std::size_t bytes() const override { return values_.nodes.capacity() * sizeof(NodeValues); }

    [[nodiscard]] std::size_t nodeCount() const override { return values_.nodes.size(); }
    [[nodiscard]] NodeNumber nameAt(NodeSlot slot) const override;
    [[nodiscard]] Vec3 positionAt(NodeSlot slot) const override { return values_.nodes[slot].position; }
    [[nodiscard]] NodeSlot parentOf(NodeSlot slot) const override { return values_.nodes[slot].via; }
    [[nodiscard]] std::optional<Ink> inkOf(NodeSlot slot) const override;
    [[nodiscard]] std::optional<double> priorityOf(NodeSlot slot) const override;

    [[nodiscard]] NodeCosts costsOf(NodeSlot slot) const override {
        return {values_.nodes[slot].g, values_.nodes[slot].rhs};
    }

    [[nodiscard]] std::vector<std::vector<NodeSlot>> rows() const override;
    [[nodiscard]] NodeCard cardOf(NodeSlot slot) const override;
    [[nodiscard]] Figures figures() const override;
    [[nodiscard]] Figures figuresOf(NodeSlot slot) const override;
    void paint(Canvas& canvas, const Moment& moment) const override;
    [[nodiscard]] std::vector<PlaceTag> tagsAt(const Moment& moment) const override;

private:
    // These are in incremental_painting.cpp.
    void paintStartEdges(Canvas& canvas, const Moment& moment, double opacity) const;
    void paintStep(Canvas& canvas, const Moment& moment) const;
    void paintNodes(Canvas& canvas, const Moment& moment) const;
    void paintWay(Canvas& canvas, NodeSlot first, const LineStyle& style) const;

    Values values_;
};

} // namespace sightline::incremental
