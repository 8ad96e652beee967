#pragma once

#include "algorithms/lifelong_values.hpp"

namespace sightline::lifelong {

/// Its two tables are U by key, and the locally consistent cells by g.
class State final : public Snapshot {
public:
    explicit State(Values values) : values_(std::move(values)) {}

    /// The snapshot must be one of these.
    static const Values& valuesOf(const Snapshot& snapshot) { return dynamic_cast<const State&>(snapshot).values_; }

    [[nodiscard]] std::shared_ptr<const Snapshot> after(std::span<const TraceEvent> events) const override;
    [[nodiscard]] std::size_t bytes() const override { return values_.cells.capacity() * sizeof(CellValues); }

    [[nodiscard]] std::size_t nodeCount() const override { return values_.cells.size(); }
    [[nodiscard]] NodeNumber nameAt(NodeSlot slot) const override;
    [[nodiscard]] Vec3 positionAt(NodeSlot slot) const override { return values_.cells[slot].position; }
    [[nodiscard]] NodeSlot parentOf(NodeSlot slot) const override { return values_.cells[slot].parent; }
    [[nodiscard]] std::optional<Ink> inkOf(NodeSlot slot) const override;
    [[nodiscard]] std::optional<double> priorityOf(NodeSlot slot) const override;
    [[nodiscard]] std::string_view tieRule() const override {
        return "the lower second part of the key goes first, and then the first in reading order";
    }
    [[nodiscard]] NodeCosts costsOf(NodeSlot slot) const override {
        return {values_.cells[slot].g, values_.cells[slot].rhs};
    }

    [[nodiscard]] std::vector<std::vector<NodeSlot>> rows() const override;
    [[nodiscard]] NodeCard cardOf(NodeSlot slot) const override;
    [[nodiscard]] Figures figures() const override;
    [[nodiscard]] Figures figuresOf(NodeSlot slot) const override;
    void paint(Canvas& canvas, const Moment& moment) const override;

private:
    Values values_;
};

/// Such as "[7; 3]".
std::string keyText(const Key& key);

} // namespace sightline::lifelong
