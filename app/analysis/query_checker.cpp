#include "analysis/query_checker.hpp"

#include "geometry/number_text.hpp"
#include "geometry/vector_math.hpp"
#include "inspect/search_view.hpp"
#include "script/world_edits.hpp"

#include <cmath>

namespace sightline {
namespace {

QueryVerdict judge(const SavedQuery& saved, Search& search, bool givesReasons) {
    QueryVerdict verdict{saved.id, false, search.advance(), search.route(), ""};
    if (verdict.status != Status::Found) {
        // An end that has slipped off the surface proves nothing about who can get in.
        verdict.holds = !saved.isReachable && hasPlacedEnds(search);
        verdict.words = "no route";
        if (givesReasons && !verdict.holds) {
            verdict.words += ": " + search.reason();
        }
        return verdict;
    }
    verdict.holds = saved.isReachable && verdict.route.cost <= saved.maxCost.value_or(infinity);
    verdict.words = "a route costs " + toText(verdict.route.cost);
    if (!verdict.holds && saved.maxCost) {
        verdict.words += ", which is over " + toText(*saved.maxCost);
    } else if (!verdict.holds) {
        verdict.words += ", but there should be none";
    }
    return verdict;
}

} // namespace

Result<Search*> QueryChecker::searchFor(const World& world, const MapFile& map, const SavedQuery& saved) {
    const Query query{saved.trip.from, saved.trip.to, agentOf(map, saved.trip), saved.snap};
    if (const auto kept = searches_.find(saved.id);
        kept != searches_.end() && differOnlyInStart(queryOf(kept->second), query)) {
        kept->second.moveStart(query.from);
        return &kept->second;
    }
    return Search::begin(world, query).map([&](Search search) {
        return &searches_.insert_or_assign(saved.id, std::move(search)).first->second;
    });
}

std::vector<QueryVerdict> QueryChecker::check(const World& world, const MapFile& map, bool givesReasons) {
    std::erase_if(searches_, [&](const auto& entry) { return findById(map.queries, entry.first) == nullptr; });
    std::vector<QueryVerdict> verdicts;
    for (const SavedQuery& saved : map.queries) {
        if (const auto search = searchFor(world, map, saved)) {
            verdicts.push_back(judge(saved, **search, givesReasons));
        } else {
            verdicts.push_back({saved.id, false, Status::NoPath, {}, search.error().message});
        }
    }
    return verdicts;
}

SavedQuery queryExpectingPresent(const World& world, const MapFile& map, const Trip& trip) {
    const AgentProfile agent = agentOf(map, trip);
    SavedQuery query{"", trip, agent.radius, false, {}};
    for (int number = 1; query.id.empty() || findById(map.queries, query.id) != nullptr; ++number) {
        query.id = (trip.agent.empty() ? "trip " : trip.agent + " trip ") + std::to_string(number);
    }
    if (auto search = Search::begin(world, {trip.from, trip.to, agent, query.snap});
        search && search->advance() == Status::Found) {
        query.isReachable = true;
        query.maxCost = std::ceil(1.1 * search->route().cost);
    }
    return query;
}

} // namespace sightline
