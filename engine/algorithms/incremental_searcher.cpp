#include "algorithms/incremental_searcher.hpp"

#include "inspect/figure_text.hpp"
#include "platform/clock.hpp"
#include "search/diagnosis/diagnosis.hpp"
#include "search/diagnosis/gaps.hpp"

#include "search/verification.hpp"

namespace sightline::incremental {
namespace {

class EventLog : public SearchObserver {
public:
    void onEvent(const SearchEvent& event) override {
        constexpr std::array kinds{&settled, &retracted, &priced, &ruledOut, &rhsChanged, &startChanged};
        events_.push_back(
            {kinds[static_cast<std::size_t>(event.kind)], event.node, event.via, event.before, event.after});
    }

    /// They still name nodes by id.
    std::vector<TraceEvent> take() { return std::move(events_); }

private:
    std::vector<TraceEvent> events_;
};

NodeSlot slotOf(const SearchState& state, NodeId node) {
    if (!node.valid()) {
        return noSlot;
    }
    return state.nodes.findSlot(node).value_or(noSlot);
}

Vec3 positionOf(const Surface& surface, const TripEnd& end) {
    return end.place ? surface.position(*end.place) : end.requested;
}

} // namespace

std::pair<Vec3, Vec3> endsOf(const Planner& planner) {
    const Surface& surface = planner.world().surface();
    return {positionOf(surface, planner.graph().start()), positionOf(surface, planner.graph().goal())};
}

Vec3 positionOf(Planner& planner, NodeId node) {
    if (node == goalNode) {
        return endsOf(planner).second;
    }
    const Surface& surface = planner.world().surface();
    SurfacePoint place = planner.world().graph().siteOf(node).view.surfacePoint();
    if (!surface.isLevel()) {
        place = planner.graph().surfacePointOf(node).value_or(place);
    }
    return atHeight(planner.graph().pointOf(node), surface.height(place));
}

void GraphSearcher::addNewNodes(Values& values, Planner& source) const {
    AgentGraph& graph = source.graph();
    for (const NodeState& state : source.state().nodes.values().subspan(values.nodes.size())) {
        NodeValues& node = values.nodes.emplace_back();
        node.name = names_->nameOf(state.node);
        node.id = state.node;
        if (node.name == noNode) {
            // An edit has removed it.
            continue;
        }
        node.position = positionOf(source, state.node);
        node.h = graph.toNumber(graph.heuristic(state.node));
    }
}

Values GraphSearcher::valuesOf(Planner& source) const {
    const SearchState& state = source.state();
    const QueryFilter& filter = source.graph().filter();
    Values values{{}, filter.toNumber(state.startRhs), slotOf(state, state.next)};
    addNewNodes(values, source);
    for (NodeSlot slot = 0; slot < values.nodes.size(); ++slot) {
        const NodeState& costs = state.nodes[slot];
        NodeValues& node = values.nodes[slot];
        node.g = filter.toNumber(costs.g);
        node.rhs = filter.toNumber(costs.rhs);
        node.via = slotOf(state, costs.via);
        if (costs.startEdge != unknownCost) {
            node.startEdge = filter.toNumber(costs.startEdge);
        }
    }
    return values;
}

Trace GraphSearcher::record(std::size_t steps) {
    const auto began = Clock::now();
    planner().makeRepeatable();
    search_.advance(0);
    const double catchingUp = microsSince(began);
    Values first = values();

    Trace trace;
    EventLog log;
    const auto resumed = Clock::now();
    trace.status = search_.advance(steps, &log);
    trace.route = search_.route();
    trace.micros = catchingUp + microsSince(resumed);

    addNewNodes(first, planner());
    trace.first = std::make_shared<State>(std::move(first));
    trace.setEvents(log.take());
    for (TraceEvent& event : trace.events) {
        event.node = slotOf(planner().state(), NodeId(event.node));
        event.via = slotOf(planner().state(), NodeId(event.via));
    }
    trace.query = query();
    std::tie(trace.start, trace.goal) = endsOf(planner());
    trace.warnings = warnings();
    return trace;
}

void GraphSearcher::restore(const Values& values, Status status) {
    const QueryFilter& filter = planner().graph().filter();
    std::vector<NodeState> states;
    for (const NodeValues& node : values.nodes) {
        const NodeId id = names_->idOf(node.name);
        if (!id.valid()) {
            continue;
        }
        NodeState state{id, {}, filter.fromNumber(node.g), filter.fromNumber(node.rhs)};
        if (node.via != noSlot) {
            state.via = names_->idOf(values.nodes[node.via].name);
        }
        if (node.startEdge) {
            state.startEdge = filter.fromNumber(*node.startEdge);
        }
        states.push_back(state);
    }
    planner().restore(states, status);
}

Result<> GraphSearcher::resume(const Trace& trace, std::size_t step) {
    return restart(trace.query).map([&] {
        // The landmarks may have been repaired since, so the keys cannot tell whether the search had finished.
        restore(State::valuesOf(*trace.snapshotAt(step)), step == trace.stepCount() ? trace.status : Status::Pending);
    });
}

void GraphSearcher::takeOver(Search& other) {
    other.advance(0);
    restore(valuesOf(Planner::of(other)), Status::Pending);
}

std::optional<std::string> GraphSearcher::findBrokenInvariant() {
    if (!planner().graph().start().isFree()) {
        return std::nullopt;
    }
    if (const auto broken = sightline::findBrokenInvariant(planner().state(), planner().graph())) {
        return labelOf(names_->nameOf(broken->node)) + " breaks an invariant: " + broken->rule;
    }
    return std::nullopt;
}

Result<std::string> GraphSearcher::verify() {
    if (planner().status() != Status::Found && planner().status() != Status::NoPath) {
        return "The invariants hold. This replan has no result to hold against Dijkstra.";
    }
    AgentGraph& graph = planner().graph();
    const double found = graph.toNumber(planner().state().startRhs);
    const double wanted = graph.toNumber(dijkstraCost(graph));
    if (found != wanted) {
        return failure("The search gives " + costText(found) + ", but Dijkstra gives " + costText(wanted));
    }
    return "Verified: the invariants hold, and a fresh Dijkstra also finds " +
           (wanted < infinity ? "a cost of " + costText(wanted) : "no route") + '.';
}

Failure::Cause GraphSearcher::reasonAndPlace() {
    const Diagnosis diagnosis = diagnose(planner());
    return {diagnosis.inFull(), diagnosis.place};
}

Failure GraphSearcher::explainFailure() {
    const Diagnosis diagnosis = diagnose(planner());
    Failure found{{diagnosis.reason, diagnosis.place}};
    for (const Diagnosis& other : diagnosis.otherWays) {
        found.otherWays.push_back({other.reason, other.place});
    }
    found.partialRoute = partialRoute();

    return found;
}

std::optional<Gap> GraphSearcher::tightestGap() {
    const double widest = 4 * query().agent.radius + planner().world().surface().bounds().longerSide() / 6;
    return sightline::tightestGap(planner().world(), planner().graphWaypoints(), widest,
                                  planner().graph().filter().limits().barrier);
}

} // namespace sightline::incremental
