#pragma once

#include "inspect/trace.hpp"

namespace sightline {

/// What became of the nodes that were CLOSED before a move or an edit. One that the edit removed is in neither count.
struct Reuse {
    std::size_t kept = 0;
    std::size_t redone = 0;

    friend bool operator==(const Reuse&, const Reuse&) = default;
};

/// What a replan took over from the search before it. It is found by comparing the two, so it suits any algorithm whose
/// snapshots have `costsOf`.
class SearchRepair {
public:
    /// An edge of the search tree that the edit has taken away or made dearer, or one that it has made the best.
    struct ChangedEdge {
        Vec3 from;
        Vec3 to;
        bool isLost = false;
    };

    /// What the edit did to one node, before any step.
    struct Effect {
        NodeNumber node = noNode;
        NodeCosts before;
        NodeCosts after;
        bool isRemoved = false;
        bool isNew = false;
    };

    /// `before` is the search as the move or the edit found it.
    SearchRepair(const Snapshot& before, const Trace& trace);

    /// Whether the node was CLOSED before, and the first `step` steps have left it alone, or have expanded it.
    [[nodiscard]] bool isKept(NodeSlot slot, std::size_t step) const {
        return fates_[slot].isCarried && step < fates_[slot].step;
    }
    [[nodiscard]] bool isRedone(NodeSlot slot, std::size_t step) const {
        return fates_[slot].wasClosed && step >= fates_[slot].step;
    }
    [[nodiscard]] Reuse reuseAt(std::size_t step) const;
    /// How many nodes those steps have expanded that were not CLOSED before.
    [[nodiscard]] std::size_t addedAt(std::size_t step) const;

    [[nodiscard]] std::span<const ChangedEdge> changedEdges() const { return edges_; }
    /// Such as "rhs rises from 3.70 to ∞". Nothing if the edit left the node's values alone.
    [[nodiscard]] std::optional<std::string> describeEffectOn(NodeNumber node) const;
    /// Rings and changed edges. The algorithm draws the kept nodes itself.
    void paint(Canvas& canvas, const Snapshot& now, std::size_t step) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Fate {
        bool wasClosed = false;
        /// Whether it was CLOSED, and still is as the replan begins.
        bool isCarried = false;
        /// The first step that expands it.
        std::uint32_t step = std::numeric_limits<std::uint32_t>::max();
    };

    void noteEffect(const Snapshot& before, NodeSlot old, const Snapshot& after, NodeSlot slot);

    std::vector<Fate> fates_;
    std::vector<ChangedEdge> edges_;
    std::vector<Effect> effects_;
};

} // namespace sightline
