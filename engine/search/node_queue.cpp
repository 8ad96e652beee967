#include "search/node_queue.hpp"

namespace sightline {

void NodeQueue::put(const Entry& entry) {
    if (entry.slot >= positions_.size()) {
        positions_.resize(entry.slot + 1 + positions_.size(), absent);
    }
    if (positions_[entry.slot] == absent) {
        heap_.push_back(entry);
        settle(heap_.size() - 1, entry);
    } else {
        settle(positions_[entry.slot], entry);
    }
}

void NodeQueue::drop(std::uint32_t slot) {
    if (slot >= positions_.size() || positions_[slot] == absent) {
        return;
    }
    const std::size_t hole = std::exchange(positions_[slot], absent);
    const Entry last = heap_.back();
    heap_.pop_back();
    if (hole < heap_.size()) {
        settle(hole, last);
    }
}

void NodeQueue::clear() {
    for (const Entry& entry : heap_) {
        positions_[entry.slot] = absent;
    }
    heap_.clear();
}

void NodeQueue::settle(std::size_t hole, const Entry& entry) {
    while (hole > 0 && entry < heap_[(hole - 1) / 2]) {
        store(hole, heap_[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    sink(hole, entry);
}

void NodeQueue::sink(std::size_t hole, Entry entry) {
    for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) {
            ++child;
        }
        if (entry < heap_[child]) {
            break;
        }
        store(hole, heap_[child]);
        hole = child;
    }
    store(hole, entry);
}

void NodeQueue::store(std::size_t position, const Entry& entry) {
    heap_[position] = entry;
    positions_[entry.slot] = static_cast<std::uint32_t>(position);
}

} // namespace sightline
