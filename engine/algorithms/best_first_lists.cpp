#include "algorithms/best_first_lists.hpp"

#include "inspect/figure_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline {

std::shared_ptr<const Snapshot> BestFirstLists::after(std::span<const TraceEvent> events) const {
    std::vector<Visit> changed = visits_;
    auto closed = static_cast<std::uint32_t>(std::ranges::count_if(visits_, &Visit::isClosed));
    for (const TraceEvent& event : events) {
        Visit& each = changed[event.node];
        each.g = event.after;
        each.parent = event.via;
        each.closedAs = event.kind->role == EventKind::Role::Expansion ? ++closed : 0;
    }
    return std::make_shared<BestFirstLists>(fixed_, std::move(changed));
}

std::optional<Ink> BestFirstLists::inkOf(NodeSlot slot) const {
    if (visits_[slot].isClosed()) {
        return Ink::Closed;
    }
    if (visits_[slot].isOpen()) {
        return Ink::Open;
    }
    return std::nullopt;
}

std::optional<double> BestFirstLists::priorityOf(NodeSlot slot) const {
    if (!visits_[slot].isOpen()) {
        return std::nullopt;
    }
    return std::get<0>(fixed_->order.keyOf(visits_[slot], slot));
}

std::string_view BestFirstLists::tieRule() const {
    constexpr std::array<std::string_view, 3> rules{"the one that was opened last goes first",
                                                    "the one that was opened first goes first",
                                                    "the one with the lowest H goes first, and then the oldest"};
    return isOnGrid() ? rules[static_cast<std::size_t>(fixed_->order.ties)] : "";
}

std::vector<std::vector<NodeSlot>> BestFirstLists::rows() const {
    std::vector<NodeSlot> open;
    std::vector<NodeSlot> closed(static_cast<std::size_t>(std::ranges::count_if(visits_, &Visit::isClosed)));
    for (NodeSlot slot = 0; slot < visits_.size(); ++slot) {
        if (visits_[slot].isClosed()) {
            closed[visits_[slot].closedAs - 1] = slot;
        } else if (visits_[slot].isOpen()) {
            open.push_back(slot);
        }
    }
    std::ranges::sort(open, {}, [&](NodeSlot slot) { return fixed_->order.keyOf(visits_[slot], slot); });
    return {std::move(open), std::move(closed)};
}

NodeCard BestFirstLists::cardOf(NodeSlot slot) const {
    if (slot == noSlot || !inkOf(slot)) {
        return {{}, "not reached", {}};
    }
    const Visit& each = visits_[slot];
    NodeCard card{inkOf(slot), each.isClosed() ? "closed" : "open", {}};
    for (const NodeScore& score : fixed_->kind->scores) {
        card.facts.push_back({std::string(score.name), scoreText(score.of(each.g, each.h))});
    }
    return card;
}

Figures BestFirstLists::figures() const {
    const auto open = static_cast<double>(std::ranges::count_if(visits_, &Visit::isOpen));
    const auto closed = static_cast<double>(std::ranges::count_if(visits_, &Visit::isClosed));
    // A lesson may also use the names of the incremental search, here and for a single node.
    return {{"open", open}, {"closed", closed}, {"U", open}, {"V", 0}};
}

Figures BestFirstLists::figuresOf(NodeSlot slot) const {
    const Visit& each = visits_[slot];
    Figures known{{"G", each.g},   {"H", each.h}, {"F", each.g + each.h},   {"g", each.isClosed() ? each.g : infinity},
                  {"rhs", each.g}, {"h", each.h}, {"key", each.g + each.h}, {"edge", infinity}};
    for (const NodeScore& score : fixed_->kind->scores) {
        known[std::string(score.name)] = score.of(each.g, each.h);
    }
    if (each.parent != noSlot) {
        known["c"] = each.g - visits_[each.parent].g;
    }
    return known;
}

void BestFirstLists::paintCells(Canvas& canvas, const Moment& moment) const {
    const Trace& trace = *moment.trace;
    std::vector<bool> isOnRoute(visits_.size());
    if (moment.step == trace.stepCount() && trace.status == Status::Found) {
        for (NodeSlot slot = trace.events.back().node; slot != noSlot; slot = visits_[slot].parent) {
            isOnRoute[slot] = true;
        }
    }
    const std::vector<NodeScore>& scores = fixed_->kind->scores;
    for (NodeSlot slot = 0; slot < visits_.size(); ++slot) {
        const Visit& each = visits_[slot];
        const std::optional<Ink> ink = inkOf(slot);
        if (!ink) {
            continue;
        }
        CellPicture picture{cellNamed(nameAt(slot)).value_or(Cell{}),
                            isOnRoute[slot] ? Ink::Highlight : *ink,
                            {},
                            scores[0].of(each.g, each.h),
                            {}};
        if (each.parent != noSlot) {
            picture.parent = positionAt(each.parent);
        }
        if (scores.size() == 3) {
            picture.parts = {scores[1].of(each.g, each.h), scores[2].of(each.g, each.h)};
        }
        canvas.cell(picture);
    }
}

void BestFirstLists::paintTree(Canvas& canvas, const Moment& moment) const {
    // Where every cell is a node, so many lines would hide the numbers.
    const bool showsAll = !isOnGrid() || !fixed_->kind->isAnyAngle;
    for (NodeSlot slot = 0; showsAll && slot < visits_.size(); ++slot) {
        if (const Visit& each = visits_[slot]; each.parent != noSlot) {
            canvas.thinLeg(positionAt(slot), positionAt(each.parent), each.isClosed() ? Ink::Closed : Ink::Open, 0.9);
        }
    }
    for (const TraceEvent& event : moment.shownEvents()) {
        if (event.via != noSlot) {
            const bool isClosed = event.kind->role == EventKind::Role::Expansion;
            canvas.leg(positionAt(event.via), positionAt(event.node), {isClosed ? Ink::Closed : Ink::Open, 0.9, 2});
        }
    }
    const std::vector<NodeSlot> way = wayFrom(find(moment.selected));
    for (std::size_t i = 1; i < way.size(); ++i) {
        canvas.leg(positionAt(way[i - 1]), positionAt(way[i]), {Ink::Highlight, 1, 3});
    }
}

void BestFirstLists::paint(Canvas& canvas, const Moment& moment) const {
    if (moment.isWalking) {
        return;
    }
    if (fixed_->kind->hasLongEdges) {
        paintTree(canvas, moment);
    }
    if (isOnGrid()) {
        paintCells(canvas, moment);
        return;
    }
    for (NodeSlot slot = 0; slot < visits_.size(); ++slot) {
        if (const std::optional<Ink> ink = inkOf(slot)) {
            canvas.node(spotAt(slot), *ink, 1);
        }
    }
    if (!moment.shownEvents().empty()) {
        canvas.ring(spotAt(moment.shownEvents().front().node), 1);
    }
}

std::vector<PlaceTag> BestFirstLists::tagsAt(const Moment& moment) const {
    constexpr std::size_t mostTags = 5;
    std::vector<PlaceTag> tags;
    for (const TraceEvent& event : moment.shownEvents()) {
        if (!isOnGrid() && tags.size() < mostTags) {
            const Visit& each = visits_[event.node];
            tags.push_back({spotAt(event.node),
                            fmt::format("{}  F {}", labelOf(nameAt(event.node)), scoreText(each.g + each.h)),
                            inkOf(event.node).value_or(Ink::Open)});
        }
    }
    return tags;
}

} // namespace sightline
