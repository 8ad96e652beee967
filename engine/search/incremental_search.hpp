// D* Lite (Koenig and Likhachev, 2002), in the variant for visibility graphs by Kauko and Mattila ("Mobile Games
// Pathfinding"). docs/algorithm.md lists where this differs from their listing.
//
// The search runs backwards from the goal. Each node has a g, its cost to the goal as last settled, and an rhs, the
// cost that its successors' g values now imply. The queue U holds the nodes for which the two differ. The start is not
// a node, and its edges are costly to test. So a node with a finite g waits in a second queue, V, and its start edge is
// priced only if it could still be part of the best route.

#pragma once

#include "geometry/invariant.hpp"
#include "search/search_state.hpp"

#include <concepts>

namespace sightline {

/// A graph as one search sees it. Every edge costs more than zero, and the heuristic is consistent.
///
/// `forEachPredecessor(node, visit)` and `forEachSuccessor` call `visit(other, lowerBound, price)`. `price()` gives the
/// edge's cost and may be slow. `lowerBound` is no more than that cost, and often shows that it is not needed.
template <class Graph>
concept SearchGraph = requires(Graph& graph, NodeId node, Cost cost) {
    { graph.heuristic(node) } -> std::same_as<Cost>;
    // True if each edge to the goal may be assumed to cost its lower bound plus the padding until it is priced.
    { graph.defersGoalEdges() } -> std::same_as<bool>;
    // False if the start edge is known to be blocked without pricing it.
    { graph.mayStartAt(node) } -> std::same_as<bool>;
    { graph.priceStartEdge(node) } -> std::same_as<Cost>;
    { graph.toNumber(cost) } -> std::same_as<double>;
};

/// The search's operations. All its state is in the SearchState, so one of these is made whenever it is needed.
template <SearchGraph Graph>
class IncrementalSearch {
public:
    IncrementalSearch(SearchState& state, Graph& graph, SearchObserver* observer = nullptr)
        : state_(state), graph_(graph), observer_(observer) {}

    void initialize() {
        state_.nodes.clear();
        state_.u.clear();
        state_.v.clear();
        state_.toPriceFirst.clear();
        state_.keyModifier = 0;
        setStart(infiniteCost, {});
        setRhs(slotOf(goalNode), 0, {});
    }

    /// Resumes from the nodes' values, as they were between two steps. The queues follow from them.
    void restore(std::span<const NodeState> nodes) {
        initialize();
        for (const NodeState& node : nodes) {
            const Slot slot = slotOf(node.node);
            at(slot) = node;
            at(slot).trustsGoalEdge = node.via == goalNode && !node.isClosed();
            updateVertex(slot);
        }
        rekey();
    }

    /// Takes steps until the search is finished or the budget is spent.
    Status run(std::size_t budget) {
        for (confirmTop(); !state_.isFinished(); --budget) {
            if (budget == 0) {
                return Status::Pending;
            }
            step();
            confirmTop();
        }
        return state_.startRhs < infiniteCost ? Status::Found : Status::NoPath;
    }

    /// Call after the graph's start has moved. If it is known that no heuristic has fallen by more than `mostFall`, the
    /// keys in U are left as they are for now.
    void updatePosition(Cost mostFall = infiniteCost) {
        for (NodeState& node : state_.nodes.values()) {
            node.startEdge = unknownCost;
        }
        if (plus(state_.keyModifier, mostFall) > infiniteCost / 16) {
            rekey();
            return;
        }
        state_.keyModifier += mostFall;
        state_.v.clear();
        recomputeStart();
    }

    /// Call after the graph's goal has moved. Like Moving Target D* Lite (Sun, Yeoh and Koenig, 2010), it keeps the
    /// parts of the search tree that still lead to the goal. Each subtree hangs from one edge to the goal, and its
    /// values shift by the change in that edge's cost. They are then the costs of real routes, so none is too low, and
    /// no node has to be retracted.
    void updateGoal(bool keepsStartEdges) {
        std::vector<NodeState> kept = survivorsOfGoalMove();
        initialize();
        for (NodeState& node : kept) {
            node.startEdge = keepsStartEdges ? node.startEdge : unknownCost;
            at(slotOf(node.node)) = node;
        }
        for (const NodeState& node : kept) {
            relaxPredecessors(node.node, node.g);
        }
        recomputeStart();
        // The goal's own edges are offered now, so that the next move finds the tree whole however few steps there are.
        settle(slotOf(goalNode));
    }

    /// Call once for each batch, when the graph holds all of its edits.
    void applyChanges(const GraphChanges& changes) {
        const std::vector<NodeId> dependants = forget(changes.replaced);
        for (const NodeId node : changes.staleStartEdges) {
            at(slotOf(node)).startEdge = unknownCost;
        }
        for (const std::vector<NodeId>* nodes : {&changes.tails, &dependants}) {
            for (const NodeId node : *nodes) {
                recompute(node);
            }
        }
        rekey();
    }

private:
    using Slot = NodeMap<NodeState>::Slot;
    using Kind = SearchEvent::Kind;

    /// Of equally good successors the lowest id wins, so that the route does not depend on the heuristic.
    static bool winsTie(NodeId successor, NodeId rival) { return successor < rival && rival < goalNode; }

    NodeState& at(Slot slot) { return state_.nodes[slot]; }

    Slot slotOf(NodeId node) {
        return state_.nodes.slotOf(node, [&](NodeState& fresh) { fresh.node = node; });
    }

    void report(Kind kind, NodeId node, NodeId via, Cost before, Cost after) {
        if (observer_ != nullptr) [[unlikely]] {
            observer_->onEvent({kind, node.index, via.index, graph_.toNumber(before), graph_.toNumber(after)});
        }
    }

    /// Brings the top of U up to date, so that the next step can rely on it. Its key may date from an earlier start,
    /// and its rhs may rest on an edge to the goal that has not been priced.
    void confirmTop() {
        while (state_.u.topKey() < state_.startKey()) {
            const NodeQueue::Entry top = state_.u.top();
            if (const Key key = state_.keyModifier > 0 ? keyOf(at(top.slot)) : top.key; key != top.key) {
                state_.u.put({key, top.node, top.slot});
            } else if (at(top.slot).trustsGoalEdge) {
                recompute(top.node);
            } else {
                return;
            }
        }
    }

    void step() {
        if (!state_.toPriceFirst.empty()) {
            const NodeId node = state_.toPriceFirst.back();
            state_.toPriceFirst.pop_back();
            priceStartEdge(slotOf(node));
        } else if (state_.isTurnOfV()) {
            priceStartEdge(state_.v.top().slot);
        } else {
            const Slot slot = state_.u.top().slot;
            ++state_.effort.expanded;
            if constexpr (checksInvariants) {
                invariant(at(slot).g != at(slot).rhs && state_.u.topKey() == keyOf(at(slot)),
                          "the top of U has a g and an rhs that differ, and a current key");
            }
            if (at(slot).g > at(slot).rhs) {
                settle(slot);
            } else {
                retract(slot);
            }
        }
    }

    void priceStartEdge(Slot slot) {
        NodeState& node = at(slot);
        state_.v.drop(slot);
        ++state_.effort.startEdgesPriced;
        node.startEdge = graph_.priceStartEdge(node.node);
        report(Kind::Priced, node.node, node.via, infiniteCost, node.startEdge);
        offer(slot);
    }

    // Expands an overconsistent node: its g falls to its rhs, and its predecessors are offered the cheaper way. This is
    // the search's inner loop. Everything in it is inlined, because the calls would take a fifth of its time.
    [[gnu::flatten]] void settle(Slot slot) {
        const NodeState old = at(slot);
        at(slot).g = old.rhs;
        state_.u.drop(slot);
        report(Kind::Settled, old.node, old.via, old.g, old.rhs);
        offer(slot);
        relaxPredecessors(old.node, old.rhs);
    }

    [[gnu::flatten]] void relaxPredecessors(NodeId settled, Cost g) {
        const bool defers = settled == goalNode && graph_.defersGoalEdges();
        std::vector<NodeQueue::Entry>& lowered = state_.lowered;
        lowered.clear();
        graph_.forEachPredecessor(settled, [&](NodeId predecessor, Cost lowerBound, const auto& price) {
            const NodeState* known = state_.nodes.find(predecessor);
            const Cost rhs = known != nullptr ? known->rhs : infiniteCost;
            if (lowerBound + g >= rhs) {
                return;
            }
            const bool trusts = defers && (known == nullptr || !known->isClosed());
            const Cost cost = g + (trusts ? lowerBound + edgePadding : price());
            if (cost < rhs || (cost == rhs && known != nullptr && winsTie(settled, known->via))) {
                invariant(cost > g && cost >= g + lowerBound - 1,
                          "an edge costs something, and no less than its lower bound");
                report(Kind::RhsChanged, predecessor, settled, rhs, cost);
                const Slot other = slotOf(predecessor);
                NodeState& node = at(other);
                node.rhs = cost;
                node.via = settled;
                node.trustsGoalEdge = trusts;
                lowered.emplace_back().slot = other;
            }
        });
        // Working out all the keys before queueing any lets the processor fetch their landmarks at the same time.
        for (NodeQueue::Entry& entry : lowered) {
            entry.node = at(entry.slot).node;
            entry.key = keyOf(at(entry.slot));
        }
        for (const NodeQueue::Entry& entry : lowered) {
            if (at(entry.slot).g == at(entry.slot).rhs) {
                state_.u.drop(entry.slot);
            } else {
                state_.u.put(entry);
            }
        }
    }

    /// Expands an underconsistent node: its g was too low, so it becomes infinite, and whatever relied on it is worked
    /// out again.
    void retract(Slot slot) {
        const NodeState old = at(slot);
        at(slot).g = infiniteCost;
        state_.v.drop(slot);
        report(Kind::Retracted, old.node, old.via, old.g, infiniteCost);
        if (state_.next == old.node) {
            recomputeStart();
        }
        updateVertex(slot);
        graph_.forEachPredecessor(old.node, [&](NodeId predecessor, Cost, const auto&) {
            if (state_.stateOf(predecessor).via == old.node) {
                recompute(predecessor);
            }
        });
    }

    /// Works out the node's rhs afresh from all its successors.
    void recompute(NodeId node) {
        if (node == goalNode) {
            return;
        }
        Cost best = infiniteCost;
        NodeId via;
        graph_.forEachSuccessor(node, [&](NodeId successor, Cost lowerBound, const auto& price) {
            const Cost onward = state_.stateOf(successor).g;
            if (plus(lowerBound, onward) >= best) {
                return;
            }
            if (const Cost cost = plus(price(), onward); cost < best || (cost == best && winsTie(successor, via))) {
                best = cost;
                via = successor;
            }
        });
        if (via.valid() || state_.nodes.find(node) != nullptr) {
            setRhs(slotOf(node), best, via);
        }
    }

    void setRhs(Slot slot, Cost rhs, NodeId via) {
        NodeState& node = at(slot);
        node.trustsGoalEdge = false;
        const Cost before = std::exchange(node.rhs, rhs);
        if (std::exchange(node.via, via) != via || before != rhs) {
            report(Kind::RhsChanged, node.node, via, before, rhs);
        }
        updateVertex(slot);
    }

    [[nodiscard]] Key keyOf(const NodeState& node) const {
        const Cost toGoal = std::min(node.g, node.rhs);
        return keyOf(node.node, toGoal);
    }

    [[nodiscard]] Key keyOf(NodeId node, Cost toGoal) const {
        return {plus(toGoal, graph_.heuristic(node) + state_.keyModifier), toGoal};
    }

    /// Puts the node in U if its g and rhs differ, and takes it out otherwise.
    void updateVertex(Slot slot) {
        const NodeState& node = at(slot);
        if (node.g == node.rhs) {
            state_.u.drop(slot);
        } else {
            state_.u.put({keyOf(node), node.node, slot});
        }
    }

    /// Queues a CLOSED node's start edge for pricing or, if it is known, lets the start use it.
    void offer(Slot slot) {
        const Cost cost = costFromStart(slot);
        if (cost < infiniteCost && std::pair(cost, at(slot).node) < std::pair(state_.startRhs, state_.next)) {
            setStart(cost, at(slot).node);
        }
    }

    /// Infinite unless the node is CLOSED and its start edge is known. Puts it in V if it belongs there.
    Cost costFromStart(Slot slot) {
        NodeState& node = at(slot);
        if (!node.isClosed()) {
            return infiniteCost;
        }
        if (node.startEdge == unknownCost && !graph_.mayStartAt(node.node)) {
            node.startEdge = infiniteCost;
            report(Kind::RuledOut, node.node, node.via, infiniteCost, infiniteCost);
        }
        if (node.startEdge != unknownCost) {
            return plus(node.startEdge, node.g);
        }
        state_.v.put({keyOf(node.node, node.g), node.node, slot});
        return infiniteCost;
    }

    void setStart(Cost rhs, NodeId next) {
        const Cost before = std::exchange(state_.startRhs, rhs);
        if (std::exchange(state_.next, next) != next || before != rhs) {
            report(Kind::StartChanged, {}, next, before, rhs);
        }
    }

    [[gnu::flatten]] void recomputeStart() {
        std::pair<Cost, NodeId> best{infiniteCost, {}};
        for (Slot slot = 0; slot < state_.nodes.size(); ++slot) {
            if (const Cost cost = costFromStart(slot); cost < infiniteCost) {
                best = std::min(best, {cost, at(slot).node});
            }
        }
        setStart(best.first, best.second);
    }

    /// Recomputes the keys of both queues after the heuristic or the graph has changed.
    [[gnu::flatten]] void rekey() {
        state_.keyModifier = 0;
        state_.u.rekey([&](Slot slot) { return keyOf(at(slot)); });
        state_.v.clear();
        recomputeStart();
    }

    /// The consistent nodes whose successors still lead to the goal, with their costs to its new place.
    std::vector<NodeState> survivorsOfGoalMove() {
        std::vector<NodeState> nodes;
        std::ranges::copy_if(state_.nodes.values(), std::back_inserter(nodes), [](const NodeState& node) {
            return node.isClosed() && node.g == node.rhs && node.node != goalNode;
        });
        // A node costs more than its successor, so in this order the successor comes first.
        std::ranges::sort(nodes, {}, [](const NodeState& node) { return std::pair(node.g, node.node); });
        NodeMap<Cost> shifts;
        std::vector<NodeState> kept;
        for (NodeState node : nodes) {
            Cost cost = infiniteCost;
            if (node.via == goalNode) {
                cost = graph_.priceGoalEdge(node.node);
            } else if (const Cost* shift = shifts.find(node.via)) {
                cost = node.g + *shift;
            }
            if (cost < infiniteCost) {
                shifts.slotOf(node.node, [&](Cost& shift) { shift = cost - node.g; });
                node.g = node.rhs = cost;
                kept.push_back(node);
            }
        }
        return kept;
    }

    /// Wipes the nodes' states. Returns the other nodes whose rhs came from one of them.
    std::vector<NodeId> forget(std::vector<NodeId> replaced) {
        std::ranges::sort(replaced);
        const auto isReplaced = [&](NodeId node) { return std::ranges::binary_search(replaced, node); };
        std::erase_if(state_.toPriceFirst, isReplaced);
        std::vector<NodeId> dependants;
        for (Slot slot = 0; !replaced.empty() && slot < state_.nodes.size(); ++slot) {
            NodeState& node = at(slot);
            if (isReplaced(node.node)) {
                node = {.node = node.node, .via = {}};
                state_.u.drop(slot);
            } else if (isReplaced(node.via)) {
                dependants.push_back(node.node);
            }
        }
        return dependants;
    }

    SearchState& state_;
    Graph& graph_;
    SearchObserver* observer_;
};

} // namespace sightline
