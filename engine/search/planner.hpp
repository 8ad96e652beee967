#pragma once

#include "search/agent_graph.hpp"
#include "search/waypoint.hpp"

namespace sightline {

/// What a Search holds. It keeps one incremental search true to its query and to the world's edits.
class Planner {
public:
    static Result<Planner> create(const WorldState& world, const Query& query);

    Result<> restart(const Query& query);
    void moveStart(Vec3 position);
    /// Resumes a search of this query on the world as it is now, from the values that its nodes had.
    void restore(std::span<const NodeState> nodes);
    Status advance(std::size_t steps, SearchObserver* observer = nullptr);

    [[nodiscard]] const Query& query() const { return query_; }
    [[nodiscard]] const SearchState& state() const { return state_; }
    [[nodiscard]] const AgentGraph& graph() const { return graph_; }
    [[nodiscard]] AgentGraph& graph() { return graph_; }
    [[nodiscard]] const WorldState& world() const { return graph_.world(); }
    /// Whether the last `advance` saw the start and the world as they are now.
    [[nodiscard]] bool isCurrent() const;
    /// As of the last `advance`, or pending if that is out of date.
    [[nodiscard]] Status status() const { return isCurrent() ? status_ : Status::Pending; }

    /// From the node, by each node's best successor, to the goal. Stops early if that leads nowhere, as it may
    /// while the search is pending.
    [[nodiscard]] std::vector<NodeId> nodesFrom(NodeId first) const;
    /// The found route on the graph, before it is refined.
    [[nodiscard]] std::vector<Waypoint> graphWaypoints();
    /// Empty unless the status is Found.
    [[nodiscard]] Route route();

private:
    Planner(const WorldState& world, Tariff tariff, Query query);

    void catchUp(SearchObserver* observer);
    void startAfresh(SearchObserver* observer);

    Query query_;
    AgentGraph graph_;
    SearchState state_;
    Status status_ = Status::Pending;
    ChangeLog::Version version_;
    bool hasBegun_ = false;
    bool hasStartMoved_ = false;
};

} // namespace sightline
