#include "algorithms/lifelong_search.hpp"

#include <algorithm>

namespace sightline::lifelong {

NodeSlot CellSearch::slotOf(Cell cell) {
    NodeSlot& slot = slots_[cells_.lattice().indexOf(cell)];
    if (slot == noSlot) {
        slot = static_cast<NodeSlot>(values_.cells.size());
        const double h = values_.target != noSlot ? cells_.estimate(cell, values_.cells[values_.target].cell) : 0;
        values_.cells.push_back({cell, cells_.positionOf(cell), h});
    }
    return slot;
}

template <class Visit>
void CellSearch::forEachNeighbour(NodeSlot slot, const Visit& visit) {
    const Cell here = values_.cells[slot].cell;
    for (const Lattice::Move& move : cells_.moves()) {
        const Cell next = cells_.lattice().moved(here, move.by);
        // A move that just grazes a wall must be judged alike from both ends, so it is always tested from the same one.
        const double cost = here < next ? cells_.costOf(here, move) : cells_.costOf(next, move.reversed());
        if (cost < infinity) {
            visit(next, cost);
        }
    }
}

std::pair<double, NodeSlot> CellSearch::bestOffer(NodeSlot slot) {
    std::pair<double, NodeSlot> best{slot == 0 ? 0 : infinity, noSlot};
    forEachNeighbour(slot, [&](Cell neighbour, double cost) {
        const NodeSlot other = slots_[cells_.lattice().indexOf(neighbour)];
        const double offered = other != noSlot ? values_.cells[other].g + cost : infinity;
        // A cell keeps its parent for as long as none is better.
        if (offered < best.first ||
            (offered == best.first && offered < infinity && other == values_.cells[slot].parent)) {
            best = {offered, other};
        }
    });
    return best;
}

void CellSearch::happen(const TraceEvent& event) {
    values_.apply(event);
    if (events_ != nullptr) {
        events_->push_back(event);
    }
    if (const CellValues& cell = values_.cells[event.node]; cell.isInU()) {
        queue_.emplace_back(cell.rank(), event.node);
        std::ranges::push_heap(queue_, std::greater{});
    }
}

void CellSearch::updateRhs(NodeSlot slot) {
    const auto [rhs, parent] = bestOffer(slot);
    if (const CellValues& cell = values_.cells[slot]; rhs != cell.rhs || parent != cell.parent) {
        happen({&rhsChanged, slot, parent, cell.rhs, rhs});
    }
}

void CellSearch::requeueAll() {
    queue_.clear();
    for (NodeSlot slot = 0; slot < values_.cells.size(); ++slot) {
        if (values_.cells[slot].isInU()) {
            queue_.emplace_back(values_.cells[slot].rank(), slot);
        }
    }
    std::ranges::make_heap(queue_, std::greater{});
}

bool CellSearch::restore(Values values) {
    const Lattice& lattice = cells_.lattice();
    if (!std::ranges::all_of(values.cells, [&](const CellValues& each) {
            return lattice.contains(each.cell) && cells_.positionOf(each.cell) == each.position;
        })) {
        return false;
    }
    for (const CellValues& old : values_.cells) {
        slots_[lattice.indexOf(old.cell)] = noSlot;
    }
    values_ = std::move(values);
    for (NodeSlot slot = 0; slot < values_.cells.size(); ++slot) {
        slots_[lattice.indexOf(values_.cells[slot].cell)] = slot;
    }
    requeueAll();
    return true;
}

void CellSearch::follow(CellGraph edited, Vec3 from, Vec3 to) {
    cells_ = std::move(edited);
    // The ends come first, so that the cells that have changed get the keys of the new start.
    setEnds(from, to);
    // A game would be told which cells had changed. Trying them all gives the same values, and needs no such list.
    // The list grows as the loop runs, since a move that has opened may lead to a new cell.
    for (NodeSlot slot = 0; slot < values_.cells.size(); ++slot) {
        if (values_.cells[slot].g < infinity) {
            forEachNeighbour(slot, [&](Cell neighbour, double) { slotOf(neighbour); });
        }
        updateRhs(slot);
    }
}

void CellSearch::aimAt(Cell target) {
    const bool hasSameRate = std::exchange(values_.cheapestRate, cells_.cheapestRate()) == cells_.cheapestRate();
    const NodeSlot slot = slotOf(target);
    const NodeSlot old = std::exchange(values_.target, slot);
    if (old == slot && hasSameRate) {
        return;
    }
    // No h has fallen by more than the heuristic between the two targets. If new keys are raised by that much, no old
    // key is too high, and each can wait until it comes to the top.
    const bool keepsKeys = root_ == Root::Goal && old != noSlot && hasSameRate;
    values_.keyModifier = keepsKeys ? values_.keyModifier + cells_.estimate(values_.cells[old].cell, target) : 0;
    for (CellValues& each : values_.cells) {
        each.h = cells_.estimate(each.cell, target);
        each.key = keepsKeys ? each.key : each.freshKey(0);
    }
    requeueAll();
}

void CellSearch::setEnds(Vec3 from, Vec3 to) {
    const auto [status, start, goal] = cells_.endsOf(from, to);
    status_ = status;
    if (status != Status::Pending) {
        // Until the ends are free again, any new cell has an h at the new rate.
        if (values_.target != noSlot) {
            aimAt(values_.cells[values_.target].cell);
        }
        return;
    }
    const Cell root = root_ == Root::Start ? start : goal;
    if (values_.cells.empty() || values_.cells.front().cell != root) {
        restore({});
        updateRhs(slotOf(root));
    }
    aimAt(root_ == Root::Start ? goal : start);
}

void CellSearch::dropOldEntries() {
    while (!queue_.empty()) {
        const auto& [rank, slot] = queue_.front();
        if (values_.cells[slot].isInU() && values_.cells[slot].rank() == rank) {
            return;
        }
        std::ranges::pop_heap(queue_, std::greater{});
        queue_.pop_back();
    }
}

bool CellSearch::isFinished() const {
    if (queue_.empty()) {
        return true;
    }
    if (std::get<0>(queue_.front().first) < values_.cells[values_.target].freshKey(values_.keyModifier)) {
        return false;
    }
    // In exact arithmetic only the target need be tested. But a Euclidean h is rounded, which can put a cell of the
    // route just behind it in U. Each g on the way is lower than the last, so this ends.
    for (NodeSlot slot = values_.target; slot != noSlot; slot = values_.cells[slot].parent) {
        if (values_.cells[slot].isInU()) {
            return false;
        }
    }
    return true;
}

void CellSearch::step() {
    const NodeSlot slot = queue_.front().second;
    const CellValues top = values_.cells[slot];
    if (const Key fresh = top.freshKey(values_.keyModifier); top.key < fresh) {
        happen({&requeued, slot, top.parent, top.key.first, fresh.first});
        return;
    }
    ++expanded_;
    if (top.g > top.rhs) {
        happen({&settled, slot, top.parent, top.g, top.rhs});
        forEachNeighbour(slot, [&](Cell neighbour, double cost) {
            if (const NodeSlot other = slotOf(neighbour); top.rhs + cost < values_.cells[other].rhs) {
                happen({&rhsChanged, other, slot, values_.cells[other].rhs, top.rhs + cost});
            }
        });
        return;
    }
    happen({&retracted, slot, top.parent, top.g, infinity});
    forEachNeighbour(slot, [&](Cell neighbour, double) {
        if (const NodeSlot other = slotOf(neighbour); values_.cells[other].parent == slot) {
            updateRhs(other);
        }
    });
}

Status CellSearch::advance(std::size_t steps, std::vector<TraceEvent>* events) {
    events_ = events;
    for (; status_ == Status::Pending; --steps) {
        dropOldEntries();
        if (isFinished()) {
            status_ = values_.cells[values_.target].g < infinity ? Status::Found : Status::NoPath;
        } else if (steps == 0) {
            break;
        } else {
            step();
        }
    }
    events_ = nullptr;
    return status_;
}

Route CellSearch::route() const {
    if (status_ != Status::Found) {
        return {};
    }
    std::vector<Cell> way;
    for (NodeSlot slot = values_.target; slot != noSlot; slot = values_.cells[slot].parent) {
        way.push_back(values_.cells[slot].cell);
    }
    if (root_ == Root::Start) {
        std::ranges::reverse(way);
    }
    return cells_.routeThrough(way);
}

std::optional<Cell> CellSearch::findWrongRhs() {
    for (NodeSlot slot = 0; slot < values_.cells.size(); ++slot) {
        if (bestOffer(slot).first != values_.cells[slot].rhs) {
            return values_.cells[slot].cell;
        }
    }
    return std::nullopt;
}

} // namespace sightline::lifelong
