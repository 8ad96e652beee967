#pragma once

#include "search/agent_graph.hpp"
#include "search/end_chooser.hpp"
#include "search/refinement/refiner.hpp"
#include "search/search_turn.hpp"

namespace sightline {

/// Whether one query's search can be repaired into the other's, because only their starts differ.
bool isSameSearch(const Query& a, const Query& b);

/// Checks all of a query but its agent.
Result<> validateEnds(const Query& query);

/// Never the same twice.
std::uint64_t nextSerial();

/// What a Search holds. It keeps one incremental search in step with its query and with the world's edits.
class Planner {
public:
    static Result<Planner> create(const WorldState& world, const Query& query);
    /// The filter must be that of the query's agent.
    Planner(const WorldState& world, QueryFilter filter, Query query);
    static Planner& of(Search& search) { return *search.planner_; }
    static const Planner& of(const Search& search) { return *search.planner_; }

    Result<> restart(const Query& query);
    /// The same for the agent that it has. An end that is not finite counts as blocked.
    void restartBetween(Vec3 from, Vec3 to);
    void moveStart(Vec3 position);
    void moveGoal(Vec3 position);
    /// Makes the search one that the debugger can record, and resume at any step. From now on, a separate trial search
    /// decides where each snapped end goes before this one takes a step, so that no end moves in the middle of it. Its
    /// landmarks are also kept steady. Both are slower, and cannot be done in slices.
    void makeRepeatable() {
        choosesEndsFirst_ = true;
        keepLandmarksSteady();
    }
    void keepLandmarksSteady() { graph_.keepLandmarksSteady(); }
    /// Makes `scratch-all` price only the nodes of the start's sub-graph, as the paper's baseline does.
    void pricesOwnSubGraphOnly() { pricesOwnSubGraphOnly_ = true; }
    /// Resumes a search of this query on the world as it is now, from the values and the status that it had.
    void restore(std::span<const NodeState> nodes, Status status);
    Status advance(std::size_t steps, SearchObserver* observer = nullptr);

    [[nodiscard]] const Query& query() const { return query_; }
    [[nodiscard]] const SearchState& state() const { return state_; }
    [[nodiscard]] const AgentGraph& graph() const { return graph_; }
    [[nodiscard]] AgentGraph& graph() { return graph_; }
    [[nodiscard]] const WorldState& world() const { return graph_.world(); }
    /// Differs for each search that is begun, restarted or given another goal. A copy has the same one.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] std::size_t restarts() const { return restarts_; }
    /// Since it last started afresh.
    [[nodiscard]] std::size_t stepsTaken() const { return state_.effort.expanded + state_.effort.startEdgesPriced; }
    /// Its state now, for a debugger. `steps` is how many of its steps belong to the turn.
    [[nodiscard]] SearchTurn turn(std::size_t steps) const;
    /// Whether the last `advance` saw the start and the world as they are now.
    [[nodiscard]] bool isCurrent() const;
    /// As of the last `advance`, or pending if that is out of date.
    [[nodiscard]] Status status() const { return isCurrent() ? status_ : Status::Pending; }

    /// The found route on the graph, before it is refined.
    /// It is valid until the next call.
    [[nodiscard]] const std::vector<Waypoint>& graphWaypoints();
    /// Whether the found route bends through a tight gap. See squeezer.hpp.
    [[nodiscard]] bool isSqueezed();
    /// Empty unless the status is Found.
    [[nodiscard]] Route route();
    void readRoute(Route& route);
    /// What may surprise the caller about where the ends were placed.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    void catchUp(SearchObserver* observer, bool mayGoStraight);
    /// Returns whether the filter had to be made again, which leaves nothing of the search.
    bool refreshGraph(bool wasEdited);
    void chooseEnds();
    Status search(std::size_t steps, SearchObserver* observer);
    /// Returns whether it has moved an end, so that the search has more to do.
    bool tryOtherEnds(SearchObserver* observer);
    void startAfresh(SearchObserver* observer);
    /// The costs of the ground under the found route, if all of it is level and has the same. It then needs no
    /// refining, unless an end is near cheaper ground.
    std::optional<RegionId> evenGroundOfRoute();
    bool mayTakeShortcut();
    /// Writes such a route straight from the graph's nodes.
    void traceNodes(Route& route, RegionId costs);
    void traceRefined(Route& route);
    [[nodiscard]] Waypoint waypointAt(NodeId node);

    Query query_;
    AgentGraph graph_;
    SearchState state_;
    EndChooser chooser_;
    Status status_ = Status::Pending;
    ChangeLog::Version version_;
    /// The world's version when the filter was made. restart() makes a new filter if the world has changed since, so
    /// that it gives the same result as a new search would.
    ChangeLog::Version filterVersion_;
    /// Scratch space for reading routes.
    std::vector<Waypoint> waypoints_;
    DrapedRoute draped_;
    Refiner refiner_;
    CheapBorderFinder borderFinder_;
    CostVector amounts_;
    std::uint64_t serial_;
    std::uint64_t lineage_ = serial_;
    std::uint64_t identity_ = serial_;
    std::size_t restarts_ = 0;
    bool hasBegun_ = false;
    /// Whether the straight line is the answer. The search then holds nothing but the goal, so it cannot be repaired
    /// and starts afresh after any change.
    bool isGoingStraight_ = false;
    bool hasStartMoved_ = false;
    bool hasGoalMoved_ = false;
    bool choosesEndsFirst_ = false;
    bool pricesOwnSubGraphOnly_ = false;
};

} // namespace sightline
