#pragma once

#include "algorithms/best_first.hpp"

namespace sightline {

/// A best-first search between two steps. Its two tables are the open list and the closed list.
class BestFirstLists final : public Snapshot {
public:
    using Visit = BestFirstSearch::Visit;

    /// What stays the same all through a trace.
    struct Fixed {
        const BestFirstInfo* kind = nullptr;
        BestFirstSearch::Order order;
        std::vector<NodeSpot> spots;
    };

    BestFirstLists(std::shared_ptr<const Fixed> fixed, std::vector<Visit> visits)
        : fixed_(std::move(fixed)), visits_(std::move(visits)) {}

    /// The snapshot must be one of these.
    static const BestFirstLists& of(const Snapshot& snapshot) { return dynamic_cast<const BestFirstLists&>(snapshot); }
    [[nodiscard]] const Visit& visit(NodeSlot slot) const { return visits_[slot]; }

    [[nodiscard]] std::shared_ptr<const Snapshot> after(std::span<const TraceEvent> events) const override;
    [[nodiscard]] std::size_t bytes() const override { return visits_.size() * (sizeof(Visit) + sizeof(NodeSpot)); }

    [[nodiscard]] std::size_t nodeCount() const override { return visits_.size(); }
    [[nodiscard]] NodeNumber nameAt(NodeSlot slot) const override {
        return slot == noSlot ? noNode : fixed_->spots[slot].name;
    }
    [[nodiscard]] Vec3 positionAt(NodeSlot slot) const override { return fixed_->spots[slot].position; }
    [[nodiscard]] NodeSlot parentOf(NodeSlot slot) const override { return visits_[slot].parent; }
    [[nodiscard]] std::optional<Ink> inkOf(NodeSlot slot) const override;
    [[nodiscard]] std::optional<double> priorityOf(NodeSlot slot) const override;
    [[nodiscard]] std::string_view tieRule() const override;

    [[nodiscard]] std::vector<std::vector<NodeSlot>> rows() const override;
    [[nodiscard]] NodeCard cardOf(NodeSlot slot) const override;
    [[nodiscard]] Figures figures() const override;
    [[nodiscard]] Figures figuresOf(NodeSlot slot) const override;
    void paint(Canvas& canvas, const Moment& moment) const override;
    [[nodiscard]] std::vector<PlaceTag> tagsAt(const Moment& moment) const override;

private:
    [[nodiscard]] bool isOnGrid() const { return fixed_->kind->space == SearchSpace::Grid; }
    void paintCells(Canvas& canvas, const Moment& moment) const;
    /// The line from each node to its parent.
    void paintTree(Canvas& canvas, const Moment& moment) const;

    std::shared_ptr<const Fixed> fixed_;
    std::vector<Visit> visits_;
};

} // namespace sightline
