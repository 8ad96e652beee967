#include "inspect/search_view.hpp"

#include "agents/crowd_state.hpp"
#include "search/diagnosis/gaps.hpp"

namespace sightline {
namespace {

const CrowdMember& memberOf(const Crowd& crowd, AgentId id) {
    const CrowdState& state = CrowdState::of(crowd);
    return state.members()[state.indexOf(id).value()];
}

} // namespace

bool differOnlyInStart(const Query& a, const Query& b) {
    return isSameSearch(a, b);
}

const Query& queryOf(const Search& search) {
    return Planner::of(search).query();
}

double graphCostOf(const Search& search) {
    const Planner& planner = Planner::of(search);
    return planner.graph().toNumber(planner.state().startRhs);
}

bool hasPlacedEnds(const Search& search) {
    const AgentGraph& graph = Planner::of(search).graph();
    return graph.start().isFree() && graph.goal().place;
}

std::optional<Gap> tightestGapOf(Search& search, double widest) {
    Planner& planner = Planner::of(search);
    return tightestGap(planner.world(), planner.graphWaypoints(), widest, planner.graph().filter().limits().barrier);
}

const Query& queryOf(const Crowd& crowd, AgentId id) {
    return memberOf(crowd, id).planner().query();
}

std::span<const Vec3> routeAheadOf(const Crowd& crowd, AgentId id) {
    return memberOf(crowd, id).ahead();
}

Search copySearchOf(const World& world, const Crowd& crowd, AgentId id) {
    Search copy = Search::begin(world, queryOf(crowd, id)).value();
    Planner::of(copy) = memberOf(crowd, id).planner();
    return copy;
}

} // namespace sightline
