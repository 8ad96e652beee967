#include "debugger/verify.hpp"

#include "debugger/explanation.hpp"
#include "debugger/grid_replan.hpp"
#include "search/verification.hpp"

namespace sightline {

std::optional<std::string> checkInvariants(Debugger& debugger, std::size_t step) {
    Planner& planner = debugger.plannerAt(step);
    const auto broken =
        planner.graph().start().isFree() ? findBrokenInvariant(planner.state(), planner.graph()) : std::nullopt;
    if (!broken) {
        return std::nullopt;
    }
    return labelOf(debugger.names().nameOf(broken->node)) + " breaks an invariant: " + broken->rule;
}

Result<std::string> verify(Debugger& debugger) {
    if (debugger.replan()->grid) {
        return verifyGrid(*debugger.replan(), internalsOf(debugger.world()), debugger.era().geometry->lattice.value());
    }
    if (const auto broken = checkInvariants(debugger, debugger.cursor().step)) {
        return failure(*broken);
    }
    Planner& planner = debugger.plannerAt(debugger.replan()->stepCount());
    if (planner.status() != Status::Found && planner.status() != Status::NoPath) {
        return "The invariants hold. This replan has no result to hold against Dijkstra.";
    }
    const double found = planner.graph().toNumber(planner.state().startRhs);
    const double wanted = planner.graph().toNumber(dijkstraCost(planner.graph()));
    if (found != wanted) {
        return failure("The search gives " + costText(found) + ", but Dijkstra gives " + costText(wanted));
    }
    return "Verified: the invariants hold, and a fresh Dijkstra also finds " +
           (wanted < infinity ? "a cost of " + costText(wanted) : "no route") + '.';
}

} // namespace sightline
