#pragma once

#include "inspect/trace.hpp"

// The values of LPA* and D* Lite on a grid. Both grow a tree of costs from a root until it holds the best route to a
// target. LPA*'s root is the start, and D* Lite's is the goal.
namespace sightline::lifelong {

// An event's `before` and `after` are the cell's g, its rhs, or the first part of its key.
inline constexpr EventKind settled{"a cell settles", EventKind::Role::Expansion};
inline constexpr EventKind retracted{"a cell is retracted", EventKind::Role::Expansion};
inline constexpr EventKind requeued{"a key is brought up to date", EventKind::Role::Upkeep};
inline constexpr EventKind rhsChanged{"a cell's rhs changes", EventKind::Role::Detail, false};

using Key = std::pair<double, double>;

struct CellValues {
    Cell cell;
    Vec3 position;
    /// The heuristic to the target.
    double h = 0;
    double g = infinity;
    double rhs = infinity;
    /// The neighbour that gives rhs.
    NodeSlot parent = noSlot;
    /// As of when it was last queued, which for D* Lite may be before the start moved.
    Key key{infinity, infinity};

    [[nodiscard]] bool isInU() const { return g != rhs; }
    [[nodiscard]] Key freshKey(double keyModifier) const {
        return {std::min(g, rhs) + h + keyModifier, std::min(g, rhs)};
    }
    /// Of equal keys, the first in reading order is taken.
    [[nodiscard]] std::tuple<Key, int, int> rank() const { return {key, cell.row, cell.column}; }
};

struct Values {
    /// The first is the root. There are none until both ends have been free.
    std::vector<CellValues> cells;
    NodeSlot target = noSlot;
    /// D* Lite's km: how far the start has moved, by the heuristic.
    double keyModifier = 0;
    /// What the heuristic's distances are multiplied by.
    double cheapestRate = 0;

    void apply(const TraceEvent& event) {
        CellValues& changed = cells[event.node];
        if (event.kind == &rhsChanged) {
            changed.rhs = event.after;
            changed.parent = event.via;
        } else if (event.kind != &requeued) {
            changed.g = event.after;
        }
        changed.key = changed.freshKey(keyModifier);
    }
};

} // namespace sightline::lifelong
