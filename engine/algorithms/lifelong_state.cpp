#include "algorithms/lifelong_state.hpp"

#include "inspect/figure_text.hpp"
#include "inspect/node_names.hpp"
#include "inspect/repair.hpp"

#include <algorithm>

namespace sightline::lifelong {

std::string keyText(const Key& key) {
    return '[' + scoreText(key.first) + "; " + scoreText(key.second) + ']';
}

std::shared_ptr<const Snapshot> State::after(std::span<const TraceEvent> events) const {
    Values changed = values_;
    for (const TraceEvent& event : events) {
        changed.apply(event);
    }
    return std::make_shared<State>(std::move(changed));
}

NodeNumber State::nameAt(NodeSlot slot) const {
    return slot == noSlot ? noNode : nameOfCell(values_.cells[slot].cell);
}

std::optional<Ink> State::inkOf(NodeSlot slot) const {
    const CellValues& cell = values_.cells[slot];
    if (cell.isInU()) {
        return cell.g > cell.rhs ? Ink::Open : Ink::Stale;
    }
    return cell.g < infinity ? std::optional(Ink::Closed) : std::nullopt;
}

std::optional<double> State::priorityOf(NodeSlot slot) const {
    return values_.cells[slot].isInU() ? std::optional(values_.cells[slot].key.first) : std::nullopt;
}

std::vector<std::vector<NodeSlot>> State::rows() const {
    std::vector<NodeSlot> queued;
    std::vector<NodeSlot> consistent;
    for (NodeSlot slot = 0; slot < nodeCount(); ++slot) {
        if (const std::optional<Ink> ink = inkOf(slot)) {
            (ink == Ink::Closed ? consistent : queued).push_back(slot);
        }
    }
    std::ranges::sort(queued, {}, [&](NodeSlot slot) { return values_.cells[slot].rank(); });
    std::ranges::stable_sort(consistent, {}, [&](NodeSlot slot) { return values_.cells[slot].g; });
    return {std::move(queued), std::move(consistent)};
}

NodeCard State::cardOf(NodeSlot slot) const {
    if (slot == noSlot || !inkOf(slot)) {
        return {{}, "not reached", {{"g", scoreText(infinity)}, {"rhs", scoreText(infinity)}}};
    }
    const CellValues& cell = values_.cells[slot];
    NodeCard card{inkOf(slot),
                  "locally consistent",
                  {{"g", scoreText(cell.g)}, {"rhs", scoreText(cell.rhs)}, {"h", scoreText(cell.h)}}};
    if (cell.isInU()) {
        card.state = cell.g > cell.rhs ? "in U, overconsistent" : "in U, underconsistent";
        card.facts.push_back({"key", keyText(cell.key)});
    }
    return card;
}

Figures State::figures() const {
    const auto queued = static_cast<double>(std::ranges::count_if(values_.cells, &CellValues::isInU));
    const auto closed = static_cast<double>(
        std::ranges::count_if(values_.cells, [](const CellValues& cell) { return cell.g < infinity; }));
    return {{"open", queued}, {"U", queued}, {"closed", closed}, {"km", values_.keyModifier}};
}

Figures State::figuresOf(NodeSlot slot) const {
    const CellValues& cell = values_.cells[slot];
    const Key key = cell.isInU() ? cell.key : cell.freshKey(values_.keyModifier);
    Figures known{{"g", cell.g}, {"rhs", cell.rhs}, {"h", cell.h}, {"key", key.first}, {"key2", key.second}};
    if (cell.parent != noSlot) {
        known["c"] = cell.rhs - values_.cells[cell.parent].g;
    }
    return known;
}

void State::paint(Canvas& canvas, const Moment& moment) const {
    std::vector<bool> isOnRoute(nodeCount());
    if (moment.step == moment.trace->stepCount() && moment.trace->status == Status::Found) {
        for (NodeSlot slot = values_.target; slot != noSlot; slot = parentOf(slot)) {
            isOnRoute[slot] = true;
        }
    }
    for (NodeSlot slot = 0; !moment.isWalking && slot < nodeCount(); ++slot) {
        const CellValues& cell = values_.cells[slot];
        const std::optional<Ink> ink = inkOf(slot);
        if (!ink) {
            continue;
        }
        const bool isKept = ink == Ink::Closed && moment.repair != nullptr && moment.repair->isKept(slot, moment.step);
        CellPicture picture{cell.cell, isKept ? Ink::Kept : *ink, {}, priorityOf(slot), {{cell.g, cell.rhs}}};
        if (isOnRoute[slot]) {
            picture.ink = Ink::Highlight;
        }
        if (cell.parent != noSlot) {
            picture.parent = positionAt(cell.parent);
        }
        picture.isRedone = moment.repair != nullptr && moment.repair->isRedone(slot, moment.step);
        canvas.cell(picture);
    }
}

} // namespace sightline::lifelong
