#include "algorithms/incremental_state.hpp"

#include "inspect/figure_text.hpp"

#include <algorithm>

namespace sightline::incremental {
namespace {

void apply(const TraceEvent& event, Values& values) {
    if (event.kind == &startChanged) {
        values.startRhs = event.after;
        values.next = event.via;
        return;
    }
    NodeValues& node = values.nodes[event.node];
    if (event.kind == &settled || event.kind == &retracted) {
        node.g = event.after;
    } else if (event.kind == &rhsChanged) {
        node.rhs = event.after;
        node.via = event.via;
    } else {
        node.startEdge = event.after;
    }
}

template <class KeyOf>
std::vector<NodeSlot> sortedSlots(const Values& values, bool (NodeValues::*belongs)() const, const KeyOf& keyOf) {
    // The keys are sorted with their slots, so that no comparison has to look a node up.
    std::vector<std::tuple<decltype(keyOf(NodeValues{})), NodeId, NodeSlot>> entries;
    for (NodeSlot slot = 0; slot < values.nodes.size(); ++slot) {
        if (const NodeValues& node = values.nodes[slot]; (node.*belongs)()) {
            entries.emplace_back(keyOf(node), node.id, slot);
        }
    }
    std::sort(entries.begin(), entries.end());
    std::vector<NodeSlot> slots(entries.size());
    std::ranges::transform(entries, slots.begin(), [](const auto& entry) { return std::get<2>(entry); });
    return slots;
}

std::string stateOf(const NodeValues& node) {
    if (node.isUnderconsistent()) {
        return "in U, underconsistent";
    }
    if (node.isInU()) {
        return "in U, overconsistent";
    }
    if (node.isInV()) {
        return "CLOSED, and in V";
    }
    return node.isClosed() ? "CLOSED" : "not reached";
}

} // namespace

std::shared_ptr<const Snapshot> State::after(std::span<const TraceEvent> events) const {
    Values changed = values_;
    for (const TraceEvent& event : events) {
        apply(event, changed);
    }
    return std::make_shared<State>(std::move(changed));
}

NodeNumber State::nameAt(NodeSlot slot) const {
    return slot == noSlot ? noNode : values_.nodes[slot].name;
}

std::optional<Ink> State::inkOf(NodeSlot slot) const {
    const NodeValues& node = values_.nodes[slot];
    if (node.isUnderconsistent()) {
        return Ink::Stale;
    }
    if (node.isInU()) {
        return Ink::Open;
    }
    if (node.isInV()) {
        return Ink::Waiting;
    }
    if (node.isClosed()) {
        return Ink::Closed;
    }
    return std::nullopt;
}

std::optional<double> State::priorityOf(NodeSlot slot) const {
    const NodeValues& node = values_.nodes[slot];
    if (!node.isInU() && !node.isInV()) {
        return std::nullopt;
    }
    // For a node that is in V alone, g equals rhs, so the two keys agree.
    return node.keyInU().first;
}

std::vector<std::vector<NodeSlot>> State::rows() const {
    return {sortedSlots(values_, &NodeValues::isInU, [](const NodeValues& node) { return node.keyInU(); }),
            sortedSlots(values_, &NodeValues::isInV, [](const NodeValues& node) { return node.keyInV(); }),
            sortedSlots(values_, &NodeValues::isClosed, [](const NodeValues& node) { return node.g; })};
}

NodeCard State::cardOf(NodeSlot slot) const {
    if (slot == noSlot) {
        return {{}, stateOf({}), {{"g", costText(infinity)}, {"rhs", costText(infinity)}}};
    }
    const NodeValues& node = values_.nodes[slot];
    return {inkOf(slot),
            stateOf(node),
            {{"g", costText(node.g)},
             {"rhs", costText(node.rhs)},
             {"h", costText(node.h)},
             {"start edge", node.startEdge ? costText(*node.startEdge) : "not priced"}}};
}

Figures State::figures() const {
    const auto count = [&](bool (NodeValues::*belongs)() const) {
        return static_cast<double>(std::ranges::count_if(values_.nodes, belongs));
    };
    return {{"open", count(&NodeValues::isInU)},
            {"U", count(&NodeValues::isInU)},
            {"V", count(&NodeValues::isInV)},
            {"closed", count(&NodeValues::isClosed)},
            {"rhs start", values_.startRhs}};
}

Figures State::figuresOf(NodeSlot slot) const {
    const NodeValues& node = values_.nodes[slot];
    const double step = node.via != noSlot ? node.rhs - values_.nodes[node.via].g : infinity;
    return {{"g", node.g},
            {"c", step},
            {"key2", node.keyInU().second},
            {"rhs", node.rhs},
            {"h", node.h},
            {"key", node.keyInU().first},
            {"edge", node.startEdge.value_or(infinity)},
            {"G", node.rhs},
            {"H", node.h},
            {"F", node.rhs + node.h}};
}

} // namespace sightline::incremental
