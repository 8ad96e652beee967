#pragma once

#include "algorithms/cell_graph.hpp"
#include "algorithms/lifelong_values.hpp"

namespace sightline::lifelong {

enum class Root : std::uint8_t { Start, Goal };

/// The search that LPA* and D* Lite share. It keeps its values through edits and moves, and repairs them.
class CellSearch {
public:
    CellSearch(CellGraph cells, Root root)
        : cells_(std::move(cells)), root_(root), slots_(cells_.lattice().size(), noSlot) {}

    [[nodiscard]] CellGraph& cells() { return cells_; }
    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] std::size_t expanded() const { return expanded_; }

    /// Goes on from these values, or with none, starts afresh. Returns false if they have cells that the grid lacks.
    /// Call one of the next two afterwards.
    bool restore(Values values);
    /// Takes the cells of the edited world, and works out the rhs of every cell that the edits may have changed.
    void follow(CellGraph edited, Vec3 from, Vec3 to);
    /// If the root has moved, the search starts afresh.
    void setEnds(Vec3 from, Vec3 to);
    Status advance(std::size_t steps, std::vector<TraceEvent>* events);
    /// Empty unless a route was found.
    [[nodiscard]] Route route() const;
    /// A cell whose rhs is not what its neighbours imply.
    std::optional<Cell> findWrongRhs();

private:
    using Entry = std::pair<std::tuple<Key, int, int>, NodeSlot>;

    NodeSlot slotOf(Cell cell);
    /// Calls `visit(neighbour, cost)` for each move that the agent can make.
    template <class Visit>
    void forEachNeighbour(NodeSlot slot, const Visit& visit);
    /// The lowest that a neighbour's g and the move to it add up to, and that neighbour.
    std::pair<double, NodeSlot> bestOffer(NodeSlot slot);
    void happen(const TraceEvent& event);
    void updateRhs(NodeSlot slot);
    void aimAt(Cell target);
    void requeueAll();
    void dropOldEntries();
    [[nodiscard]] bool isFinished() const;
    void step();

    CellGraph cells_;
    Root root_;
    Values values_;
    /// By the lattice's index.
    std::vector<NodeSlot> slots_;
    /// U, as a heap. A cell whose key changes leaves its old entry behind.
    std::vector<Entry> queue_;
    /// Null unless the steps are being recorded.
    std::vector<TraceEvent>* events_ = nullptr;
    Status status_ = Status::Pending;
    std::size_t expanded_ = 0;
};

} // namespace sightline::lifelong
