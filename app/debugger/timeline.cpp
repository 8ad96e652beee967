#include "debugger/timeline.hpp"

namespace sightline {

void Timeline::append(std::shared_ptr<const Replan> replan) {
    std::size_t firstMoment = 0;
    if (!entries_.empty()) {
        firstMoment = entries_.back().firstMoment + end().step + 1;
    }
    entries_.push_back({std::move(replan), firstMoment});
    bytes_ += entries_.back().replan->memory();
    while (bytes_ > budgetBytes_ && entries_.size() > 1) {
        bytes_ -= entries_.front().replan->memory();
        entries_.pop_front();
    }
}

void Timeline::cutAt(const Cursor& cursor) {
    while (size() > cursor.replan + 1) {
        dropLast();
    }
    if (cursor.step < end().step) {
        auto cut = std::make_shared<Replan>(*at(cursor.replan));
        cut->cutAt(cursor.step);
        cut->logged.reset();
        cut->mismatch.clear();
        dropLast();
        append(std::move(cut));
    }
}

void Timeline::dropLast() {
    bytes_ -= entries_.back().replan->memory();
    entries_.pop_back();
}

std::vector<HistoryEntry> Timeline::historyOf(NodeNumber node, const Cursor& upTo, std::size_t most) const {
    std::vector<HistoryEntry> history;
    for (std::size_t index = upTo.replan + 1; index-- > 0 && history.size() < most;) {
        const Replan& replan = *at(index);
        // Names start again with each new graph.
        if (replan.version != at(upTo.replan)->version) {
            break;
        }
        const NodeSlot slot = replan.first->find(node);
        const std::size_t lastStep = index == upTo.replan ? upTo.step : replan.stepCount();
        for (std::size_t step = lastStep; slot != noSlot && step > 0; --step) {
            const std::span<const TraceEvent> events = replan.eventsOf(step);
            for (std::size_t i = events.size(); i-- > 0;) {
                if (events[i].node == slot && history.size() < most) {
                    history.push_back({{index, step}, replan.algorithm().describe(replan, events[i])});
                }
            }
        }
        const auto effect = replan.repair ? replan.repair->describeEffectOn(node) : std::nullopt;
        if (effect && history.size() < most) {
            history.push_back({{index, 0}, *effect + " (" + replan.cause + ')'});
        }
    }
    return history;
}

std::size_t Timeline::positionOf(const Cursor& cursor) const {
    return entries_[cursor.replan].firstMoment - entries_.front().firstMoment + cursor.step;
}

Cursor Timeline::cursorAt(std::size_t position) const {
    const std::size_t moment = entries_.front().firstMoment + std::min(position, positionOf(end()));
    const auto entry = std::ranges::upper_bound(entries_, moment, {}, &Entry::firstMoment) - 1;
    return {static_cast<std::size_t>(entry - entries_.begin()), moment - entry->firstMoment};
}

} // namespace sightline
