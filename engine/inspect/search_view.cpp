#include "inspect/search_view.hpp"

#include "agents/crowd_state.hpp"
#include "search/diagnosis/gaps.hpp"

namespace sightline {
namespace {

const CrowdMember& memberOf(const Crowd& crowd, AgentId id) {
    return *CrowdState::of(crowd).find(id).value();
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

Query queryOf(const Crowd& crowd, AgentId id) {
    return memberOf(crowd, id).query();
}

std::vector<std::pair<AgentId, Status>> lastSearchesOf(const Crowd& crowd) {
    std::vector<std::pair<AgentId, Status>> searches;
    searches.reserve(CrowdState::of(crowd).turns().size());
    for (const CrowdTurn& each : CrowdState::of(crowd).turns()) {
        searches.emplace_back(each.agent, each.kind == CrowdTurn::Kind::Patch ? Status::Found : each.turn.status);
    }
    return searches;
}

Search copySearchOf(const World& world, const Crowd& crowd, AgentId id) {
    const Query query = queryOf(crowd, id);
    Search copy = Search::begin(world, query).value();
    if (const SharedSearch* shared = CrowdState::of(crowd).searches().find(query)) {
        Planner::of(copy) = shared->planner;
        copy.moveStart(query.from);
    }
    return copy;
}

} // namespace sightline
