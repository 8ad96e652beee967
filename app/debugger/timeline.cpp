#include "debugger/timeline.hpp"

namespace sightline {

void Timeline::append(std::shared_ptr<const Replan> replan) {
    const std::size_t firstMoment = entries_.empty() ? 0 : entries_.back().firstMoment + end().step + 1;
    entries_.push_back({std::move(replan), firstMoment});
    bytes_ += entries_.back().replan->bytes();
    while (bytes_ > budgetBytes_ && entries_.size() > 1) {
        bytes_ -= entries_.front().replan->bytes();
        entries_.pop_front();
    }
}

void Timeline::cutAt(const Cursor& cursor) {
    const std::shared_ptr<const Replan> last = at(cursor.replan);
    const bool isWhole = cursor.step >= last->stepCount();
    while (size() > cursor.replan + (isWhole ? 1 : 0)) {
        bytes_ -= entries_.back().replan->bytes();
        entries_.pop_back();
    }
    if (!isWhole) {
        append(std::make_shared<const Replan>(last->cutAt(cursor.step)));
    }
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
