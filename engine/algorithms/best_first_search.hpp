#pragma once

#include "inspect/algorithm.hpp"

namespace sightline {

/// Each event's `after` is the node's G, and its `via` is the node's parent.
struct BestFirstEvents {
    EventKind closed;
    EventKind opened;
    EventKind lowered;
};
inline constexpr BestFirstEvents cellEvents{
    {"a cell is closed", EventKind::Role::Expansion}, {"a cell is opened"}, {"a cell gets cheaper"}};
inline constexpr BestFirstEvents nodeEvents{
    {"a node is closed", EventKind::Role::Expansion}, {"a node is opened"}, {"a node gets cheaper"}};

/// The open and closed lists of a search that closes the open node of lowest priority, until that is the goal. A
/// subclass says what the nodes are, and where each leads. The search is out of date after any edit.
class BestFirstSearch {
public:
    /// A subclass numbers its nodes from 0.
    using Place = std::uint32_t;

    struct Visit {
        Place place = 0;
        double g = infinity;
        double h = 0;
        NodeSlot parent = noSlot;
        /// 1 for the first node to be closed, and 0 until it is.
        std::uint32_t closedAs = 0;

        [[nodiscard]] bool isClosed() const { return closedAs > 0; }
        [[nodiscard]] bool isOpen() const { return g < infinity && !isClosed(); }
    };

    struct Order {
        TieBreak ties = TieBreak::Newest;
        /// A greedy search goes by H alone, and keeps the first way that it finds to each node.
        bool isGreedy = false;

        /// The open node with the lowest of these is closed next.
        [[nodiscard]] std::tuple<double, double, NodeSlot> keyOf(const Visit& visit, NodeSlot slot) const;
    };

    BestFirstSearch(const BestFirstSearch&) = delete;
    BestFirstSearch(BestFirstSearch&&) = delete;
    BestFirstSearch& operator=(const BestFirstSearch&) = delete;
    BestFirstSearch& operator=(BestFirstSearch&&) = delete;
    virtual ~BestFirstSearch() = default;

    void restart(const Query& query);
    Status advance(std::size_t steps, std::vector<TraceEvent>* events = nullptr);

    [[nodiscard]] const Order& order() const { return order_; }
    /// In the order in which they were first opened.
    [[nodiscard]] std::span<const Visit> visits() const { return visits_; }
    [[nodiscard]] std::size_t expanded() const { return expanded_; }
    /// Empty unless a route was found.
    Route route();

    [[nodiscard]] virtual NodeNumber nameOf(Place place) const = 0;
    virtual Vec3 positionOf(Place place) = 0;
    virtual std::size_t countNodes() = 0;
    /// Where the search put the query's two ends.
    virtual std::pair<Vec3, Vec3> ends() = 0;
    /// Why it does not suit the map, and whatever else may be a surprise.
    [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }

protected:
    struct Ends {
        /// Pending if the agent can stand on both.
        Status status = Status::Pending;
        Place start = 0;
        Place goal = 0;
        std::size_t placeCount = 0;
    };

    BestFirstSearch(const BestFirstEvents& kinds, Order order) : kinds_(&kinds), order_(order) {}

    virtual Ends placeEnds(const Query& query) = 0;
    virtual double estimate(Place place) = 0;
    /// Offers each node that this one leads to.
    virtual void expand(NodeSlot slot) = 0;
    /// The places run from the start to the goal.
    virtual Route routeThrough(std::span<const Visit> way) = 0;

    /// Opens the place, or lowers its G, unless it is closed or already as cheap.
    void offer(Place place, NodeSlot parent, double g);
    [[nodiscard]] bool isClosed(Place place) const {
        return slots_[place] != noSlot && visits_[slots_[place]].isClosed();
    }

private:
    void close(NodeSlot slot);

    const BestFirstEvents* kinds_;
    Order order_;
    std::vector<Visit> visits_;
    /// By place.
    std::vector<NodeSlot> slots_;
    /// A heap. A node whose G falls leaves its old entry behind.
    std::vector<std::tuple<double, double, NodeSlot>> open_;
    /// Null unless the steps are being recorded.
    std::vector<TraceEvent>* events_ = nullptr;
    Place goal_ = 0;
    Status status_ = Status::Pending;
    std::uint32_t expanded_ = 0;
};

} // namespace sightline
