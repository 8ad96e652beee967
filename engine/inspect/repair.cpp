#include "inspect/repair.hpp"

#include "inspect/figure_text.hpp"
#include "inspect/node_names.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace sightline {

SearchRepair::SearchRepair(const Snapshot& before, const Trace& trace) : fates_(trace.first->nodeCount()) {
    const Snapshot& after = *trace.first;
    std::unordered_map<NodeNumber, NodeSlot> unmatched;
    for (NodeSlot old = 0; old < before.nodeCount(); ++old) {
        unmatched.emplace(before.nameAt(old), old);
    }
    for (NodeSlot slot = 0; slot < after.nodeCount(); ++slot) {
        const NodeNumber name = after.nameAt(slot);
        if (name == noNode) {
            continue;
        }
        NodeSlot old = noSlot;
        // A corner of an obstacle keeps its name as the obstacle moves, but is then another node. The goal is not.
        if (const auto match = unmatched.find(name);
            match != unmatched.end() &&
            (name == goalNumber || before.positionAt(match->second) == after.positionAt(slot))) {
            old = match->second;
            unmatched.erase(match);
            fates_[slot].wasClosed = before.costsOf(old).g < infinity;
            fates_[slot].isCarried = fates_[slot].wasClosed && after.costsOf(slot).g < infinity;
        }
        noteEffect(before, old, after, slot);
    }
    for (NodeSlot old = 0; old < before.nodeCount(); ++old) {
        if (before.nameAt(old) != noNode && unmatched.contains(before.nameAt(old))) {
            noteEffect(before, old, after, noSlot);
        }
    }
    for (std::size_t step = trace.stepCount(); step > 0; --step) {
        if (const TraceEvent& main = trace.eventsOf(step).front(); main.kind->role == EventKind::Role::Expansion) {
            fates_[main.node].step = static_cast<std::uint32_t>(step);
        }
    }
}

void SearchRepair::noteEffect(const Snapshot& before, NodeSlot old, const Snapshot& after, NodeSlot slot) {
    const NodeCosts was = old != noSlot ? before.costsOf(old) : NodeCosts{};
    const NodeCosts is = slot != noSlot ? after.costsOf(slot) : NodeCosts{};
    if (was.g == is.g && was.rhs == is.rhs) {
        return;
    }
    effects_.push_back(
        {slot != noSlot ? after.nameAt(slot) : before.nameAt(old), was, is, slot == noSlot, old == noSlot});
    // If the whole search has been thrown away or shifted, as for a new goal, no edge is to blame.
    const bool isSameTree =
        after.nodeCount() > 0 && after.costsOf(0).g < infinity && before.positionAt(0) == after.positionAt(0);
    if (isSameTree && is.rhs > was.rhs && before.parentOf(old) != noSlot) {
        edges_.push_back({before.positionAt(old), before.positionAt(before.parentOf(old)), true});
    } else if (isSameTree && is.rhs < was.rhs && after.parentOf(slot) != noSlot) {
        edges_.push_back({after.positionAt(slot), after.positionAt(after.parentOf(slot)), false});
    }
}

Reuse SearchRepair::reuseAt(std::size_t step) const {
    Reuse reuse;
    for (NodeSlot slot = 0; slot < fates_.size(); ++slot) {
        reuse.kept += static_cast<std::size_t>(isKept(slot, step));
        reuse.redone += static_cast<std::size_t>(isRedone(slot, step));
    }
    return reuse;
}

std::size_t SearchRepair::addedAt(std::size_t step) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(fates_, [&](const Fate& fate) { return !fate.wasClosed && step >= fate.step; }));
}

std::optional<std::string> SearchRepair::describeEffectOn(NodeNumber node) const {
    const auto effect = std::ranges::find(effects_, node, &Effect::node);
    if (effect == effects_.end()) {
        return std::nullopt;
    }
    const auto& [name, before, after, isRemoved, isNew] = *effect;
    if (isRemoved) {
        return "leaves the search";
    }
    if (isNew) {
        return "enters the search, with rhs " + costText(after.rhs);
    }
    const auto change = [](std::string_view value, double from, double to) {
        return fmt::format("{} {} from {} to {}", value, to < from ? "falls" : "rises", costText(from), costText(to));
    };
    return before.rhs != after.rhs ? change("rhs", before.rhs, after.rhs) : change("g", before.g, after.g);
}

void SearchRepair::paint(Canvas& canvas, const Snapshot& now, std::size_t step) const {
    if (now.nodeCount() > 0 && cellNamed(now.nameAt(0))) {
        // A cell shows its own state, and has no room for more.
        return;
    }
    const double opacity = std::clamp(4 / std::sqrt(edges_.size() + 1), 0.35, 1.0);
    for (const ChangedEdge& edge : edges_) {
        // A lost edge may run through the new obstacle, so it cannot follow the surface.
        if (edge.isLost) {
            canvas.line(edge.from, edge.to, {Ink::Changed, opacity, 1.8, true});
        } else {
            canvas.leg(edge.from, edge.to, {Ink::Changed, opacity, 1.4});
        }
    }
    for (NodeSlot slot = 0; slot < fates_.size(); ++slot) {
        if (isRedone(slot, step)) {
            canvas.node(now.spotAt(slot), Ink::Redone, 1.85);
        }
    }
}

std::size_t SearchRepair::bytes() const {
    return fates_.capacity() * sizeof(Fate) + edges_.capacity() * sizeof(ChangedEdge) +
           effects_.capacity() * sizeof(Effect);
}

} // namespace sightline
