#include "algorithms/best_first_search.hpp"

#include <algorithm>

namespace sightline {

std::tuple<double, double, NodeSlot> BestFirstSearch::Order::keyOf(const Visit& visit, NodeSlot slot) const {
    const double priority = isGreedy ? visit.h : visit.g + visit.h;
    if (ties == TieBreak::LowestH) {
        return {priority, visit.h, slot};
    }
    return {priority, ties == TieBreak::Newest ? -1.0 * slot : 0, slot};
}

void BestFirstSearch::offer(Place place, NodeSlot parent, double g) {
    NodeSlot& slot = slots_[place];
    if (g == infinity) {
        return;
    }
    if (slot == noSlot) {
        slot = static_cast<NodeSlot>(visits_.size());
        visits_.push_back({place, infinity, estimate(place)});
    }
    Visit& visit = visits_[slot];
    if (visit.isClosed() || g >= visit.g || (order_.isGreedy && visit.isOpen())) {
        return;
    }
    if (events_ != nullptr) {
        events_->push_back({visit.isOpen() ? &kinds_->lowered : &kinds_->opened, slot, parent, visit.g, g});
    }
    visit.g = g;
    visit.parent = parent;
    open_.push_back(order_.keyOf(visit, slot));
    std::ranges::push_heap(open_, std::greater{});
}

void BestFirstSearch::restart(const Query& query) {
    for (const Visit& visit : visits_) {
        slots_[visit.place] = noSlot;
    }
    visits_.clear();
    open_.clear();
    expanded_ = 0;
    const Ends placed = placeEnds(query);
    slots_.resize(placed.placeCount, noSlot);
    status_ = placed.status;
    goal_ = placed.goal;
    if (status_ == Status::Pending) {
        offer(placed.start, noSlot, 0);
    }
}

void BestFirstSearch::close(NodeSlot slot) {
    Visit& visit = visits_[slot];
    visit.closedAs = ++expanded_;
    if (events_ != nullptr) {
        events_->push_back({&kinds_->closed, slot, visit.parent, infinity, visit.g});
    }
    if (visit.place == goal_) {
        status_ = Status::Found;
    } else {
        expand(slot);
    }
}

Status BestFirstSearch::advance(std::size_t steps, std::vector<TraceEvent>* events) {
    events_ = events;
    while (status_ == Status::Pending && !open_.empty()) {
        const NodeSlot slot = std::get<2>(open_.front());
        const bool isLeftBehind = visits_[slot].isClosed();
        if (steps == 0 && !isLeftBehind) {
            break;
        }
        std::ranges::pop_heap(open_, std::greater{});
        open_.pop_back();
        if (!isLeftBehind) {
            close(slot);
            --steps;
        }
    }
    events_ = nullptr;
    if (status_ == Status::Pending && open_.empty()) {
        status_ = Status::NoPath;
    }
    return status_;
}

Route BestFirstSearch::route() {
    if (status_ != Status::Found) {
        return {};
    }
    std::vector<Visit> way;
    for (NodeSlot slot = slots_[goal_]; slot != noSlot; slot = visits_[slot].parent) {
        way.push_back(visits_[slot]);
    }
    std::ranges::reverse(way);
    return routeThrough(way);
}

} // namespace sightline
