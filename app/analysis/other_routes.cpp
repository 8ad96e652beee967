#include "analysis/other_routes.hpp"

#include "document/first_trip.hpp"
#include "inspect/search_view.hpp"
#include "inspect/world_view.hpp"

namespace sightline {

void append(Route& route, const Route& onward) {
    if (!route.points.empty()) {
        route.points.pop_back();
    }
    for (const LinkUse& link : onward.links) {
        route.links.push_back({link.id, link.point + route.points.size()});
    }
    route.points.insert(route.points.end(), onward.points.begin(), onward.points.end());
    route.length += onward.length;
    route.cost += onward.cost;
    route.graphCost += onward.graphCost;
    for (const auto& [component, cost] : onward.costByComponent) {
        route.costByComponent[component] += cost;
    }
}

bool stopsShort(const World& world, const Query& query, const Route& route) {
    if (route.points.empty()) {
        return false;
    }
    const WorldView view(world);
    const auto goal = view.surface().project(query.to);
    const auto ground = goal ? view.groundAt(*goal, query.agent) : std::nullopt;
    if (!goal || view.isInsideObstacle(*goal)) {
        // Every agent stops short of such a goal, so it tells none apart.
        return false;
    }
    return (ground && ground->rate == infinity) || !view.isInSight(route.points.back(), query.to) ||
           distance(xz(route.points.back()), xz(query.to)) > 2 * query.agent.radius + world.contents().weldDistance;
}

std::vector<AgentRoute> PerAgentSearches::routes(const World& world, const MapFile& map, const Query& trip) {
    std::erase_if(searches_, [&](const auto& entry) { return !map.agents.contains(entry.first); });
    std::vector<AgentRoute> routes;
    for (const auto& [name, agent] : map.agents) {
        const Query query{trip.from, trip.to, agent, editorSnap(world, agent.radius)};
        auto kept = searches_.find(name);
        if (kept == searches_.end() || !differOnlyInStart(queryOf(kept->second), query)) {
            auto search = Search::begin(world, query);
            if (!search) {
                continue;
            }
            kept = searches_.insert_or_assign(name, std::move(*search)).first;
        }
        kept->second.moveStart(query.from);
        const Status status = kept->second.advance();
        routes.push_back({name, agent.radius, status, kept->second.route()});
        routes.back().stopsShort = stopsShort(world, query, routes.back().route);
    }
    return routes;
}

} // namespace sightline
