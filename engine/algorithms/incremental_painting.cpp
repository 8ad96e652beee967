// How one moment of the incremental search is drawn.
#include "algorithms/incremental_state.hpp"
#include "inspect/figure_text.hpp"
#include "inspect/node_names.hpp"
#include "inspect/repair.hpp"

namespace sightline::incremental {
namespace {

/// Null unless a step stands out.
const TraceEvent* mainEventOf(const Moment& moment) {
    return moment.shownEvents().empty() ? nullptr : &moment.shownEvents().front();
}

/// How far the animation has got through one part of it, from 0 to 1.
double progressIn(double phase, double from, double to) {
    return std::clamp((phase - from) / (to - from), 0.0, 1.0);
}

/// The step's node goes through its states in turn. A settling node is in U, then CLOSED, and then perhaps in V.
std::optional<Ink> inkDuring(const TraceEvent& main, double phase, std::optional<Ink> last) {
    if (main.kind == &priced) {
        return phase < 0.7 ? Ink::Waiting : last;
    }
    if (main.kind == &retracted) {
        return phase < 0.4 ? Ink::Stale : last;
    }
    if (phase < 0.65) {
        return phase < 0.3 ? Ink::Open : Ink::Closed;
    }
    return last;
}

} // namespace

void State::paintWay(Canvas& canvas, NodeSlot first, const LineStyle& style) const {
    const std::vector<NodeSlot> way = wayFrom(first);
    for (std::size_t i = 1; i < way.size(); ++i) {
        canvas.leg(positionAt(way[i - 1]), positionAt(way[i]), style);
    }
}

/// The start's edges that have been priced: solid if they are open, dashed if not.
void State::paintStartEdges(Canvas& canvas, const Moment& moment, double opacity) const {
    const Trace& trace = *moment.trace;
    std::vector<bool> wasPriced(nodeCount());
    for (const std::size_t first : trace.stepStarts) {
        if (trace.events[first].kind == &priced) {
            wasPriced[trace.events[first].node] = true;
        }
    }
    const TraceEvent* main = mainEventOf(moment);
    const double crowding = std::clamp(4 / std::sqrt(std::ranges::count(wasPriced, true) + 1), 0.15, 1.0);
    for (NodeSlot slot = 0; slot < values_.nodes.size(); ++slot) {
        const NodeValues& node = values_.nodes[slot];
        if (main != nullptr && main->kind == &priced && main->node == slot) {
            continue;
        }
        if (node.startEdge.value_or(infinity) < infinity) {
            canvas.leg(trace.start, node.position, {Ink::Waiting, opacity * crowding, 1.6});
        } else if (node.startEdge && wasPriced[slot]) {
            canvas.line(trace.start, node.position, {Ink::Blocked, 0.7 * opacity * crowding, 1.2, true});
        }
    }
}

/// Rings the node that the step took. The edges along which it changed others grow out of it.
void State::paintStep(Canvas& canvas, const Moment& moment) const {
    const std::span<const TraceEvent> events = moment.trace->eventsOf(moment.step);
    if (events.empty()) {
        return;
    }
    const auto grow = [&](Vec3 from, Vec3 to, double share, const LineStyle& style) {
        if (share >= 1) {
            canvas.leg(from, to, style);
        } else if (share > 0) {
            canvas.line(from, lerp(from, to, share), style);
        }
    };
    const Vec3 subject = positionAt(events.front().node);
    const double opacity = std::clamp(4 / std::sqrt(events.size()), 0.3, 0.9);
    for (const TraceEvent& event : events) {
        if (event.kind == &rhsChanged) {
            grow(subject, positionAt(event.node), progressIn(moment.phase, 0.35, 0.95),
                 {event.after < event.before ? Ink::Open : Ink::Stale, opacity, 1.8});
        } else if (event.kind == &priced) {
            // Only once it has got there is the edge known to be blocked.
            const double share = progressIn(moment.phase, 0, 0.7);
            const bool isBlocked = share >= 1 && event.after == infinity;
            grow(moment.trace->start, subject, share, {isBlocked ? Ink::Blocked : Ink::Waiting, 1, 3, isBlocked});
        }
    }
    canvas.ring(spotAt(events.front().node), 2.5 - 1.5 * progressIn(moment.phase, 0, 0.3));
}

void State::paintNodes(Canvas& canvas, const Moment& moment) const {
    const TraceEvent* main = mainEventOf(moment);
    const NodeSlot subject = main != nullptr ? main->node : noSlot;
    for (NodeSlot slot = 0; slot < values_.nodes.size(); ++slot) {
        const std::optional<Ink> ink = inkOf(slot);
        if (!ink || slot == subject) {
            continue;
        }
        const bool isKept = moment.repair != nullptr && moment.repair->isKept(slot, moment.step);
        // At the result of a repair, what is left in U matters less than what was kept and redone.
        const bool recedes = moment.repair != nullptr && !moment.isStepping() && ink != Ink::Closed;
        canvas.node(spotAt(slot), isKept && ink == Ink::Closed ? Ink::Kept : *ink, recedes ? 0.7 : 1);
    }
    if (main == nullptr) {
        return;
    }
    if (const auto ink = inkDuring(*main, moment.phase, inkOf(subject))) {
        canvas.node(spotAt(subject), *ink, 1 + portable::sin(pi * moment.phase));
    }
}

void State::paint(Canvas& canvas, const Moment& moment) const {
    if (!moment.isWalking) {
        paintStartEdges(canvas, moment, moment.isStepping() ? 0.9 : 0.45);
    }
    for (NodeSlot slot = 0; slot < values_.nodes.size(); ++slot) {
        const NodeValues& node = values_.nodes[slot];
        if ((moment.isStepping() || moment.repair != nullptr) && node.isClosed() && node.via != noSlot) {
            const bool isKept = moment.repair != nullptr && moment.repair->isKept(slot, moment.step);
            canvas.thinLeg(node.position, positionAt(node.via), isKept ? Ink::Kept : Ink::Closed, 0.75);
        }
    }
    if (moment.repair != nullptr) {
        moment.repair->paint(canvas, *this, moment.step);
    }
    if (moment.isStepping()) {
        paintStep(canvas, moment);
    }
    if (moment.isStepping() && values_.next != noSlot) {
        const LineStyle bestSoFar{Ink::BestSoFar, 1, 2.5, true};
        canvas.leg(moment.trace->start, positionAt(values_.next), bestSoFar);
        paintWay(canvas, values_.next, bestSoFar);
    }
    paintNodes(canvas, moment);
    paintWay(canvas, find(moment.selected), {Ink::Highlight, 1, 3});
}

std::vector<PlaceTag> State::tagsAt(const Moment& moment) const {
    constexpr std::size_t mostTags = 6;
    std::vector<PlaceTag> tags;
    if (!moment.isWalking) {
        tags.push_back(
            {{startNumber, moment.trace->start}, "rhs(start) " + costText(values_.startRhs), Ink::BestSoFar});
    }
    std::vector<NodeSlot> slots{find(moment.selected)};
    if (moment.isStepping()) {
        // The step's node and those that it changed. Before any step, those whose g an edit has made wrong.
        std::ranges::transform(moment.trace->eventsOf(moment.step), std::back_inserter(slots), &TraceEvent::node);
        for (NodeSlot slot = 0; moment.step == 0 && slot < values_.nodes.size(); ++slot) {
            if (values_.nodes[slot].isClosed() && values_.nodes[slot].isInU()) {
                slots.push_back(slot);
            }
        }
    }
    std::vector<NodeSlot> tagged;
    for (const NodeSlot slot : slots) {
        if (slot != noSlot && tags.size() < mostTags && std::ranges::count(tagged, slot) == 0) {
            const NodeValues& node = values_.nodes[tagged.emplace_back(slot)];
            tags.push_back({spotAt(slot),
                            labelOf(node.name) + "  g " + costText(node.g) + "  rhs " + costText(node.rhs),
                            inkOf(slot).value_or(Ink::Highlight)});
        }
    }
    return tags;
}

} // namespace sightline::incremental
