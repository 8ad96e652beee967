#include "inspect/trace.hpp"

#include <algorithm>

namespace sightline {

bool Moment::isStepping() const {
    return step < trace->stepCount() || trace->status == Status::Pending;
}

std::span<const TraceEvent> Moment::shownEvents() const {
    return trace->eventsOf(isStepping() ? step : 0);
}

NodeSlot Snapshot::find(NodeNumber name) const {
    if (name == noNode) {
        return noSlot;
    }
    const std::size_t count = nodeCount();
    for (NodeSlot slot = 0; slot < count; ++slot) {
        if (nameAt(slot) == name) {
            return slot;
        }
    }
    return noSlot;
}

std::vector<NodeSlot> Snapshot::wayFrom(NodeSlot first) const {
    std::vector<NodeSlot> way;
    for (NodeSlot slot = first; slot != noSlot && std::ranges::find(way, slot) == way.end(); slot = parentOf(slot)) {
        way.push_back(slot);
    }
    return way;
}

void Trace::setEvents(std::vector<TraceEvent> all) {
    events = std::move(all);
    stepStarts.clear();
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events[i].kind->role != EventKind::Role::Detail) {
            stepStarts.push_back(i);
        }
    }
}

void Trace::cutAt(std::size_t step) {
    if (step < stepCount()) {
        events.resize(stepStarts[step]);
        stepStarts.resize(step);
        status = Status::Pending;
        route = {};
    }
}

std::size_t Trace::eventCountUpTo(std::size_t step) const {
    return step < stepCount() ? stepStarts[step] : events.size();
}

std::span<const TraceEvent> Trace::eventsOf(std::size_t step) const {
    if (step == 0) {
        return {};
    }
    return std::span(events).first(eventCountUpTo(step)).subspan(stepStarts[step - 1]);
}

std::shared_ptr<const Snapshot> Trace::snapshotAt(std::size_t step) const {
    return first->after(std::span(events).first(eventCountUpTo(step)));
}

Effort Trace::effortUpTo(std::size_t step) const {
    Effort effort;
    for (const std::size_t index : std::span(stepStarts).first(step)) {
        if (events[index].kind->role == EventKind::Role::Pricing) {
            ++effort.startEdgesPriced;
        } else if (events[index].kind->role == EventKind::Role::Expansion) {
            ++effort.expanded;
        }
    }
    return effort;
}

std::size_t Trace::bytes() const {
    return first->bytes() + events.capacity() * sizeof(TraceEvent) + stepStarts.capacity() * sizeof(std::size_t) +
           route.points.size() * sizeof(Vec3);
}

} // namespace sightline
